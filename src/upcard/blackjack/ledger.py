"""The coach's accounts: how much of a result was the house edge, mistakes, and luck."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from upcard.blackjack.coach import Coach, Verdict
from upcard.blackjack.money import Money
from upcard.blackjack.plays import Action
from upcard.blackjack.shoe import Counts
from upcard.blackjack.table import Move, Table
from upcard.blackjack.view import Phase, View


@dataclass(frozen=True)
class Bets:
    """The bets of a round, and the cards that they were made against."""

    round: int
    amounts: Mapping[int, Money]
    unseen: Counts


@dataclass(frozen=True)
class Choice:
    """A person's choice, with what they could see and afford."""

    round: int
    view: View
    bank: Money
    action: Action


def moment(table: Table, move: Move) -> Bets | Choice | None:
    """All that a coach needs of a move that is about to be made, to judge it now or later.

    A bot's choice is not judged.
    """
    if not isinstance(move, Action):
        return Bets(table.deals + 1, dict(move), table.unseen)
    if table.to_act is None or table.bot_to_act or move not in table.legal_actions:
        return None
    return Choice(table.deals, table.view(), table.banks[table.to_act], move)


@dataclass
class Line:
    """One seat's round: what best play expected of it, and what its choices cost, in dollars."""

    edge: float = 0.0
    insurance_edge: float = 0.0
    cost: float = 0.0
    decisions: int = 0
    errors: int = 0


@dataclass(frozen=True)
class Account:
    """One seat's finished rounds, to the cent. The edge, the mistakes and luck make the result."""

    result: Money
    edge: Money
    mistakes: Money
    rounds: int
    decisions: int
    errors: int

    @property
    def luck(self) -> Money:
        return self.result - self.edge - self.mistakes


class Ledger:
    """`lines[seat][round]` is each round that a seat played. Rounds count from 1."""

    def __init__(self, coach: Coach) -> None:
        self.coach = coach
        self.lines: dict[int, dict[int, Line]] = defaultdict(dict)

    def note(self, made: Bets | Choice | None) -> Verdict | None:
        """Enter a move, and judge it if it is a choice. Moves may be entered in any order."""
        if isinstance(made, Bets):
            edge = self.coach.edge(made.unseen)
            for seat, bet in made.amounts.items():
                self.lines[seat].setdefault(made.round, Line()).edge = edge * float(bet)
        if not isinstance(made, Choice):
            return None
        assert made.view.to_act is not None
        advice = self.coach.advise(made.view, made.bank)
        verdict = advice.verdict(made.action)
        line = self.lines[made.view.to_act].setdefault(made.round, Line())
        if made.view.phase is Phase.INSURANCE:
            # The EV of a round leaves out insurance, and to take it when it pays is not luck.
            line.insurance_edge += advice.verdict(Action.DECLINE).cost
        line.cost += verdict.cost
        line.decisions += 1
        line.errors += verdict.cost > 0
        return verdict

    def account(self, table: Table, seat: int) -> Account:
        lines = [
            line for number, line in self.lines[seat].items() if number <= table.finished_rounds
        ]
        return Account(
            result=_cents(table.banks[seat] - table.rules.bank),
            edge=_cents(sum(line.edge + line.insurance_edge for line in lines)),
            mistakes=_cents(-sum(line.cost for line in lines)),
            rounds=len(lines),
            decisions=sum(line.decisions for line in lines),
            errors=sum(line.errors for line in lines),
        )


def _cents(amount: Money | float) -> Money:
    return Fraction(round(amount * 100), 100)
