"""An estimate of the chance of winning against several rivals, by dynamic programming.

The exact game has too many positions, so three things are assumed:

- The odds of each card stay as they are now.
- Rivals draw independently of each other.
- A rival draws until it reaches a target. Once this seat has stopped, it draws until it has
  caught this seat.

For example, a seat has 18 and two rivals have 15 and 16. The kernel first finds the chance of each
total for each rival, turn by turn. Then it works back from the last turn, and values stopping and
drawing at each total that the seat could have. Stopping wins if both rivals go bust as they chase
the 18, and shares the win if they tie. Here it is the better move:

>>> from upcard.pot.pile import counts
>>> stop, draw, best = crowd(tuple(counts(3)), 18, [15, 16], 0, 0, 0)
>>> round(stop, 2), round(draw, 2)
(0.49, 0.18)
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
# A rival that is level with this seat stops if it has at least this total.
_TIES_FROM = 16


def crowd(
    left: tuple[int, ...],
    mine: int,
    rivals: list[int],
    ahead: int,
    best_stopped: int,
    stopped_there: int,
) -> tuple[float, float, float]:
    """The chances of a seat at its next turn: if it stops, if it draws, and with the better choice.

    `rivals` are the totals of those still playing, of whom the first `ahead` move before it.
    `best_stopped` is the highest total at which a rival has stopped, and `stopped_there` is how
    many have stopped at it.
    """
    odds = np.array(left) / sum(left)
    target = max(usual_target(len(rivals)), best_stopped, *rivals)
    return _estimate(
        odds, mine, np.array(rivals, np.int64), ahead, target, best_stopped, stopped_there
    )


def usual_target(others: int) -> int:
    """Where a rival is taken to stop, when so many other seats are still playing."""
    return 17 + others // 3


@kernel
def _estimate(
    odds: Floats,
    mine: int,
    rivals: Ints,
    ahead: int,
    target: int,
    best_stopped: int,
    stopped_there: int,
) -> tuple[float, float, float]:
    by_turn = _rival_totals_by_turn(odds, rivals, ahead, target)
    outcomes = _chase_outcomes(odds)
    values = np.zeros(_BUST)
    stop = draw = 0.0
    for turn in range(_TURNS - 1, -1, -1):
        rival_totals = by_turn[turn]
        # Every chance below includes that of the game still going on at this turn.
        going_on = _none_above(rival_totals, TWENTY_ONE - 1)
        values[TWENTY_ONE] = going_on
        for total in range(mine, TWENTY_ONE):
            # Totals go upwards, so the higher ones still hold the next turn's values.
            drawing = _after_a_card(odds, values, total)
            stopping = 0.0
            if total >= best_stopped:
                stopping = _share_of_win(
                    rival_totals, outcomes[total], stopped_there if total == best_stopped else 0
                )
            # The seat will see whether it has been passed, and stop only if it has not.
            leading = _none_above(rival_totals, total) / going_on if going_on else 0.0
            values[total] = drawing + max(0.0, stopping - leading * drawing)
            if total == mine:
                stop, draw = stopping, drawing
    return stop, draw, values[mine]


@inline
def _after_a_card(odds: Floats, values: Floats, total: int) -> float:
    """The mean of `values` after one more card on `total`. A bust is worth 0."""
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
def _rival_totals_by_turn(odds: Floats, rivals: Ints, ahead: int, target: int) -> Floats:
    """Entry [turn, rival, total] is the chance that the rival has that total at that turn."""
    by_turn = np.zeros((_TURNS, len(rivals), _BUST + 1))
    for rival in range(len(rivals)):
        for turn in range(_TURNS):
            for total in range(_BUST + 1):
                chance = by_turn[turn - 1, rival, total] if turn else 1.0 * (total == rivals[rival])
                if total >= target or (turn == 0 and rival >= ahead):
                    by_turn[turn, rival, total] += chance
                elif chance:
                    for value in range(1, 11):
                        after = _rival_total(total, value, target)
                        by_turn[turn, rival, after] += chance * odds[value - 1]
    return by_turn


@inline
def _chase_outcomes(odds: Floats) -> Floats:
    """Entry [total to catch, rival's total] is the rival's chance of going bust, then of tying."""
    outcomes = np.zeros((TWENTY_ONE, _BUST + 1, 2))
    for to_catch in range(TWENTY_ONE):
        outcomes[to_catch, _BUST, 0] = 1.0
        outcomes[to_catch, to_catch, 1] = to_catch >= _TIES_FROM
        for total in range(to_catch - (to_catch >= _TIES_FROM), -1, -1):
            for value in range(1, 11):
                after = _rival_total(total, value, to_catch + 1)
                outcomes[to_catch, total, 0] += odds[value - 1] * outcomes[to_catch, after, 0]
                outcomes[to_catch, total, 1] += odds[value - 1] * outcomes[to_catch, after, 1]
    return outcomes


@inline
def _none_above(rival_totals: Floats, total: int) -> float:
    """The chance that every rival is bust or has at most `total`."""
    chance = 1.0
    for rival in range(len(rival_totals)):
        below = rival_totals[rival, _BUST]
        for theirs in range(total + 1):
            below += rival_totals[rival, theirs]
        chance *= below
    return chance


@inline
def _share_of_win(rival_totals: Floats, outcomes: Floats, stopped_level: int) -> float:
    """The expected share of the win for a seat that stops, level with `stopped_level` others."""
    tied = np.zeros(len(rival_totals) + 1)  # Entry n: n rivals tie, and the rest go bust.
    tied[0] = 1.0
    for rival in range(len(rival_totals)):
        busts = ties = 0.0
        for total in range(_BUST + 1):
            busts += rival_totals[rival, total] * outcomes[total, 0]
            ties += rival_totals[rival, total] * outcomes[total, 1]
        for count in range(rival + 1, 0, -1):
            tied[count] = tied[count] * busts + tied[count - 1] * ties
        tied[0] *= busts
    share = 0.0
    for count in range(len(tied)):
        share += tied[count] / (1 + stopped_level + count)
    return share
