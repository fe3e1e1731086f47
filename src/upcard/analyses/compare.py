"""`compare`: several ways of playing, on the same shoes."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import Any

from upcard.analyses.base import PLAYER, SAVED, STAKES, TABLE, WHAT_TO_BET, Analysis, Answer
from upcard.blackjack.player.plan import Plan
from upcard.blackjack.player.several import MAX_COMPARED, Perfect, check_comparable, is_perfect
from upcard.blackjack.player.sources import SETTINGS
from upcard.blackjack.sim.goal import Goal
from upcard.blackjack.sim.run import Run
from upcard.blackjack.strategy.count import PERFECT
from upcard.errors import UpcardError
from upcard.settings import Kind, like, setting, several

WAYS = "The ways to compare"


# Perfect play takes as long as so many counts do.
_WAYS_IN_PERFECT = 8
_COUNT = SETTINGS["count"].kind
_COUNT_OR_PERFECT = replace(
    _COUNT,
    read=lambda value, name: PERFECT if is_perfect(value) else _COUNT.read(value, name),
    choices={**_COUNT.choices, PERFECT: PERFECT},
)


def _for_each_way(key: str, kind: Kind | None = None, more: str = "") -> Any:
    shared = SETTINGS[key]
    kind = several(kind or shared.kind, MAX_COMPARED, shared.kind.blank)
    return setting((), shared.label, shared.help + more, kind, group=WAYS)


@dataclass(frozen=True, kw_only=True)
class Compare(Analysis):
    """Which count, index set or ramp is best.

    All are dealt the same shoes. Give --count, --indices, --spread or --ramp once for each way of
    playing. One that is given only once is for all.
    """

    title, route, seeded, long = "Compare", "comparisons", True, True
    topic = WHAT_TO_BET
    suggested = MappingProxyType({"count": ("hi-lo", "zen")})
    takes = {*SAVED, *TABLE, *PLAYER, *STAKES} - {"side_bets", "strategy", "trip_hours"}
    examples = (
        "--count hi-lo --count hi-opt-2 --count zen",
        "--count hi-lo --count perfect",
        "--indices 18 --indices all --spread 1-8 --unit 25",
        "--ramp 1:1,2:4,3:12 --ramp best",
    )

    count: tuple[Any, ...] = _for_each_way(
        "count", _COUNT_OR_PERFECT, " One may be perfect: the limit of what counting can win."
    )
    indices: tuple[Any, ...] = _for_each_way("indices")
    spread: tuple[Any, ...] = _for_each_way("spread")
    ramp: tuple[Any, ...] = _for_each_way("ramp")
    rounds: int | None = like(Goal, "rounds")
    precision: float | None = like(Goal, "precision")

    @cached_property
    def ways(self) -> list[Plan | Perfect]:
        given = {key: getattr(self, key) for key in ("count", "indices", "spread", "ramp")}
        if not (given["count"] or self.plan.counter):
            given["count"] = ["hi-lo"]
        ways = max(map(len, given.values()))
        if ways < 2 or any(1 < len(values) < ways for values in given.values()):
            raise UpcardError(
                "name the things to compare: give --count, --indices, --spread or --ramp twice or "
                "more, and each of them once or equally often."
            )
        return [
            self._way({key: each[way % len(each)] for key, each in given.items() if each})
            for way in range(ways)
        ]

    def _way(self, settings: dict[str, Any]) -> Plan | Perfect:
        if settings.get("count") != PERFECT:
            return self.plan.changed(**settings)
        counts = (each for each in self.count if each not in (PERFECT, "none"))
        return Perfect(self.plan.changed(**settings | {"count": next(counts, "hi-lo")}))

    def check(self) -> None:
        check_comparable(self.ways)

    @property
    def most_rounds(self) -> int:
        return (self.rounds or 0) * sum(
            _WAYS_IN_PERFECT if isinstance(way, Perfect) else 1 for way in self.ways
        )

    @property
    def notes(self) -> list[str]:
        return []  # Each way has its own, which the report gives.

    def answer(self, run: Run, folder: Path) -> Answer:
        from upcard.blackjack.counting.comparison import compare
        from upcard.reports.blackjack.comparison import comparison_report

        found = compare(None, self.ways, None, self.rounds, precision=self.precision, **vars(run))
        report, seed = comparison_report(found), found.first.sim.seed
        return Answer(lambda: found.to_dict() | self.rules_json, report, seed, found.interrupted)
