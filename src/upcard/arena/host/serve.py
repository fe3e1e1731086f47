"""Load a bot file, then answer the referee's messages, in lines of JSON."""

from __future__ import annotations

import gc
import importlib.util
import json
import linecache
import os
import sys
import traceback
import types
from collections.abc import Callable
from pathlib import Path
from time import perf_counter_ns
from typing import Any, BinaryIO

from upcard.arena.host.chance import Chance, Stream
from upcard.arena.host.confine import limit_process, replace_streams, take_pipes
from upcard.arena.host.sharing import inspect_file

GREETING = b"upcard bot host\n"
# Answers wait for the rest of their batch no longer than this, so a silence means a hang.
FLUSH_SECONDS = 0.05
_FLUSH_NANOSECONDS = round(FLUSH_SECONDS * 1e9)
_MODULE = "upcard_bot_file"
_PACKAGE = str(Path(__file__).resolve().parents[2]) + os.sep
_MOST_TEXT = 4000


def _plain(value: Any) -> Any:
    """NumPy's scalars as Python's, and anything else that JSON lacks as its description."""
    return value.item() if getattr(value, "shape", None) == () else repr(value)[:80]


_encode = json.JSONEncoder(separators=(",", ":"), default=_plain).encode
_decode = json.JSONDecoder().decode


class _Host:
    def __init__(self, order: dict[str, Any], replies: BinaryIO) -> None:
        self._order = order
        self._replies = replies
        self._games: dict[int, tuple[Callable[[Any], Any], Stream]] = {}

    def send(self, reply: object) -> None:
        self._replies.write(_encode(reply).encode() + b"\n")
        self._replies.flush()

    def load(self) -> dict[str, Any]:
        path, source = self._order["path"], self._order["source"]
        adapter = _load_adapter(*self._order["adapter"])
        self._chance = Chance(self._order["seed"], source)
        namespace = _run_file(path, source, getattr(adapter, "NAMES", {}))
        self._chance.after_load(namespace.values())
        bots = adapter.find(namespace)
        if not bots:
            expected = getattr(adapter, "EXPECTED", "")
            return {"failure": f"it holds no bot. {expected}".strip()}
        choice = self._order["choice"]
        try:
            self._shares, copies = inspect_file(source, namespace)
        except (RecursionError, ValueError):
            self._shares, copies = "code that is too deep to inspect", None
        if self._shares is None:
            self._chance.forward_numpy()
        self._start: Callable[[Any], Any] = bots[choice][1]
        if copies:
            self._start = lambda setup: adapter.find(copies.fresh())[choice][1](setup)
        return {"names": [str(name) for name, _ in bots], "shares": self._shares}

    def answer(self, slots: list[int], messages: list[Any], openings: list[Any]) -> None:
        """Send back the values, the nanoseconds that each took, and the faults by index."""
        to_open = {slot: opening for slot, *opening in openings}
        games, chance = self._games, self._chance
        values: list[Any] = []
        times: list[int] = []
        faults: list[Any] = []
        began = perf_counter_ns()
        due = began + _FLUSH_NANOSECONDS
        for index, slot in enumerate(slots):
            try:
                if slot in to_open:
                    self._open(slot, *to_open[slot])
                respond, chance.stream = games[slot]
                values.append(respond(messages[index]))
            except BaseException as error:
                kind = "memory" if isinstance(error, MemoryError) else "error"
                faults.append((index, kind, *_explain(error, self._order["path"])))
                values.append(None)
            now = perf_counter_ns()
            times.append(now - began)
            began = now
            if now > due:
                self.send((values, times, faults))
                values, times, faults = [], [], []
                began = perf_counter_ns()
                due = began + _FLUSH_NANOSECONDS
        if values:
            self.send((values, times, faults))

    def _open(self, slot: int, seed: int, setup: Any) -> None:
        stream = self._chance.start(seed, self._games[slot][1] if slot in self._games else None)
        if self._shares:
            self._chance.seed_numpy()
        try:
            respond: Callable[[Any], Any] = self._start(setup)
        except BaseException as error:
            respond = _raiser(error)
        self._games[slot] = respond, stream


def _raiser(error: BaseException) -> Callable[[Any], Any]:
    """A bot that could not be made fails every message of its game for that reason."""
    where = error.__traceback__

    def respond(message: Any) -> Any:
        raise error.with_traceback(where)

    return respond


def _load_adapter(name: str, path: str) -> Any:
    """Import it by path, since its package may need a newer Python than this one."""
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None
    assert spec.loader is not None
    sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


def _run_file(path: str, source: str, names: dict[str, Any]) -> dict[str, Any]:
    module = sys.modules[_MODULE] = types.ModuleType(_MODULE)
    vars(module).update(names, __file__=path)
    sys.argv = [path]
    sys.path.insert(0, str(Path(path).parent))
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return vars(module)


def _explain(error: BaseException, path: str) -> tuple[str, str]:
    """The error in a line, and its traceback with only the bot's own frames."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__, limit=-20)
        if not frame.filename.startswith((_PACKAGE, "<frozen"))
    ]
    ending = traceback.format_exception_only(type(error), error)
    summary = next(line for line in ending if not line.startswith(" ")).strip().splitlines()[0]
    lines = [frame.lineno for frame in frames if frame.filename == path]
    if isinstance(error, SyntaxError) and error.filename == path:
        lines.append(error.lineno)
    where = f" (line {lines[-1]})" if lines else ""
    stack = "".join(["Traceback (most recent call last):\n", *traceback.format_list(frames)])
    return summary[:200] + where, stack[-_MOST_TEXT:] + "".join(ending)[:_MOST_TEXT]


def main() -> None:
    requests, replies = take_pipes()
    replace_streams(show_output="--show-output" in sys.argv)
    replies.write(GREETING)
    replies.flush()
    order = json.loads(requests.readline())
    limit_process(order["memory"])
    host = _Host(order, replies)
    try:
        host.send(host.load())
    except BaseException as error:
        summary, _ = _explain(error, order["path"])
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        if sys.hexversion < 0x030B0000 and "from upcard" in order["source"]:
            summary, missing = "a bot that imports upcard needs Python 3.11 or later", None
        host.send({"failure": summary, "missing": missing})
    else:
        gc.set_threshold(10_000)
        gc.freeze()  # What the file loaded is not worth collecting again and again.
        for line in requests:
            host.answer(*_decode(line.decode()))
    os._exit(0)  # A bot's threads and exit handlers must not keep the process alive.
