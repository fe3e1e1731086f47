"""The events of a match as sentences, for the terminal and the browser."""

from collections.abc import Callable, Sequence

from upcard.cards import Card
from upcard.points import ACE_BONUS, TWENTY_ONE
from upcard.pot.events import Bet, Bust, ChoseAce, Dealt, Drew, Event, Left, Result, Stopped
from upcard.pot.view import View
from upcard.words import listed, plural


def _in_full(card: Card) -> str:
    return f"the {card.long_name}"


def describe(
    event: Event, view: View, names: Sequence[str], spell: Callable[[Card], str] = _in_full
) -> str:
    """An event as a sentence with no full stop, such as `Ann draws the 5 of clubs: 17`.

    `view` is the table just after the move, and `spell` writes a card.
    """
    match event:
        case Dealt(hands):
            dealt = ((names[seat], listed(map(spell, cards))) for seat, cards in hands.items())
            return ". ".join(f"{name} is dealt {cards}" for name, cards in dealt)
        case Drew(seat, card):
            return f"{names[seat]} draws {spell(card)}: {totals(view, seat)}"
        case ChoseAce(seat, value):
            return f"{names[seat]} counts the ace as {value}: {totals(view, seat)}"
        case Bet(seat, amount):
            return f"{names[seat]} bets {plural(amount, 'kopec')}"
        case Stopped(seat, total):
            return f"{names[seat]} stops at {total}"
        case Bust(seat):
            return f"{names[seat]} is bust, and out of this game"
        case Left(seat, bank):
            return f"{names[seat]} leaves with {plural(bank, 'kopec')}"
        case Result(winners) if winners:
            verb = "share the win" if len(winners) > 1 else "wins"
            return f"{listed(names[seat] for seat in winners)} {verb}"
        case _:
            refund = ", and the bets go back" if any(view.bets) else ""
            return f"All are bust. Nobody wins{refund}"


def totals(view: View, seat: int) -> str:
    """A seat's total, or both of them, as in `11 or 21`, while an ace may still count 1 or 11."""
    low = view.totals[seat]
    high = low + ACE_BONUS
    return f"{low} or {high}" if view.undecided[seat] and high <= TWENTY_ONE else str(low)
