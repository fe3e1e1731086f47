"""Cards for the classroom's blackjack exercise."""

from collections.abc import Iterable

from upcard.cards import DECK, Card, parse_card, parse_cards

__all__ = ["deck", "hand_display"]


def deck() -> list[Card]:
    """A new list of the 52 cards, in order, to shuffle and to pop.

    >>> deck().pop()
    AC
    """
    return list(DECK)


def hand_display(hand: Iterable[Card | str]) -> str:
    """A hand as the game shows it.

    >>> hand_display(deck()[:2])
    '2S 3S'
    """
    cards = parse_cards(hand) if isinstance(hand, str) else (parse_card(str(c)) for c in hand)
    return " ".join(map(str, cards))
