"""The command of an analysis: read its flags, run it, and show or save its answer."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass

import typer

from upcard.analyses import analysis
from upcard.analyses.base import Analysis, Answer
from upcard.blackjack.sim.run import Run
from upcard.cli.common import (
    Scheduler,
    Seed,
    Workers,
    end,
    example,
    note,
    progress_bar,
    report_seed,
)
from upcard.cli.flag_groups import Command, flag_group
from upcard.cli.output import Output, output_as
from upcard.cli.setting_flags import GroupedHelp, with_settings
from upcard.cluster import connect
from upcard.console.program import INTERRUPTED
from upcard.reports.model import Report
from upcard.storage.files import data_folder


@dataclass(frozen=True)
class Running:
    seed: Seed = None
    workers: Workers = None
    scheduler: Scheduler = None


def _seeded(seed: Seed = None) -> Running:
    return Running(seed)


def app_of(name: str) -> typer.Typer:
    def command(*, request: Analysis, running: Running, output: Output) -> None:
        answer(request, running, output)

    kind = analysis(name)
    flags = Running if kind.long else _seeded if kind.seeded else lambda: Running()
    return register(name, flag_group("running", flags)(command))


def register(name: str, command: Command) -> typer.Typer:
    """Give `command` the flags of an analysis, as its parameter `request`, and of `output`."""
    kind, app = analysis(name), typer.Typer()
    app.command(
        name,
        cls=GroupedHelp,
        help=inspect.getdoc(kind),
        epilog=example(*(f"upcard blackjack {name} {flags}" for flags in kind.examples)),
        # A count's tags may begin with a minus sign.
        context_settings={"ignore_unknown_options": "count" in kind.arguments},
    )(
        output_as(kind.saved_as)(
            with_settings("request", kind.settings(), kind.read, kind.arguments)(command)
        )
    )
    return app


def answer(
    request: Analysis,
    running: Running,
    output: Output,
    work: Callable[[Run], Answer] | None = None,
) -> None:
    """Do `work`, which by default answers the request, on the cores or on the cluster."""
    folder, seed = data_folder(), running.seed
    if seed is None and request.seeded:
        seed = request.usual_seed(folder)
    has_bar = work is None and (request.long or request.most_rounds)
    with (
        stoppable(request.if_stopped),
        connect(running.scheduler) as executor,
        progress_bar("Dealing") if has_bar else nullcontext() as progress,
        redirect_stdout(sys.stderr),  # What a user's function prints must not get into the JSON.
    ):
        run = Run(seed, running.workers, executor, progress)
        found = work(run) if work else request.answer(run, folder)
        data = found.to_dict() if output.as_json else {}
    report, in_report = found.report, found.report.every_note()
    for line in request.notes:
        if output.as_json or line not in in_report:
            note(line)
    if found.seed is not None:
        report_seed(running.seed, found.seed, as_json=output.as_json)
    summary = Report(report.title, report.notes, report.facts)
    output.deliver(data, report, summary if request.too_long_to_show and output.out else report)
    if request.too_long_to_show and not (output.out or output.as_json):
        files = " or ".join(f"--out report{extension}" for extension in request.saved_as)
        note(f"For the figures and the strategy card, add {files}.")
    end(interrupted=found.interrupted)


@contextmanager
def stoppable(notice: str) -> Iterator[None]:
    """For work with nothing to show until it is whole: Ctrl-C ends the command with `notice`."""
    try:
        yield
    except KeyboardInterrupt:
        note(notice)
        raise typer.Exit(INTERRUPTED) from None
