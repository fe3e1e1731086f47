"""A sitting at a blackjack table: the classroom game, or a casino's."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from upcard.blackjack.coach import Coach
from upcard.blackjack.money import Money, dollars
from upcard.blackjack.plays import Action
from upcard.blackjack.record import BOT, PERSON, Move, RecordedTable
from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import Counts
from upcard.blackjack.table import MAX_SEATS
from upcard.cards import Card
from upcard.console.blackjack.coaching import Coaching
from upcard.console.blackjack.dialogue import Dialogue, is_classroom
from upcard.console.blackjack.narrator import Narrator, player
from upcard.console.terminal import LeftError, Terminal
from upcard.errors import check_whole
from upcard.storage.records import RecordWriter

CASINO_SEATS = 7
CLASSROOM_ROUNDS = 3


@dataclass(frozen=True)
class Setup:
    """What is settled before the first question. With no `players`, that is what it asks."""

    rules: Rules
    players: int | None = None
    bots: int = 0
    rounds: int | None = None
    stack: Sequence[Card] = ()
    shoe: Counts | None = None
    record: Path | None = None
    coached: bool = False

    def __post_init__(self) -> None:
        check_whole("--bots", self.bots, 0, self.seats - (self.players != 0))
        if self.players is not None:
            check_whole("--players", self.players, int(not self.bots), self.seats - self.bots)
        self.table(1, seed=0)  # A bad stack or shoe is refused now, and not after a question.

    @property
    def seats(self) -> int:
        return MAX_SEATS if is_classroom(self.rules) else CASINO_SEATS

    def table(self, people: int, seed: int | None) -> RecordedTable:
        seats = [PERSON] * people + [BOT] * self.bots
        return RecordedTable(self.rules, seats, seed=seed, stack=self.stack, shoe=self.shoe)


def play(
    terminal: Terminal, setup: Setup, seed: int | None = None, coach: Coach | None = None
) -> dict[str, object]:
    """Play until the rounds are done, the money is gone or somebody leaves, and give the banks."""
    classroom = is_classroom(setup.rules)
    dialogue = Dialogue(terminal, classroom=classroom)
    coaching = Coaching(terminal, coach or Coach(setup.rules))
    if terminal.interactive and not classroom:
        _welcome(terminal, setup.rules)
    if setup.bots or setup.coached or not classroom:
        coaching.warm_up.start()
    with ExitStack() as stack, suppress(LeftError):
        most = setup.seats - setup.bots
        table = setup.table(
            dialogue.players(most) if setup.players is None else setup.players, seed
        )
        if setup.record:
            writer = RecordWriter.create(setup.record, "blackjack", table.header())
            table.on_entry = stack.enter_context(writer).write
        sitting = _Sitting(terminal, table, dialogue, coaching, setup.coached)
        sitting.run(setup.rounds or (CLASSROOM_ROUNDS if classroom else None))
        return {"rounds": sitting.finished, "players": sitting.players()}
    return {"rounds": 0, "players": []}


def _welcome(terminal: Terminal, rules: Rules) -> None:
    most = f"to {dollars(rules.max_bet)}" if rules.max_bet else "and up"
    terminal.say_wrapped(f"Blackjack: {rules}.", "bold")
    keys = "Enter repeats a bet, ? gives a hint, q leaves."
    terminal.say_wrapped(f"Bets are {dollars(rules.smallest_bet)} {most}. {keys}", "dim")


class _Sitting:
    def __init__(
        self,
        terminal: Terminal,
        table: RecordedTable,
        dialogue: Dialogue,
        coaching: Coaching,
        coached: bool,
    ) -> None:
        self._terminal, self._table, self._dialogue = terminal, table, dialogue
        self._coaching, self._coached = coaching, coached
        self._roomy = terminal.interactive and not is_classroom(table.rules)
        self._narrator = Narrator(terminal, table, asides=self._roomy)

    @property
    def finished(self) -> int:
        return self._table.rounds - (self._table.to_act is not None)

    def players(self) -> list[dict[str, object]]:
        return [
            {"name": player(seat), "bot": seat in self._table.bots, "bank": float(bank)}
            for seat, bank in self._table.banks.items()
        ]

    def run(self, rounds: int | None) -> None:
        table = self._table
        try:
            while table.rounds != rounds and self._anyone_can_bet():
                self._play_round()
        except LeftError:
            pass
        except KeyboardInterrupt:
            self._terminal.say()
        if table.to_act is not None:
            self._terminal.say("The round is not finished, so its bets go back.")
        if self._coached:
            with suppress(KeyboardInterrupt):
                self._coaching.accounts(table)
        self._narrator.banks()

    def _anyone_can_bet(self) -> bool:
        table = self._table
        if any(map(table.can_bet, table.people or table.bots)):
            return True
        who = "Only the bots have" if any(map(table.can_bet, table.bots)) else "Nobody has"
        self._terminal.say(f"{who} enough money left to bet.")
        return False

    def _play_round(self) -> None:
        table, narrator = self._table, self._narrator
        if self._roomy:
            self._terminal.say()
        narrator.shuffle()
        bets = self._take_bets()
        self._watch(bets)
        narrator.tell(table.deal(bets))
        while table.to_act is not None:
            action = self._choose()
            self._watch(action)
            narrator.tell(table.apply(action))
        self._dialogue.pause()

    def _take_bets(self) -> dict[int, Money]:
        table, bets = self._table, self._table.bot_bets()
        for seat in table.banks:
            if not table.can_bet(seat):
                self._narrator.sits_out(seat)
            elif seat in table.bots:
                self._narrator.bet(seat, bets[seat])
            else:
                bets[seat] = self._dialogue.bet(table, seat, lambda: self._coaching.hint_bet(table))
        return bets

    def _choose(self) -> Action:
        table, view = self._table, self._table.view()
        if view.to_act in table.people:
            return self._dialogue.action(
                view, lambda: self._narrator.turn(view), lambda: self._coaching.hint_play(table)
            )
        action = self._coaching.bot_choice(view)
        self._narrator.choice(view, action)
        return action

    def _watch(self, move: Move) -> None:
        if self._coached and (verdict := self._coaching.watch(self._table, move)):
            self._coaching.remark(verdict)
