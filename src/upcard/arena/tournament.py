"""Run a tournament: cut it into chunks, play them anywhere, and add them up in order."""

import math
import secrets
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from upcard.arena.chunk import Chunk, Played, play_chunk
from upcard.arena.contest import Contest, Limits
from upcard.arena.entrants import enter
from upcard.arena.ledger import Ledger
from upcard.arena.pool import WorkerPool
from upcard.arena.record import (
    GO_ON,
    check_same,
    header_of,
    open_to_resume,
    planned_games,
    read_blocks,
    write_blocks,
)
from upcard.arena.schedule import Schedule
from upcard.arena.standings import Standings
from upcard.errors import UpcardError, check_whole
from upcard.parallel import run_chunks, worker_count
from upcard.seeds import root_seed
from upcard.storage.records import Record, RecordWriter

# With no number of games given, a sequential test may run this many times the usual number.
_PATIENCE = 50
MAX_GAMES = 10**12
# The seconds and the most games in a chunk. Bot files get a chunk's messages in batches, so for
# them a long chunk is quicker, and all its games are in memory at once.
_CHUNK = (0.3, 4096)
_CHUNK_WITH_FILES = (1.0, 160)
_REMOTE_WINDOW = 64
# A bot that may be learning is loaded once for a short run, and else once for every few games.
_SHORT_RUN, _GAMES_A_LOAD = 100, 10


def run_tournament(
    contest: Contest,
    bots: Sequence[str],
    *,
    games: int | None = None,
    table: int | None = None,
    seed: int | None = None,
    duplicate: bool = True,
    until_decided: bool = False,
    record: Path | None = None,
    resume: bool = False,
    limits: Limits | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], None] | None = None,
    stop: threading.Event | None = None,
) -> Standings:
    """Play `games` games, rounded up to whole blocks. Ctrl-C or `stop` gives the standings so far.

    `until_decided` ends the run once the better of the first two bots is known. A resumed run
    takes its seed and its number of games from the record, unless they are given.
    """
    limits, workers = limits or Limits(), worker_count(workers)
    if resume and record is None:
        raise UpcardError("--resume needs the record to go on from: give --record FILE.")
    earlier = open_to_resume(record, contest.game) if resume and record else None
    if earlier:
        seed = earlier.header.get("seed") if seed is None else seed
        planned = planned_games(earlier)
        games = planned if games is None else games
    seed = root_seed(seed)
    if executor is None:
        workers = min(workers, worker_count(None))
    entrants = tuple(enter(bots, contest, limits))
    seats = _seats(contest, len(entrants), table, until_decided)
    contest.check(seats, bots)
    schedule = Schedule(entrants, seats, seed, duplicate, recording=record is not None)
    ledger = Ledger(contest, schedule, sequential=until_decided)
    blocks = _blocks(schedule, games, contest.default_games * (_PATIENCE if until_decided else 1))
    run = _Run(contest, schedule, limits, ledger, blocks, workers, executor, progress, stop)
    with ExitStack() as stack:
        header = header_of(contest, schedule, until_decided)
        if earlier:
            check_same(earlier, header)
            # The lock comes first, so that no other run adds a block after the last one read.
            run.writer = stack.enter_context(earlier.reopen(GO_ON))
            run.recall(earlier)
            if blocks * seats > planned:
                run.writer.write({"type": "plan", "games": blocks * seats})
        elif record:
            header["games"] = blocks * seats
            writer = RecordWriter.create(record, contest.game, header, GO_ON)
            run.writer = stack.enter_context(writer)
        run.play()
    return ledger.standings(blocks, interrupted=not run.finished)


def _seats(contest: Contest, bots: int, table: int | None, until_decided: bool) -> int:
    if bots < 2:
        raise UpcardError("a tournament needs at least two bots. A bot may be named twice.")
    most = contest.max_seats
    seats = min(bots, most) if table is None else check_whole("--table", table, 2, most)
    if seats > bots:
        raise UpcardError(
            f"a table of {seats} needs at least {seats} bots, not {bots}. A bot may be named twice."
        )
    if until_decided and seats < bots:
        raise UpcardError(
            f"--until-decided compares the first two bots at one table: {bots} do not fit {seats}."
        )
    return seats


