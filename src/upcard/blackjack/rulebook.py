"""The rules of play of one table, with each answer remembered, since the engine asks often."""

from functools import cache, partial

from upcard.blackjack import plays
from upcard.blackjack.rules import Rules

_MOST_BOOKS = 32


class Rulebook:
    """The functions of `plays`, less their first argument."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.dealer_hits = cache(partial(plays.dealer_hits, rules))
        self.forced_ending = cache(partial(plays.forced_ending, rules))
        self.hole_for_blackjack = cache(partial(plays.hole_for_blackjack, rules))
        self.is_blackjack = cache(partial(plays.is_blackjack, rules))
        self.legal_after_peek = cache(partial(plays.legal_after_peek, rules))
        self.payout = cache(partial(plays.payout, rules))
        self.insurance_offer = cache(partial(plays.insurance_offer, rules))
        self.surrenders_early = cache(partial(plays.surrenders_early, rules))


# Hashing rules is slow, so they go by identity. A book keeps its rules, and so their id, alive.
_books: dict[int, Rulebook] = {}


def rulebook(rules: Rules) -> Rulebook:
    book = _books.get(id(rules))
    if book is None:
        if len(_books) >= _MOST_BOOKS:
            _books.clear()
        book = _books[id(rules)] = Rulebook(rules)
    return book
