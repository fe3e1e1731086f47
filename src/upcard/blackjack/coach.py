"""A coach that knows what each choice is worth against the cards still unseen.

It works from a `View`, in which the hole card is one of the unseen cards, so it cannot use it.
The solver is imported where it is needed, since loading it takes a second.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from upcard.blackjack.chart import Chart
from upcard.blackjack.counting import SYSTEMS, Counter
from upcard.blackjack.money import Money, dollars
from upcard.blackjack.plays import HALF, Action, insurance_offer, insurance_payout, surrenders_early
from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import Counts
from upcard.blackjack.strategy import Indices, Strategy
from upcard.blackjack.view import Phase, View
from upcard.blackjack.wording import DOING, signed, to_do
from upcard.errors import UpcardError
from upcard.points import pips

if TYPE_CHECKING:
    from upcard.blackjack.exact.solver import HandValues

# EVs closer than this differ only by rounding.
TIE = 1e-12

_NEED_ANOTHER_BET = (Action.DOUBLE, Action.SPLIT)


class Grade(StrEnum):
    RIGHT = "right"
    BEATS_CHART = "beats the chart"
    WRONG_FOR_SHOE = "wrong for this shoe"
    OFF_CHART = "off the chart"
    MISSED_INDEX = "missed an index play"


@dataclass(frozen=True)
class Advice:
    """`ev` is each legal action's worth for each unit of `bet`; empty if the shoe may run out.

    `chart` is the chart's play, and `planned` is that play as the indices bend it at `count`.
    """

    ev: dict[Action, float]
    chart: Action
    planned: Action
    count: int | None
    bet: Money

    @property
    def best(self) -> Action:
        if not self.ev or self.loss(self.planned) == 0:
            return self.planned
        return max(self.ev, key=self.ev.__getitem__)

    def loss(self, action: Action) -> float:
        """How much less than the best play this one is worth, for each unit of the bet."""
        loss = max(self.ev.values()) - self.ev[action] if self.ev else 0.0
        return loss if loss > TIE else 0.0

    def verdict(self, played: Action) -> "Verdict":
        loss = self.loss(played)
        if played is self.planned:
            grade = Grade.WRONG_FOR_SHOE if loss else Grade.RIGHT
        elif self.ev and not loss:
            grade = Grade.BEATS_CHART if self.loss(self.planned) else Grade.RIGHT
        else:
            grade = Grade.OFF_CHART if self.planned is self.chart else Grade.MISSED_INDEX
        return Verdict(self, played, loss * float(self.bet), grade)


@dataclass(frozen=True)
class Verdict:
    """`cost` is in dollars."""

    advice: Advice
    played: Action
    cost: float
    grade: Grade


class Coach:
    """Judges by `chart`, or else by basic strategy, and by `indices` at the count of `counter`."""

    def __init__(
        self,
        rules: Rules,
        chart: Chart | None = None,
        counter: Counter | None = None,
        indices: Indices | None = None,
    ) -> None:
        self.rules = rules
        self.own_chart = chart
        self.counter = counter or (Counter(SYSTEMS["hi-lo"]) if indices else None)
        self.indices = indices or Indices()

    @cached_property
    def basic(self) -> Strategy:
        from upcard.blackjack.exact.solver import basic_strategy

        return Strategy(basic_strategy(self.rules))

    @cached_property
    def strategy(self) -> Strategy:
        return Strategy(self.own_chart or self.basic.chart, self.counter, self.indices)

    @property
    def chart_name(self) -> str:
        return "your chart" if self.own_chart else "basic strategy"

    def warm_up(self) -> None:
        """Load the solver, or on the first run compile it, so that nothing later has to wait."""
        _ = self.basic
        self.edge(None)
        self.values([8, 8], 10)

    def edge(self, unseen: Counts | None) -> float:
        """The EV of the next round with best play; that of a full shoe if this one may run out."""
        return _edge(self.rules, unseen if self.rules.decks else None)

    def values(self, cards: list[int], up: int) -> dict[Action, float]:
        """What each play of a hand is worth off the top of a full shoe."""
        from upcard.blackjack.exact.solver import hand_values

        values = hand_values(self.rules, cards, up)
        return values.before_peek if surrenders_early(self.rules, up) else values.ev

    def count(self, unseen: Counts) -> int | None:
        return self.counter.count(unseen) if self.counter and self.rules.decks else None

    def advise(self, view: View, bank: Money | None = None) -> Advice:
        """For the seat that is to act. With its `bank`, no play counts on money that it lacks."""
        return Advice(
            _worth(view, bank),
            Strategy(self.strategy.chart).choose(view),
            self.strategy.choose(view),
            self.count(view.unseen),
            view.seat.bet,
        )

    def comment(self, verdict: Verdict) -> str:
        """The best play, what the one made cost, and how it stands with the chart."""
        advice, chart = verdict.advice, self.chart_name
        index = f"at count {signed(advice.count or 0)} your indices say {advice.planned}"
        plan = f"{chart} says {advice.chart}" if advice.planned is advice.chart else index
        if not advice.ev:
            return f"Too few cards are left for an exact figure; {plan}."
        cost = dollars(verdict.cost) if verdict.cost > 0.005 else "under a cent"
        priced = f"Best is {to_do(advice.best)}; {DOING[verdict.played]} cost {cost}."
        match verdict.grade:
            case Grade.RIGHT:
                return f"Best is {to_do(verdict.played)}, as played."
            case Grade.BEATS_CHART:
                return f"Best for this shoe is {to_do(verdict.played)}, as played, though {plan}."
            case Grade.WRONG_FOR_SHOE:
                source = "the chart" if advice.planned is advice.chart else "your indices"
                return f"{priced} Right by {source}, wrong for this shoe."
            case Grade.MISSED_INDEX:
                return f"{priced} A missed index play: {index}."
            case Grade.OFF_CHART:
                says = "" if advice.chart is advice.best else f", which says {advice.chart}"
                return f"{priced} Off {chart}{says}."


@lru_cache(maxsize=64)
def _edge(rules: Rules, unseen: Counts | None) -> float:
    from upcard.blackjack.exact.running_out import ShoeTooSmallError
    from upcard.blackjack.exact.solver import solve

    try:
        return solve(rules, unseen).ev
    except ShoeTooSmallError:
        return _edge(rules, None)


def _worth(view: View, bank: Money | None) -> dict[Action, float]:
    if view.phase is Phase.INSURANCE:
        return _side_bet_worth(view)
    seat = view.seat
    staked = sum(hand.stake for hand in seat.hands) + seat.insured * seat.bet * HALF
    spare_bets = None if bank is None else int((bank - staked) // seat.bet)
    try:
        values = _hand_values(view, spare_bets)
    except UpcardError:  # The shoe may run out, or has nothing left but the dealer's blackjack.
        return {}
    if view.phase is Phase.PLAY:
        return {action: values.ev[action] for action in view.legal_actions}
    barred = (Action.SURRENDER, *(_NEED_ANOTHER_BET if spare_bets == 0 else ()))
    playing_on = max(ev for action, ev in values.before_peek.items() if action not in barred)
    covered = bank is None or bank - staked >= seat.bet * HALF
    if covered and insurance_offer(view.rules, pips(view.up), blackjack=False):
        # Only a hand that plays on is offered insurance.
        playing_on += max(0.0, _insurance_worth(view))
    return {Action.SURRENDER: -0.5, Action.DECLINE: playing_on}


def _hand_values(view: View, spare_bets: int | None) -> "HandValues":
    from upcard.blackjack.exact.solver import hand_values

    rules, cards, up, hands = view.rules, view.hand.values, pips(view.up), len(view.seat.hands)
    before_deal = tuple(n + [*cards, up].count(v) for v, n in enumerate(view.unseen, 1))
    shoe = before_deal if rules.decks else None
    values = hand_values(rules, cards, up, shoe, hands)
    if spare_bets and spare_bets < 2 * rules.max_hands and Action.SPLIT in values.ev:
        # A split is worth less when the bank cannot pay for what may follow it.
        poorer = replace(
            rules,
            max_hands=min(rules.max_hands, hands + spare_bets),
            double_after_split=rules.double_after_split and spare_bets > 1,
        )
        split = hand_values(poorer, cards, up, shoe, hands)
        return replace(
            values,
            ev=values.ev | {Action.SPLIT: split.ev[Action.SPLIT]},
            before_peek=values.before_peek | {Action.SPLIT: split.before_peek[Action.SPLIT]},
        )
    return values


def _ten_in_the_hole(view: View) -> float:
    return view.unseen[-1] / max(1, sum(view.unseen))


def _insurance_worth(view: View) -> float:
    ten = _ten_in_the_hole(view)
    return float(ten * insurance_payout(True) + (1 - ten) * insurance_payout(False))


def _side_bet_worth(view: View) -> dict[Action, float]:
    if not any(view.unseen):
        return {}
    if Action.EVEN_MONEY in view.legal_actions:
        riding = (1 - _ten_in_the_hole(view)) * float(view.rules.blackjack_pays or 1)
        return {Action.EVEN_MONEY: 1.0, Action.DECLINE: riding}
    return {Action.INSURE: _insurance_worth(view), Action.DECLINE: 0.0}
