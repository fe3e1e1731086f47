"""What a hand may do, when it is over, and what it wins.

These are the rules of play. The engine, the solver and the simulator all take them from here.
"""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from upcard.blackjack.money import Money
from upcard.blackjack.rules import THREE_TO_TWO, Rules
from upcard.errors import UpcardError, quoted
from upcard.points import TWENTY_ONE, Total, total_of

# Cards by value, as every analysis sees them: 1 is the ace and 10 any ten or face.
VALUES = range(1, 11)
UP_CARDS = (*range(2, 11), 1)
DEALER_STANDS = 17
HALF = Fraction(1, 2)

_DOUBLING_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11), "none": ()}
_VALUE_OF = {str(value): value for value in VALUES} | {"A": 1, "11": 1} | dict.fromkeys("TJQK", 10)


class Action(StrEnum):
    STAND = "stand"
    HIT = "hit"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    EVEN_MONEY = "even money"
    DECLINE = "decline"


class Ending(StrEnum):
    """How a hand came to take no more cards."""

    STOOD = "stood"
    BUST = "bust"
    BLACKJACK = "blackjack"
    CHARLIE = "charlie"
    SURRENDERED = "surrendered"
    SURRENDERED_EARLY = "surrendered early"
    EVEN_MONEY = "even money"


class HandState(NamedTuple):
    """All that the rules ask of a hand. `pair` is the value of two like cards, or else 0."""

    total: Total
    size: int = 2
    pair: int = 0
    hands: int = 1
    split_ace: bool = False

    @classmethod
    def of(cls, values: Sequence[int], hands: int = 1) -> "HandState":
        """The state of these cards, in the order dealt, at a seat that holds `hands` hands."""
        pair = values[0] if len(values) == 2 and values[0] == values[1] else 0
        return cls(total_of(values), len(values), pair, hands, hands > 1 and values[0] == 1)

    @cache  # noqa: B019 - there are few states, and making one is slow
    def plus(self, value: int) -> "HandState":
        """The state after one more card."""
        pair = value if self.size == 1 and self.total == Total().plus(value) else 0
        return HandState(self.total.plus(value), self.size + 1, pair, self.hands, self.split_ace)


def value_name(value: int) -> str:
    return "A" if value == 1 else str(value)


def parse_value(text: object) -> int:
    """Read `A`, `7`, `10`, `T` or `K` as a value from 1 to 10."""
    value = _VALUE_OF.get(text.strip().upper() if isinstance(text, str) else f"{text!s:.9}")
    if value is None:
        raise UpcardError(f"{quoted(text)} is not a card. Valid: A, 2 to 10, T, J, Q, K.")
    return value


def is_blackjack(rules: Rules, total: Total, size: int) -> bool:
    return size == 2 and total.points == TWENTY_ONE and rules.naturals


def hole_for_blackjack(rules: Rules, up: int) -> int:
    """The value that would give the dealer a blackjack, or 0 if none can."""
    return {1: 10, 10: 1}.get(up, 0) if rules.naturals else 0


def dealer_hits(rules: Rules, total: Total) -> bool:
    return total.points < DEALER_STANDS or (
        total.points == DEALER_STANDS and total.soft and rules.hit_soft_17
    )


def forced_ending(rules: Rules, state: HandState) -> Ending | None:
    """How the hand ends with no say of its player's, or None if there is a choice to make."""
    points = state.total.points
    if points > TWENTY_ONE:
        return Ending.BUST
    if state.hands == 1 and is_blackjack(rules, state.total, state.size):
        return Ending.BLACKJACK
    if rules.charlie and state.size >= rules.charlie:
        return Ending.CHARLIE
    if points == TWENTY_ONE and rules.stand_on_21:
        return Ending.STOOD
    if state.split_ace and not rules.hit_split_aces and not may_split(rules, state):
        return Ending.STOOD
    return None


def may_split(rules: Rules, state: HandState) -> bool:
    return (
        state.pair > 0
        and state.hands < rules.max_hands
        and (rules.resplit_aces or not state.split_ace)
    )


def legal_plays(rules: Rules, state: HandState) -> tuple[Action, ...]:
    """The choices for a hand that has some, given money enough. Early surrender is among them."""
    plays = [Action.STAND]
    if rules.hit_split_aces or not state.split_ace:
        plays.append(Action.HIT)
        if state.size == 2 and _may_double(rules, state):
            plays.append(Action.DOUBLE)
    if may_split(rules, state):
        plays.append(Action.SPLIT)
    if rules.surrender != "none" and state.size == 2 and state.hands == 1:
        plays.append(Action.SURRENDER)
    return tuple(plays)


def _may_double(rules: Rules, state: HandState) -> bool:
    if state.hands > 1 and not rules.double_after_split:
        return False
    return rules.double == "any" or state.total.points in _DOUBLING_TOTALS[rules.double]


def surrenders_early(rules: Rules, up: int) -> bool:
    """Whether surrender is asked before all else. Against 2 to 9 it waits for the hand's turn."""
    return rules.surrender == "early" and hole_for_blackjack(rules, up) > 0


def legal_after_peek(rules: Rules, state: HandState, up: int) -> tuple[Action, ...]:
    """The choices at a hand's turn, by when early surrender has been asked already."""
    legal = legal_plays(rules, state)
    if surrenders_early(rules, up):
        return tuple(play for play in legal if play is not Action.SURRENDER)
    return legal


def insurance_offer(rules: Rules, up: int, blackjack: bool) -> Action | None:
    """What a hand is offered against this up card.

    Even money is a short cut for insuring a blackjack, and comes to the same only at 3:2.
    """
    if up != 1 or not (rules.insurance and rules.naturals):
        return None
    return (
        Action.EVEN_MONEY if blackjack and rules.blackjack_pays == THREE_TO_TWO else Action.INSURE
    )


def depends_on_dealer_blackjack(ending: Ending) -> bool:
    """Whether a dealer's blackjack would change what the hand wins."""
    return ending not in (Ending.BUST, Ending.SURRENDERED_EARLY, Ending.EVEN_MONEY)


def payout(rules: Rules, ending: Ending, points: int, dealer: int, dealer_blackjack: bool) -> Money:
    """What a finished hand wins for each unit staked, against a dealer's total."""
    if dealer_blackjack and depends_on_dealer_blackjack(ending):
        return 0 if ending is Ending.BLACKJACK else -1
    match ending:
        case Ending.STOOD:
            return 1 if dealer > TWENTY_ONE else (points > dealer) - (points < dealer)
        case Ending.BUST:
            return -1
        case Ending.BLACKJACK:
            return rules.blackjack_pays or 1
        case Ending.CHARLIE | Ending.EVEN_MONEY:
            return 1
        case Ending.SURRENDERED | Ending.SURRENDERED_EARLY:
            return -HALF


def insurance_payout(dealer_blackjack: bool) -> Money:
    """What insurance wins for each unit of the bet: it stakes half, at 2:1."""
    return 1 if dealer_blackjack else -HALF
