"""Compile rules and a strategy into tables, so that dealing a card is a look-up.

A card takes a hand from a state to a situation, and the count takes the situation to the next
state. With no count to consult, those steps for two cards are folded into one.
"""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from itertools import pairwise, product, starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack import plays
from upcard.blackjack.counting import MAX_COUNT
from upcard.blackjack.plays import DEALER_STANDS, VALUES, Action, Ending, HandState
from upcard.blackjack.rules import Rules
from upcard.blackjack.sim import layout
from upcard.blackjack.sim.layout import BUCKETS, EVEN, FINAL_SHIFT, KIND, ROW, STRIDE, WIDER, Kind
from upcard.blackjack.strategy import Strategy
from upcard.points import TWENTY_ONE, Total, total_of


class _Final(NamedTuple):
    ending: Ending
    points: int = 0
    stake: int = 1


_STANDING = range(DEALER_STANDS - 1, TWENTY_ONE + 1)
_FINALS = [
    *(_Final(Ending.STOOD, points, stake) for stake in (1, 2) for points in _STANDING),
    *(_Final(ending) for ending in Ending if ending is not Ending.STOOD),
    _Final(Ending.BUST, stake=2),
]
# The dealer's finals, as points and whether they are a blackjack. 0 is a hand left unplayed.
_BUSTED = TWENTY_ONE + 1
_DEALER_FINALS = [
    *((points, False) for points in (0, *range(DEALER_STANDS, _BUSTED + 1))),
    (TWENTY_ONE, True),
]

# What a situation leads to, from the lowest count up: each step is (count, result).
_Steps = tuple[tuple[int, int], ...]


class Automaton(NamedTuple):
    """`decide[count + MAX_COUNT, situation]` is a state; for an opening, another situation."""

    tables: NDArray[np.void]
    decide: NDArray[np.uint16]


@lru_cache(maxsize=8)
def build(rules: Rules, strategy: Strategy) -> Automaton:
    return _Builder(rules, strategy).finish()


def _finished(final: int, idle: int = 0) -> int:
    return (final << FINAL_SHIFT) + idle * ROW + idle


def _ended(ending: Ending, total: Total, stake: int = 1) -> int:
    points = max(total.points, _STANDING[0]) if ending is Ending.STOOD else 0
    return _finished(_FINALS.index(_Final(ending, points, stake)))


