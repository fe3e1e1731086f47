"""The rulebook: what a hand may do, when it is over, and what it wins.

The engine, the solver and the simulator all take the rules of play from here, so a rule that is
changed in this file changes in all three.
"""

from collections.abc import Sequence
from enum import IntEnum, StrEnum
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
# No rule tells a hand of this many cards from a longer one.
LONG_HAND = 7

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
    """All that the rules need to know about a hand in play.

    `size` is its number of cards, counted up to `LONG_HAND`. `pair` is the value of its two cards
    if they are alike, and 0 if not. `hands` is how many hands its seat holds. `stake` is the money
    on it, in first bets.
    """

    total: Total
    size: int = 2
    pair: int = 0
    hands: int = 1
    split_ace: bool = False
    stake: int = 1
    doubled: bool = False

    @classmethod
    def of(cls, values: Sequence[int], hands: int = 1) -> "HandState":
        """The state of these cards, in the order dealt, at a seat that holds `hands` hands."""
        state = cls(Total(), 0, hands=hands, split_ace=hands > 1 and values[0] == 1)
        for value in values:
            state = state.plus(value)
        return state

    @cache  # noqa: B019 - there are few states, and each is met again and again
    def plus(self, value: int) -> "HandState":
        """The state after one more card."""
        is_pair = self.size == 1 and self.total == total_of([value])
        return self._replace(
            total=self.total.plus(value),
            size=min(self.size + 1, LONG_HAND),
            pair=value if is_pair else 0,
        )

    def with_cards(self, other: "HandState") -> "HandState":
        """This hand's stake and place at its seat, holding the cards of another."""
        return self._replace(total=other.total, size=other.size, pair=other.pair)


class FinalHand(NamedTuple):
    """A hand that takes no more cards: all that decides what it wins. `finish` makes one."""

    ending: Ending
    points: int
    size: int
    stake: int


class DealerOutcome(NamedTuple):
    points: int
    blackjack: bool = False


class DealerNeeds(IntEnum):
    """How much of the dealer's hand must be dealt to settle the bets."""

    NOTHING = 0
    SECOND_CARD = 1
    WHOLE_HAND = 2


NO_CARDS = HandState(Total(), size=0)
DEALER_BLACKJACK = DealerOutcome(TWENTY_ONE, blackjack=True)


def value_name(value: int) -> str:
    return "A" if value == 1 else str(value)


def parse_value(text: object) -> int:
    """Read `A`, `7`, `10`, `T` or `K` as a value from 1 to 10."""
    value = _VALUE_OF.get(text.strip().upper() if isinstance(text, str) else f"{text!s:.9}")
    if value is None:
        raise UpcardError(f"{quoted(text)} is not a card. Valid: A, 2 to 10, T, J, Q, K.")
    return value


# The dealer


def is_blackjack(rules: Rules, total: Total, size: int) -> bool:
    return size == 2 and total.points == TWENTY_ONE and rules.naturals


def hole_for_blackjack(rules: Rules, up: int) -> int:
    """The value that would give the dealer a blackjack, or 0 if none can."""
    return {1: 10, 10: 1}.get(up, 0) if rules.naturals else 0


def dealer_hits(rules: Rules, total: Total) -> bool:
    if total.points == DEALER_STANDS and total.soft:
        return rules.hit_soft_17
    return total.points < DEALER_STANDS


def dealer_outcomes(rules: Rules) -> tuple[DealerOutcome, ...]:
    """Every way that the dealer's hand can end: each total from the lowest, then a blackjack."""
    hit = [points for points in range(TWENTY_ONE + 1) if dealer_hits(rules, Total(points))]
    reached = range(hit[-1] + max(VALUES) + 1)
    return (*(DealerOutcome(points) for points in reached if points not in hit), DEALER_BLACKJACK)


# What a hand may do


def forced_ending(rules: Rules, state: HandState) -> Ending | None:
    """How the hand ends by itself after a card, or None if its player has a choice to make."""
    points = state.total.points
    if points > TWENTY_ONE:
        return Ending.BUST
    if state.hands == 1 and is_blackjack(rules, state.total, state.size):
        return Ending.BLACKJACK
    if rules.charlie and state.size >= rules.charlie:
        return Ending.CHARLIE
    if points == TWENTY_ONE and rules.stand_on_21:
        return Ending.STOOD
    if len(hand_plays(rules, state)) == 1:
        return Ending.STOOD
    return None


def hand_plays(rules: Rules, state: HandState) -> tuple[Action, ...]:
    """What the hand could do, given money enough, before the up card is considered."""
    plays = [Action.STAND]
    if state.doubled:
        return tuple(plays)
    if rules.hit_split_aces or not state.split_ace:
        plays.append(Action.HIT)
        if _may_double(rules, state):
            plays.append(Action.DOUBLE)
    if may_split(rules, state):
        plays.append(Action.SPLIT)
    if rules.surrender != "none" and state.size == 2 and state.hands == 1:
        plays.append(Action.SURRENDER)
    return tuple(plays)


