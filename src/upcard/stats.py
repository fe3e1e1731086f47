"""Means and their errors, from tallies that merge exactly."""

import math
from dataclasses import dataclass

# A 95% interval reaches this many standard errors to each side.
Z95 = 1.959963984540054


@dataclass(frozen=True, slots=True)
class Tally:
    """Integer observations, summed. Merging is exact, so its order cannot change a result.

    >>> tally = Tally().plus(1, times=3) + Tally().plus(5)
    >>> tally.mean, tally.sd, tally.se
    (2.0, 2.0, 1.0)
    """

    count: int = 0
    total: int = 0
    squares: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.count + other.count, self.total + other.total, self.squares + other.squares
        )

    def plus(self, value: int, times: int = 1) -> "Tally":
        return self + Tally(times, times * value, times * value * value)

    @property
    def mean(self) -> float:
        return self.total / self.count if self.count else math.nan

    @property
    def sd(self) -> float:
        """The sample standard deviation; NaN until there are two observations."""
        if self.count < 2:
            return math.nan
        spread = self.count * self.squares - self.total**2
        return math.sqrt(spread / (self.count * (self.count - 1)))

    @property
    def se(self) -> float:
        """The standard error of the mean, for independent observations."""
        return self.sd / math.sqrt(self.count) if self.count else math.nan
