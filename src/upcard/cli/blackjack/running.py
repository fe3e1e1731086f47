"""How a command is run, and how it is stopped."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING

import typer

from upcard.cli.common import Scheduler, Seed, Workers, note, progress_bar
from upcard.cli.flag_groups import flag_group
from upcard.cluster import connect
from upcard.console.program import INTERRUPTED
from upcard.parallel import worker_count
from upcard.seeds import root_seed

if TYPE_CHECKING:
    from upcard.blackjack.lab.run import Run

_NOT_BEGUN = "Stopped while getting ready: no rounds were finished."


@dataclass(frozen=True)
class Running:
    seed: Seed = None
    workers: Workers = None
    scheduler: Scheduler = None

    @contextmanager
    def start(self, label: str | None, if_stopped: str = _NOT_BEGUN) -> Iterator["Run"]:
        """A run on the cores or the cluster, with a progress bar unless `label` is None."""
        from upcard.blackjack.lab.run import Run

        seed, workers = root_seed(self.seed), worker_count(self.workers)
        bar = progress_bar(label) if label else nullcontext()
        with (
            stoppable(if_stopped),
            connect(self.scheduler) as executor,
            bar as progress,
        ):
            yield Run(seed, workers, executor, progress)


with_running = flag_group("running", Running)


@contextmanager
def stoppable(notice: str) -> Iterator[None]:
    """For work with nothing to show until it is whole: Ctrl-C ends the command with `notice`."""
    try:
        yield
    except KeyboardInterrupt:
        note(notice)
        raise typer.Exit(INTERRUPTED) from None
