"""A bet ramp: the units bet at each count, and how it is typed."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from operator import itemgetter

from upcard.blackjack.engine.amounts import is_number
from upcard.blackjack.strategy.count import MAX_COUNT
from upcard.errors import UpcardError, check_whole, quoted
from upcard.number_lists import one_number, unbracketed

MAX_UNITS = 10_000
_START = itemgetter(0)


@dataclass(frozen=True, init=False)
class Ramp:
    """Units bet by count. Each step holds from its count up to the next; the first also below.

    A bet of 0 sits the round out.

    >>> [int(Ramp({0: 1, 2: 4}).bet(count)) for count in (-3, 1, 2, 9)]
    [1, 1, 4, 4]
    """

    steps: tuple[tuple[int, Fraction], ...]

    def __init__(self, steps: Mapping[int, Fraction | float]) -> None:
        if not isinstance(steps, Mapping):
            raise UpcardError(
                f"a ramp maps counts to units, as in {{0: 1, 2: 4}}, not {quoted(steps)}."
            )
        for count, units in steps.items():
            check_whole("a ramp's count", count, -MAX_COUNT, MAX_COUNT)
            if not (is_number(units) and 0 <= units <= MAX_UNITS):
                raise UpcardError(
                    f"a ramp bets 0 to {MAX_UNITS:,} units, not {quoted(units)} at count {count}."
                )
        if not any(steps.values()):
            raise UpcardError("a ramp must bet something at some count.")
        exact = {int(count): _as_fraction(units) for count, units in steps.items()}
        object.__setattr__(self, "steps", tuple(sorted(exact.items())))

    def bet(self, count: int) -> Fraction:
        return self.steps[self.step_at(count)][1]

    def step_at(self, count: int) -> int:
        """Which of the `steps` holds at a count."""
        return max(0, bisect_right(self.steps, count, key=_START) - 1)

    @property
    def sits_out_at(self) -> int | None:
        """The highest count that gets no bet, if there is one."""
        counts = range(1 - MAX_COUNT, MAX_COUNT)
        return max((count for count in counts if not self.bet(count)), default=None)

    @classmethod
    def of(cls, bet_at: Callable[[int], Fraction]) -> "Ramp":
        """The fewest steps that make these bets. The first is named by its highest count."""
        bets = {count: bet_at(count) for count in range(-MAX_COUNT, MAX_COUNT + 1)}
        _, *changes = (next(alike) for _, alike in groupby(bets, bets.__getitem__))
        first = changes[0] - 1 if changes else 0
        return cls({count: bets[count] for count in (first, *changes)})


def _as_fraction(units: Fraction | float) -> Fraction:
    """A float stands for the simple fraction near it, as 2.3333 does for 7/3."""
    return units if isinstance(units, Fraction) else Fraction(float(units)).limit_denominator(1000)


FLAT = Ramp({0: 1})


def as_ramp(value: object) -> Ramp:
    """A ramp from a `Ramp`, a mapping of counts to units, or steps typed as `0:1,2:4`.

    >>> as_ramp({0: 1, 2: 4}) == as_ramp("0:1,2:4")
    True
    """
    if isinstance(value, str):
        return parse_steps(value)
    return value if isinstance(value, Ramp) else Ramp(value)  # type: ignore[arg-type]


def parse_steps(text: str) -> Ramp:
    """Read `0:1,2:4,3:8`: each count, and the units bet from that count up.

    >>> steps_text(parse_steps("0:1 2:2.5"))
    '0:1,2:2.5'
    """
    steps: dict[int, Fraction] = {}
    plain = re.sub(r"\s*[:=]\s*", ":", unbracketed(text))
    commas_divide = bool(re.search(r",[+-]?[0-9]+:", plain))
    for step in re.split(r"[\s,;]+(?=[+-]?[0-9]+:)", plain):
        count, _, bet = step.partition(":")
        units = one_number(bet, decimal_comma=not commas_divide)
        match = re.fullmatch(r"([+-]?[0-9]{1,9}):([0-9]{1,9}(?:\.[0-9]{1,9})?)", f"{count}:{units}")
        if not match:
            raise UpcardError(
                f"a ramp is a file, or count:units steps such as 0:1,2:4,3:8, not {quoted(text)}."
            )
        if steps.setdefault(int(match[1]), Fraction(match[2])) != Fraction(match[2]):
            raise UpcardError(f"the ramp has two bets for count {match[1]}.")
    return from_steps(steps)


def steps_text(ramp: Ramp) -> str:
    """The ramp as `parse_steps` reads it."""
    return ",".join(f"{count}:{float(units):g}" for count, units in ramp.steps)


def from_steps(steps: Mapping[int, Fraction]) -> Ramp:
    """A first count far below any real one means "and below", as every first step does."""
    lowest, *others = sorted(steps)
    units = {count: float(steps[count]) for count in others}
    if lowest >= -MAX_COUNT:
        units[lowest] = float(steps[lowest])
    else:
        units.setdefault(max(-MAX_COUNT, others[0] - 1) if others else 0, float(steps[lowest]))
    return Ramp(units)
