"""The dealer's odds: a fixed sum of products of falling factorials of the shoe's counts."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from upcard.blackjack import plays
from upcard.blackjack.exact import kernels
from upcard.blackjack.exact.hands import BUST, DIGITS, Flags, Floats, Ints, hands
from upcard.blackjack.exact.kernels import BLACKJACK, MOST_GONE, OUTCOMES, Pile, Terms
from upcard.blackjack.exact.running_out import ShoeTooSmallError, dealer_runs_out
from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import check_counts, full_counts
from upcard.errors import UpcardError
from upcard.points import total_of

# Aces and twos are the low cards. That makes for few parts, and long sums over them.
_LOW = 2


def pile_under(rules: Rules, counts: Sequence[float], up: int, infinite: bool) -> Pile:
    left = np.array(counts, dtype=np.float64)
    if left[up - 1] <= 0:
        raise UpcardError(f"the shoe has no {plays.value_name(up)} for the dealer to show.")
    spent = float(not infinite)
    left[up - 1] = max(0.0, left[up - 1] - spent)
    return Pile(left, float(left.sum()), spent, plays.hole_for_blackjack(rules, up) - 1)


@lru_cache(maxsize=16)
def dealer_hands(rules: Rules) -> tuple[Flags, Ints]:
    """Whether the dealer hits each hand, and its outcome if not."""
    table = hands()
    hits = [plays.dealer_hits(rules, state.total) for state in table.states]
    outcomes = [
        BLACKJACK
        if plays.is_blackjack(rules, state.total, state.size)
        else state.total.points - plays.DEALER_STANDS
        for state in table.states
    ]
    return np.array(hits)[table.state], np.array(outcomes)[table.state]


@lru_cache(maxsize=64)
def dealer_terms(rules: Rules, up: int) -> Terms:
    table = hands()
    hits, outcomes = dealer_hands(rules)
    ways = np.zeros(len(table))
    kernels.count_ways(table.link, up - 1, hits, ways)
    dealer = table.link[:, up - 1]
    # The busts are left out: they are half the terms, and are what the others leave of 1.
    ends = np.flatnonzero((ways > 0) & (dealer != BUST) & ~hits[dealer])
    low = table.keys[ends] % DIGITS[_LOW]
    low, high = np.searchsorted(table.keys, [low, table.keys[ends] - low])
    group = outcomes[dealer[ends]] * len(table) + low
    order = np.argsort(group, kind="stable")
    group, high, ends = group[order], high[order], ends[order]
    lasts = np.flatnonzero(np.diff(group, append=-1))

    needed = np.zeros(len(table), np.bool_)
    needed[low] = needed[high] = True
    while not needed[table.parent[needed]].all():
        needed[table.parent[needed]] = True
    place, hand = np.cumsum(needed) - 1, np.flatnonzero(needed)
    drawn = table.lowest[hand]
    return Terms(
        np.stack([place[table.parent[hand]], drawn, table.cards[hand, drawn] - 1], axis=1),
        np.stack([group[lasts] // len(table), place[group[lasts] % len(table)], lasts + 1], axis=1),
        place[high],
        table.size[ends],
        ways[ends],
    )


def outcomes_against(terms: Terms, pile: Pile, held: Ints) -> Floats:
    """The odds of each outcome but a bust, by row of `held`. An infinite deck has one row of them.

    A row of `held` is a hand, a column, and how many more cards of that column are gone.
    """
    table, solved = hands(), held if pile.spent else held[:1]
    order, starts = np.empty(len(solved), np.int64), np.zeros(MOST_GONE + 2, np.int64)
    kernels.sort_by_size(table.size, solved, order, starts)
    odds = np.empty((len(solved), OUTCOMES))
    kernels.dealer_outcomes(terms, pile, table.cards, solved, order, starts, odds)
    return odds


def dealer_odds(rules: Rules, up: int, shoe: Sequence[int] | None = None) -> tuple[float, ...]:
    """The chances of 17, 18, 19, 20, 21, blackjack and bust, not conditioned on the peek.

    `shoe` holds the up card still.
    """
    counts = full_counts(rules) if shoe is None else check_counts(shoe)
    pile = pile_under(rules, counts, up, shoe is None and rules.decks is None)
    if pile.spent and dealer_runs_out(rules, total_of([up]), tuple(map(int, pile.counts))):
        raise ShoeTooSmallError(sum(counts), f"a dealer showing {plays.value_name(up)}")
    odds = outcomes_against(dealer_terms(rules, up), pile, np.zeros((1, 3), np.int64))[0]
    return (*odds.tolist(), max(0.0, 1 - float(odds.sum())))
