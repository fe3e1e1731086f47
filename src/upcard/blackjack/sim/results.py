"""What a simulation came to. Bets are applied here, to tallies for a bet of 1."""

import math
from collections import defaultdict
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from upcard.blackjack.counting import FLAT, Ramp, as_ramp
from upcard.blackjack.rules import Rules
from upcard.blackjack.sim.payouts import Result


def _variance(count: int, total: Fraction, squares: Fraction) -> float:
    return float((squares - total**2 / count) / (count - 1)) if count > 1 else math.nan


@dataclass(frozen=True)
class CountResult:
    """The rounds that began at one count, for a bet of 1. `hands` is rounds times seats."""

    hands: int
    frequency: float
    ev: float
    variance: float
    se: float
    outcomes: dict[float, int]


@dataclass(frozen=True)
class _Moments:
    """A count's results summed, squared by seat, and squared by whole table."""

    hands: int
    total: Fraction
    squares: Fraction
    table_squares: Fraction


@dataclass(frozen=True)
class Simulation:
    """`ev` and `sd` are in betting units, for one seat and one round, played or sat out.

    Seats share the dealer's hand, so `se` comes from the totals of whole rounds.
    """

    rules: Rules
    seed: int
    players: int
    rounds: int
    interrupted: bool
    _tally: dict[int, dict[Result, int]] = field(repr=False)
    _squares: dict[int, float] = field(repr=False)
    ramp: Ramp = field(default=FLAT, repr=False)

    def with_ramp(self, ramp: Ramp) -> "Simulation":
        """The same rounds, bet another way."""
        return replace(self, ramp=as_ramp(ramp))

    @cached_property
    def _moments(self) -> dict[int, _Moments]:
        moments = {}
        for count, results in self._tally.items():
            total = Fraction(sum(each.net * times for each, times in results.items()))
            squares = Fraction(sum(each.net**2 * times for each, times in results.items()))
            table = Fraction(self._squares[count]) if self.players > 1 else squares
            moments[count] = _Moments(sum(results.values()), total, squares, table)
        return moments

    @cached_property
    def _overall(self) -> _Moments:
        total = squares = table = Fraction(0)
        for count, moments in self._moments.items():
            bet = self.ramp.bet(count)
            total += bet * moments.total
            squares += bet**2 * moments.squares
            table += bet**2 * moments.table_squares
        return _Moments(self.rounds * self.players, total, squares, table)

    def _error(self, moments: _Moments) -> float:
        rounds = moments.hands // self.players
        spread = _variance(rounds, moments.total, moments.table_squares)
        return math.sqrt(spread / max(1, rounds)) / self.players

    @property
    def ev(self) -> float:
        return float(self._overall.total / self._overall.hands) if self.rounds else math.nan

    @property
    def sd(self) -> float:
        return math.sqrt(_variance(self._overall.hands, self._overall.total, self._overall.squares))

    @property
    def se(self) -> float:
        return self._error(self._overall)

    @property
    def mean_bet(self) -> float:
        return sum(float(self.ramp.bet(c)) * at.frequency for c, at in self.by_count.items())

    @property
    def score(self) -> float:
        """A million times (EV / SD) squared; 0 for a game that loses."""
        return 1e6 * (max(self.ev, 0) / self.sd) ** 2 if self.sd else math.nan

    @property
    def n0(self) -> float:
        """The rounds after which the expected win is one SD; infinite for a game that loses."""
        return (self.sd / self.ev) ** 2 if self.ev > 0 else math.inf

    @cached_property
    def by_count(self) -> dict[int, CountResult]:
        results = {}
        for count, moments in self._moments.items():
            outcomes: dict[float, int] = defaultdict(int)
            for result, times in self._tally[count].items():
                outcomes[float(result.net)] += times
            results[count] = CountResult(
                moments.hands,
                moments.hands / self._overall.hands,
                float(moments.total / moments.hands),
                _variance(moments.hands, moments.total, moments.squares),
                self._error(moments),
                dict(sorted(outcomes.items())),
            )
        return results

    @cached_property
    def rates(self) -> dict[str, float]:
        """Of the rounds that a seat bet on, the share that it won, pushed, lost and so on."""
        seen = dict.fromkeys(["win", "push", "loss", "blackjack", "double", "split"], 0)
        for count, results in self._tally.items():
            for result, times in results.items() if self.ramp.bet(count) else ():
                seen["win" if result.net > 0 else "loss" if result.net < 0 else "push"] += times
                seen["blackjack"] += times if result.blackjack else 0
                seen["double"] += times if result.doubled else 0
                seen["split"] += times if result.split else 0
        played = seen["win"] + seen["push"] + seen["loss"]
        return {name: times / played if played else math.nan for name, times in seen.items()}
