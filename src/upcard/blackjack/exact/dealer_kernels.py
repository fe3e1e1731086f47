"""The loops that work out the dealer's odds for thousands of the player's hands.

A dealer who shows a 6 makes 19 by drawing 3 then 10, or 10 then 3. Both orders have the chance

    threes * tens / (cards * (cards - 1))

so that set of cards is one "term", with 2 ways. The chance of 19 is the sum of all its terms. The
terms are the same whatever the player holds: only the counts of the cards left differ.
"""

from typing import NamedTuple

import numpy as np

from upcard.blackjack.exact.hands import BUST, Flags, Floats, Ints
from upcard.blackjack.exact.kernels import HandList, Pile, one_over
from upcard.kernels.jit import at, inline, kernel
from upcard.kernels.vectors import DOUBLES, doubles, gated, load, plus, store, times

# More cards than a dealer draws, and more than a hand and its splits take.
_LONGEST_DRAW, _MOST_GONE = 20, 32


class Terms(NamedTuple):
    """Each term is a part in low cards times a part in high cards, and many terms share a part.

    Part 0 has no cards. Every other part is a row of `parts`: an earlier part, the column of one
    more card, and how many such cards came before it. A row of `groups` is an outcome, a low part,
    and where its terms end in `highs`, `sizes` (the number of cards drawn) and `ways`.
    """

    parts: Ints
    groups: Ints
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
def _sum_terms(
    terms: Terms,
    spent: float,
    weights: Floats,
    wanted: int,
    left: Floats,
    parts: Floats,
    sums: Floats,
) -> None:
    """Put the odds of the `wanted` outcomes in `sums`, for piles with `left` of each value."""
    for part in range(1, len(parts)):
        there = plus(load(left, terms.parts[part, 1]), doubles(-spent * terms.parts[part, 2]))
        store(parts, part, times(load(parts, terms.parts[part, 0]), there))
    for outcome in range(len(sums)):
        store(sums, outcome, doubles(0.0))
    first = at(0)
    for group in range(len(terms.groups)):
        outcome, low, last = terms.groups[group, 0], terms.groups[group, 1], terms.groups[group, 2]
        if wanted >> outcome & 1:
            total = doubles(0.0)
            for term in range(first, at(last)):
                total = plus(total, times(load(parts, terms.highs[term]), doubles(weights[term])))
            store(sums, outcome, plus(load(sums, outcome), times(total, load(parts, low))))
        first = at(last)


@inline
def _sort_rows(size: Ints, held: Ints, stakes: Floats) -> tuple[Ints, Ints, Ints]:
    """Order the rows by cards gone, then by how many outcomes they need.

    Returns that order, where the rows with n cards gone start in it, and each row's needs as bits.
    """
    kinds = stakes.shape[1]
    starts, order = np.zeros(_MOST_GONE * kinds + 1, np.int64), np.empty(len(held), np.int64)
    keys, needs = np.empty(len(held), np.int64), np.empty(len(held), np.int64)
    for row in range(len(held)):
        key, bits = (size[at(held[row, 0])] + held[row, 2]) * kinds, 0
        for outcome in range(kinds - 1):
            needed = stakes[row, outcome] != 0
            key, bits = key + needed, bits | needed << outcome
        keys[row], needs[row] = key, bits
        starts[at(key)] += 1
    for key in range(1, len(starts)):
        starts[key] += starts[key - 1]
    for row in range(len(held)):
        starts[at(keys[row])] -= 1
        order[at(starts[at(keys[row])])] = row
    return order, starts[::kinds], needs


@kernel
def sum_odds(
    terms: Terms, pile: Pile, hands: HandList, held: Ints, stakes: Floats, odds: Floats
) -> None:
    """The odds for each row of `held`: a hand, a column, and how many more of it are gone.

    An outcome is worked out only where the row has something in `stakes` on it: a hand of 20 needs
    no chance of 17. A vector of rows goes through the terms side by side. They all have the same
    number of cards gone, so they share the terms' denominators.
    """
    order, starts, needs = _sort_rows(hands.size, held, stakes)
    outcomes = odds.shape[1] - 1
    # One block holds all the vectors, and starts on a cache line.
    block = np.empty((11 + outcomes + len(terms.parts)) * DOUBLES)
    skip = -(block.ctypes.data // 8) % 8
    vectors = block[skip : skip + len(block) - DOUBLES].reshape(-1, DOUBLES)
    left, sums, parts = vectors[:10], vectors[10 : 10 + outcomes], vectors[10 + outcomes :]
    shares, weights = np.empty(_LONGEST_DRAW), np.empty(len(terms.ways))
    store(parts, 0, doubles(1.0))
    for gone in range(len(starts) - 1):
        if starts[gone] == starts[gone + 1]:
            continue
        shares[0] = 1
        for size in range(1, _LONGEST_DRAW):
            shares[size] = shares[size - 1] * one_over(pile.size - pile.spent * (gone + size - 1))
        for term in range(len(weights)):
            weights[term] = terms.ways[term] * shares[at(terms.sizes[term])]
        for start in range(starts[gone], starts[gone + 1], DOUBLES):
            lanes, wanted = min(DOUBLES, starts[gone + 1] - start), 0
            for lane in range(DOUBLES):
                row = at(order[at(start + min(lane, lanes - 1))])
                wanted |= needs[row]
                for column in range(10):
                    left[column, lane] = hands.cards[at(held[row, 0]), column]
                left[at(held[row, 1]), lane] += held[row, 2]
            for column in range(10):
                taken = times(load(left, column), doubles(-pile.spent))
                rest = plus(doubles(pile.counts[column]), taken)
                store(left, column, gated(rest, rest))
            _sum_terms(terms, pile.spent, weights, wanted, left, parts, sums)
            for lane in range(lanes):
                row = at(order[at(start + lane)])
                for outcome in range(outcomes):
                    odds[row, outcome] = sums[outcome, lane]
                odds[row, outcomes] = 1
