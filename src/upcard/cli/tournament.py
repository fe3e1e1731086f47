"""The flags and the output that every game's tournament shares."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from upcard.arena.contest import Contest, Limits
from upcard.arena.standings import Standings
from upcard.cli.common import (
    RecordFile,
    Scheduler,
    Seed,
    Workers,
    check_new_record,
    count_option,
    end,
    note,
    progress_bar,
    report_seed,
)
from upcard.cli.flag_groups import flag_group
from upcard.cli.output import Output
from upcard.cluster import connect
from upcard.errors import UpcardError
from upcard.reports.model import Report
from upcard.reports.standings import standings_report

_DEFAULT = Limits()


def _limits(
    move_time: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time that a bot file has for a move.")
    ] = _DEFAULT.move_time,
    bot_memory: Annotated[
        int, typer.Option(metavar="MB", help="The memory that a bot file may use.")
    ] = _DEFAULT.memory,
    bot_python: Annotated[
        str | None, typer.Option(metavar="PATH", help="Run bot files under this Python.")
    ] = None,
    load_once: Annotated[
        bool,
        typer.Option(
            "--load-once", help="Load a bot file once in each worker, for bots that learn."
        ),
    ] = False,
) -> Limits:
    python = bot_python and _python(bot_python)
    return Limits(move_time, memory=bot_memory, python=python, load_once=load_once)


def _python(given: str) -> str:
    """The program itself, or that of a virtual environment. Its links must stay unresolved."""
    path = Path(given).expanduser()
    for candidate in (given, path, path / "bin" / "python", path / "Scripts" / "python.exe"):
        if found := shutil.which(candidate):
            return os.path.abspath(found)  # noqa: PTH100
    raise UpcardError(f"--bot-python: there is no Python to run at {given}.")


with_limits = flag_group("limits", _limits)


@dataclass(frozen=True)
class Options:
    games: Annotated[
        int | None,
        count_option("--games", "Games in all, rounded up to whole blocks."),
    ] = None
    table: Annotated[
        int | None, typer.Option(metavar="N", help="Seats at a table. Default: as many as fit.")
    ] = None
    duplicate: Annotated[
        bool, typer.Option(help="Replay each deal with the seats rotated, or deal afresh.")
    ] = True
    until_decided: Annotated[
        bool,
        typer.Option(
            "--until-decided",
            help="Stop once the better of the first two bots is known, or at --games.",
        ),
    ] = False
    record: RecordFile = None
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the run in the --record file.")
    ] = False
    seed: Seed = None
    workers: Workers = None
    scheduler: Scheduler = None


with_options = flag_group("options", Options)


def run_and_show(
    contest: Contest,
    bots: list[str],
    options: Options,
    output: Output,
    limits: Limits,
    report: Callable[[Standings], Report] = standings_report,
) -> None:
    from upcard.arena.tournament import run_tournament

    if not options.resume:
        check_new_record(options.record, "add --resume")
    with connect(options.scheduler) as executor, progress_bar("Playing") as progress:
        standings = run_tournament(
            contest,
            bots,
            games=options.games,
            table=options.table,
            seed=options.seed,
            duplicate=options.duplicate,
            until_decided=options.until_decided,
            record=options.record,
            resume=options.resume,
            limits=limits,
            workers=options.workers,
            executor=executor,
            progress=progress,
        )
    report_seed(options.seed, standings.seed, as_json=output.as_json)
    output = output if standings.games else output.without_files()
    output.deliver(standings.to_dict(), report(standings))
    if standings.interrupted and options.record:
        note("To go on, give the same command with --resume.")
    end(interrupted=standings.interrupted)
