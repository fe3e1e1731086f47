"""The unit of work: some blocks, with all that any process on any machine needs to play them."""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from time import thread_time
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.arena.contest import Block, Contest, Limits, Outcome
from upcard.arena.process import LostError
from upcard.arena.referee import RETIRED_AT, Referee
from upcard.arena.schedule import Schedule
from upcard.storage.records import Entry

# A cluster's worker is not told that a run is over, so it ends bots that have been idle this long.
_LINGER_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class Chunk:
    """`run` names the run, so that its chunks can share loaded bots.

    `loads` is the most times that a worker loads a bot file whose games change its globals.
    """

    run: str
    contest: Contest
    schedule: Schedule
    limits: Limits
    numbers: range
    retired: frozenset[str] = frozenset()
    remote: bool = False
    loads: int = 1


class Faults(NamedTuple):
    """One bot's faults of one kind in the block at `row`, with the first one's message."""

    row: int
    bot: int
    kind: str
    times: int
    message: str


@dataclass(frozen=True, slots=True)
class Played:
    """Blocks' results. The arrays go by block, then by member of its group; `bots` says who."""

    bots: NDArray[np.int64]
    totals: NDArray[np.int64]
    seconds: NDArray[np.float64]
    moves: NDArray[np.int64]
    faults: list[Faults]
    games: Sequence[Entry | None] = ()
    cpu_seconds: float = 0.0

    def __len__(self) -> int:
        return len(self.bots)

    @property
    def cost(self) -> float:
        """Roughly the seconds that it took, leaving out most waiting on a busy machine."""
        return max(self.cpu_seconds, float(self.seconds.sum()), 1e-3)

    def head(self, rows: int) -> "Played":
        faults = [faults for faults in self.faults if faults.row < rows]
        return Played(
            self.bots[:rows],
            self.totals[:rows],
            self.seconds[:rows],
            self.moves[:rows],
            faults,
            self.games[: rows * self.bots.shape[1]],
        )


def play_chunk(chunk: Chunk) -> Played:
    """Play the blocks. It stops short only after a block in which a bot must be retired."""
    blocks = list(chunk.schedule.blocks(chunk.numbers))
    with _referee(chunk) as referee:
        referee.strikes = Counter(dict.fromkeys(chunk.retired, RETIRED_AT))
        referee.load(entrant for block in blocks for entrant in block.entrants)
        began = thread_time()
        outcomes = _play(chunk, blocks, referee)
    return _summed(chunk.schedule, blocks, outcomes, thread_time() - began)


def _play(chunk: Chunk, blocks: list[Block], referee: Referee) -> list[Outcome]:
    files = {bot.name for block in blocks for bot in block.entrants if bot.file}
    games = sum(len(block.entrants) for block in blocks)
    wanted = 1 if chunk.limits.load_once and files else games
    at_once = referee.games_at_once(files, wanted, chunk.loads)
    if at_once > 1:
        # If a process is lost, the games are played again one by one, so only one has the fault.
        with suppress(LostError):
            return chunk.contest.play(blocks, partial(referee.side_by_side, at_once=at_once))
    outcomes: list[Outcome] = []
    before, earned = referee.strikes, Counter[str]()
    for block in blocks:
        # Each block starts from the same count, so its result does not depend on its chunk.
        referee.strikes = before.copy()
        outcomes += chunk.contest.play([block], referee.in_turn)
        earned += referee.strikes - before
        if max(earned.values(), default=0) >= RETIRED_AT:
            break
    return outcomes


def _summed(
    schedule: Schedule, blocks: list[Block], outcomes: list[Outcome], cpu_seconds: float
) -> Played:
    table = schedule.table
    rows = len(outcomes) // table
    index = {entrant.name: number for number, entrant in enumerate(schedule.entrants)}
    turn, member = np.ogrid[:table, :table]

    def by_member(by_seat: Sequence[object]) -> NDArray[np.generic]:
        games = np.array(by_seat).reshape(rows, table, table, -1)
        summed: NDArray[np.generic] = games[:, turn, (member - turn) % table].sum(axis=1)
        return summed

    untimed = (0,) * table
    return Played(
        np.array([[index[entrant.name] for entrant in block.entrants] for block in blocks[:rows]]),
        by_member([outcome.values for outcome in outcomes]).astype(np.int64),
        by_member([outcome.seconds or untimed for outcome in outcomes])[..., 0].astype(np.float64),
        by_member([outcome.moves or untimed for outcome in outcomes])[..., 0].astype(np.int64),
        _counted(outcomes, table, index),
        [outcome.entry for outcome in outcomes] if schedule.recording else (),
        cpu_seconds,
    )


def _counted(outcomes: list[Outcome], table: int, index: dict[str, int]) -> list[Faults]:
    messages: dict[tuple[int, int, str], list[str]] = {}
    for game, outcome in enumerate(outcomes):
        for fault in outcome.faults:
            key = (game // table, index[fault.bot], fault.kind)
            messages.setdefault(key, []).append(fault.message)
    return [Faults(*key, len(found), found[0]) for key, found in messages.items()]


_idle: dict[tuple[str, int], tuple[Referee, threading.Timer]] = {}


@contextmanager
def _referee(chunk: Chunk) -> Iterator[Referee]:
    """This thread's referee for the run, whose bots stay loaded from one chunk to the next."""
    fresh = Referee(chunk.contest.adapter, chunk.limits, chunk.schedule.seed)
    if not chunk.schedule.has_files:
        yield fresh
        return
    key = (chunk.run, threading.get_ident())
    referee, timer = _idle.pop(key, (fresh, None))
    if timer:
        timer.cancel()
    try:
        yield referee
    except BaseException:
        referee.close()
        raise
    timer = threading.Timer(_LINGER_SECONDS, _dismiss, [key])
    timer.daemon = True
    _idle[key] = referee, timer
    if chunk.remote:
        timer.start()


def _dismiss(key: tuple[str, int]) -> None:
    with suppress(KeyError):
        _idle.pop(key)[0].close()
