"""What the store asks of each game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Generic, Self, TypeVar

from upcard.storage.records import Entry
from upcard.web.models import Move, TableState

GameMove = TypeVar("GameMove", bound=Move)
State = TypeVar("State", bound=TableState)


class Sitting(ABC, Generic[GameMove, State]):
    """One game at one table. It leaves the record's new entries in `unwritten`.

    The store keeps `step`, the count of those that are written.
    """

    game: ClassVar[str]
    unwritten: list[Entry]
    step = 0

    @classmethod
    @abstractmethod
    def restore(cls, header: Entry, entries: Iterable[Entry]) -> Self: ...

    @abstractmethod
    def header(self) -> Entry:
        """The record's header, with a `title` for the list of tables."""

    @abstractmethod
    def play(self, move: GameMove) -> list[str]:
        """Make the move and tell what followed. One that is refused changes nothing."""

    @abstractmethod
    def state(self) -> State:
        """What the people at the table may see."""


def listed(names: Iterable[str]) -> str:
    """`Ann`, `Ann and Bob`, `Ann, Bob and Cy`."""
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last
