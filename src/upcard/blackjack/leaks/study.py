"""Find a player's leaks: gather what he did, and rank his mistakes by their cost an hour."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from upcard.blackjack.amounts import read_dollars
from upcard.blackjack.bet_plan import USUAL_UNIT, BetPlan
from upcard.blackjack.chart import Chart
from upcard.blackjack.coach import Coach
from upcard.blackjack.counting import as_counter
from upcard.blackjack.lab.counting_plan import MAX_PACE
from upcard.blackjack.leaks.evidence import Evidence
from upcard.blackjack.leaks.from_drills import add_drills
from upcard.blackjack.leaks.from_tables import Sitting, TableReader, open_sitting
from upcard.blackjack.leaks.ranking import Leak, Ranking
from upcard.blackjack.progress import FILE_NAME, Progress
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules_file import as_rules, to_settings
from upcard.blackjack.strategy import Indices
from upcard.display import Displayable
from upcard.errors import UpcardError, check_type, check_whole, quoted
from upcard.storage.files import data_folder

File = str | PathLike[str]

USUAL_PACE = 100


@dataclass(frozen=True, repr=False)
class LeakStudy(Displayable):
    """`leaks` has the costliest first. `unit` is the flat bet, or one unit of the `bet_plan`.

    They were found in so many drill `answers`, and in `rounds` at so many `tables`. `left_out`
    counts the misses that could not be priced, by the reason.
    """

    rules: Rules
    bet_plan: BetPlan | None
    unit: float
    rounds_an_hour: int
    leaks: list[Leak]
    answers: int
    rounds: int
    tables: int
    left_out: dict[str, int]
    warnings: list[str]

    def __repr__(self) -> str:
        return f"<LeakStudy: {len(self.leaks)} leaks, ${self.cost_an_hour:.2f} an hour>"

    @property
    def cost_an_hour(self) -> float:
        """Of the leaks that cost something, in dollars."""
        return sum(max(0.0, leak.cost_an_hour) for leak in self.leaks)

    def to_dict(self) -> dict[str, Any]:
        steps = self.bet_plan.ramp.steps if self.bet_plan else None
        return {
            "cost_an_hour": self.cost_an_hour,
            "leaks": [asdict(leak) for leak in self.leaks],
            "unit": self.unit,
            "ramp": steps and {str(count): float(units) for count, units in steps},
            "rounds_an_hour": self.rounds_an_hour,
            "answers": self.answers,
            "rounds": self.rounds,
            "tables": self.tables,
            "left_out": self.left_out,
            "rules": to_settings(self.rules),
        }


def find_leaks(
    records: Iterable[File] | File = (),
    rules: Rules | str | None = None,
    *,
    player: str | None = None,
    history: File | bool = True,
    counter: object = None,
    ramp: object = None,
    unit: object = None,
    chart: Chart | None = None,
    indices: Indices | None = None,
    rounds_an_hour: int = USUAL_PACE,
) -> LeakStudy:
    """Rank the mistakes in your drills, your tables in the browser, and these `records`.

    `history` is the data folder that holds the first two: by default your own, or False for none.
    `player` is your name at a table of several. What is not given comes from the latest table:
    its rules, and the ramp that it was played by. With no ramp, the bet is flat: `unit`, or else
    your mean bet at the tables, or else $10.

    >>> from upcard.blackjack import start_drill
    >>> drill = start_drill("pairs", seed=1)
    >>> marks = [drill.mark(drill.ask(), "stand") for _ in range(20)]
    >>> worst = find_leaks(unit=25).leaks[0]
    >>> print(f"{worst.mistake}: ${worst.cost_an_hour:.2f} an hour")
    standing on pair 2 against 10: $1.03 an hour
    """
    check_type("chart", chart, Chart)
    check_type("indices", indices, Indices)
    pace = check_whole("rounds an hour", rounds_an_hour, 1, MAX_PACE)
    folder = _folder(history)
    named, saved = _sittings(records, folder, player)
    tables = [sitting.table for sitting in (*saved, *named)]
    rules = _latest_rules([*saved, *named]) if rules is None else as_rules(rules)
    recorded = next((table.bet_plan for table in reversed(tables) if table.bet_plan), None)
    plan = _plan(rules, ramp, unit, counter, recorded)
    counted = plan.counter if plan else None if counter is None else as_counter(counter)
    coach, evidence, warnings = Coach(rules, chart, counted, indices), Evidence(), []
    if folder:
        progress = Progress(folder / FILE_NAME)
        add_drills(evidence, progress, coach, plan)
        warnings += progress.warnings
    reader = TableReader(evidence, coach, plan)
    for sitting in saved:
        try:
            reader.read(sitting, judge_bets=False)
        except UpcardError:  # The cause may name a card that is still hidden at that table.
            warnings.append(f"{sitting.record.path} is damaged, and was read up to the damage.")
    for sitting in named:
        reader.read(sitting, judge_bets=True)
    reader.finish()
    dollars = float(plan.unit) if plan else _flat_bet(unit, evidence)
    leaks = Ranking(evidence, coach, plan, dollars, pace).leaks()
    played = sum(table.deals > 0 for table in tables)
    read = evidence.answers, evidence.rounds, played, dict(evidence.left_out), warnings
    return LeakStudy(rules, plan, dollars, pace, leaks, *read)


def latest_rules(
    records: Iterable[File] | File = (), *, player: str | None = None, history: File | bool = True
) -> Rules:
    """The rules that `find_leaks` goes by when it is given none."""
    named, saved = _sittings(records, _folder(history), player)
    return _latest_rules([*saved, *named])


def _latest_rules(sittings: list[Sitting]) -> Rules:
    return sittings[-1].table.rules if sittings else Rules()


def _folder(history: object) -> Path | None:
    if isinstance(history, bool):
        return data_folder() if history else None
    if not isinstance(history, str | PathLike):
        raise UpcardError(f"history is a data folder, True or False, not {quoted(history)}.")
    return Path(history)


def _sittings(
    records: object, folder: Path | None, player: str | None
) -> tuple[list[Sitting], list[Sitting]]:
    """The tables that were named, and the browser's that are this player's, oldest first."""
    several = isinstance(records, Iterable) and not isinstance(records, str)
    files: list[Any] = list(records) if several else [records]  # type: ignore[call-overload]
    if not all(isinstance(file, str | PathLike) for file in files):
        raise UpcardError(f"records are the names of files, not {quoted(records)}.")
    paths = {os.path.realpath(file): Path(file) for file in files}
    named = [open_sitting(path, player) for path in paths.values()]
    saved = []
    for path in (folder / "tables").glob("blackjack-*.jsonl") if folder else ():
        if os.path.realpath(path) not in paths:
            with suppress(UpcardError, OSError):
                saved.append((path.stat().st_mtime_ns, open_sitting(path, player)))
    return named, [sitting for _, sitting in sorted(saved, key=lambda pair: pair[0])]


def _plan(
    rules: Rules, ramp: object, unit: object, counter: object, recorded: BetPlan | None
) -> BetPlan | None:
    """The ramp that was given, or else the recorded one, with any unit or count that was given."""
    if ramp is None and (recorded is None or rules.decks is None):
        return None
    usual = recorded or BetPlan(ramp, USUAL_UNIT)
    plan = BetPlan(
        usual.ramp if ramp is None else ramp,
        usual.unit if unit is None else unit,
        usual.counter if counter is None else counter,
    )
    plan.check(rules)
    return plan


def _flat_bet(unit: object, evidence: Evidence) -> float:
    if unit is not None:
        return read_dollars(unit, "the bet")
    return evidence.dollars_bet / evidence.rounds if evidence.rounds else USUAL_UNIT
