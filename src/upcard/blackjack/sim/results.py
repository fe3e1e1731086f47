"""What a simulation came to. Everything is worked out exactly from whole-number tallies."""

import math
from collections import defaultdict
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from upcard.blackjack.counting import FLAT, MAX_COUNT, Ramp, as_ramp
from upcard.blackjack.rules import Rules
from upcard.blackjack.sim.layout import EVEN, KIND, Kind

_KINDS_OF_RATE = {
    "blackjack": (Kind.BLACKJACK, Kind.PAID_BLACKJACK),
    "double": (Kind.DOUBLED, Kind.SPLIT_AND_DOUBLED),
    "split": (Kind.SPLIT, Kind.SPLIT_AND_DOUBLED),
}


def net_of(rules: Rules, code: int) -> Fraction:
    """What a seat's result, as the kernel codes it, wins on a bet of 1."""
    kind, halves = divmod(code, KIND)
    paid = rules.blackjack_pays if kind == Kind.PAID_BLACKJACK else None
    return Fraction(halves - EVEN, 2) + (paid or 0)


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
    _tally: dict[int, dict[int, int]] = field(repr=False)
    _squares: dict[int, list[int]] = field(repr=False)
    ramp: Ramp = field(default=FLAT, repr=False)

    def with_ramp(self, ramp: Ramp) -> "Simulation":
        """The same rounds, bet another way."""
        return replace(self, ramp=as_ramp(ramp))

    @cached_property
    def _moments(self) -> dict[int, _Moments]:
        moments = {}
        pays = self.rules.blackjack_pays or 0
        for bucket, codes in self._tally.items():
            nets = [(net_of(self.rules, code), times) for code, times in codes.items()]
            total = sum((net * times for net, times in nets), Fraction(0))
            squares = table = sum((net * net * times for net, times in nets), Fraction(0))
            if self.players > 1:
                halves, mixed, paid = self._squares[bucket]
                table = Fraction(halves, 4) + pays * mixed + pays**2 * paid
            moments[bucket - MAX_COUNT] = _Moments(sum(codes.values()), total, squares, table)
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
            for code, times in self._tally[count + MAX_COUNT].items():
                outcomes[float(net_of(self.rules, code))] += times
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
        seen = dict.fromkeys(["win", "push", "loss", *_KINDS_OF_RATE], 0)
        for bucket, codes in self._tally.items():
            for code, times in codes.items() if self.ramp.bet(bucket - MAX_COUNT) else ():
                net = net_of(self.rules, code)
                seen["win" if net > 0 else "loss" if net < 0 else "push"] += times
                for name, kinds in _KINDS_OF_RATE.items():
                    seen[name] += times * (code // KIND in kinds)
        played = seen["win"] + seen["push"] + seen["loss"]
        return {name: times / played if played else math.nan for name, times in seen.items()}