class _Builder:
    def __init__(self, rules: Rules, strategy: Strategy) -> None:
        self.rules, self.strategy = rules, strategy
        self.records = np.zeros(1, layout.AUTOMATON)
        self.tables = self.records[0]
        self.states: dict[Hashable, int] = {}
        self.situations: dict[_Steps, int] = {}
        self.situation = cache(self._situation)

    def finish(self) -> Automaton:
        tables, rules = self.tables, self.rules
        self._fill_finished()
        self._fill_payouts()
        for up in VALUES:
            self._fill_deal(up)
        decide = np.zeros((BUCKETS, len(self.situations)), np.uint16)
        for steps, situation in self.situations.items():
            for count, result in steps:
                decide[count + MAX_COUNT :, situation] = result
        insurance = self.strategy.indices.insurance
        offered = insurance is not None and plays.insurance_offer(rules, 1, False)
        tables["insures_from"] = (insurance or 0) + MAX_COUNT if offered else BUCKETS
        tables["peek"], tables["max_hands"] = rules.peek, rules.max_hands
        tables["counting"] = self.strategy.counter is not None
        at_zero = decide[MAX_COUNT]
        self._fill_two_draws(at_zero)
        if not tables["counting"]:
            tables["opening"] = at_zero.take(at_zero[tables["opening"]], mode="clip")
        return Automaton(self.records, decide)

    def _fill_two_draws(self, decide: NDArray[np.uint16]) -> None:
        finished = product(range(layout.LIVE >> FINAL_SHIFT), range(STRIDE - 1))
        states = np.array([*starmap(_finished, finished), *self.states.values()])[:, None]
        columns = np.arange(len(VALUES) ** 2)
        first, second = np.divmod(columns, len(VALUES))
        after = decide[self.tables["draw"]]
        self.tables["draw_two"][states * WIDER + columns] = after[after[states + first] + second]

    def _fill_finished(self) -> None:
        for final, idle in product(range(layout.LIVE >> FINAL_SHIFT), range(STRIDE)):
            state = _finished(final, idle)
            self.tables["draw"][state : state + 10] = self._always(_finished(final, idle + 1))

    def _fill_payouts(self) -> None:
        tables, rules = self.tables, self.rules
        codes = tables["code"].reshape(-1, layout.DEALER_FINALS)
        for index, (ending, points, stake) in enumerate(_FINALS):
            hand = plays.FinalHand(ending, points, 2, stake)
            for outcome, (dealer, blackjack) in enumerate(_DEALER_FINALS):
                won = plays.payout(rules, hand, plays.DealerOutcome(dealer, blackjack))
                kind = Kind.DOUBLED if stake > 1 else Kind.PLAIN
                if ending is Ending.BLACKJACK and won:
                    kind, won = Kind.PAID_BLACKJACK, 0
                elif ending in (Ending.BLACKJACK, Ending.EVEN_MONEY):
                    kind = Kind.BLACKJACK
                codes[index, outcome] = KIND * kind + EVEN + int(2 * won)
                tables["insurance"][outcome] = int(2 * plays.insurance_payout(blackjack))
            if ending is Ending.STOOD or rules.dealer_always_draws:
                tables["needs"][index] = layout.WHOLE_HAND
            elif plays.dealer_needs(rules, [hand]):
                tables["needs"][index] = layout.SECOND_CARD
        tables["insurable"] = 1
        for ending in (Ending.SURRENDERED_EARLY, Ending.EVEN_MONEY):
            tables["insurable"][_FINALS.index(_Final(ending))] = 0

    def _fill_deal(self, up: int) -> None:
        tables, rules = self.tables, self.rules
        threat = plays.hole_for_blackjack(rules, up)
        for hole in VALUES:
            caught = rules.peek and hole == threat
            # The two ups that the peek can catch take the two rows after the ten ups.
            facing = ROW * (10 + (up == 10) if caught else up - 1)
            cards = hole - 1 + 256 * (up - 1)
            tables["facing"][cards] = facing
            held = [hole, up] if rules.peek else [up]
            for needs in (layout.NOTHING, layout.SECOND_CARD, layout.WHOLE_HAND):
                wanted = layout.NOTHING if needs == layout.SECOND_CARD and not threat else needs
                tables["dealer"][cards + needs] = self._dealer(total_of(held), len(held), wanted)
            if caught or hole == 2:
                for first, second in product(VALUES, VALUES):
                    opening = self._opening(HandState.of([first, second]), up, caught)
                    tables["opening"][first - 1 + 256 * (second - 1) + facing] = opening
        for pair, again in product(VALUES, (False, True)):
            hands = 2 if again else max(2, rules.max_hands)
            tables["split"][up - 1, pair - 1, int(again)] = self._split(pair, up, hands)

    def _state(self, key: Hashable, after: Callable[[int], int]) -> int:
        """The state that takes a card, given the situation that each value leads to."""
        if key not in self.states:
            state = self.states[key] = layout.LIVE + ROW * len(self.states)
            self.tables["draw"][state : state + 10] = [after(value) for value in VALUES]
        return self.states[key]

    def _by_count(self, turns: list[int], result: Callable[[int], int]) -> int:
        """The situation whose result may change at the counts `turns`."""
        steps = [(count, result(count)) for count in (-MAX_COUNT, *turns)]
        kept = (steps[0], *(now for was, now in pairwise(steps) if now[1] != was[1]))
        return self.situations.setdefault(kept, len(self.situations))

    def _always(self, state: int) -> int:
        return self.situations.setdefault(((-MAX_COUNT, state),), len(self.situations))

    def _dealer(self, total: Total, size: int, needs: int) -> int:
        blackjack = plays.is_blackjack(self.rules, total, size)
        wanted = needs == layout.WHOLE_HAND or (needs == layout.SECOND_CARD and size < 2)
        if wanted and plays.dealer_hits(self.rules, total):
            return self._state(
                ("dealer", total, size < 2, needs),
                lambda value: self._always(self._dealer(total.plus(value), size + 1, needs)),
            )
        points = min(total.points, _BUSTED) if total.points >= DEALER_STANDS else 0
        return _finished(_DEALER_FINALS.index((points, blackjack)))

    def _opening(self, hand: HandState, up: int, caught: bool) -> int:
        """What is asked before the peek goes by the count then, not by that at the seat's turn."""
        rules, strategy = self.rules, self.strategy
        forced = plays.forced_ending(rules, hand)
        if caught:
            played = self._always(_ended(forced or Ending.STOOD, hand.total))
        else:
            played = self.situation(hand, up)

        def offered(count: int) -> int:
            if not forced and plays.surrenders_early(rules, up):
                play = strategy.play(hand, up, plays.legal_plays(rules, hand, up), count)
                if play is Action.SURRENDER:
                    return self._always(_ended(Ending.SURRENDERED_EARLY, hand.total))
            offer = plays.insurance_offer(rules, up, forced is Ending.BLACKJACK)
            if offer is Action.EVEN_MONEY and strategy.insures(count):
                return self._always(_ended(Ending.EVEN_MONEY, hand.total))
            return played

        turns = {*strategy.turning_counts(hand, up), strategy.indices.insurance or 0}
        return self._by_count(sorted(turns), offered)

    def _situation(self, hand: HandState, up: int) -> int:
        if ending := plays.forced_ending(self.rules, hand):
            return self._always(_ended(ending, hand.total))
        legal = plays.legal_after_peek(self.rules, hand, up)
        return self._by_count(
            self.strategy.turning_counts(hand, up),
            lambda count: self._play(self.strategy.play(hand, up, legal, count), hand, up),
        )

    def _play(self, action: Action, hand: HandState, up: int) -> int:
        total = hand.total
        if action is Action.HIT:
            # Past two cards, only a Charlie cares how many there are.
            size = hand.size + 1 if self.rules.charlie else 3
            return self._state(
                (total, size, up),
                lambda value: self.situation(HandState(total.plus(value), size), up),
            )
        if action is Action.DOUBLE:
            return self._state(("double", total), lambda value: self._doubled(total.plus(value)))
        if action is Action.SPLIT:
            return _finished(layout.FIRST_SPLIT + hand.pair - 1)
        return _ended(Ending.SURRENDERED if action is Action.SURRENDER else Ending.STOOD, total)

    def _doubled(self, total: Total) -> int:
        return self._always(_ended(Ending.BUST if total.bust else Ending.STOOD, total, stake=2))

    def _split(self, pair: int, up: int, hands: int) -> int:
        return self._state(
            ("split", pair, up, hands),
            lambda value: self.situation(HandState.of([pair, value], hands), up),
        )
