"""Step through a recorded match or tournament of Pot, from its cards."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from upcard.arena.record import is_tournament, recorded_games
from upcard.console.pot.narrator import MOVES, Narrator
from upcard.console.terminal import LeftError, Terminal
from upcard.errors import UpcardError
from upcard.pot.chances import win_chances
from upcard.pot.events import Action
from upcard.pot.game import Game
from upcard.pot.match import Match
from upcard.pot.pile import as_given
from upcard.pot.record import Leaving, Script, read_entries, read_match, read_rules, read_seats
from upcard.pot.rules import Rules
from upcard.pot.view import View
from upcard.storage.records import Record

_WORTH_A_REMARK = 0.005
_COSTLIEST = 5


class _Slip(NamedTuple):
    cost: float
    text: str


def replay(record: Record, terminal: Terminal, *, game: int | None, review: bool) -> None:
    with _blaming(str(record.path)):
        if not is_tournament(record):
            names = [seat.name for seat in read_seats(record.header)]
            viewer = _Viewer(terminal, read_rules(record.header), names, review)
            count = viewer.show(read_entries(record), game)
        else:
            count = _replay_tournament(record, terminal, game, review)
        if game is not None and game > count:
            raise UpcardError(f"there is no game {game}. The record has {count}.")


def _replay_tournament(record: Record, terminal: Terminal, only: int | None, review: bool) -> int:
    rules = read_rules(record.header)
    number = 0
    for number, entry in enumerate(recorded_games(record), 1):
        if only in (None, number):
            with _blaming(f"tournament game {number}"):
                names, scripts = read_match(entry)
                terminal.say(terminal.styled(f"\nTournament game {number}", "cyan"))
                _Viewer(terminal, rules, names, review).show(scripts, summary=rules.betting)
        if only == number:
            break
    return number


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except UpcardError as error:
        if place in str(error):
            raise
        raise UpcardError(f"{place}: {error}") from None


class _Viewer:
    def __init__(self, terminal: Terminal, rules: Rules, names: Sequence[str], review: bool):
        self._terminal = terminal
        self._names = names
        self._review = review
        self._match = Match(rules, len(names))
        self._narrator = Narrator(terminal, names, self._match)
        self._slips: list[_Slip] = []

    def show(
        self, steps: Iterable[Script | Leaving], only: int | None = None, summary: bool = True
    ) -> int:
        """Show the games, or only one, and return how many were read."""
        number = 0
        for step in steps:
            if isinstance(step, Leaving):
                self._match.leave(step.seat)
                if only is None:
                    self._narrator.leaving(step.seat)
                continue
            number += 1
            with _blaming(f"game {number}"):
                self._follow(step, shown=only in (None, number))
            if only == number:
                break
        if only is None and summary:
            self._narrator.summary()
        if self._review and number >= (only or 1):
            self._list_slips()
        return number

    def _follow(self, script: Script, shown: bool) -> None:
        game = self._match.deal(as_given(script.cards, len(self._match.seats_in)))
        if shown:
            self._narrator.deal(game)
        for action in script.actions:
            if shown:
                self._show_move(game, action)
            else:
                self._match.apply(action)
        script.check_fits(game)
        if shown and game.result is None:
            self._terminal.say("The record of this game ends here.")

    def _show_move(self, game: Game, action: Action) -> None:
        number = self._match.played + 1
        view = game.view(game.to_act or 0)
        if self._terminal.interactive:
            self._wait()
        events = self._match.apply(action)
        self._narrator.turn(view)
        self._narrator.events(game, events[:1])
        if self._review and isinstance(action, str):
            self._remark(number, view, action)
        self._narrator.events(game, events[1:])

    def _wait(self) -> None:
        if self._terminal.ask(self._terminal.styled("(enter, or q) ", "dim")).lower() == "q":
            raise LeftError

    def _remark(self, number: int, view: View, action: Action) -> None:
        chances = win_chances(view)
        best = max(chances, key=chances.__getitem__)
        cost = chances[best] - chances[action]
        if cost >= _WORTH_A_REMARK:
            verdict = (
                f"{MOVES[best]} wins {chances[best]:.1%}, {MOVES[action]} {chances[action]:.1%}."
            )
            self._terminal.say(self._terminal.styled(f"  A slip: {verdict}", "yellow"))
            place = f"Game {number}, {self._names[view.seat]} on {view.total}"
            self._slips.append(_Slip(cost, f"{place}: {verdict}"))

    def _list_slips(self) -> None:
        self._terminal.say("\nThe costliest moves:" if self._slips else "\nNo move was a slip.")
        for slip in sorted(self._slips, reverse=True)[:_COSTLIEST]:
            self._terminal.say(f"  {slip.text}")
