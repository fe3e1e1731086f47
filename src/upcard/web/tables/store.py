"""The tables, each a record on disk. Memory holds only a copy, so a killed server loses nothing."""

import re
import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http import HTTPStatus
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from upcard.errors import UpcardError
from upcard.storage.files import cannot
from upcard.storage.locks import locked
from upcard.storage.records import Record, RecordWriter, append
from upcard.web import limits
from upcard.web.refusals import RefusedError, not_found
from upcard.web.tables.sitting import GameMove, Sitting, State

Kind = TypeVar("Kind", bound=Sitting[Any, Any])

_ID = re.compile(r"[a-z]{1,20}-[0-9a-f]{12}")
# How long to wait for a move that another server is making at the same table.
_LOCK_SECONDS = 3


class Listing(BaseModel):
    id: str
    game: str
    title: str
    played: datetime


@dataclass
class _Copy:
    """`stamp` is the file's size and time when it was last read or written."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    sitting: Sitting[Any, Any] | None = None
    stamp: tuple[int, int] | None = None


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._copies: dict[str, _Copy] = {}
        self._adding = threading.Lock()

    def listings(self) -> list[Listing]:
        """Every table, the last played first."""
        found = []
        for path in self._paths():
            with suppress(OSError):
                played = datetime.fromtimestamp(path.stat().st_mtime, UTC)
                game = path.stem.partition("-")[0]
                found.append(Listing(id=path.stem, game=game, title=_title(path), played=played))
        return sorted(found, key=lambda listing: listing.played, reverse=True)

    def add(self, sitting: Sitting[GameMove, State]) -> State:
        table = f"{sitting.game}-{secrets.token_hex(6)}"
        path = self._path(table)
        with self._adding:
            if len(self._paths()) >= limits.TABLES:
                raise RefusedError(
                    HTTPStatus.TOO_MANY_REQUESTS,
                    f"there are {limits.TABLES} tables, which is the limit. Delete one first.",
                )
            try:
                self.folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise cannot("write", self.folder, error) from None
            copy = _Copy(sitting=sitting)
            RecordWriter.create(path, sitting.game, sitting.header()).close()
            try:
                with locked(path, _LOCK_SECONDS):
                    _write(copy, sitting, path)
            except UpcardError:
                path.unlink()
                raise
            self._copies[table] = copy
        return _state(sitting, table)

    def state(self, kind: type[Sitting[GameMove, State]], table: str) -> State:
        with self.open(kind, table) as sitting:
            return _state(sitting, table)

    def play(self, kind: type[Sitting[GameMove, State]], table: str, move: GameMove) -> State:
        with self.open(kind, table, writing=True) as sitting:
            if move.step != sitting.step:
                raise RefusedError(
                    HTTPStatus.CONFLICT, "the table has moved on since, so this move was not made."
                )
            if sitting.step >= limits.ENTRIES_A_TABLE:
                raise UpcardError(
                    f"this table has had {limits.ENTRIES_A_TABLE:,} moves, which is the limit. "
                    "Start a new one."
                )
            news = sitting.play(move)
            _write(self._copies[table], sitting, self._path(table))
            return _state(sitting, table, news)

    @contextmanager
    def open(self, kind: type[Kind], table: str, *, writing: bool = False) -> Iterator[Kind]:
        """Hold a table as its record has it. With `writing`, other servers must wait too."""
        path = self._path(table)
        if not table.startswith(f"{kind.game}-") or not path.is_file():
            raise not_found("table")
        copy = self._copies.setdefault(table, _Copy())
        with copy.lock, locked(path, _LOCK_SECONDS) if writing else nullcontext():
            stamp = _stamp(path)
            # It differs after a write that failed, or a move made by another server.
            if copy.sitting is None or copy.sitting.unwritten or stamp != copy.stamp:
                copy.sitting, copy.stamp = _read(kind, path), stamp
            assert isinstance(copy.sitting, kind)
            yield copy.sitting

    def delete(self, table: str) -> None:
        path = self._path(table)
        if not path.is_file():
            raise not_found("table")
        with self._copies.get(table, _Copy()).lock, locked(path, _LOCK_SECONDS):
            try:
                path.unlink()
            except FileNotFoundError:
                raise not_found("table") from None
            except OSError as error:
                raise cannot("delete", path, error) from None
            self._copies.pop(table, None)

    def _path(self, table: str) -> Path:
        if not _ID.fullmatch(table):
            raise not_found("table")
        return self.folder / f"{table}.jsonl"

    def _paths(self) -> list[Path]:
        return [path for path in self.folder.glob("*.jsonl") if _ID.fullmatch(path.stem)]


def _title(path: Path) -> str:
    try:
        return str(Record(path).header.get("title", ""))[:400].encode(errors="replace").decode()
    except UpcardError:
        return "This table cannot be opened"


def _stamp(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError:
        raise not_found("table") from None
    return status.st_size, status.st_mtime_ns


def _read(kind: type[Sitting[Any, Any]], path: Path) -> Sitting[Any, Any]:
    record = Record(path)
    entries = list(record)
    try:
        sitting = kind.restore(record.header, entries)
    except UpcardError:
        # The cause may name a card that is still hidden.
        raise UpcardError(f"{path} is damaged. `upcard replay` tells where.") from None
    sitting.step = len(entries)
    return sitting


def _write(copy: _Copy, sitting: Sitting[Any, Any], path: Path) -> None:
    append(path, sitting.unwritten, after_full_disk="try again")
    sitting.step += len(sitting.unwritten)
    copy.stamp = _stamp(path)
    sitting.unwritten.clear()


def _state(sitting: Sitting[Any, State], table: str, news: Sequence[str] = ()) -> State:
    state = sitting.state()
    state.id, state.step, state.news = table, sitting.step, list(news)
    return state
