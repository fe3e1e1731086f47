"""A chunk is the unit of work: some blocks, and all that a process needs to play them."""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from time import thread_time
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.arena.contest import Block, Contest, Fault, Limits, Outcome
from upcard.arena.process import LostError
from upcard.arena.referee import RETIRED_AT, Referee
from upcard.arena.schedule import Schedule
from upcard.storage.records import Entry

# A cluster's worker is not told that a run is over, so it ends bots that have been idle this long.
_LINGER_SECONDS = 2.0
# Pads a row of `BlockResults.bots` when its table is smaller than the largest.
NOBODY = -1


@dataclass(frozen=True, slots=True)
class Chunk:
    """The blocks with these `numbers`. Chunks with the same `run` id reuse a worker's loaded bots.

    `pooled` means that one of our own workers plays it, rather than a cluster's.
    `loads` is the most times that a worker may load a bot file that changes its globals.
    """

    run: str
    contest: Contest
    schedule: Schedule
    limits: Limits
    numbers: range
    retired: frozenset[str] = frozenset()
    pooled: bool = False
    loads: int = 1


class FaultCount(NamedTuple):
    """One bot's faults of one kind in the block at `row`, and the details of the first."""

    row: int
    bot: int
    kind: str
    times: int
    message: str
    rotation: int | None = None
    position: str = ""
    traceback: str = ""


@dataclass(frozen=True, slots=True)
class BlockResults:
    """The results of some blocks.

    Each array has a row for each block and a column for each bot in it. `bots` holds their indices
    among the entrants, and `totals` their `Outcome.values` summed over the block.
    """

    bots: NDArray[np.int64]
    totals: NDArray[np.int64]
    seconds: NDArray[np.float64]
    moves: NDArray[np.int64]
    faults: list[FaultCount]
    games: Sequence[Sequence[Entry | None]] = ()
    cpu_seconds: float = 0.0

    def __len__(self) -> int:
        return len(self.bots)

    @property
    def cost(self) -> float:
        """The seconds of work that it took, roughly. Clock time would grow on a busy machine."""
        return max(self.cpu_seconds, float(self.seconds.sum()), 1e-3)

    def head(self, rows: int) -> "BlockResults":
        faults = [faults for faults in self.faults if faults.row < rows]
        return BlockResults(
            self.bots[:rows],
            self.totals[:rows],
            self.seconds[:rows],
            self.moves[:rows],
            faults,
            self.games[:rows],
        )


def play_chunk(chunk: Chunk) -> BlockResults:
    """Play the chunk's blocks, but stop early after a block that gets a bot retired."""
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
        # A crash would spoil every game in play. They are then replayed one at a time, below.
        with suppress(LostError):
            return chunk.contest.play(blocks, partial(referee.side_by_side, at_once=at_once))
    outcomes: list[Outcome] = []
    before, earned = referee.strikes, Counter[str]()
    for block in blocks:
        # Each block starts with the same strikes, so the size of a chunk changes no result.
        referee.strikes = before.copy()
        outcomes += chunk.contest.play([block], referee.in_turn)
        earned += referee.strikes - before
        if max(earned.values(), default=0) >= RETIRED_AT:
            break
    return outcomes


def _summed(
    schedule: Schedule, blocks: list[Block], outcomes: list[Outcome], cpu_seconds: float
) -> BlockResults:
    """Add up each bot's games in each block that was played."""
    index = {entrant.name: number for number, entrant in enumerate(schedule.entrants)}
    ends = accumulate(len(block.entrants) for block in blocks)
    by_block = [
        outcomes[end - len(block.entrants) : end]
        for block, end in zip(blocks, ends, strict=True)
        if end <= len(outcomes)
    ]
    shape = len(by_block), schedule.sizes[-1]
    played = BlockResults(
        np.full(shape, NOBODY),
        np.zeros((*shape, len(outcomes[0].values[0])), np.int64),
        np.zeros(shape),
        np.zeros(shape, np.int64),
        _counted(by_block, index),
        [[game.entry for game in games] for games in by_block] if schedule.recording else (),
        cpu_seconds,
    )
    for size in set(map(len, by_block)):
        rows = [row for row, games in enumerate(by_block) if len(games) == size]
        games, untimed = [game for row in rows for game in by_block[row]], (0,) * size
        played.bots[rows, :size] = [[index[bot.name] for bot in blocks[r].entrants] for r in rows]
        played.totals[rows, :size] = _by_member([game.values for game in games], size)
        for sums, by_seat in (
            (played.seconds, [game.seconds or untimed for game in games]),
            (played.moves, [game.moves or untimed for game in games]),
        ):
            sums[rows, :size] = _by_member(by_seat, size)[..., 0]
    return played


def _by_member(by_seat: Sequence[object], size: int) -> Any:
    """Turn figures by game and seat into sums by block and bot.

    In a block's game number `rotation`, its bot number `member` has the seat `member - rotation`.
    """
    rotation, member = np.ogrid[:size, :size]
    games = np.array(by_seat).reshape(len(by_seat) // size, size, size, -1)
    return games[:, rotation, (member - rotation) % size].sum(axis=1)


def _counted(by_block: list[list[Outcome]], index: dict[str, int]) -> list[FaultCount]:
    times: Counter[tuple[int, int, str]] = Counter()
    firsts: dict[tuple[int, int, str], tuple[int, Fault]] = {}
    for row, games in enumerate(by_block):
        for rotation, game in enumerate(games):
            for fault in game.faults:
                key = (row, index[fault.bot], fault.kind)
                times[key] += 1
                firsts.setdefault(key, (rotation, fault))
    return [
        FaultCount(*key, times[key], fault.message, rotation, fault.position, fault.traceback)
        for key, (rotation, fault) in firsts.items()
    ]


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
    timer = threading.Timer(_LINGER_SECONDS, _close_idle, [key])
    timer.daemon = True
    _idle[key] = referee, timer
    if not chunk.pooled:
        timer.start()


def _close_idle(key: tuple[str, int]) -> None:
    with suppress(KeyError):
        _idle.pop(key)[0].close()
