"""A match between named people and bots, shuffled from a seed and recorded as it goes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, Self

from upcard.cards import Card
from upcard.errors import IllegalActionError
from upcard.pot.bots.registry import Player, make_bot
from upcard.pot.events import Action, Drew, Event
from upcard.pot.game import Game
from upcard.pot.match import Match
from upcard.pot.pile import stacked, stream
from upcard.pot.record import (
    Leaving,
    Script,
    read_entries,
    read_rules,
    read_seats,
    write_cards,
)
from upcard.pot.rules import Rules
from upcard.pot.seats import Seat, check_table
from upcard.seeds import root_seed
from upcard.storage.records import Entry


class Table:
    """Step it with `deal`, `apply`, `play_bot` and `leave`, and read the rest from `match`.

    Each step hands one entry of the record to `on_entry`. `load` turns a seat's `bot` into a
    player. The default knows only the built-ins, so a table never runs a file unasked.
    """

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        *,
        seed: int | None = None,
        load: Callable[[str], Player] = make_bot,
    ) -> None:
        self.seats = check_table(seats)
        self.seed = root_seed(seed)
        self.match = Match(rules, len(self.seats))
        self.on_entry: Callable[[Entry], object] = lambda entry: None
        self._bots = [None if seat.bot is None else load(seat.bot) for seat in self.seats]

    @classmethod
    def restore(cls, header: Mapping[str, Any], entries: Iterable[Mapping[str, Any]]) -> Self:
        """The table as its record left it, in the middle of a game if need be."""
        table = cls(read_rules(header), read_seats(header), seed=header.get("seed"))
        for step in read_entries(entries):
            if isinstance(step, Leaving):
                table.leave(step.seat)
            else:
                table._follow(step)
        return table

    def header(self) -> Entry:
        seats = [seat._asdict() for seat in self.seats]
        return {"rules": asdict(self.match.rules), "seats": seats, "seed": self.seed}

    @property
    def bot_to_act(self) -> bool:
        return self.match.to_act is not None and self._bots[self.match.to_act] is not None

    def deal(self, stack: Sequence[Card] = ()) -> Game:
        """Start the next game, with the cards of `stack` on top of the pile."""
        decks = len(self.match.seats_in)
        game = self.match.deal(stacked(stack, decks, stream(self.seed, "pile", self.match.played)))
        self.on_entry({"deal": write_cards(game.cards)})
        return game

    def apply(self, action: Action) -> list[Event]:
        events = self.match.apply(action)
        assert self.match.game
        entry: Entry = {"action": self.match.game.actions[-1]}
        if isinstance(events[0], Drew):
            entry["card"] = str(events[0].card)
        self.on_entry(entry)
        return events

    def play_bot(self) -> list[Event]:
        """Make one move for the bot that is to act."""
        game, seat = self.match.game, self.match.to_act
        if game is None or seat is None or (bot := self._bots[seat]) is None:
            raise IllegalActionError("it is not a bot's turn.")
        # A stream for each move, so that a restored table goes on as it would have.
        rng = stream(self.seed, "bot", self.match.played, len(game.actions))
        return self.apply(bot.act(game.view(seat), rng))

    def leave(self, seat: int) -> None:
        self.match.leave(seat)
        self.on_entry({"leave": int(seat)})

    def _follow(self, script: Script) -> None:
        game = self.deal(script.cards)
        for action in script.actions:
            self.apply(action)
        script.check_fits(game)
