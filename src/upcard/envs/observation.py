"""What a blackjack agent sees, and what its answers mean. Play and grading both go by this."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from upcard.blackjack.counting import MAX_COUNT
from upcard.blackjack.plays import VALUES, Action, HandState, may_split
from upcard.blackjack.rules import Rules
from upcard.errors import check_whole
from upcard.points import TWENTY_ONE

# What each of the agent's numbers can mean. The first two are those of Gymnasium's Blackjack-v1.
MEANINGS = (
    (Action.STAND, Action.DECLINE),
    (Action.HIT,),
    (Action.DOUBLE,),
    (Action.SPLIT,),
    (Action.SURRENDER,),
    (Action.INSURE, Action.EVEN_MONEY),
)
_MANY_CARDS = 3

Mask = NDArray[np.int8]


class Observation(NamedTuple):
    """The hand to play. The first three fields are those of Gymnasium's Blackjack-v1."""

    total: int
    up: int  # 1 is the ace.
    soft: int
    cards: int  # 3 stands for any more, unless there is a Charlie to draw to.
    pair: int  # A pair that the rules let be split.
    may_hit: int
    may_double: int
    may_surrender: int
    may_insure: int
    count: int = 0  # type: ignore[assignment]

    def at(self, count: int) -> "Observation":
        return Observation(*self[:-1], count)


def observation_space(rules: Rules, counting: bool) -> spaces.Tuple[Any]:
    most = MAX_COUNT if counting else 0
    sizes = (TWENTY_ONE + max(VALUES) + 1, max(VALUES) + 1, 2, _most_cards(rules) + 1, *[2] * 5)
    return spaces.Tuple([*map(spaces.Discrete, sizes), spaces.Discrete(2 * most + 1, start=-most)])


def _most_cards(rules: Rules) -> int:
    return rules.charlie or _MANY_CARDS


def observe(rules: Rules, state: HandState, up: int, legal: tuple[Action, ...]) -> Observation:
    """The observation at a count of 0. With nothing `legal`, the round is over."""
    _, hit, double, _, surrender, insure = action_mask(legal).tolist()
    return Observation(
        state.total.points,
        up,
        int(state.total.soft),
        min(state.size, _most_cards(rules)),
        int(bool(legal) and may_split(rules, state)),
        hit,
        double,
        surrender,
        insure,
    )


@cache
def answers(legal: tuple[Action, ...]) -> tuple[Action, ...]:
    """What each number comes to. One that is not allowed comes to the same as 0."""
    refusal = Action.DECLINE if Action.DECLINE in legal else Action.STAND
    return tuple(next((a for a in meanings if a in legal), refusal) for meanings in MEANINGS)


@cache
def action_mask(legal: tuple[Action, ...]) -> Mask:
    """Shared between callers: copy it before handing it out."""
    return np.array(
        [a in meanings for a, meanings in zip(answers(legal), MEANINGS, strict=True)], np.int8
    )


def check_action(action: object) -> int:
    if type(action) is int and 0 <= action < len(MEANINGS):
        return action
    if isinstance(action, bool | np.bool_):  # As from `total < 17`.
        return int(action)
    return check_whole("an action", action, 0, len(MEANINGS) - 1)
