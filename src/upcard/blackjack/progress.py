"""Progress in the drills: a log of answers that is only ever added to.

Two programs can share it: each locks it only to add a line. A damaged line costs only itself.
"""

import json
import os
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from upcard import __version__
from upcard.errors import UpcardError, printable
from upcard.storage.files import cannot, data_folder
from upcard.storage.locks import locked

VERSION = 1
FILE_NAME = "blackjack-drills.jsonl"

# A miss that costs a tenth of a bet is twice as much trouble as one that costs nothing.
_TROUBLE_A_BET = 10
_MAX_TROUBLE = 10
_MAX_LINE_BYTES = 10_000
_LOCK_SECONDS = 2


@dataclass(frozen=True)
class Item:
    """One thing to learn, such as soft 18 against 9.

    `cost` is what its misses cost, in bets. `trouble` rises with each miss, the more for a costly
    one, and halves with each right answer.
    """

    drill: str
    asked: int = 0
    missed: int = 0
    cost: float = 0.0
    trouble: float = 0.0

    def after(self, right: bool, cost: float) -> "Item":
        trouble = self.trouble / 2 if right else self.trouble + 1 + _TROUBLE_A_BET * cost
        return Item(
            self.drill,
            self.asked + 1,
            self.missed + (not right),
            self.cost + cost,
            min(trouble, _MAX_TROUBLE),
        )


class Progress:
    """Every answer so far, other programs' too. `warnings` tells of what could not be kept."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / FILE_NAME
        self.warnings: list[str] = []
        self._items: dict[str, Item] = {}
        self._bytes_read = 0
        self._lock = threading.Lock()
        self.items()

    def items(self) -> dict[str, Item]:
        with self._lock:
            try:
                for line in self._new_lines():
                    self._take(line)
            except FileNotFoundError:
                pass
            except OSError as error:
                self._warn(f"Progress is not kept: {cannot('read', self.path, error)}")
            return dict(self._items)

    def by_drill(self) -> dict[str, tuple[int, int]]:
        """How many questions were asked and missed in each drill."""
        totals: dict[str, tuple[int, int]] = {}
        for item in self.items().values():
            asked, missed = totals.get(item.drill, (0, 0))
            totals[item.drill] = (asked + item.asked, missed + item.missed)
        return totals

    def weakest(self, count: int) -> list[tuple[str, Item]]:
        """The items that are still most trouble, worst first."""
        troubled = [(name, item) for name, item in self.items().items() if item.trouble >= 0.5]
        return sorted(troubled, key=lambda pair: -pair[1].trouble)[:count]

    def add(self, drill: str, item: str, right: bool, cost: float = 0.0) -> None:
        answer = {"drill": drill, "item": item, "right": right, "cost": round(cost, 6)}
        line = json.dumps({"version": VERSION, **answer}).encode() + b"\n"
        with self._lock:
            try:
                self._append(line)
            except (OSError, UpcardError) as error:
                cause = cannot("write", self.path, error) if isinstance(error, OSError) else error
                self._warn(f"Progress is not kept: {cause}")
                self._take(line)

    def _append(self, line: bytes) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with locked(self.path, _LOCK_SECONDS), self.path.open("a+b", buffering=0) as file:
            if file.seek(0, os.SEEK_END):
                file.seek(-1, os.SEEK_END)
                if file.read(1) != b"\n":  # A program was stopped in mid-line.
                    line = b"\n" + line
            while line:  # A disk that is filling up takes only a part.
                line = line[file.write(line) :]

    def _new_lines(self) -> Iterator[bytes]:
        if self._bytes_read and not (
            self.path.exists() and self.path.stat().st_size >= self._bytes_read
        ):  # The user has deleted the file, to start afresh.
            self._items, self._bytes_read = {}, 0
        with self.path.open("rb") as file:
            file.seek(self._bytes_read)
            while line := file.readline(_MAX_LINE_BYTES):
                if not line.rstrip(b" ").endswith((b"\n", b"}")) and len(line) < _MAX_LINE_BYTES:
                    return  # Another program may be writing it.
                yield line
                self._bytes_read += len(line)

    def _take(self, line: bytes) -> None:
        if not line.strip():
            return
        try:
            answer = json.loads(line)
        except (ValueError, RecursionError):
            answer = None
        match answer:
            case {"version": int(version)} if version > VERSION:
                raise UpcardError(
                    f"{self.path} holds version {version} drill progress. "
                    f"upcard {__version__} reads up to version {VERSION}: upgrade to open it."
                )
            case {
                "drill": str(drill),
                "item": str(name),
                "right": bool(right),
                "cost": int(cost) | float(cost),
            } if 0 <= cost < 1000:
                name = printable(name)
                self._items[name] = self._items.get(name, Item(printable(drill))).after(right, cost)
            case _:
                self._warn(f"{self.path} has damaged lines. They are skipped, and left in place.")

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)
