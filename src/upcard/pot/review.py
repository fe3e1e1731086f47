"""What a move cost, in the chance of winning its game."""

from typing import NamedTuple

from upcard.pot.chances import win_chances
from upcard.pot.events import Action
from upcard.pot.view import View

MOVES: dict[Action, str] = {
    "draw": "draw",
    "stop": "stop",
    "ace1": "ace as 1",
    "ace11": "ace as 11",
}
_WORTH_A_REMARK = 0.005


class Slip(NamedTuple):
    """`verdict` reads as in `stop wins 61.0%, draw 12.5%.`"""

    cost: float
    verdict: str


def slip(view: View, action: Action) -> Slip | None:
    """How a move fell short of the best one, if it did so noticeably. Bets are not judged."""
    if view.phase == "bet":
        return None
    chances = win_chances(view)
    best = max(chances, key=chances.__getitem__)
    cost = chances[best] - chances[action]
    verdict = f"{MOVES[best]} wins {chances[best]:.1%}, {MOVES[action]} {chances[action]:.1%}."
    return Slip(cost, verdict) if cost >= _WORTH_A_REMARK else None
