"""The rulebook bound to one table's rules. It remembers its answers, since rounds repeat them."""

from functools import cache, lru_cache, partial
from typing import Any

from upcard.blackjack import plays
from upcard.blackjack.rules import Rules


class Rulebook:
    """Each method is the function of that name in `plays`, without its `rules` argument."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.dealer_hits = cache(partial(plays.dealer_hits, rules))
        self.dealer_needs = cache(partial(plays.dealer_needs, rules))
        self.forced_ending = cache(partial(plays.forced_ending, rules))
        self.hole_for_blackjack = cache(partial(plays.hole_for_blackjack, rules))
        self.legal_after_peek = cache(partial(plays.legal_after_peek, rules))
        self.seat_payouts = cache(partial(plays.seat_payouts, rules))

    def __reduce__(self) -> tuple[Any, ...]:
        return rulebook, (self.rules,)


@lru_cache(maxsize=32)
def rulebook(rules: Rules) -> Rulebook:
    return Rulebook(rules)
