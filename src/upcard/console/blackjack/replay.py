"""Step through a recorded sitting of blackjack, from its cards."""

from upcard.blackjack.coach import Coach, Verdict
from upcard.blackjack.money import dollars
from upcard.blackjack.plays import Action, value_name
from upcard.blackjack.record import Move, RecordedTable, replayed
from upcard.blackjack.view import View
from upcard.console.blackjack.coaching import Coaching
from upcard.console.blackjack.dialogue import Dialogue
from upcard.console.blackjack.narrator import Narrator, player
from upcard.console.terminal import Terminal
from upcard.errors import UpcardError
from upcard.points import pips
from upcard.storage.records import Record

_COSTLIEST = 5


def replay(record: Record, terminal: Terminal, *, game: int | None, review: bool) -> None:
    """Show every round, or only round `game`. A review adds the coach."""
    try:
        # A first pass finds any damage before anything is shown.
        table = RecordedTable.from_header(record.header)
        for _ in replayed(table, record):
            pass
    except UpcardError as error:
        named = str(error).startswith(str(record.path))
        raise UpcardError(str(error) if named else f"{record.path}: {error}") from None
    if game is not None and game > table.rounds:
        raise UpcardError(f"there is no round {game}: {record.path} has {table.rounds}.")
    _Viewer(terminal, RecordedTable.from_header(record.header), game, review).show(record)


class _Viewer:
    def __init__(
        self, terminal: Terminal, table: RecordedTable, only: int | None, review: bool
    ) -> None:
        self._terminal, self._table, self._only = terminal, table, only
        self._narrator = Narrator(terminal, table)
        self._coaching = Coaching(terminal, Coach(table.rules)) if review else None
        self._mistakes: list[tuple[float, str]] = []

    def show(self, record: Record) -> None:
        table = self._table
        self._terminal.say_wrapped(f"Blackjack: {table.rules}.", "bold")
        for events in replayed(table, record, self._before):
            if self._only in (None, table.rounds):
                self._narrator.tell(events)
            if self._only == table.rounds and table.to_act is None:
                break
        if table.to_act is not None:
            self._terminal.say("The record ends before this round does.")
        if self._coaching:
            self._list_mistakes()
            if self._only is None:
                self._coaching.accounts(table)
        self._narrator.banks()

    def _before(self, table: RecordedTable, move: Move) -> None:
        number = table.rounds + (not isinstance(move, Action))
        if self._only not in (None, number):
            return
        if self._terminal.interactive and (isinstance(move, Action) or number > (self._only or 1)):
            Dialogue(self._terminal).ask(self._terminal.styled("(enter, or q) ", "dim"))
            if self._terminal.colour:  # The prompt gives its line back to the game.
                self._terminal.say("\x1b[F\x1b[K\x1b[F")
        if isinstance(move, Action):
            self._narrator.choice(table.view(), move)
        else:
            self._terminal.say(self._terminal.styled(f"\nRound {number}", "cyan"))
            self._narrator.shuffle()
            for seat, bet in move.items():
                self._narrator.bet(seat, bet)
        if self._coaching and (verdict := self._coaching.watch(table, move)):
            self._coaching.remark(verdict)
            if verdict.cost >= 0.005:
                self._mistakes.append((verdict.cost, _describe(number, table.view(), verdict)))

    def _list_mistakes(self) -> None:
        say = self._terminal.say
        say("\nThe costliest moves:" if self._mistakes else "\nNo move cost as much as a cent.")
        for _, text in sorted(self._mistakes, key=lambda pair: -pair[0])[:_COSTLIEST]:
            say(f"  {text}")


def _describe(number: int, view: View, verdict: Verdict) -> str:
    hand = ",".join(map(value_name, view.hand.values))
    return (
        f"{dollars(verdict.cost)}: round {number}, {player(view.to_act or 0)}, {hand} against "
        f"{value_name(pips(view.up))}: {verdict.played}, not {verdict.advice.best}"
    )
