"""How the chance of winning at Pot depends on the probability of drawing."""

import math
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from upcard.arena.contest import Limits
from upcard.arena.pool import WorkerPool
from upcard.arena.pot.contest import PotContest
from upcard.arena.tournament import MAX_GAMES, run_tournament
from upcard.display import Displayable
from upcard.errors import UpcardError, check_whole
from upcard.parallel import worker_count
from upcard.pot.rules import MAX_SEATS
from upcard.seeds import root_seed

DEFAULT_FIELD = ("coin",)
DEFAULT_GAMES = 10_000
DEFAULT_POINTS = 11
MAX_POINTS = 1001


class Point(NamedTuple):
    """`playful:p` won the share `win_rate` of its games, with the standard error `se`."""

    p: float
    win_rate: float
    se: float
    games: int


@dataclass(frozen=True, slots=True)
class Sweep(Displayable):
    """`faults` counts those of the field's files, by name."""

    field: Sequence[str]
    seed: int
    points: Sequence[Point]
    faults: dict[str, int]
    interrupted: bool

    def to_dict(self) -> dict[str, Any]:
        return {
            "field": list(self.field),
            "seed": self.seed,
            "interrupted": self.interrupted,
            "faults": self.faults,
            "points": [point._asdict() for point in self.points],
        }


def sweep(
    field: Sequence[str] = DEFAULT_FIELD,
    *,
    games: int = DEFAULT_GAMES,
    points: int = DEFAULT_POINTS,
    seed: int | None = None,
    limits: Limits | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], None] | None = None,
    stop: threading.Event | None = None,
) -> Sweep:
    """Seat `playful:P` with the `field`, for `games` games at each of `points` values of P.

    Every P meets the same piles, so the curve's shape is surer than its error band suggests.
    Ctrl-C or `stop` gives the points so far.

    >>> [point.p for point in sweep(["coin"], games=20, points=3, seed=1, workers=1).points]
    [0.0, 0.5, 1.0]
    """
    if isinstance(field, str) or not 1 <= len(field) < MAX_SEATS:
        raise UpcardError(f"the field must be a list of 1 to {MAX_SEATS - 1} bots.")
    points = check_whole("the number of points", points, 2, MAX_POINTS)
    games = check_whole("games", games, 1, MAX_GAMES)
    seed, workers = root_seed(seed), worker_count(workers)
    found: list[Point] = []
    faults: dict[str, int] = {}
    interrupted = True

    def report(done: int, total: int) -> None:
        if progress:
            progress(len(found) * total + done, points * total)

    with ExitStack() as stack, suppress(KeyboardInterrupt):
        # Start the workers once, and not for each point.
        if executor is None and workers > 1 and not (limits and limits.in_process):
            executor = stack.enter_context(WorkerPool(workers))
        for step in range(points):
            p = step / (points - 1)
            standings = run_tournament(
                PotContest(),
                [f"playful:{p}", *field],
                games=games,
                seed=seed,
                limits=limits,
                workers=workers,
                executor=executor,
                progress=report,
                stop=stop,
            )
            playful = standings.bot(f"playful:{p}")
            if not math.isnan(playful.mean):
                found.append(Point(p, playful.mean, playful.se, playful.games))
            faults |= {b.name: faults.get(b.name, 0) + b.faults for b in standings.bots if b.faults}
            if standings.interrupted:
                break
        else:
            interrupted = False
    return Sweep(tuple(field), seed, found, faults, interrupted)
