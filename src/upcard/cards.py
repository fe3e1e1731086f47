"""Playing cards and their notation: `AH`, `TC`, or in the long form `ace of hearts`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from upcard.errors import UpcardError, quoted

SUITS = "SHDC"
JACK, QUEEN, KING, ACE = 11, 12, 13, 14
RANKS = range(2, ACE + 1)
SUIT_NAMES = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
SUIT_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))

_RANK_LETTERS = dict(zip(RANKS, "23456789TJQKA", strict=True))
_RANK_NAMES = {JACK: "jack", QUEEN: "queen", KING: "king", ACE: "ace"}
_RANK_OF = {letter: rank for rank, letter in _RANK_LETTERS.items()} | {"10": 10}
# Phones append a variation selector to a suit symbol.
_PLAIN_SUITS = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2, "\ufe0e\ufe0f")


@dataclass(frozen=True, slots=True)
class Card:
    """One card. `rank` is 2 to 14 (the ace) and `suit` is one of `SHDC`."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return _RANK_LETTERS[self.rank] + self.suit

    def __repr__(self) -> str:
        return str(self)

    @property
    def long_name(self) -> str:
        return f"{_RANK_NAMES.get(self.rank, self.rank)} of {SUIT_NAMES[self.suit]}"


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)

_SPELLINGS = {
    letter + suit: Card(rank, suit) for letter, rank in _RANK_OF.items() for suit in SUITS
}
_SPELLINGS |= {card.long_name.upper(): card for card in DECK}


def parse_card(text: str) -> Card:
    """Read `AH`, `10c`, `K♠` or `ace of spades`.

    >>> parse_card("10c"), parse_card("K♠").long_name
    (TC, 'king of spades')
    """
    card = _SPELLINGS.get(" ".join(text.upper().translate(_PLAIN_SUITS).split()))
    if card is None:
        raise UpcardError(
            f"{quoted(text)} is not a card. Write the rank (2-10, T, J, Q, K, A), "
            "then the suit (S, H, D, C), as in AH or 10C."
        )
    return card


def parse_cards(text: str) -> list[Card]:
    """Read cards that are separated by spaces or commas.

    >>> parse_cards("AH, 10c, 2 of clubs")
    [AH, TC, 2C]
    """
    return [parse_card(word) for word in re.findall(r"[^\s,]+ (?i:of) [^\s,]+|[^\s,]+", text)]


def as_cards(cards: object) -> list[Card]:
    """Cards from one text, or from a list of cards or of their names.

    >>> as_cards("AH 10c") == as_cards(["AH", Card(10, "C")])
    True
    """
    if isinstance(cards, str):
        return parse_cards(cards)
    if not isinstance(cards, Iterable):
        raise UpcardError(f"cards are written as in 'AH TC', not {quoted(cards)}.")
    return [card if isinstance(card, Card) else parse_card(str(card)) for card in cards]
