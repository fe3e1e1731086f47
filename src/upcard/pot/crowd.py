"""An estimate of the chance of winning against several rivals, by dynamic programming.

The exact game has too many positions, so three things are assumed. The odds of each card stay as
they are now. Rivals draw independently of each other. And they follow a sound, plain rule: draw
until a target, and once this seat has stopped, until they have caught it.
"""

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.jit import inline, kernel
from upcard.points import ACE_BONUS, TWENTY_ONE

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

_BUST = TWENTY_ONE + 1
# Further turns than these are too rare to change a choice.
_TURNS = 6
# A rival is content to tie from this total up.
_TIES_FROM = 16


def crowd(
    left: tuple[int, ...], mine: int, rivals: list[int], ahead: int, bar: int, at_bar: int
) -> tuple[float, float, float]:
    """The chances of a seat at its next turn: if it stops, if it draws, and if it picks then.

    `rivals` are the totals of those still playing, of whom the first `ahead` move before it.
    `at_bar` seats have stopped at `bar`, the best total so far.
    """
    odds = np.array(left) / sum(left)
    target = max(usual_target(len(rivals)), bar, *rivals)
    return _estimate(odds, mine, np.array(rivals, np.int64), ahead, target, bar, at_bar)


def usual_target(others: int) -> int:
    """Where a rival is taken to stop, when so many other seats are still playing."""
    return 17 + others // 3


@kernel
def _estimate(
    odds: Floats, mine: int, rivals: Ints, ahead: int, target: int, bar: int, at_bar: int
) -> tuple[float, float, float]:
    spreads = _spreads(odds, rivals, ahead, target)
    ends = _chases(odds)
    values = np.zeros(_BUST)
    stop = draw = 0.0
    for turn in range(_TURNS - 1, -1, -1):
        spread = spreads[turn]
        # Every chance below includes that of the game still going on at this turn.
        going_on = _none_above(spread, TWENTY_ONE - 1)
        values[TWENTY_ONE] = going_on
        for total in range(mine, TWENTY_ONE):
            # Totals go upwards, so the higher ones still hold the next turn's values.
            drawing = _after_a_card(odds, values, total)
            stopping = 0.0
            if total >= bar:
                stopping = _share(spread, ends[total], at_bar if total == bar else 0)
            # The seat will see whether it has been passed, and stop only if it has not.
            leading = _none_above(spread, total) / going_on if going_on else 0.0
            values[total] = drawing + max(0.0, stopping - leading * drawing)
            if total == mine:
                stop, draw = stopping, drawing
    return stop, draw, values[mine]


@inline
def _after_a_card(odds: Floats, values: Floats, total: int) -> float:
    chance = 0.0
    for value in range(1, min(10, TWENTY_ONE - total) + 1):
        best = values[total + value]
        if value == 1 and total + 1 + ACE_BONUS <= TWENTY_ONE:
            best = max(best, values[total + 1 + ACE_BONUS])
        chance += odds[value - 1] * best
    return chance


@inline
def _rival_total(total: int, value: int, target: int) -> int:
    """A rival takes an ace as 11 when that reaches its target."""
    high = total + value + ACE_BONUS
    return high if value == 1 and target <= high <= TWENTY_ONE else min(total + value, _BUST)


@inline
def _spreads(odds: Floats, rivals: Ints, ahead: int, target: int) -> Floats:
    """By turn and by rival, the chance of each total."""
    spreads = np.zeros((_TURNS, len(rivals), _BUST + 1))
    for rival in range(len(rivals)):
        for turn in range(_TURNS):
            for total in range(_BUST + 1):
                chance = spreads[turn - 1, rival, total] if turn else 1.0 * (total == rivals[rival])
                if total >= target or (turn == 0 and rival >= ahead):
                    spreads[turn, rival, total] += chance
                elif chance:
                    for value in range(1, 11):
                        after = _rival_total(total, value, target)
                        spreads[turn, rival, after] += chance * odds[value - 1]
    return spreads


@inline
def _chases(odds: Floats) -> Floats:
    """By the total to catch and the rival's own: its chances of going bust, and of tying."""
    ends = np.zeros((TWENTY_ONE, _BUST + 1, 2))
    for bar in range(TWENTY_ONE):
        ends[bar, _BUST, 0] = 1.0
        ends[bar, bar, 1] = bar >= _TIES_FROM
        for total in range(bar - (bar >= _TIES_FROM), -1, -1):
            for value in range(1, 11):
                after = _rival_total(total, value, bar + 1)
                ends[bar, total, 0] += odds[value - 1] * ends[bar, after, 0]
                ends[bar, total, 1] += odds[value - 1] * ends[bar, after, 1]
    return ends


@inline
def _none_above(spread: Floats, total: int) -> float:
    chance = 1.0
    for rival in range(len(spread)):
        below = spread[rival, _BUST]
        for theirs in range(total + 1):
            below += spread[rival, theirs]
        chance *= below
    return chance


@inline
def _share(spread: Floats, ends: Floats, level: int) -> float:
    """The expected share of the win for a seat that stops level with `level` others."""
    tied = np.zeros(len(spread) + 1)  # By how many rivals tie, while all the others go bust.
    tied[0] = 1.0
    for rival in range(len(spread)):
        busts = ties = 0.0
        for total in range(_BUST + 1):
            busts += spread[rival, total] * ends[total, 0]
            ties += spread[rival, total] * ends[total, 1]
        for count in range(rival + 1, 0, -1):
            tied[count] = tied[count] * busts + tied[count - 1] * ties
        tied[0] *= busts
    share = 0.0
    for count in range(len(tied)):
        share += tied[count] / (1 + level + count)
    return share
