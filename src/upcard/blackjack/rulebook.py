"""The rulebook bound to one table's rules. It remembers its answers, since rounds repeat them."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import Any

from upcard.blackjack import plays
from upcard.blackjack.plays import Ending, FinalHand, HandState
from upcard.blackjack.rules import Rules
from upcard.cards import Card


class Rulebook:
    """Each method is the function of that name in `plays`, without its `rules` argument."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.chosen_ending = cache(plays.chosen_ending)
        self.dealer_draws = cache(partial(plays.dealer_draws, rules))
        self.dealer_needs = cache(partial(plays.dealer_needs, rules))
        self.dealer_outcome = cache(partial(plays.dealer_outcome, rules))
        self.forced_ending = cache(partial(plays.forced_ending, rules))
        self.hole_for_blackjack = cache(partial(plays.hole_for_blackjack, rules))
        self.insurance_offer = cache(partial(plays.insurance_offer, rules))
        self.legal_after_peek = cache(partial(plays.legal_after_peek, rules))
        self.seat_payouts = cache(partial(plays.seat_payouts, rules))
        self.surrenders_early = cache(partial(plays.surrenders_early, rules))
        self._finish = cache(plays.finish)

    def finish(self, state: HandState, ending: Ending, cards: Sequence[Card]) -> FinalHand:
        final = self._finish(state, ending)
        return plays.finish(state, ending, cards) if final.suits else final

    def __reduce__(self) -> tuple[Any, ...]:
        return rulebook, (self.rules,)


@cache
def two_cards(first: int, second: int) -> HandState:
    """The state of a hand as it is dealt: `two_cards(1, 7)` is a soft 18."""
    return HandState.of([first, second])


@lru_cache(maxsize=32)
def rulebook(rules: Rules) -> Rulebook:
    return Rulebook(rules)
