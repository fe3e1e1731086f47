"""The questions that a table asks, and the answers that it takes."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from upcard.blackjack.money import Money, dollars
from upcard.blackjack.plays import HALF, Action
from upcard.blackjack.table import Table
from upcard.blackjack.view import Phase, View
from upcard.console.terminal import LeftError, Terminal
from upcard.errors import UpcardError
from upcard.words import listed

_PLAY_KEYS = {
    "h": Action.HIT,
    "s": Action.STAND,
    "d": Action.DOUBLE,
    "p": Action.SPLIT,
    "r": Action.SURRENDER,
}


class Dialogue:
    """In the classroom `q` and `?` are answers like any other, and a bad bet is not explained."""

    def __init__(self, terminal: Terminal, *, classroom: bool = False) -> None:
        self._terminal = terminal
        self._classroom = classroom

    def ask(self, prompt: str) -> str:
        answer = self._terminal.ask(prompt).lower()
        if answer == "q" and not self._classroom:
            raise LeftError
        return answer

    def players(self, most: int) -> int:
        while True:
            answer = self.ask("How many players are there? ")
            if re.fullmatch(r"[0-9]{1,9}", answer) and 1 <= int(answer) <= most:
                return int(answer)
            self._terminal.say(f"Please enter a number from 1 to {most}.")

    def bet(self, table: Table, seat: int, hint: Callable[[], None]) -> Money:
        terminal = self._terminal
        last = None if self._classroom else table.last_bets.get(seat)
        prompt = "How much do you want to bet? "
        if last and terminal.interactive and last <= table.banks[seat]:
            prompt += terminal.styled(f"[{dollars(last)}] ", "dim")
        terminal.say(terminal.styled(f"{table.seats[seat].name}:", "bold"))
        while True:
            terminal.say(f"You have {dollars(table.banks[seat])}.")
            answer = self.ask(prompt)
            if re.fullmatch(r"[0-9]+", answer) or not self._classroom:
                with suppress(UpcardError):
                    return table.check_bet(seat, answer or last)
            if self._classroom:
                continue
            if answer == "?":
                hint()
            else:
                terminal.say(_limits(table, seat))

    def action(self, view: View, show: Callable[[], None], hint: Callable[[], None]) -> Action:
        offer = view.legal_actions[0]
        if view.phase is Phase.PLAY:
            return self.play(view.legal_actions, show, hint)
        question = {
            Action.SURRENDER: "Surrender",
            Action.EVEN_MONEY: "Even money",
            Action.INSURE: f"Insurance for {dollars(view.seat.bet * HALF)}",
        }
        return self.yes_or_no(question[offer], offer, show, hint)

    def play(
        self, legal: Sequence[Action], show: Callable[[], None], hint: Callable[[], None] | None
    ) -> Action:
        keys = {key: action for key, action in _PLAY_KEYS.items() if action in legal}
        prompt = listed([f"{action} ({key})" for key, action in keys.items()], "or").capitalize()
        return self._choose(f"{prompt}? ", keys, show, hint)

    def yes_or_no(
        self, topic: str, offer: Action, show: Callable[[], None], hint: Callable[[], None] | None
    ) -> Action:
        keys = {"y": offer, "n": Action.DECLINE}
        if offer is Action.SURRENDER:
            keys["r"] = offer
        return self._choose(f"{topic}: yes (y) or no (n)? ", keys, show, hint)

    def _choose(
        self,
        prompt: str,
        keys: dict[str, Action],
        show: Callable[[], None],
        hint: Callable[[], None] | None,
    ) -> Action:
        while True:
            show()
            answer = self.ask(prompt)
            if answer in keys:
                return keys[answer]
            if answer == "?" and hint and not self._classroom:
                hint()
            else:
                offered = [f'"{key}"' for key in keys if f"({key})" in prompt]
                self._terminal.say(f"Please enter {listed(offered, 'or')}.")

    def pause(self) -> None:
        self.ask("Press enter to continue.")


def _limits(table: Table, seat: int) -> str:
    kind = "a whole number of dollars" if table.rules.whole_bets else "a bet"
    return f"Please enter {kind} {table.limits(seat)}."
