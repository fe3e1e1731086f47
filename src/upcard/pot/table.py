"""A match between named people and bots, shuffled from a seed and recorded as it goes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from upcard.cards import Card, as_cards
from upcard.errors import IllegalActionError, UpcardError, quoted
from upcard.pot.bots.registry import DEFAULT_DRAWING, Player, make_bot
from upcard.pot.events import DRAW, Action, Dealt, Drew, Event, Left
from upcard.pot.game import Game
from upcard.pot.match import Match
from upcard.pot.pile import stacked, stream
from upcard.pot.record import GAME, read_rules, read_seats, write_cards
from upcard.pot.rules import MAX_SEATS, MIN_SEATS, Rules
from upcard.pot.view import View
from upcard.seats import Seat, as_seats, check_names
from upcard.storage.records import Entry
from upcard.table import GameTable, LoadBot, field


def croupier(bot: str = DEFAULT_DRAWING) -> Seat:
    """The croupier's seat, which plays like any other. It bets 10 unless `bot` says otherwise.

    >>> croupier("table+kelly")
    Seat(name='Croupier', bot='table+kelly')
    """
    return Seat("Croupier", bot)


class Table(GameTable[Action, View, Event]):
    """A table of Pot. `match` has the banks, the victories and the game in play.

    >>> table = Table(Rules(), ["Ann", croupier()])
    >>> game = table.deal(stack="TH 9D TC 8S")
    >>> table.apply("stop") + table.play_bot()
    [Stopped(seat=0, total=19), Stopped(seat=1, total=18), Result(winners=(0,), gains=(0, 0))]

    `load` turns a seat's `bot` into a player. The default knows only the built-in bots, so a table
    never runs a file unless its caller arranges that.
    """

    game = GAME
    default_bot = DEFAULT_DRAWING

    def __init__(
        self,
        rules: Rules | str,
        seats: int | Sequence[Seat | str],
        *,
        seed: int | None = None,
        load: LoadBot = make_bot,
        length: int | None = None,
    ) -> None:
        seated = check_names(as_seats(seats, MIN_SEATS, MAX_SEATS))
        self.match = Match(rules, len(seated))
        self.rules = self.match.rules
        self._stack: list[Card] = []
        super().__init__(seated, seed, load, length)

    @property
    def to_act(self) -> int | None:
        return self.match.to_act

    @property
    def legal_actions(self) -> Sequence[Action]:
        return self.match.legal_actions

    @property
    def scores(self) -> list[float]:
        by_seat = sorted(self.match.standings())
        return [float(row.bank if self.rules.betting else row.victories) for row in by_seat]

    def view(self, seat: int | None = None) -> View:
        """Every card lies face up, so a spectator is given the view of the seat to act."""
        return self._game().view((self.to_act or 0) if seat is None else seat)

    def deal(self, stack: Sequence[Card] | str = ()) -> Game:
        """Start the next game, with the cards of `stack` on top of the pile, and return it."""
        self._check_between_deals()
        self._stack = as_cards(stack)
        decks, rng = len(self.match.seats_in), stream(self.seed, "pile", self.match.played)
        game = self.match.deal(stacked(self._stack, decks, rng))
        self.deals += 1
        self._record({"deal": write_cards(game.cards)})
        return game

    def deal_next(self, stack: Sequence[Card] | str = ()) -> list[Event]:
        """Start the next game as `deal` does, and return the events."""
        order = self.deal(stack).order
        return [Dealt({seat: self.view(seat).hand for seat in order})]

    def apply(self, action: Action) -> list[Event]:
        events = self.match.apply(action)
        entry: Entry = {"action": self._game().actions[-1]}
        if isinstance(events[0], Drew):
            entry["card"] = str(events[0].card)
        self._record(entry)
        return events

    def leave(self, seat: int) -> list[Event]:
        """Take a seat out of a match for kopecs, with its money."""
        self._check_between_deals()
        self.match.leave(seat)
        self._record({"leave": int(seat)})
        return [Left(int(seat), self.match.banks[seat])]

    def header(self) -> Entry:
        return {
            "rules": self.rules.to_dict(),
            "seats": [seat._asdict() for seat in self.seats],
            "seed": self.seed,
            "length": self.length,
        }

    @classmethod
    def from_record(
        cls, header: Mapping[str, Any], entries: Iterable[Entry], load: LoadBot | None = None
    ) -> Self:
        rules, seats, length = read_rules(header), read_seats(header), header.get("length")
        return cls(rules, seats, seed=header.get("seed"), load=load or make_bot, length=length)

    def _redo(self, entry: Entry) -> list[Event]:
        if "leave" in entry:
            return self.leave(entry["leave"])
        if "deal" in entry:
            events = self.deal_next(field(entry, "deal", str))
        elif "action" in entry:
            if entry["action"] == DRAW:  # The pile reads its stack as the cards are drawn.
                self._stack += as_cards(field(entry, "card", str))
            events = self.apply(entry["action"])
        else:
            raise UpcardError(f"expected a deal, a move or a leaving, not {quoted(entry)}.")
        if self._game().cards != self._stack:
            raise UpcardError("the recorded cards do not fit the recorded moves.")
        return events

    def _ask_bot(self, bot: Player, seat: int) -> Action:
        # A stream for each move, so that a restored table goes on as it would have.
        rng = stream(self.seed, "bot", self.match.played, len(self._game().actions))
        return bot.act(self.view(seat), rng)

    def _can_go_on(self) -> bool:
        return not self.match.over

    def _game(self) -> Game:
        if self.match.game is None:
            raise IllegalActionError("no game has been dealt.")
        return self.match.game
