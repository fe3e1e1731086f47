"""The chance of each of the dealer's outcomes, given the up card and the cards that are gone."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from upcard.blackjack import plays
from upcard.blackjack.exact import dealer_kernels
from upcard.blackjack.exact.dealer_kernels import Terms
from upcard.blackjack.exact.hands import BUST, DIGITS, Flags, Floats, Hands, Ints, hands
from upcard.blackjack.exact.kernels import HandList, Pile
from upcard.blackjack.exact.running_out import ShoeTooSmallError, dealer_runs_out
from upcard.blackjack.plays import DealerOutcome
from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import check_counts, full_counts
from upcard.errors import UpcardError
from upcard.points import TWENTY_ONE, total_of

Outcomes = tuple[DealerOutcome, ...]

# Aces and twos are the low cards of a term. That makes for few parts, and long sums over them.
_LOW = 2


def hand_list() -> HandList:
    table = hands()
    return HandList(table.cards, table.link, table.size, table.state)


def pile_under(counts: Sequence[float], up: int, infinite: bool) -> Pile:
    """The shoe once the up card is out."""
    left = np.array(counts, dtype=np.float64)
    if left[up - 1] <= 0:
        raise UpcardError(f"the shoe has no {plays.value_name(up)} for the dealer to show.")
    spent = 0.0 if infinite else 1.0
    left[up - 1] = max(0.0, left[up - 1] - spent)
    return Pile(left, float(left.sum()), spent)


@lru_cache(maxsize=16)
def dealer_hands(rules: Rules, outcomes: Outcomes) -> tuple[Hands, Flags, Ints]:
    """The dealer's hands, whether each is hit, and its place in `outcomes` or else -1."""
    most = max(outcome.points for outcome in outcomes)
    table = hands(most) if most > TWENTY_ONE else hands()
    places = {outcome: place for place, outcome in enumerate(outcomes)}
    hits = [plays.dealer_hits(rules, state.total) for state in table.states]
    ends = [
        DealerOutcome(state.total.points, plays.is_blackjack(rules, state.total, state.size))
        for state in table.states
    ]
    found = [-1 if hit else places.get(end, -1) for hit, end in zip(hits, ends, strict=True)]
    return table, np.array(hits)[table.state], np.array(found)[table.state]


@lru_cache(maxsize=64)
def dealer_terms(rules: Rules, outcomes: Outcomes, up: int) -> Terms:
    table, hits, outcome_of = dealer_hands(rules, outcomes)
    ways = np.zeros(len(table))
    dealer_kernels.count_ways(table.link, up - 1, hits, ways)
    with_up = table.link[:, up - 1]
    draws = np.flatnonzero((ways > 0) & (with_up != BUST) & (outcome_of[with_up] >= 0))
    low = table.keys[draws] % DIGITS[_LOW]
    low, high = np.searchsorted(table.keys, [low, table.keys[draws] - low])
    group = outcome_of[with_up[draws]] * len(table) + low
    order = np.argsort(group, kind="stable")
    group, high, draws = group[order], high[order], draws[order]
    lasts = np.flatnonzero(np.diff(group, append=-1))

    # A part is worked out from its parent, so the parents are needed too.
    needed = np.zeros(len(table), np.bool_)
    needed[low] = needed[high] = True
    while not needed[table.parent[needed]].all():
        needed[table.parent[needed]] = True
    place, part = np.cumsum(needed) - 1, np.flatnonzero(needed)
    added = table.lowest[part]
    return Terms(
        np.stack([place[table.parent[part]], added, table.cards[part, added] - 1], axis=1),
        np.stack([group[lasts] // len(table), place[group[lasts] % len(table)], lasts + 1], axis=1),
        place[high],
        table.size[draws],
        ways[draws],
    )


def odds_against(terms: Terms, pile: Pile, held: Ints, stakes: Floats) -> Floats:
    """For each row of `held`, the odds of the outcomes that it has `stakes` on, and last a 1.

    A row of `held` is a hand, a column, and how many more cards of that column are gone. An
    infinite deck gets a single row of odds, which holds for every hand.
    """
    if not pile.spent:
        held, stakes = held[:1], np.ones((1, stakes.shape[1]))
    odds = np.empty(stakes.shape)
    dealer_kernels.sum_odds(terms, pile, hand_list(), held, stakes, odds)
    return odds


def dealer_odds(rules: Rules, up: int, shoe: Sequence[int] | None = None) -> tuple[float, ...]:
    """The chances of 17, 18, 19, 20, 21, blackjack and bust, not conditioned on the peek.

    `shoe` is the cards left before the deal, so the up card is still in it.
    """
    counts = full_counts(rules) if shoe is None else check_counts(shoe)
    pile = pile_under(counts, up, shoe is None and rules.decks is None)
    if pile.spent and dealer_runs_out(rules, total_of([up]), tuple(map(int, pile.counts))):
        raise ShoeTooSmallError(sum(counts), f"a dealer showing {plays.value_name(up)}")
    outcomes = tuple(each for each in plays.dealer_outcomes(rules) if each.points <= TWENTY_ONE)
    no_hand, stakes = np.zeros((1, 3), np.int64), np.ones((1, len(outcomes) + 1))
    odds = odds_against(dealer_terms(rules, outcomes, up), pile, no_hand, stakes)[0, :-1]
    return (*odds.tolist(), max(0.0, 1 - float(odds.sum())))
