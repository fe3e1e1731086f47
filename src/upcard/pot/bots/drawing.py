"""The drawing strategies. Each says whether to take another card."""

from math import prod
from random import Random

from upcard.points import ACE_BONUS, TWENTY_ONE
from upcard.pot.chances import win_chances
from upcard.pot.events import ACE_1, ACE_11, DRAW, STOP
from upcard.pot.view import View

_GOOD_TOTAL = 17
# Chances that differ by less than this are equal but for rounding.
_ROUNDING = 1e-12


def coin(view: View, rng: Random) -> bool:
    """Draws half the time, whatever the cards."""
    return rng.random() < 0.5


def playful(view: View, rng: Random, chance: float) -> bool:
    """Draws with probability P, whatever the cards."""
    return rng.random() < chance


def riskall(view: View, rng: Random) -> bool:
    """Always draws: it makes 21 or goes bust."""
    return True


def timid(view: View, rng: Random) -> bool:
    """Never draws."""
    return False


def distance(view: View, rng: Random) -> bool:
    """The nearer 21, the likelier to stop: it draws with a chance of 10% for each point short."""
    return rng.random() < (TWENTY_ONE - view.total) / 10


def threshold(view: View, rng: Random, enough: int) -> bool:
    """Draws until it has N or more."""
    return view.total < enough


def table(view: View, rng: Random) -> bool:
    """Looks at the others' totals: it draws when behind, and up to 17 while it can be caught."""
    total, best_rival = view.total, view.best_rival
    can_be_caught = total == best_rival or not view.last_to_play
    return total < best_rival or (can_be_caught and total < _GOOD_TOTAL)


def counter(view: View, rng: Random) -> bool:
    """Looks at the cards left too: in the lead, it draws if one more card makes the lead safer."""
    if view.total < view.best_rival:
        return True
    left = view.cards_left
    odds = [copies / sum(left) for copies in left]
    safe_cards = enumerate(odds[: TWENTY_ONE - view.total], view.total + 1)
    after_a_card = sum(chance * _lead_holds(view, total, odds) for total, chance in safe_cards)
    return after_a_card > _lead_holds(view, view.total, odds)


def _lead_holds(view: View, total: int, odds: list[float]) -> float:
    """The chance that no rival passes `total`. A tie counts a half."""
    if total == TWENTY_ONE:
        return 1.0
    # Entry t is the chance that a rival on t fails to pass: it goes bust, or it ties for a half.
    fails = [0.0] * (TWENTY_ONE + 1) + [1.0] * len(odds)
    fails[total] = 0.5
    for theirs in reversed(range(total)):
        fails[theirs] = sum(chance * fails[after] for after, chance in enumerate(odds, theirs + 1))
    return prod(
        fails[view.totals[seat]]
        for seat in view.rivals
        if view.status[seat] == "playing" or view.totals[seat] == total
    )


def optimal(view: View, rng: Random) -> bool:
    """Maximises its chance of winning, aces included: exact for two seats, estimated for more."""
    chances = win_chances(view)
    return chances[DRAW] > chances[STOP] + _ROUNDING or not chances[STOP]


def high_unless_bust(view: View) -> bool:
    """Whether a simple bot counts its ace as 11."""
    return view.total + ACE_BONUS <= TWENTY_ONE


def high_if_better(view: View) -> bool:
    """Whether `optimal` counts its ace as 11."""
    if not high_unless_bust(view):
        return False
    chances = win_chances(view)
    return chances[ACE_11] + _ROUNDING >= chances[ACE_1]
