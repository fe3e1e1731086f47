"""The loops that work out the dealer's odds for thousands of the player's hands.

A dealer who shows a 6 makes 19 by drawing 3 then 10, or 10 then 3. Both orders have the chance

    threes * tens / (cards * (cards - 1))

so that set of cards is one "term", with 2 ways. The chance of 19 is the sum of all its terms. The
terms are the same whatever the player holds: only the counts of the cards left differ.
"""

from typing import Any, NamedTuple

import numpy as np

from upcard.blackjack.exact.hands import BUST, Flags, Floats, Ints
from upcard.blackjack.exact.kernels import HandList, Paid, Pile, one_over
from upcard.kernels.jit import at, inline, kernel
from upcard.kernels.vectors import DOUBLES, doubles, gated, load, plus, store, times

# More cards than a dealer draws, and more than a hand and its splits take.
_LONGEST_DRAW, _MOST_GONE = 20, 32


class Terms(NamedTuple):
    """Each term is a part in low cards times a part in high cards, and many terms share a part.

    Part 0 has no cards. Every other part is a row of `parts`: an earlier part, the column of one
    more card, and how many such cards came before it. `starts` says where each outcome's terms
    begin in `lows`, `highs`, `sizes` (the number of cards drawn) and `ways`.
    """

    parts: Ints
    starts: Ints
    lows: Ints
    highs: Ints
    sizes: Ints
    ways: Floats


@kernel
def count_ways(link: Ints, up: int, hits: Flags, ways: Floats) -> None:
    """In how many orders the dealer can draw each set of cards to the up card."""
    ways[0] = 1
    for drawn in range(len(ways)):
        if ways[drawn] > 0 and link[drawn, up] != BUST and hits[link[drawn, up]]:
            for column in range(10):
                if link[drawn, column] != BUST:
                    ways[link[drawn, column]] += ways[drawn]


@inline
def _multiply_parts(terms: Terms, spent: float, left: Floats, parts: Floats) -> None:
    """In how many ways each part can be drawn, from piles with `left` of each value."""
    store(parts, 0, doubles(1.0))
    for part in range(1, len(parts)):
        there = plus(load(left, terms.parts[part, 1]), doubles(-spent * terms.parts[part, 2]))
        store(parts, part, times(load(parts, terms.parts[part, 0]), there))


@inline
def _sum_terms(terms: Terms, outcome: int, weights: Floats, row: int, parts: Floats) -> Any:
    """The odds of one outcome, with the terms weighed by that `row` of `weights`."""
    odds = doubles(0.0)
    for term in range(at(terms.starts[outcome]), at(terms.starts[outcome + 1])):
        ways = times(load(parts, terms.lows[term]), load(parts, terms.highs[term]))
        odds = plus(odds, times(ways, doubles(weights[at(row), term])))
    return odds


@inline
def _sort_rows(size: Ints, paid: Paid) -> tuple[Ints, Ints, Ints]:
    """Order the rows by their hands' sizes, and then by how many outcomes they need.

    Returns that order, where each size starts in it, and each row's needs as bits.
    """
    rows, kinds = len(paid.held), paid.payouts.shape[1]
    starts, order = np.zeros(_MOST_GONE * kinds + 1, np.int64), np.empty(rows, np.int64)
    keys, needs = np.empty(rows, np.int64), np.empty(rows, np.int64)
    for row in range(rows):
        key, bits = size[at(paid.held[row, 0])] * kinds, 0
        for outcome in range(kinds - 1):
            needed = paid.payouts[at(paid.held[row, 2]), outcome] != 0
            key, bits = key + needed, bits | needed << outcome
        keys[row], needs[row] = key, bits
        starts[at(key)] += 1
    for key in range(1, len(starts)):
        starts[key] += starts[key - 1]
    for row in range(rows):
        starts[at(keys[row])] -= 1
        order[at(starts[at(keys[row])])] = row
    return order, starts[::kinds], needs


@inline
def _weigh_terms(terms: Terms, pile: Pile, gone: int, shares: Floats, weights: Floats) -> None:
    """Each term's ways over its denominator, with `gone` cards out of the pile."""
    shares[0] = 1
    for size in range(1, len(shares)):
        shares[size] = shares[size - 1] * one_over(pile.size - pile.spent * (gone + size - 1))
    for term in range(len(terms.ways)):
        weights[gone % len(weights), term] = terms.ways[term] * shares[at(terms.sizes[term])]


@inline
def _vectors(count: int) -> Floats:
    """Room for so many vectors, starting on a cache line."""
    block = np.zeros((count + 1) * DOUBLES)
    skip = -(block.ctypes.data // 8) % 8
    return block[skip : skip + count * DOUBLES].reshape(count, DOUBLES)


@kernel
def sum_odds(terms: Terms, pile: Pile, hands: HandList, paid: Paid, odds: Floats) -> None:
    """For each row of `paid`, the weighted odds of each outcome, and last the sum of its weights.

    An outcome is worked out only where the row's payout is not 0: a hand of 20 needs no chance of
    17. A vector of rows goes through the terms side by side. They all have the same number of
    cards gone, so they share the terms' denominators.
    """
    order, starts, needs = _sort_rows(hands.size, paid)
    outcomes, extras = odds.shape[1] - 1, paid.weights.shape[1]
    left, pair, weight = _vectors(10), _vectors(10), _vectors(extras)
    sums, parts = _vectors(outcomes + 1), _vectors(len(terms.parts))
    shares, weights = np.empty(_LONGEST_DRAW), np.empty((extras, len(terms.ways)))
    weighed = 0
    for size in range(len(starts) - 1):
        for start in range(starts[size], starts[size + 1], DOUBLES):
            for gone in range(max(weighed, size), size + extras):
                _weigh_terms(terms, pile, gone, shares, weights)
            weighed = size + extras
            for column in range(10):
                store(pair, column, doubles(0.0))
            for outcome in range(len(sums)):
                store(sums, outcome, doubles(0.0))
            lanes, wanted, weighted = min(DOUBLES, starts[size + 1] - start), 0, 0
            for lane in range(lanes):
                row = at(order[at(start + lane)])
                wanted |= needs[row]
                for column in range(10):
                    held = hands.cards[at(paid.held[row, 0]), column]
                    left[column, lane] = pile.counts[column] - pile.spent * held
                pair[at(paid.held[row, 1]), lane] = -pile.spent
                for m in range(extras):
                    weight[m, lane] = paid.weights[row, m]
                    weighted |= (paid.weights[row, m] != 0) << m
            for m in range(extras):
                for column in range(10):
                    rest = plus(load(left, column), load(pair, column)) if m else load(left, column)
                    store(left, column, gated(rest, rest))
                if not weighted >> m & 1:
                    continue
                _multiply_parts(terms, pile.spent, left, parts)
                for outcome in range(outcomes):
                    if wanted >> outcome & 1:
                        chance = _sum_terms(terms, outcome, weights, (size + m) % extras, parts)
                        store(
                            sums, outcome, plus(load(sums, outcome), times(chance, load(weight, m)))
                        )
                store(sums, outcomes, plus(load(sums, outcomes), load(weight, m)))
            for lane in range(lanes):
                row = at(order[at(start + lane)])
                for outcome in range(len(sums)):
                    odds[row, outcome] = sums[outcome, lane]
