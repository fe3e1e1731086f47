"""Standard errors taken between shoes, for a simulation whose luck was subtracted.

The noise that is left is mostly that of whole shoes: a good one stays good for many rounds. So
shoes are dealt into `BATCHES` in turn, and an error comes from how much the batches differ. Two
simulations from one seed have the same shoes in the same batches, which pairs them.

Each batch also has controls, from `count_luck`, whose true mean is 0. The part of a figure that
they explain is taken out by regression: the method of control variates.
"""

import math
from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# With this many, a standard error is itself known to about 4%.
BATCHES = 256
# What a batch adds up at each count, for bets of 1: the main bets' results less luck, the hands,
# the squares of each player's real results, and then each side bet's results less luck.
LESS_LUCK, HANDS, SQUARES, SIDE_BETS = range(4)
# A control is dropped if it differs by less than this from a mix of the others.
_SAME = 1e-6
# A side bet's luck is found in single precision. Off the top, that may be all the error there is.
_ROUNDING = 1e-6


class Mean(NamedTuple):
    """An estimate, how far each batch moved it, and the degrees of freedom in those moves.

    `other_error` is that of any part of it that was found on other shoes.
    """

    value: float
    influence: Floats
    freedom: int
    other_error: float = 0.0

    @property
    def se(self) -> float:
        return (
            math.sqrt(math.fsum(self.influence**2) + self.other_error**2)
            if self.freedom > 0
            else math.nan
        )

    def times(self, factor: float) -> "Mean":
        return Mean(
            factor * self.value, factor * self.influence, self.freedom, factor * self.other_error
        )

    def minus(self, other: "Mean") -> "Mean":
        """The difference between two estimates from the same shoes."""
        freedom = min(self.freedom, other.freedom)
        return Mean(
            self.value - other.value,
            self.influence - other.influence,
            freedom,
            math.hypot(self.other_error, other.other_error),
        )


def ratio(totals: Floats, sizes: Floats, controls: Floats | None = None) -> Mean:
    """The sum of the batches' totals over the sum of their sizes, less what `controls` explain.

    The controls are orthonormal columns.

    >>> mean = ratio(np.array([1.0, 3.0]), np.array([10.0, 10.0]))
    >>> mean.value, round(mean.se, 6)
    (0.2, 0.1)
    """
    basis = np.zeros((len(sizes), 0)) if controls is None else controls
    # The regression comes to weighing the batches so that each control adds up to 0.
    weights = 1 - basis @ basis.sum(axis=0)
    size = math.fsum((weights * sizes).tolist()) or math.nan
    value = math.fsum((weights * totals).tolist()) / size
    residuals = totals - value * sizes
    # A batch pulls the fit towards itself. As in the jackknife, it is judged by the others' fit.
    residuals = (residuals - basis @ (residuals @ basis)) / (1 - (basis**2).sum(axis=1))
    freedom = int(np.count_nonzero(sizes)) - 1
    return Mean(value, math.sqrt(1 + 1 / max(freedom, 1)) * weights * residuals / size, freedom)


@dataclass(frozen=True, eq=False)
class Batches:
    """`sums` is by batch, count and column. `hands` is by batch, played or not."""

    sums: Floats
    hands: Floats
    controls: Floats

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Batches) and all(
            np.array_equal(getattr(self, each.name), getattr(other, each.name))
            for each in fields(self)
        )

    @cached_property
    def _basis(self) -> Floats:
        """A control that some batch never met is too rare to fit. One may also repeat another."""
        often = self.controls[:, self.controls.all(axis=0)]
        columns, sizes, _ = np.linalg.svd(often / np.linalg.norm(often, axis=0), False)
        basis: Floats = columns[:, sizes > _SAME]
        return basis

    def ev_at(self, place: int) -> Mean:
        """The EV of a bet of 1 at one of the counts."""
        sums = self.sums[:, place]
        return ratio(sums[:, LESS_LUCK], sums[:, HANDS], self._basis)

    def side_ev(self, bet: int, spots: Floats) -> Mean:
        """The win of one side bet for each unit staked, on so many `spots` at each count."""
        won = self._total(SIDE_BETS + bet, np.sign(spots))
        mean = ratio(won, self._total(HANDS, spots), self._basis)
        return mean._replace(other_error=_ROUNDING)

    def frequency(self, place: int) -> float:
        return ratio(self.sums[:, place, HANDS], self.hands, self._basis).value

    def ev(self, bets: Floats, side_bets: Floats | None = None) -> Mean:
        """The win in a round, with these bets at the counts, and these on each side bet."""
        won = self._total(LESS_LUCK, bets)
        if side_bets is not None:
            won += (self.sums[:, :, SIDE_BETS:].sum(axis=2) * side_bets).sum(axis=1)
        return ratio(won, self.hands, self._basis)

    def edge(self, bets: Floats, spots: Floats) -> Mean:
        """The win over the money bet."""
        return ratio(self._total(LESS_LUCK, bets), self._total(HANDS, bets * spots), self._basis)

    def score(self, bets: Floats, sd: float) -> Mean:
        """The error allows for that of the SD, which is of the real results."""
        ev, squares = self.ev(bets), ratio(self._total(SQUARES, bets**2), self.hands, self._basis)
        kelly = max(ev.value, 0) / (sd**2 or math.nan)
        influence = 2 * kelly * ev.influence - kelly**2 * squares.influence
        return Mean(1e6 * kelly * max(ev.value, 0), 1e6 * influence, ev.freedom)

    def _total(self, column: int, weights: Floats) -> Floats:
        totals: Floats = (self.sums[:, :, column] * weights).sum(axis=1)
        return totals
