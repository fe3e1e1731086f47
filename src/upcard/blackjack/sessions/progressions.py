"""The bets of the built-in systems. A push changes nothing, so it repeats the bet.

With a base bet of 1, and rounds that go lost, lost, lost, won, won:

    martingale    1  2  4  8  1  1
    dalembert     1  2  3  4  3  2
    fibonacci     1  1  2  3  1  1
    oscar         1  1  1  1  2  1
    labouchere    5  6  7  8  8  8     its line is 1 2 3 4 5 6 7 after the losses

A system keeps its place when a bet is cut to the table's limit or to the bank. A processor cannot
predict a win, so the kernels here count with `won` and `lost` as 0 or 1, and do not branch on them.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack.sessions.layout import RUNG, Ladder, Limits, Player, Progression
from upcard.kernels.jit import at, inline

Line = NDArray[np.float64]

FIRST_LINE = (1, 2, 3, 4)
_WHILE_WINNING = {"flat": (1,), "paroli": (1, 2, 4), "1-3-2-6": (1, 3, 2, 6)}
# A doubled or Fibonacci bet this many steps on is beyond any bank, and stands for all later ones.
_LAST_STEP = 90
_GOLDEN_RATIO = (1 + 5**0.5) / 2


@lru_cache(maxsize=8)
def ladder_of(system: str, rounds: int) -> Ladder:
    """A system that walks up and down a sequence, as its steps. Any other has one step, unused.

    >>> ladder_of("fibonacci", 5)["units"].tolist()
    [1.0, 1.0, 2.0, 3.0, 5.0, 8.0]
    """
    steps = np.arange(rounds + 1)
    after_loss, capped = steps + 1, np.minimum(steps, _LAST_STEP)
    units: NDArray[np.floating]
    if system == "martingale":
        units, after_win = 2.0**capped, 0 * steps
    elif system == "dalembert":
        units, after_win = 1.0 + steps, np.maximum(steps - 1, 0)
    elif system == "fibonacci":
        units, after_win = np.rint(_GOLDEN_RATIO ** (capped + 1) / 5**0.5), np.maximum(steps - 2, 0)
    else:
        units = np.array(_WHILE_WINNING.get(system, (1,)), np.float64)
        steps = np.arange(len(units))
        after_win, after_loss = (steps + 1) % len(units), 0 * steps
    ladder = np.zeros(len(steps), RUNG)
    ladder["units"], ladder["after"] = units, np.column_stack([after_loss, steps, after_win])
    return ladder


@inline
def first_bet(limits: Limits, player: Player, line: Line) -> float:
    player.step = player.first = 0
    player.profit, player.last = 0.0, -1
    if limits.progression == Progression.LABOUCHERE:
        return _ends_of_line(limits, player, line)
    return float(limits.base)


@inline
def next_bet(limits: Limits, ladder: Ladder, player: Player, line: Line) -> float:
    """The bet that the system wants, in cents, after a round that won `player.net`."""
    won, lost = int(player.net > 0), int(player.net < 0)
    if limits.progression == Progression.OSCAR:
        return _oscar(limits, player, won)
    if limits.progression == Progression.LABOUCHERE:
        line[at(player.last + 1)] = player.bet  # It becomes part of the line only if it was lost.
        player.first += won
        player.last += lost - won
        return _ends_of_line(limits, player, line)
    player.step = ladder[at(player.step)].after[at(1 + won - lost)]
    return float(limits.base * ladder[at(player.step)].units)


@inline
def _oscar(limits: Limits, player: Player, won: int) -> float:
    profit = player.profit + player.net
    needed = limits.base - profit / limits.ticks_a_cent
    player.profit = profit * (needed > 0)
    return float(max(limits.base, min(player.wanted + won * limits.base, needed)))


@inline
def _ends_of_line(limits: Limits, player: Player, line: Line) -> float:
    """A line that is all crossed out begins again."""
    if player.first > player.last:
        player.first, player.last = 0, len(FIRST_LINE) - 1
        for place in range(len(FIRST_LINE)):
            line[place] = FIRST_LINE[place] * limits.base
    return float(line[at(player.first)] + line[at(player.last)] * (player.last > player.first))
