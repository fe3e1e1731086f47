"""The betting strategies. Each names a sum, which is then rounded and kept within the bank."""

from upcard.points import TWENTY_ONE
from upcard.pot.chances import win_chance
from upcard.pot.view import View

# How good a total of two cards is, from 0 to 1. Any other total is weak.
_STRENGTH = {TWENTY_ONE: 1.0, 20: 0.6, 19: 0.4, 18: 0.25, 17: 0.15, 11: 0.4, 10: 0.3, 9: 0.2}
_WEAK = 0.05


def fixed(view: View, amount: int) -> float:
    """Bets N kopecs."""
    return amount


def share(view: View, fraction: float) -> float:
    """Bets the share F of its bank."""
    return fraction * view.bank


def minimum(view: View) -> float:
    """Bets 1 kopec."""
    return 1


def maximum(view: View) -> float:
    """Bets all that it has."""
    return view.bank


def averse(view: View, aversion: float) -> float:
    """Has a risk aversion R from 0 (bets all) to 1 (bets 1); the better its cards, the bolder."""
    caution = 1 / _strength(view.total)
    return view.bank * float((1 - aversion) ** caution**0.5)


def own(view: View) -> float:
    """Bets by its own cards: up to half its bank, on 21, and least on 12 to 16."""
    return view.bank / 2 * _strength(view.total)


def others(view: View) -> float:
    """Bets by the others' cards: up to a quarter of its bank, and less against a strong hand."""
    strongest = max((_strength(view.totals[seat]) for seat in view.rivals), default=0)
    return view.bank / 4 * (1 - strongest) ** 2


def kelly(view: View, fraction: float) -> float:
    """Bets F times the Kelly stake for its chance of winning; just 1 unless stakes are matched."""
    if view.stakes != "matched":
        return 1  # A larger bet loses more, and wins no more.
    chance = win_chance(view)
    odds = len(view.order) - 1
    return fraction * view.bank * (chance - (1 - chance) / odds)


def _strength(total: int) -> float:
    return _STRENGTH.get(total, _WEAK)
