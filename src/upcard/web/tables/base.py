"""What the server asks of each game's table."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from upcard.errors import IllegalActionError
from upcard.games import table_class
from upcard.storage.records import Entry
from upcard.table import GameTable
from upcard.web.models import RequestBody, TableMove, TableState
from upcard.web.tables.listing import PlayerScore, Summary

Table = TypeVar("Table", bound=GameTable[Any, Any, Any])
GameMove = TypeVar("GameMove", bound=TableMove)
State = TypeVar("State", bound=TableState)


class BrowserTable(ABC, Generic[Table, GameMove, State]):
    """A game's table, with its moves and its state as the API gives them.

    The record's new entries wait in `unwritten`. The store keeps `step`, the count of those that
    are written. A `viewer` is the seat whose screen it is, or None for a spectator's.
    """

    game: ClassVar[str]
    setup_model: ClassVar[type[RequestBody]]
    move_model: ClassVar[type[TableMove]]
    state_model: ClassVar[type[TableState]]
    out_of_turn: ClassVar[str] = "it is a bot's turn."

    def __init__(self, table: Table) -> None:
        self.table = table
        self.step = 0
        self.unwritten: list[Entry] = []
        table.on_entry = self.unwritten.append

    @classmethod
    @abstractmethod
    def start(cls, setup: Any) -> Self:
        """A new table, from a body of the `setup_model`."""

    @abstractmethod
    def title(self) -> str:
        """How the table was set up, for the list of saved tables."""

    @abstractmethod
    def summary(self) -> Summary:
        """Where the table stands, for the same list."""

    @abstractmethod
    def move(self, move: GameMove) -> Sequence[object]:
        """Make a person's move, and return the game's events."""

    @abstractmethod
    def tell(self, events: Sequence[Any], viewer: int | None) -> list[str]:
        """The events of the last move, in sentences."""

    @abstractmethod
    def state(self, viewer: int | None) -> State:
        """What the viewer may see."""

    @classmethod
    def restore(cls, header: Entry, entries: Iterable[Entry]) -> Self:
        return cls(table_class(cls.game).restore(header, entries))

    @property
    def viewer(self) -> int | None:
        """The viewer when all the people are at one screen."""
        return self.table.to_act

    def header(self) -> Entry:
        return self.table.header() | {"title": self.title()}

    def keep_advice_in(self, path: Path | None) -> None:
        """Name a file for advice that is slow to work out. Only blackjack has any to keep."""

    def player_scores(self, names: Iterable[str] = ()) -> list[PlayerScore]:
        """Under these names, or else the seats' own."""
        names = list(names) or [seat.name for seat in self.table.seats]
        scores = zip(names, self.table.scores, strict=True)
        return [PlayerScore(name=name, score=score) for name, score in scores]

    def bot_at(self, seat: int) -> str | None:
        return self.table.seats[seat].bot or self.table.stand_ins.get(seat)

    def play(self, move: GameMove) -> list[str]:
        """Make a move from the one screen, and tell what followed."""
        if move.action == "bot":
            return self.tell(self.table.play_bot(), self.viewer)
        if move.action == "finish":
            self.table.finish()
            return []
        # Checked first, since the engine's refusal of a card would tell what the bot holds.
        if self.table.bot_to_act:
            raise IllegalActionError(self.out_of_turn)
        return self.tell(self.move(move), self.viewer)
