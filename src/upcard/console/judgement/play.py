"""A game at the terminal, between people and bots."""

from contextlib import ExitStack, closing, suppress
from pathlib import Path

from upcard.arena.contest import Limits, derive
from upcard.arena.judgement import JudgementContest
from upcard.arena.judgement.seats import FileBotDriver
from upcard.arena.referee import Referee
from upcard.console.judgement.person import KEYS, Keyboard
from upcard.console.judgement.screens import Screens
from upcard.console.judgement.seating import Seating
from upcard.console.terminal import LeftError, Terminal
from upcard.errors import printable
from upcard.judgement.bots import make_bot
from upcard.judgement.game import Game
from upcard.judgement.record import GAME, forfeit_entry, move_entry, opening_entry
from upcard.judgement.rules import Rules
from upcard.judgement.view import BidsClosed, Event, RoundResult, Trick, View
from upcard.storage.records import Entry, RecordWriter


def play_game(
    terminal: Terminal,
    rules: Rules,
    seating: Seating,
    seed: int,
    limits: Limits,
    record: Path | None = None,
) -> dict[str, object]:
    """Play until the game is over or somebody leaves, and give the scores."""
    game = Game(rules, seating.names, seed=seed)
    with ExitStack() as stack:
        referee = stack.enter_context(closing(Referee(JudgementContest.adapter, limits, seed)))
        referee.load(seating.bots)
        table = _Table(terminal, game, seating, seed, referee)
        if record:
            header = {"rules": rules.to_dict(), "seed": seed}
            table.writer = stack.enter_context(RecordWriter.create(record, GAME, header))
        if seating.people:
            terminal.say(f"Take exactly the tricks that you bid.\n{KEYS}")
        with suppress(LeftError, KeyboardInterrupt):
            table.play()
    table.screens.standings()
    players = [
        {"name": name, "bot": seat >= len(seating.people), "score": game.scores[seat]}
        for seat, name in enumerate(seating.names)
    ]
    return {"rounds": len(game.history), "players": players}


class _Table:
    def __init__(
        self, terminal: Terminal, game: Game, seating: Seating, seed: int, referee: Referee
    ) -> None:
        self.screens = Screens(terminal, game)
        self.writer: RecordWriter | None = None
        self._terminal, self._game, self._referee = terminal, game, referee
        shared = len(seating.people) > 1 and terminal.interactive
        bots = list(enumerate(seating.bots, len(seating.people)))
        self._built_ins = {s: make_bot(b.spec, derive(seed, s)) for s, b in bots if not b.file}
        self._driver = FileBotDriver(game, {s: (b, derive(seed, s)) for s, b in bots if b.file})
        self._keyboard = Keyboard(terminal, self.screens, game, self._driver.apply, shared)
        self._announced: set[tuple[int, int]] = set()

    def play(self) -> None:
        game = self._game
        self._write(opening_entry(game))
        while (seat := game.to_act) is not None:
            view = game.view(seat)
            if view.phase == "bid" and seat == view.first:
                self.screens.round_title(view)
            events = self._move(view)
            self._write(move_entry(game.moves[-1]))
            if isinstance(events[-1], RoundResult):
                self._referee.in_turn([self._driver.close_round()])
            self._announce_faults()
            for event in events:
                self._tell(view, event)

    def _move(self, view: View) -> list[Event]:
        if view.seat in self._built_ins:
            return self._driver.apply(self._built_ins[view.seat].act(view))
        if view.seat in self._driver.files:
            question = self._driver.question(view.seat)
            return self._driver.take(view.seat, question and self._referee.ask(*question))
        return self._keyboard.move(view.seat)

    def _announce_faults(self) -> None:
        for seat, file in self._driver.files.items():
            for round, fault in file.faults.items():
                if (seat, round) not in self._announced:
                    self._announced.add((seat, round))
                    self._write(forfeit_entry(seat, round, fault.message))
                    # The fault's own message may name the bot's cards.
                    name = printable(fault.bot)
                    news = f"{name} has a fault ({fault.kind}), and scores 0 this round."
                    self._terminal.say(self._terminal.styled(news, "red"))

    def _tell(self, before: View, event: Event) -> None:
        if isinstance(event, BidsClosed):
            self.screens.bids(before, event.bids)
        elif isinstance(event, Trick):
            self.screens.trick(f"Trick {len(before.tricks) + 1}", event)
        elif isinstance(event, RoundResult):
            self.screens.sheet(whole=self._game.result is not None)

    def _write(self, entry: Entry) -> None:
        if self.writer:
            self.writer.write(entry)
