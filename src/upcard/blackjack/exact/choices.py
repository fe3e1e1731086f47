"""The rules of play, tabulated over every hand for the solver's arrays."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from upcard.blackjack import plays
from upcard.blackjack.chart import ROWS, WISHES, Code, Row, first_legal, total_row
from upcard.blackjack.exact.hands import Flags, Floats, Ints, hands
from upcard.blackjack.plays import DEALER_STANDS, VALUES, Action, Ending, HandState
from upcard.blackjack.rules import Rules
from upcard.points import TWENTY_ONE

# In the order of the kernels' constants.
ACTIONS = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
# The codes of a total, the plainest first.
TOTAL_CODES = (Code.H, Code.S, Code.DH, Code.DS, Code.RH, Code.RS)
TOTAL_ROWS: list[Row] = [row for row in ROWS if row.kind != "pair"]
# The place of the totals that have no row, which always hit.
NO_ROW = len(TOTAL_ROWS)

# A finished hand's standing is its points, or this for a Charlie.
CHARLIE = TWENTY_ONE + 1
_ROW_PLACES = {row: place for place, row in enumerate(TOTAL_ROWS)}


@dataclass(frozen=True)
class Choices:
    """Arrays by hand, and for split hands by the pair's column and the second card's.

    `legal` has a last axis of actions, and `by_code` one of `TOTAL_CODES`, giving the action
    that the code comes to. Split hands are taken as they are when they may not be split again.
    `payouts[standing]` is against 17 to 21, a blackjack and a bust.
    """

    legal: Flags
    by_code: Ints
    split_legal: Flags
    split_by_code: Ints
    row: Ints
    standing: Ints
    payouts: Floats


def legal_here(rules: Rules, state: HandState) -> tuple[Action, ...]:
    """A hand that is over has the one choice of standing."""
    return (Action.STAND,) if plays.forced_ending(rules, state) else plays.legal_plays(rules, state)


@lru_cache(maxsize=16)
def choices(rules: Rules) -> Choices:
    table = hands()
    legal, by_code = _tabulate(rules, table.states)
    split_legal, split_by_code = _tabulate(
        rules,
        [
            table.states[state]._replace(hands=max(2, rules.max_hands), split_ace=pair == 1)
            for pair, states in zip(VALUES, table.state[table.two_cards].tolist(), strict=True)
            for state in states
        ],
    )
    rows = [_ROW_PLACES.get(total_row(state), NO_ROW) for state in table.states]
    charlies = [plays.forced_ending(rules, state) is Ending.CHARLIE for state in table.states]
    return Choices(
        legal[table.state],
        by_code[table.state],
        split_legal.reshape(len(VALUES), len(VALUES), -1),
        split_by_code.reshape(len(VALUES), len(VALUES), -1),
        np.array(rows)[table.state],
        np.where(np.array(charlies)[table.state], CHARLIE, table.points),
        np.array(
            [payouts(rules, Ending.STOOD, points) for points in range(CHARLIE)]
            + [payouts(rules, Ending.CHARLIE)]
        ),
    )


def payouts(rules: Rules, ending: Ending, points: int = 0) -> list[float]:
    dealers = [(total, False) for total in range(DEALER_STANDS, TWENTY_ONE + 1)]
    dealers += [(TWENTY_ONE, True), (TWENTY_ONE + 1, False)]
    return [float(plays.payout(rules, ending, points, *dealer)) for dealer in dealers]


def _tabulate(rules: Rules, states: list[HandState]) -> tuple[Flags, Ints]:
    kinds: dict[tuple[Action, ...], int] = {}
    kind = [kinds.setdefault(legal_here(rules, state), len(kinds)) for state in states]
    legal = [[action in allowed for action in ACTIONS] for allowed in kinds]
    by_code = [
        [ACTIONS.index(first_legal(WISHES[code], allowed)) for code in TOTAL_CODES]
        for allowed in kinds
    ]
    return np.array(legal)[kind], np.array(by_code)[kind]