def legal_plays(rules: Rules, state: HandState, up: int) -> tuple[Action, ...]:
    """What the hand may do against this up card. Early surrender is among the plays."""
    return hand_plays(rules, state)


def legal_after_peek(rules: Rules, state: HandState, up: int) -> tuple[Action, ...]:
    """What the hand may do at its turn. By then, early surrender has been offered already."""
    legal = legal_plays(rules, state, up)
    if surrenders_early(rules, up) and state.size == 2 and state.hands == 1:
        return tuple(play for play in legal if play is not Action.SURRENDER)
    return legal


def _may_double(rules: Rules, state: HandState) -> bool:
    if state.size > 2 or (state.hands > 1 and not rules.double_after_split):
        return False
    return rules.double == "any" or state.total.points in _DOUBLING_TOTALS[rules.double]


def may_split(rules: Rules, state: HandState) -> bool:
    if not state.pair or state.hands >= rules.max_hands:
        return False
    return rules.resplit_aces or not state.split_ace


def surrenders_early(rules: Rules, up: int) -> bool:
    """Whether surrender is offered before the peek. Against 2 to 9 it waits for the hand's turn."""
    return rules.surrender == "early" and hole_for_blackjack(rules, up) > 0


def insurance_offer(rules: Rules, up: int, blackjack: bool) -> Action | None:
    """Whether a hand is offered insurance or even money against this up card.

    Even money is a short cut for insuring a blackjack. The two pay the same only at 3:2.
    """
    if up != 1 or not (rules.insurance and rules.naturals):
        return None
    if blackjack and rules.blackjack_pays == THREE_TO_TWO:
        return Action.EVEN_MONEY
    return Action.INSURE


# What follows from a play


def after_double(rules: Rules, state: HandState) -> HandState:
    """The hand once it has doubled, before it takes its card."""
    return state._replace(stake=state.stake + 1, doubled=True)


def after_split(rules: Rules, state: HandState) -> tuple[HandState, HandState]:
    """The two hands of one card each that a pair becomes."""
    hand = HandState.of([state.pair], state.hands + 1)
    return hand, hand


def extra_stake(rules: Rules, state: HandState, action: Action) -> int:
    """How many more first bets the player puts up to make this play."""
    if action is Action.DOUBLE:
        return after_double(rules, state).stake - state.stake
    if action is Action.SPLIT:
        return sum(hand.stake for hand in after_split(rules, state)) - state.stake
    return 0


def chosen_ending(state: HandState, action: Action) -> Ending:
    """How a hand ends when its player stands or surrenders at its turn."""
    return Ending.STOOD if action is Action.STAND else Ending.SURRENDERED


def finish(state: HandState, ending: Ending) -> FinalHand:
    """The hand as it is paid. The cards of a bust are cleared away, and only its stake is left."""
    if ending is Ending.BUST:
        return FinalHand(ending, 0, 0, state.stake)
    return FinalHand(ending, state.total.points, state.size, state.stake)


# What a hand wins


def payout(rules: Rules, hand: FinalHand, dealer: DealerOutcome) -> Money:
    """What a finished hand wins, in first bets. A loss is negative."""
    return hand.stake * _result(rules, hand, dealer)


def _result(rules: Rules, hand: FinalHand, dealer: DealerOutcome) -> Money:
    match hand.ending:
        case Ending.STOOD if not dealer.blackjack:
            if dealer.points > TWENTY_ONE or hand.points > dealer.points:
                return 1
            return 0 if hand.points == dealer.points else -1
        case Ending.BLACKJACK:
            return 0 if dealer.blackjack else rules.blackjack_pays or 1
        case Ending.CHARLIE if not dealer.blackjack:
            return 1
        case Ending.EVEN_MONEY:
            return 1
        case Ending.SURRENDERED if not dealer.blackjack:
            return -HALF
        case Ending.SURRENDERED_EARLY:
            return -HALF
    return -1


def insurance_payout(dealer_blackjack: bool) -> Money:
    """What insurance wins, in first bets: it stakes half a bet, at 2:1."""
    return 1 if dealer_blackjack else -HALF


def dealer_needs(rules: Rules, hands: Sequence[FinalHand]) -> DealerNeeds:
    """The dealer draws only as far as it can change what one seat's hands win."""
    *by_total, against_blackjack = (
        tuple(payout(rules, hand, dealer) for hand in hands) for dealer in dealer_outcomes(rules)
    )
    if len(set(by_total)) > 1:
        return DealerNeeds.WHOLE_HAND
    return DealerNeeds.NOTHING if against_blackjack == by_total[0] else DealerNeeds.SECOND_CARD
