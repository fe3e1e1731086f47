"""The threads in which bots think and advice is worked out, so that no move waits for either."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, TypeVar, cast

from upcard.web.warmup import Part, Warmup

Result = TypeVar("Result")
Work = Literal["bots", "hints", "reviews"]

# Each kind has threads of its own, so that guests who ask for much cannot slow the bots.
_THREADS: dict[Work, int] = {"bots": 2, "hints": 1, "reviews": 1}
_POLL_SECONDS = 0.1


class Workers:
    def __init__(self, warmup: Warmup) -> None:
        self._warmup = warmup
        self._pools = {work: ThreadPoolExecutor(count, work) for work, count in _THREADS.items()}

    def warm_up(self, game: str) -> bool:
        """Start loading a game's kernels if need be, and tell whether they are ready."""
        return self._warmup.loaded(cast(Part, game)).is_set()

    async def run(self, work: Work, game: str | None, call: Callable[[], Result]) -> Result:
        """Make the call once the kernels of `game` are ready. Compiling would stall the server."""
        while game and not self.warm_up(game):
            await asyncio.sleep(_POLL_SECONDS)
        return await asyncio.get_running_loop().run_in_executor(self._pools[work], call)

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)
