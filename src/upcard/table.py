"""What the tables of all games have in common. The terminal, the browser and replay rely on it.

Any table is played by the same loop:

>>> from upcard.games import table_class
>>> table = table_class("pot")("victories", ["Ann", ("Bob", "timid")], seed=1, length=3)
>>> while not table.over:
...     if table.to_act is None:
...         events = table.deal_next()
...     elif table.bot_to_act:
...         events = table.play_bot()
...     else:
...         events = table.apply(table.legal_actions[0])
>>> table.deals, len(table.scores)
(3, 2)
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, Self, TypeVar

from upcard.errors import IllegalActionError, UpcardError, check_whole, quoted
from upcard.seats import Seat
from upcard.seeds import root_seed
from upcard.storage.records import Entry

Action = TypeVar("Action")
View = TypeVar("View")
Event = TypeVar("Event")

# Turns a seat's `bot` into the object that plays it.
LoadBot = Callable[[str], Any]

MAX_LENGTH = 10**15


def no_bot(spec: str) -> None:
    """Loads nothing. A replay uses it, since it needs no bot and their files may be gone."""


class GameTable(ABC, Generic[Action, View, Event]):
    """People and bots who play one game, from one seed. Seats count from 0.

    Each step passes one entry of the table's record to `on_entry`, if that is set. A step that is
    refused raises `UpcardError` and changes nothing. The table is over after `length` deals.
    """

    game: ClassVar[str]
    # The built-in bot that fills a seat when no other is named.
    default_bot: ClassVar[str]

    def __init__(
        self, seats: Sequence[Seat], seed: int | None, load: LoadBot, length: int | None = None
    ) -> None:
        self.seats = tuple(seats)
        self.seed = root_seed(seed)
        self.length = None if length is None else check_whole("length", length, 1, MAX_LENGTH)
        self.deals = 0
        self.on_entry: Callable[[Entry], object] | None = None
        # The bots that play for absent people, by seat.
        self.stand_ins: dict[int, str] = {}
        self._load = load
        self._bots = {seat: load(bot) for seat, (_, bot) in enumerate(seats) if bot is not None}
        self._finished = False

    @property
    @abstractmethod
    def to_act(self) -> int | None:
        """The seat whose move it is. None between deals, and when the table is over."""

    @property
    @abstractmethod
    def legal_actions(self) -> Sequence[Action]:
        """What the seat `to_act` may do."""

    @property
    @abstractmethod
    def scores(self) -> list[float]:
        """Each seat's money, victories or points. More is better."""

    @abstractmethod
    def deal_next(self) -> list[Event]:
        """Deal, when no seat is to act, and return what happened."""

    @abstractmethod
    def apply(self, action: Action) -> list[Event]:
        """Make the move of the seat `to_act`, and return what happened. All may see the events."""

    @abstractmethod
    def view(self, seat: int | None = None) -> View:
        """What a seat may know, once there has been a deal. With no seat, a spectator's view."""

    @abstractmethod
    def header(self) -> Entry:
        """The header of the table's record. It holds the seed, so show it to no player."""

    @classmethod
    @abstractmethod
    def from_record(
        cls, header: Mapping[str, Any], entries: Iterable[Entry], load: LoadBot | None = None
    ) -> Self:
        """The table as it was before the first entry of its record."""

    @abstractmethod
    def _redo(self, entry: Entry) -> list[Event]:
        """Repeat the step in one of the game's own entries, with the cards that it records."""

    @abstractmethod
    def _ask_bot(self, bot: Any, seat: int) -> Action:
        """The move of a loaded bot. It may depend only on the seat's view and the seed."""

    @abstractmethod
    def _can_go_on(self) -> bool:
        """Whether the game's rules allow another deal."""

    @property
    def over(self) -> bool:
        """Whether nothing is left to play."""
        if self.to_act is not None:
            return False
        return self._finished or self.deals == self.length or not self._can_go_on()

    @property
    def people(self) -> list[int]:
        """The seats that belong to people, even while a bot stands in for one."""
        return [number for number, seat in enumerate(self.seats) if seat.bot is None]

    @property
    def bots(self) -> list[int]:
        """The seats that bots are playing now, including those where a bot stands in."""
        return sorted(self._bots)

    @property
    def bot_to_act(self) -> bool:
        return self.to_act in self._bots

    def bot_action(self) -> Action:
        """The move that the bot to act would make. A restored table gives the same one."""
        seat = self.to_act
        if seat is None or seat not in self._bots:
            raise IllegalActionError("it is not a bot's turn.")
        return self._ask_bot(self._bots[seat], seat)

    def play_bot(self) -> list[Event]:
        """Make one move for the bot that is to act."""
        return self.apply(self.bot_action())

    def hand_over(self, seat: int, bot: str | None) -> None:
        """Let a bot play a person's seat, as in `hand_over(2, "judge")`. None gives it back."""
        seat = self._check_seat(seat)
        if seat not in self.people:
            raise IllegalActionError("that seat is a bot's own.")
        if bot is None:
            self._bots.pop(seat, None)
            self.stand_ins.pop(seat, None)
        else:
            self._bots[seat] = self._load(bot)
            self.stand_ins[seat] = bot
        self._record({"type": "stand-in", "seat": seat, "bot": bot})

    def finish(self) -> None:
        """End the table between deals, with the scores as they stand."""
        self._check_between_deals()
        self._finished = True
        self._record({"type": "finish"})

    @classmethod
    def restore(cls, header: Mapping[str, Any], entries: Iterable[Entry]) -> Self:
        """The table where its record ends, ready to go on as it would have."""
        entries = list(entries)
        table = cls.from_record(header, entries)
        for _ in table.replay(entries):
            pass
        return table

    def replay(self, entries: Iterable[Entry]) -> Iterator[list[Event]]:
        """Repeat a record's steps at a table made by `from_record`, and yield each one's events."""
        for number, entry in enumerate(entries, 1):
            with blaming(f"entry {number}"):
                events = self.redo(entry)
            yield events

    def redo(self, entry: Entry) -> list[Event]:
        """Repeat the step that one entry records."""
        if entry.get("type") == "stand-in":
            self.hand_over(field(entry, "seat", int), field(entry, "bot", str | None))
        elif entry.get("type") == "finish":
            self.finish()
        else:
            return self._redo(entry)
        return []

    def _record(self, entry: Entry) -> None:
        if self.on_entry:
            self.on_entry(entry)

    def _check_seat(self, seat: object) -> int:
        return check_whole("the seat", seat, 0, len(self.seats) - 1)

    def _check_between_deals(self) -> None:
        if self.to_act is not None:
            raise IllegalActionError("the round in play must be finished first.")
        if self._finished or self.deals == self.length:
            raise IllegalActionError("the game is over.")


def field(entry: Mapping[str, Any], key: str, kind: Any) -> Any:
    """A value of a record's header or entry, if it is of this type."""
    if not isinstance(entry.get(key), kind):
        raise UpcardError(f'"{key}" is missing, or is of the wrong kind: {quoted(entry.get(key))}.')
    return entry.get(key)


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Name the part of a record in which an error is found."""
    try:
        yield
    except UpcardError as error:
        raise UpcardError(f"{place} of the record is damaged: {error}") from None
