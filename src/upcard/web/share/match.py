"""One game at a shared table, from its first deal to its last, with its record on disk."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from upcard.errors import UpcardError
from upcard.storage.records import Record, RecordWriter, append
from upcard.web.models import TableState
from upcard.web.share.games import AnyTable
from upcard.web.tables.base import BrowserTable
from upcard.web.tables.registry import BROWSER_TABLES


class Match:
    """`events` are those of the last move, from which each screen's news is made."""

    def __init__(self, shown: BrowserTable[Any, Any, Any], path: Path, step: int) -> None:
        self.table: AnyTable = shown.table
        self.path, self.step = path, step
        self.events: Sequence[object] = ()
        self._shown = shown

    @classmethod
    def create(cls, table: AnyTable, path: Path) -> Self:
        path.unlink(missing_ok=True)  # It is left over from a start that was cut short.
        RecordWriter.create(path, table.game, table.header()).close()
        return cls(BROWSER_TABLES[table.game](table), path, step=0)

    @classmethod
    def restore(cls, game: str, path: Path) -> Self:
        record = Record(path)
        entries = list(record)
        try:
            return cls(BROWSER_TABLES[game].restore(record.header, entries), path, len(entries))
        except UpcardError:
            # The cause may name a card that is still hidden.
            raise UpcardError(f"{path} is damaged. `upcard replay` tells where.") from None

    @property
    def unsaved(self) -> bool:
        return bool(self._shown.unwritten)

    def hand_over(self, seat: int, bot: str | None) -> None:
        self.table.hand_over(seat, bot)
        self.events = ()

    def save(self) -> None:
        if self.unsaved:
            append(self.path, self._shown.unwritten, after_full_disk="try again")
            self.step += len(self._shown.unwritten)
            self._shown.unwritten.clear()

    def state(self, seat: int | None) -> TableState:
        """The game as a seat may see it, or with None as a spectator may."""
        state: TableState = self._shown.state(seat)
        state.step = self.step
        state.news = self._shown.tell(self.events, seat) if self.events else []
        return state
