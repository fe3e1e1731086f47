"""`edge`, `hand` and `chart`: the solver's answers."""

import re
from dataclasses import dataclass
from pathlib import Path

from upcard.analyses.base import QUESTION, RULES, SHUFFLING, Answer, ShoeAnalysis
from upcard.blackjack.engine.rulebook import HandState, parse_value
from upcard.blackjack.sim.run import Run
from upcard.cards import parse_card
from upcard.errors import UpcardError
from upcard.points import pips
from upcard.settings import Kind, optional, setting


@dataclass(frozen=True, kw_only=True)
class Edge(ShoeAnalysis):
    """The exact EV of one round, and what your own chart costs."""

    title, takes, unused = "Edge", (*RULES, "chart", "strategy"), SHUFFLING
    examples = (
        "--decks 2 --h17",
        "--shoe 4,4,4,4,0,4,4,4,4,16",
        "--chart mine.xlsx",
        "--strategy mine.py",
    )

    def answer(self, run: Run, folder: Path) -> Answer:
        plan = self.plan
        if plan.chart:
            from upcard.blackjack.studies.costs import study_costs
            from upcard.reports.blackjack.costs import costs_report

            study = study_costs(plan.rules, plan.chart, self.shoe, plan.file_notes)
            return Answer(lambda: study.to_dict() | self.rules_json, costs_report(study))
        from upcard.blackjack.exact.solver import solve
        from upcard.reports.blackjack.exact import edge_report

        solution = solve(plan.rules, self.shoe)
        data = {"ev": solution.ev, "ev_chart": solution.ev_chart} | self.rules_json
        return Answer(lambda: data, edge_report(solution, self.shoe))


@dataclass(frozen=True, kw_only=True)
class BasicStrategy(ShoeAnalysis):
    """Basic strategy for these rules, or your chart as it is read."""

    title, takes, unused = "Strategy", Edge.takes, SHUFFLING
    examples = ("--h17 --surrender late", "--out mine.xlsx")

    def answer(self, run: Run, folder: Path) -> Answer:
        from upcard.reports.blackjack.card import card_report

        rules, title, chart = self.plan.rules, "Your chart", self.plan.chart
        if chart is None:
            from upcard.blackjack.exact.solver import solve

            title, chart = "Basic strategy", solve(rules, self.shoe).chart
        return Answer(chart.to_dict, card_report(rules, chart, self.shoe, title))


def _read_card(word: object, _: str = "") -> int:
    try:
        return pips(parse_card(str(word)))
    except UpcardError:
        return parse_value(word)


def _read_cards(text: object, _: str) -> tuple[int, ...]:
    if isinstance(text, tuple | list):
        return tuple(map(_read_card, text))
    # A7 and TT are hands, but 16 and 88 may be meant as totals.
    if re.fullmatch(r"(?=.*[ATJQK])(10|[2-9ATJQK]){2,}", str(text).strip().upper()):
        return tuple(parse_value(word) for word in re.findall(r"10|\S", str(text)))
    return tuple(map(_read_card, re.findall(r"[^\s,;+-]+", str(text))))


@dataclass(frozen=True, kw_only=True)
class Hand(ShoeAnalysis):
    """The exact EV of each way to play a hand."""

    title, takes, unused = "Hand", (*RULES, "chart"), SHUFFLING
    examples = ("A,7 9", "4,5,7 10 --decks 1")
    arguments = ("cards", "up")

    cards: tuple[int, ...] = setting(
        (), "Your cards", "Two or more, as in A,7.", Kind(_read_cards, "CARDS"), group=QUESTION
    )
    up: int | None = setting(
        None,
        "Up card",
        "The dealer's up card.",
        optional(Kind(_read_card, "UP"), ""),
        group=QUESTION,
    )
    after_split: bool = setting(
        False, "After a split", "One of two split hands, with the split card first.", group=QUESTION
    )
    free_stake: bool = setting(
        False, "On a free stake", "The hand of a free split that the house stakes.", group=QUESTION
    )
    doubled: bool = setting(
        False, "Doubled", "The last card came from a double: stand or rescue?", group=QUESTION
    )

    def answer(self, run: Run, folder: Path) -> Answer:
        if self.up is None:
            raise UpcardError("give your cards and then the dealer's up card, as in `hand A,7 9`.")
        from upcard.blackjack.exact.solver import hand_values
        from upcard.reports.blackjack.exact import hand_report

        rules, chart, held = self.plan.rules, self.plan.chart, list(self.cards)
        hands = 2 if self.after_split or self.free_stake else 1
        values = hand_values(
            rules, held, self.up, self.shoe, hands, free=self.free_stake, doubled=self.doubled
        )
        data = {"ev": values.ev, "best": values.best, "before_peek": values.before_peek}
        charted = chart.play(HandState.of(held), self.up, values.ev) if chart else None
        report = hand_report(rules, self.shoe, held, self.up, values, charted)
        return Answer(lambda: data | {"chart": charted} if charted else data, report)
