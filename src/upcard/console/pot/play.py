"""People and bots at a terminal table."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from upcard.arena.contest import Fault, Limits
from upcard.arena.pot import PotContest
from upcard.arena.pot.files import BotLoader
from upcard.cards import Card
from upcard.console.pot.answers import means_it, read_ace, read_choice, read_number, read_yes
from upcard.console.pot.narrator import MOVES, Narrator
from upcard.console.pot.seating import Usher, Wishes
from upcard.console.terminal import LeftError, Terminal
from upcard.errors import printable
from upcard.points import ACE_BONUS, TWENTY_ONE
from upcard.pot.chances import win_chance, win_chances
from upcard.pot.events import ACE_1, ACE_11, DRAW, STOP, Action
from upcard.pot.game import Game
from upcard.pot.record import GAME
from upcard.pot.table import Table
from upcard.pot.view import View
from upcard.storage.records import RecordWriter

Answer = TypeVar("Answer")

# Bots that bet little could pass their kopecs to and fro for ever.
MOST_GAMES_OF_BOTS = 1000
_TURN: dict[str, Action] = {DRAW: DRAW, STOP: STOP}


def play_match(
    terminal: Terminal,
    wishes: Wishes,
    *,
    games: int | None,
    stack: Sequence[Card],
    choose_seed: Callable[[], int],
    record: Path | None,
    limits: Limits,
) -> dict[str, object]:
    """Seat the players, play the match, and give its standings."""

    def complain(fault: Fault) -> None:
        terminal.say(terminal.styled(printable(f"  {fault.bot}: {fault.message}"), "yellow"))

    with ExitStack() as exits:
        loader = exits.enter_context(closing(BotLoader(PotContest(), limits, complain)))
        usher = Usher(terminal, wishes, lambda bot: loader.check(bot).name)
        try:
            seats = usher.seat()
        except LeftError:
            terminal.say("No game was played.")
            return {"games": 0, "players": []}
        seed = choose_seed()
        table = Table(usher.rules, seats, seed=seed, load=partial(loader.load, seed=seed))
        if record:
            writer = exits.enter_context(RecordWriter.create(record, GAME, table.header()))
            table.on_entry = writer.write
        _Sitting(terminal, table, games).play(stack)
    players = [
        {
            "name": seats[row.seat].name,
            "bot": seats[row.seat].bot is not None,
            "victories": float(row.victories),
            "bank": row.bank if table.match.rules.betting else None,
        }
        for row in sorted(table.match.standings(), key=lambda row: row.seat)
    ]
    return {"games": table.match.played, "players": players}


class _Sitting:
    """Plays games until the match is over, `games` are played, or the people have had enough."""

    def __init__(self, terminal: Terminal, table: Table, games: int | None) -> None:
        self._terminal = terminal
        self._table = table
        self._match = table.match
        self._games = games
        self._narrator = Narrator(terminal, [seat.name for seat in table.seats], table.match)

    def play(self, stack: Sequence[Card]) -> None:
        """`stack` is the first cards to be dealt, through as many games as it lasts."""
        had_people = bool(self._people())
        if had_people:
            self._terminal.say("At your turn, ? shows your chances and q ends the match.")
        with suppress(LeftError, KeyboardInterrupt):
            while True:
                game = self._table.deal(stack)
                self._play_game(game)
                stack = stack[len(game.cards) :]
                if not self._goes_on():
                    break
                if had_people and not self._people():
                    self._play_out()
                    break
        if self._match.to_act is not None:
            bets = ", and its bets go back" * self._match.rules.betting
            self._terminal.say(f"The unfinished game does not count{bets}.")
        self._narrator.summary()

    def _people(self) -> list[int]:
        return [seat for seat in self._match.seats_in if self._table.seats[seat].bot is None]

    def _play_game(self, game: Game) -> None:
        self._narrator.deal(game)
        while game.to_act is not None:
            view = game.view(game.to_act)
            self._narrator.turn(view)
            table = self._table
            events = table.play_bot() if table.bot_to_act else table.apply(self._ask_move(view))
            self._narrator.events(game, events)

    def _play_out(self) -> None:
        """With no person left to watch, tell only who is eliminated."""
        self._terminal.say("The computer players play on.")
        while True:
            game = self._table.deal()
            while self._table.bot_to_act:
                self._table.play_bot()
            self._narrator.eliminations(game)
            if not self._goes_on():
                return

    def _goes_on(self) -> bool:
        match = self._match
        if match.over or match.played == self._games:
            return False
        if not match.rules.betting:
            return self._games is not None or self._agree("Play again?")
        if self._games is None and match.played >= MOST_GAMES_OF_BOTS and not self._people():
            self._terminal.say(f"The match is called off after {match.played} games.")
            return False
        for seat in self._people():
            name = self._table.seats[seat].name
            if not match.over and not self._agree(f"{name}, play again?"):
                self._table.leave(seat)
                self._narrator.leaving(seat)
        return not match.over

    def _agree(self, question: str) -> bool:
        return self._terminal.ask_until(f"{question} (y/n) ", lambda text: read_yes(_stay(text)))

    def _ask_move(self, view: View) -> Action:
        name = self._table.seats[view.seat].name
        if view.phase == "bet":
            question = f"{name}, you have {view.total}. Your bet? (1-{view.bank}) "
            return self._ask(view, question, partial(read_number, 1, view.bank))
        if view.phase == "turn":
            self._narrator.rivals(view)
            return self._ask(view, "Draw or stop? (d/s) ", partial(read_choice, _TURN))
        high = view.total + ACE_BONUS
        totals = f"{view.total} or {high}" + " (bust)" * (high > TWENTY_ONE)
        while True:
            value = self._ask(view, f"{name}, your ace makes {totals}. 1 or 11? ", read_ace)
            if means_it(self._terminal, view.total, value):
                return ACE_1 if value == 1 else ACE_11

    def _ask(self, view: View, question: str, read: Callable[[str], Answer]) -> Answer:
        def read_or_help(answer: str) -> Answer | None:
            return None if answer == "?" else read(_stay(answer))

        while (answer := self._terminal.ask_until(question, read_or_help)) is None:
            self._terminal.say(self._terminal.styled(_hint(view), "cyan"))
        return answer


def _stay(answer: str) -> str:
    """The answer, unless it is to leave."""
    if answer.lower() in ("q", "quit"):
        raise LeftError
    return answer


def _hint(view: View) -> str:
    if view.phase == "bet":
        return f"  Your chance of winning: {win_chance(view):.1%}."
    chances = (f"{MOVES[move]} {chance:.1%}" for move, chance in win_chances(view).items())
    return f"  Your chance of winning: {', '.join(chances)}."
