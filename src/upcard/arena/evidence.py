"""Whether a gap is real: tests for a fixed number of games, and one that may stop at any time."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

ALPHA = 0.05
_MOST_DEGREES = 1000


def t_tail(t: float, degrees: int) -> float:
    """The chance that Student's t lies further from 0 than `t` (Abramowitz and Stegun, 26.7.3-4).

    More than 1,000 degrees of freedom count as 1,000, which errs slightly on the safe side.
    """
    degrees = min(degrees, _MOST_DEGREES)
    angle = math.atan(abs(t) / math.sqrt(degrees))
    cosine, odd = math.cos(angle), degrees % 2
    term, series = cosine**odd, 0.0
    for power in range(odd, degrees - 1, 2):
        series += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    inside = math.sin(angle) * series
    return max(0.0, 1 - ((angle + inside) * 2 / math.pi if odd else inside))


@cache
def t_critical(degrees: int) -> float:
    """The half-width of a 95% interval, in standard errors.

    >>> round(t_critical(10), 3)
    2.228
    """
    low, high = 0.0, 13.0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if t_tail(middle, degrees) > ALPHA else (low, middle)
    return high


def holm(p_values: Sequence[float]) -> list[bool]:
    """Which p-values are significant by Holm's method, with a 5% chance of any false claim.

    >>> holm([0.01, 0.04, 0.03])
    [True, False, False]
    """
    significant = [False] * len(p_values)
    for passed, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[index] > ALPHA / (len(p_values) - passed):
            break
        significant[index] = True
    return significant


class SequentialTest:
    """A test of two bots' difference that stays valid however often its result is looked at.

    It is a test by betting. Sixteen imaginary gamblers start with 1 each. After every block, each
    one's wealth is multiplied by 1 + stake x difference. Half of them back each bot, at eight sizes
    of stake. `bound` is the largest possible difference, so nobody can lose everything.

    If the bots are equal the bets are fair. Ville's inequality then says that the mean wealth ever
    reaches 20 with a chance of at most 5%, whatever the distribution of the scores.

    >>> test = SequentialTest(bound=10)
    >>> test.take(np.array([5] * 100)), test.verdict
    (16, 1)
    """

    def __init__(self, bound: int) -> None:
        shares = 0.9 / 2.0 ** np.arange(8)
        self._stakes = np.concatenate([shares, -shares]) / max(bound, 1)
        self._log_wealth = np.zeros(len(self._stakes))
        self.verdict = 0  # 1 once the first bot is known to be better, and -1 for the second.

    def take(self, differences: NDArray[np.int64]) -> int:
        """Bet on the differences until there is a verdict, and say how many that took."""
        gains = np.log1p(np.outer(differences, self._stakes))
        paths = np.cumsum(np.vstack([self._log_wealth, gains]), axis=0)[1:]
        enough = np.logaddexp.reduce(paths, axis=1) >= math.log(len(self._stakes) / ALPHA)
        used = int(enough.argmax()) + 1 if enough.any() else len(differences)
        self._log_wealth = paths[used - 1]
        if enough.any():
            self.verdict = int(np.sign(self._stakes[self._log_wealth.argmax()]))
        return used
