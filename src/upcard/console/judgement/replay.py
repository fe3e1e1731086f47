"""A recorded game, trick by trick, with every hand face up."""

from collections.abc import Iterator
from dataclasses import dataclass

from upcard.arena.record import is_tournament, recorded_games
from upcard.console.judgement.screens import Screens
from upcard.console.terminal import LeftError, Terminal
from upcard.errors import UpcardError, printable
from upcard.judgement.game import Game
from upcard.judgement.record import forfeits_in, restore
from upcard.judgement.rules import Rules
from upcard.judgement.view import Action, BidsClosed, Event, RoundResult, Trick, View
from upcard.storage.records import Entry, Record

_COSTLIEST = 5


def replay(record: Record, terminal: Terminal, *, game: int | None, review: bool) -> None:
    count = 0
    for count, entries in enumerate(_games(record), 1):
        if game in (None, count):
            played = _restored(record, count, entries)
            if is_tournament(record):
                terminal.say(
                    terminal.styled("\n" * (count > (game or 1)) + f"Game {count}", "bold")
                )
            _Replay(terminal, played, forfeits_in(entries), review).show()
            if game:
                return
    if game:
        raise UpcardError(f"{record.path} has no game {game:,}: it holds {count:,}.")
    if not count:
        terminal.say("No game was recorded.")


def _games(record: Record) -> Iterator[list[Entry]]:
    if is_tournament(record):
        yield from ([entry] for entry in recorded_games(record))
    elif entries := list(record):
        yield entries


def _restored(record: Record, number: int, entries: list[Entry]) -> Game:
    try:
        return restore(Rules.from_dict(record.header.get("rules", "")), entries)
    except UpcardError as error:
        raise UpcardError(f"{record.path}, game {number}, is damaged: {error}") from None


@dataclass(frozen=True)
class _Mistake:
    cost: float
    round: int
    text: str


class _Replay:
    def __init__(
        self, terminal: Terminal, played: Game, forfeits: dict[tuple[int, int], str], review: bool
    ) -> None:
        self._terminal, self._moves, self._forfeits = terminal, played.moves, forfeits
        self._review = review
        self._game = Game(played.rules, played.names, deals=played.deals, first=played.first)
        self._screens = Screens(terminal, self._game)
        self._mistakes: list[_Mistake] = []
        self._marked = 0

    def show(self) -> None:
        game = self._game
        for move in self._moves:
            assert game.to_act is not None
            view = game.view(game.to_act)
            if view.phase == "bid" and view.seat == view.first:
                self._open_round(view)
            if self._review and (view.seat, view.round) not in self._forfeits:
                self._judge(view, move)
            for event in game.apply(move):
                self._tell(view, event)
        if game.to_act is not None:
            self._show_unfinished(game.view(game.to_act))
        self._screens.standings()
        if self._review:
            self._show_costliest()

    def _open_round(self, view: View) -> None:
        self._screens.round_title(view)
        self._screens.hands(view.trump, self._game.deals[view.round].hands)
        for (seat, round), reason in self._forfeits.items():
            if round == view.round:
                self._game.forfeit(seat, round)
                news = f"{self._screens.names[seat]} forfeits this round: {printable(reason)}"
                self._terminal.say(self._terminal.styled(news, "red"))

    def _tell(self, before: View, event: Event) -> None:
        if isinstance(event, RoundResult):
            self._screens.sheet(whole=self._game.result is not None)
        elif isinstance(event, BidsClosed):
            self._screens.bids(before, event.bids)
        elif isinstance(event, Trick):
            self._screens.trick(f"Trick {len(before.tricks) + 1}", event)
        else:
            return
        for mistake in self._mistakes[self._marked :]:
            self._terminal.say(self._terminal.styled(f"{'?':>9}  {mistake.text}", "yellow"))
        self._marked = len(self._mistakes)
        prompt = self._terminal.styled("(enter, or q) ", "dim")
        if self._terminal.interactive and self._terminal.ask(prompt).lower() == "q":
            raise LeftError

    def _show_unfinished(self, view: View) -> None:
        self._screens.board(view)
        self._terminal.say("The game was left unfinished.")

    def _judge(self, view: View, move: Action) -> None:
        from upcard.judgement.search.advice import review

        verdict = review(view, move)
        if verdict.mistake:
            name, verb = self._screens.names[view.seat], "bid" if view.phase == "bid" else "played"
            text = f"{name} {verb} {move}; {verdict.best.move} was better by {verdict.cost:.1f}"
            self._mistakes.append(_Mistake(verdict.cost, view.round, text))

    def _show_costliest(self) -> None:
        say = self._terminal.say
        say()
        say(self._terminal.styled("The costliest moves, in expected points", "bold"))
        for mistake in sorted(self._mistakes, key=lambda mistake: -mistake.cost)[:_COSTLIEST]:
            say(f"Round {mistake.round + 1}: {mistake.text}")
        if not self._mistakes:
            say("No move was clearly worse than the best.")