def _blocks(schedule: Schedule, games: int | None, default: int) -> int:
    """The default number is rounded up further, until every bot has the same share."""
    if games is not None:
        return math.ceil(check_whole("games", games, 1, MAX_GAMES) / schedule.table)
    return math.ceil(default / (schedule.table * schedule.cycle)) * schedule.cycle


@dataclass
class _Run:
    contest: Contest
    schedule: Schedule
    limits: Limits
    ledger: Ledger
    blocks: int
    workers: int
    executor: Executor | None
    progress: Callable[[int, int], None] | None
    stop: threading.Event | None
    writer: RecordWriter | None = None
    chunk_size: int = 1

    @property
    def finished(self) -> bool:
        return self.ledger.blocks >= self.blocks or self.ledger.decided

    @property
    def stopped(self) -> bool:
        return self.stop is not None and self.stop.is_set()

    @property
    def loads(self) -> int:
        """Many loads of a file are quick. But a bot that learns needs each to play many games."""
        games = self.blocks * self.schedule.table // self.workers
        return 1 if games <= _SHORT_RUN else games // _GAMES_A_LOAD

    def recall(self, record: Record) -> None:
        columns = 1 + max(metric.column for metric in self.contest.metrics)
        for played in read_blocks(record, self.schedule, columns):
            if not self.finished:
                self.ledger.take(played)

    def play(self) -> None:
        try:
            while not self.finished and not self.stopped:
                self._play_until_retirement()
        except KeyboardInterrupt:
            pass
        except UpcardError:
            if not self.stopped:
                raise

    def _play_until_retirement(self) -> None:
        """The chunks in hand when a bot is retired are dropped, since it still played in them."""
        retired = self.ledger.retired
        window = _REMOTE_WINDOW if self.executor else 2 * self.workers
        with self._executor() as executor:
            chunks = self._chunks(retired)
            results = run_chunks(play_chunk, chunks, workers=1, executor=executor, window=window)
            with closing(results):
                for played in results:
                    self._take(played)
                    if self.finished or self.stopped or self.ledger.retired != retired:
                        return

    def _chunks(self, retired: frozenset[str]) -> Iterator[Chunk]:
        run, start, remote = secrets.token_hex(8), self.ledger.blocks, self.executor is not None
        while start < self.blocks and not self.stopped:
            # Chunks shrink towards the end, so that the workers finish together.
            share = max(math.ceil((self.blocks - start) / self.workers), self.chunk_size // 4)
            numbers = range(start, min(start + min(self.chunk_size, share), self.blocks))
            yield Chunk(
                run, self.contest, self.schedule, self.limits, numbers, retired, remote, self.loads
            )
            start = numbers.stop

    def _take(self, played: Played) -> None:
        table, first = self.schedule.table, self.ledger.blocks
        seconds, most_games = _CHUNK_WITH_FILES if self.schedule.has_files else _CHUNK
        fitting = int(len(played) * seconds / played.cost)
        self.chunk_size = max(1, min(fitting, most_games // table))
        with _uninterrupted():
            taken = self.ledger.take(played)
            if self.writer:
                write_blocks(self.writer, first, taken)
        if self.progress:
            self.progress(self.ledger.blocks * table, self.blocks * table)

    @contextmanager
    def _executor(self) -> Iterator[Executor | None]:
        if self.executor or (self.workers == 1 and not self.schedule.has_files and not self.stop):
            yield self.executor
            return
        over = threading.Event()
        with WorkerPool(self.workers) as pool:
            threading.Thread(target=self._watch, args=(pool, over), daemon=True).start()
            try:
                yield pool
            finally:
                over.set()

    def _watch(self, pool: WorkerPool, over: threading.Event) -> None:
        while not over.wait(0.05):
            if self.stopped:
                pool.abandon()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back, so that it cannot leave a chunk half added."""
    main = threading.current_thread() is threading.main_thread()
    if not main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    pressed: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if pressed:
        raise KeyboardInterrupt
