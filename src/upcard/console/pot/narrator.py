"""How a match reads on the screen, whether it is being played or replayed."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from rich.cells import cell_len

from upcard.console.terminal import Terminal
from upcard.pot.events import Bust, Dealt, Event, Left, Result
from upcard.pot.narration import describe, totals
from upcard.pot.table import Table
from upcard.pot.view import View
from upcard.words import listed, plural


class Narrator:
    def __init__(self, terminal: Terminal, names: Sequence[str], table: Table) -> None:
        self._terminal = terminal
        self._names = names
        self._table, self._match = table, table.match

    def tell(self, events: Iterable[Event]) -> None:
        view, say = self._table.view(), self._terminal.say
        for event in events:
            words = describe(event, view, self._names, lambda card: self._terminal.cards([card]))
            match event:
                case Dealt():
                    self._deal(view)
                case Result():
                    self._result(view, event, words)
                case Left():
                    say(f"{words}.")
                case Bust():
                    say(self._terminal.styled(f"  {words}.", "red"))
                case _:
                    say(f"  {words}.")

    def _deal(self, view: View) -> None:
        self._heading(f"Game {self._table.deals}: {self._names[view.order[0]]} goes first")
        for seat in view.order:
            bank = f"  {_kopecs(view.banks[seat])}" if self._match.rules.betting else ""
            hand = self._terminal.cards(view.hands[seat])
            row = f"  {self._column(seat)}  {hand}  {totals(view, seat):<8}{bank}"
            self._terminal.say(row.rstrip())

    def turn(self, view: View) -> None:
        if view.phase == "turn":
            name = self._terminal.styled(self._names[view.seat], "bold")
            hand = self._terminal.cards(view.hand)
            self._terminal.say(f"Turn {view.turn}: {name} has {view.total} ({hand}).")

    def rivals(self, view: View) -> None:
        """What a person needs to know of the others, without reading back."""
        rivals = [
            f"{self._names[seat]} {view.totals[seat]}"
            + (" (stopped)" if view.status[seat] == "stopped" else "")
            for seat in view.rivals
        ]
        line = f"  Against: {', '.join(rivals)}." if rivals else "  All the others are out."
        self._terminal.say(self._terminal.styled(line, "dim"))

    def eliminations(self) -> None:
        for seat in self._table.view().order:
            if self._match.rules.betting and not self._match.banks[seat]:
                self._terminal.say(
                    f"{self._names[seat]} has nothing left and is eliminated "
                    f"after game {self._match.played}."
                )

    def summary(self) -> None:
        match = self._match
        self._heading(f"Games played: {match.played}")
        for row in match.standings():
            bank = f"{_kopecs(row.bank):>12}  " if match.rules.betting else ""
            state = "" if row.state == "in" else f"  ({row.state})"
            self._terminal.say(f"  {self._column(row.seat)}  {bank}{_wins(row.victories)}{state}")
        if match.over:
            self._terminal.say(f"{self._listed(match.seats_in)} is the last one left at the table.")
        if leaders := match.leaders():
            title = "Overall winners" if len(leaders) > 1 else "Overall winner"
            self._terminal.say(self._terminal.styled(f"{title}: {self._listed(leaders)}", "green"))
        else:
            self._terminal.say("Nobody has won a game.")

    def _result(self, view: View, result: Result, words: str) -> None:
        total = f" with {view.totals[result.winners[0]]}" if result.winners else ""
        self._terminal.say(self._terminal.styled(f"{words}{total}.", "green"))
        for seat in view.order if self._match.rules.betting else ():
            bank = _kopecs(self._match.banks[seat])
            self._terminal.say(f"  {self._column(seat)}  {result.gains[seat]:+5}  now {bank}")
        self.eliminations()

    def _heading(self, text: str) -> None:
        self._terminal.say()
        self._terminal.say(self._terminal.styled(text, "bold"))

    def _column(self, seat: int) -> str:
        name = self._names[seat]
        return name + " " * (max(map(cell_len, self._names)) - cell_len(name))

    def _listed(self, seats: Sequence[int]) -> str:
        return listed(self._names[seat] for seat in seats)


def _kopecs(amount: int) -> str:
    return plural(amount, "kopec")


def _wins(victories: Fraction) -> str:
    return plural(round(float(victories), 2), "victory", "victories")
