"""Turn the rulebook and a strategy into tables, so that playing a hand is a series of look-ups.

A *state* is a hand that is about to take a card, or one that has stopped. A card takes a state to
a *situation*, and the count takes the situation to the next state:

    state "hit 12 against a ten"  --draw[state, a four]-->  situation "16 against a ten"
    situation  --decide[count -1]-->  state "hit 16 against a ten"
    situation  --decide[count +2]-->  the stopped state "stood on 16 or less"

Nothing here knows a rule. The builder asks `plays` about every hand that the strategy can reach,
and gives one number to all the states whose futures are the same.
"""

from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import cache, lru_cache
from itertools import accumulate, pairwise, product
from typing import NamedTuple

import numpy as np

from upcard.blackjack import plays
from upcard.blackjack.counting import MAX_COUNT
from upcard.blackjack.plays import VALUES, Action, DealerNeeds, Ending, FinalHand, HandState
from upcard.blackjack.rules import Rules
from upcard.blackjack.sim import payouts
from upcard.blackjack.sim.layout import SPACING, STRIDE
from upcard.blackjack.sim.payouts import Final, Numbering, Payouts, Table
from upcard.blackjack.strategy import Strategy
from upcard.points import Total, total_of


class Kind(IntEnum):
    """The kinds of state, in the order of their numbers."""

    FINISHED = 0
    ANSWER = 1
    SPLIT = 2
    LIVE = 3


# A state while the tables are being built: its kind, and its number among those of that kind.
_State = tuple[Kind, int]
# What a situation leads to, from the lowest count up: each step is a count and a state.
_Steps = tuple[tuple[int, _State], ...]

_DECLINED, _INSURED = (Kind.ANSWER, 0), (Kind.ANSWER, 1)


class Automaton(NamedTuple):
    """Cards index the tables by value, from 0 for an ace to 9 for a ten.

    Stopped states are `SPACING` apart. A finished one is `SPACING` times its final, or for the
    dealer, times his outcome's place in `plays.dealer_outcomes`.
    """

    counts: range
    # By state and card: a situation. By place in `counts` and situation: a state.
    draw: Table
    decide: Table
    # By up card and hole card: the "facing", which is the up card and whether the peek catches.
    facing: Table
    # By second card, facing and first card: the situations before the peek and at the seat's turn.
    offers: Table
    openings: Table
    # By up card, `DealerNeeds` and hole card: the dealer's first state.
    dealer: Table
    # By split: its two halves. By half and the seat's number of hands: a state.
    halves: Table
    split_hands: Table
    # By final: its `DealerNeeds`.
    needs: Table
    # By kind: its first state. Of the answers to an offer, declining comes before insuring.
    first: dict[Kind, int]
    payouts: Payouts


@lru_cache(maxsize=8)
def build(rules: Rules, strategy: Strategy) -> Automaton:
    return _Builder(rules, strategy).build()


