"""Run a list of chunks on an executor, and hand the results back in order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from upcard.errors import UpcardError, check_whole

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

MAX_WORKERS = 1024
# The name of a thread on which a kernel is being compiled.
COMPILER_THREAD = "compiler"
# Enough chunks in flight to keep a large cluster busy, and few enough for flat memory.
_REMOTE_WINDOW = 256


def worker_count(workers: int | None) -> int:
    """The number asked for, checked, or else the cores that this process may use."""
    if workers is not None:
        return check_whole("workers", workers, 1, MAX_WORKERS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_chunks(
    work: Callable[[Chunk], Result],
    chunks: Iterable[Chunk],
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    window: int | None = None,
) -> Generator[Result, None, None]:
    """Yield `work(chunk)` for each chunk, in order. Closing the generator drops the rest.

    The work runs on `workers` threads, which suits kernels that release the GIL, but on no more
    threads than there are cores. If an `executor` is given (of processes, or a cluster's), the work
    runs there, with up to `window` chunks submitted at a time.

    >>> list(run_chunks(abs, [-1, -2, -3], workers=2))
    [1, 2, 3]
    """
    count = worker_count(workers)
    if executor is not None:
        yield from _in_order(executor, work, chunks, window or max(_REMOTE_WINDOW, 2 * count))
    elif (count := min(count, worker_count(None))) == 1:
        yield from map(work, chunks)
    else:
        threads = _Threads(count)
        try:
            yield from _in_order(threads, work, chunks, 2 * count)
        finally:
            threads.shutdown(wait=False)  # One may be waiting for the compiler.


class _Threads(ThreadPoolExecutor):
    """A pool that explains a thread that cannot be started, as under a limit on memory."""

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        try:
            return super().submit(fn, *args, **kwargs)
        except (RuntimeError, MemoryError) as error:
            raise UpcardError(
                "the system would not start another thread. Ask for fewer workers."
            ) from error


def _in_order(
    executor: Executor, work: Callable[[Chunk], Result], chunks: Iterable[Chunk], window: int
) -> Generator[Result, None, None]:
    pending: deque[Future[Result]] = deque()
    try:
        for chunk in chunks:
            pending.append(executor.submit(work, chunk))
            if len(pending) >= window:
                yield wait_for(pending[0])
                pending.popleft()
        while pending:
            yield wait_for(pending[0])
            pending.popleft()
    finally:
        for future in pending:
            future.cancel()


def wait_for(future: Future[Result]) -> Result:
    """A future's result. On Windows Ctrl-C cannot break a wait that has no timeout."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(timeout=0.2)
    return future.result()