class _Builder:
    def __init__(self, rules: Rules, strategy: Strategy) -> None:
        self.rules, self.strategy = rules, strategy
        self.counts = range(-MAX_COUNT, MAX_COUNT + 1) if strategy.counter else range(1)
        self.outcomes = plays.dealer_outcomes(rules)
        self.situations = Numbering[_Steps]()
        # A live state is known by the situation that each card leads to.
        self.live = Numbering[tuple[int, ...]]()
        self.finals = Numbering[Final]()
        self.finals_after_split: dict[Final, None] = {}
        self.splits = Numbering[tuple[int, ...]]()
        # A half is a hand of one card, waiting for its second, and the up card.
        self.halves = Numbering[tuple[HandState, int]]()
        self.situation, self.taking = cache(self._situation), cache(self._taking)
        self.dealer, self.finished = cache(self._dealer), cache(self._finished)

    def build(self) -> Automaton:
        facings = Numbering[tuple[int, bool]]()
        facing = [[facings[up, self._caught(up, hole)] for hole in VALUES] for up in VALUES]
        deals = [
            (HandState.of([first, second]), *faced)
            for second, faced, first in product(VALUES, facings, VALUES)
        ]
        shape = len(VALUES), len(facings), len(VALUES)
        offers = _table(self._offer(hand, up) for hand, up, _ in deals).reshape(shape)
        openings = _table(self._opening(*deal) for deal in deals).reshape(shape)
        dealer = [self._dealer_start(*deal) for deal in product(VALUES, DealerNeeds, VALUES)]
        split_hands = self._split_hands()

        sizes = max(len(self.finals), len(self.outcomes)), 2, len(self.splits)
        first = dict(zip(Kind, accumulate((SPACING * n for n in sizes), initial=0), strict=True))

        def number(state: _State) -> int:
            kind, place = state
            return first[kind] + (place if kind is Kind.LIVE else place * SPACING)

        return Automaton(
            self.counts,
            *self._draw_and_decide(first[Kind.LIVE], number),
            np.array(facing, np.uint16),
            offers,
            openings,
            _table(map(number, dealer)).reshape(len(VALUES), len(DealerNeeds), len(VALUES)),
            np.array(list(self.splits), np.uint16).reshape(-1, 2),
            _table(map(number, split_hands)).reshape(-1, self.rules.max_hands + 1),
            _table(final.needs for final in self.finals),
            first,
            payouts.tabulate(self.rules, list(self.finals), list(self.finals_after_split)),
        )

    def _draw_and_decide(
        self, stopped: int, number: Callable[[_State], int]
    ) -> tuple[Table, Table]:
        """A stopped state that is given a card goes up by one. `strides` has the reason."""
        draw = np.zeros((stopped + len(self.live), len(VALUES)), np.uint16)
        draw[stopped:] = list(self.live)
        idle = np.flatnonzero(np.arange(stopped) % SPACING < STRIDE)
        draw[idle] = len(self.situations) + np.arange(len(idle))[:, None]
        decide = np.zeros((len(self.counts), len(self.situations) + len(idle)), np.uint16)
        decide[:, len(self.situations) :] = idle + 1
        for steps, situation in self.situations.items():
            for count, state in steps:
                decide[count - self.counts[0] :, situation] = number(state)
        return draw, decide

    def _by_count(self, turns: Iterable[int], state: Callable[[int], _State]) -> int:
        """The situation whose next state may change at the counts `turns`."""
        counts = sorted({self.counts[0], *(count for count in turns if count in self.counts)})
        steps = [(count, state(count)) for count in counts]
        changes = (now for before, now in pairwise(steps) if now[1] != before[1])
        return self.situations[steps[0], *changes]

    def _always(self, state: _State) -> int:
        return self.situations[((self.counts[0], state),)]

    # The players

    def _offer(self, hand: HandState, up: int) -> int:
        """Early surrender, then insurance or even money."""
        rules, strategy = self.rules, self.strategy
        forced = plays.forced_ending(rules, hand)
        offer = plays.insurance_offer(rules, up, forced is Ending.BLACKJACK)

        def answer(count: int) -> _State:
            if not forced and plays.surrenders_early(rules, up):
                play = strategy.play(hand, up, plays.legal_plays(rules, hand, up), count)
                if play is Action.SURRENDER:
                    return self._end(hand, Ending.SURRENDERED_EARLY)
            if not (offer and strategy.insures(count)):
                return _DECLINED
            return self._end(hand, Ending.EVEN_MONEY) if offer is Action.EVEN_MONEY else _INSURED

        turns = [*strategy.turning_counts(hand, up), strategy.indices.insurance or 0]
        return self._by_count(turns, answer)

    def _opening(self, hand: HandState, up: int, caught: bool) -> int:
        if not caught:
            return self.situation(hand, up)
        return self._always(self._end(hand, plays.forced_ending(self.rules, hand) or Ending.STOOD))

    def _situation(self, hand: HandState, up: int) -> int:
        if ending := plays.forced_ending(self.rules, hand):
            return self._always(self._end(hand, ending))
        legal = plays.legal_after_peek(self.rules, hand, up)
        return self._by_count(
            self.strategy.turning_counts(hand, up),
            lambda count: self._after(self.strategy.play(hand, up, legal, count), hand, up),
        )

    def _after(self, action: Action, hand: HandState, up: int) -> _State:
        if action is Action.HIT:
            return self.taking(hand, up)
        if action is Action.DOUBLE:
            return self.taking(plays.after_double(self.rules, hand), up)
        if action is Action.SPLIT:
            halves = (half._replace(hands=0) for half in plays.after_split(self.rules, hand))
            return Kind.SPLIT, self.splits[tuple(self.halves[half, up] for half in halves)]
        return self._end(hand, plays.chosen_ending(hand, action))

    def _taking(self, hand: HandState, up: int) -> _State:
        return Kind.LIVE, self.live[tuple(self.situation(hand.plus(v), up) for v in VALUES)]

    def _split_hands(self) -> list[_State]:
        """A half's state depends on how many hands its seat has by the time of its turn."""
        states: list[_State] = []
        done = 0
        while done < len(self.halves):  # A resplit may add to them.
            half, up = list(self.halves)[done]
            for hands in range(self.rules.max_hands + 1):
                states.append(self.taking(half._replace(hands=max(hands, 2)), up))
            done += 1
        return states

    def _end(self, hand: HandState, ending: Ending) -> _State:
        return self.finished(plays.finish(hand, ending), hand.doubled, hand.hands > 1)

    def _finished(self, hand: FinalHand, doubled: bool, split: bool) -> _State:
        final = payouts.final_of(self.rules, hand, doubled)
        if split:
            self.finals_after_split[final] = None
        return Kind.FINISHED, self.finals[final]

    # The dealer

    def _caught(self, up: int, hole: int) -> bool:
        return self.rules.peek and hole == plays.hole_for_blackjack(self.rules, up)

    def _dealer_start(self, up: int, needs: DealerNeeds, hole: int) -> _State:
        if needs is DealerNeeds.SECOND_CARD and not plays.hole_for_blackjack(self.rules, up):
            needs = DealerNeeds.NOTHING
        cards = [hole, up] if self.rules.peek else [up]
        return self.dealer(total_of(cards), len(cards), needs)

    def _dealer(self, total: Total, size: int, needs: DealerNeeds) -> _State:
        wanted = needs is DealerNeeds.WHOLE_HAND or (needs is DealerNeeds.SECOND_CARD and size < 2)
        if wanted and plays.dealer_hits(self.rules, total):
            after = (self.dealer(total.plus(value), size + 1, needs) for value in VALUES)
            return Kind.LIVE, self.live[tuple(map(self._always, after))]
        outcome = plays.DealerOutcome(total.points, plays.is_blackjack(self.rules, total, size))
        # He stops short of an outcome only when every total would pay the same.
        return Kind.FINISHED, self.outcomes.index(outcome) if outcome in self.outcomes else 0


def _table(numbers: Iterable[int]) -> Table:
    return np.fromiter(numbers, np.uint16)
