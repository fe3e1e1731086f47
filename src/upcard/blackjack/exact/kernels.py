"""The solver's loops. They know how cards are drawn; the rules come to them as arrays.

A `Pile` is the shoe less the up card. The dealer's second card is taken to come after the
player's draws, which changes no odds, and values are not conditioned on the peek.
"""

from typing import Any, NamedTuple

import numpy as np

from upcard.blackjack.exact.hands import BUST, Flags, Floats, Ints
from upcard.kernels.jit import at, inline, kernel
from upcard.kernels.vectors import DOUBLES, doubles, gated, load, plus, store, times

STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)
BEST = -1
# The dealer's outcomes: 17 to 21, and then a blackjack.
OUTCOMES = 6
BLACKJACK = 5
# Plays this close in value are equal, and the earlier one in the list above is made.
TIE = 1e-13

# More cards than any dealer draws.
_LONGEST = 16
# A hand of 21 aces, and the five more that its splits took.
MOST_GONE = 26


class Pile(NamedTuple):
    """`spent` is 1, or 0 for an infinite deck. `hole` is the column for a blackjack, or -1."""

    counts: Floats
    size: float
    spent: float
    hole: int


class Terms(NamedTuple):
    """The dealer's odds as sums of products, each of a part in low cards and a part in high ones.

    Part 0 is empty. Each other part is a row of `parts`: an earlier part, the column of one more
    card, and how many of that came before. A row of `groups` is an outcome, a low part, and where
    its terms end in `highs`, `sizes` (the cards drawn) and `ways` (their orders).
    """

    parts: Ints
    groups: Ints
    highs: Ints
    sizes: Ints
    ways: Floats


@inline
def _over(cards: float) -> float:
    return 1.0 / cards if cards > 0.5 else 0.0


@inline
def _left(pile: Pile, cards: Ints, hand: Any, column: int, extra: int) -> float:
    left: float = pile.counts[column] - pile.spent * (cards[hand, column] + extra)
    return left if left > 0 else 0.0


@kernel
def count_ways(link: Ints, up: int, hits: Flags, ways: Floats) -> None:
    """In how many orders the dealer can draw each multiset to the up card."""
    ways[0] = 1
    for drawn in range(len(ways)):
        if ways[drawn] > 0 and link[drawn, up] != BUST and hits[link[drawn, up]]:
            for column in range(10):
                if link[drawn, column] != BUST:
                    ways[link[drawn, column]] += ways[drawn]


@inline
def _sum_terms(
    terms: Terms, spent: float, weights: Floats, left: Floats, parts: Floats, sums: Floats
) -> None:
    """Each outcome's odds in `sums`, for a vector of piles that have `left` of each value."""
    for part in range(1, len(parts)):
        there = plus(load(left, terms.parts[part, 1]), doubles(-spent * terms.parts[part, 2]))
        store(parts, part, times(load(parts, terms.parts[part, 0]), there))
    for outcome in range(OUTCOMES):
        store(sums, outcome, doubles(0.0))
    first = np.uint64(0)
    for group in range(len(terms.groups)):
        outcome, low = terms.groups[group, 0], terms.groups[group, 1]
        last, total = np.uint64(terms.groups[group, 2]), doubles(0.0)
        while first < last:
            total = plus(total, times(load(parts, terms.highs[first]), doubles(weights[first])))
            first += np.uint64(1)
        store(sums, outcome, plus(load(sums, outcome), times(total, load(parts, low))))


@kernel
def dealer_outcomes(
    terms: Terms, pile: Pile, cards: Ints, held: Ints, order: Ints, starts: Ints, odds: Floats
) -> None:
    """The odds for each row of `held`: a hand, a column, and how many more of it are gone.

    The same terms serve every hand, so a vector of hands goes through them side by side. Rows
    are taken as `sort_by_size` lists them, since the hands in a vector share denominators.
    """
    left, sums = np.empty((10, DOUBLES)), np.empty((OUTCOMES, DOUBLES))
    parts = np.empty((len(terms.parts), DOUBLES))
    overs, weights = np.empty(_LONGEST), np.empty(len(terms.ways))
    store(parts, 0, doubles(1.0))
    for gone in range(len(starts) - 1):
        if starts[gone] == starts[gone + 1]:
            continue
        overs[0] = 1
        for size in range(1, _LONGEST):
            overs[size] = overs[size - 1] * _over(pile.size - pile.spent * (gone + size - 1))
        for term in range(len(weights)):
            weights[term] = terms.ways[term] * overs[terms.sizes[term]]
        for start in range(starts[gone], starts[gone + 1], DOUBLES):
            lanes = min(DOUBLES, starts[gone + 1] - start)
            for lane in range(DOUBLES):
                row = at(order[at(start + lane * (lane < lanes))])
                hand = at(held[row, 0])
                for c in range(10):
                    left[c, lane] = cards[hand, c]
                left[at(held[row, 1]), lane] += held[row, 2]
            for c in range(10):
                rest = plus(doubles(pile.counts[c]), times(load(left, c), doubles(-pile.spent)))
                store(left, c, gated(rest, rest))
            _sum_terms(terms, pile.spent, weights, left, parts, sums)
            for lane in range(lanes):
                row = at(order[at(start + lane)])
                for outcome in range(OUTCOMES):
                    odds[row, outcome] = sums[outcome, lane]


@kernel
def draw_chances(pile: Pile, cards: Ints, size: Ints, chances: Floats, there: Flags) -> None:
    """The chance of each next card to each hand, and whether the pile holds the hand at all."""
    for hand in range(len(size)):
        over = _over(pile.size - pile.spent * size[hand])
        possible = True
        for c in range(10):
            chances[hand, c] = _left(pile, cards, hand, c, 0) * over
            possible &= cards[hand, c] == 0 or pile.counts[c] > pile.spent * (cards[hand, c] - 1)
        there[hand] = possible


@kernel
def play_backward(link: Ints, chances: Floats, play: Ints, values: Floats) -> None:
    """Fill in the values of hitting and of doubling, from those of standing.

    After a hit, `play` says whether a hand stands, hits or does the `BEST` of the two.
    """
    onward = np.empty(len(play))
    for hand in range(len(play) - 1, -1, -1):
        hit = once = 0.0
        for c in range(10):
            after = link[hand, c]
            hit += chances[hand, c] * (-1.0 if after == BUST else onward[after])
            once += chances[hand, c] * (-1.0 if after == BUST else values[STAND, after])
        values[HIT, hand], values[DOUBLE, hand] = hit, 2 * once
        stand = values[STAND, hand]
        hits = play[hand] == HIT or (play[hand] == BEST and hit > stand + TIE)
        onward[hand] = hit if hits else stand


@kernel
def play_forward(link: Ints, chances: Floats, hitting: Floats, play: Ints, reach: Floats) -> None:
    """The chance of coming to each hand by a hit, given the chance of opening with one."""
    for hand in range(len(play)):
        flow = hitting[hand] + (reach[hand] if play[hand] == HIT else 0.0)
        if flow > 0:
            for c in range(10):
                if link[hand, c] != BUST:
                    reach[link[hand, c]] += flow * chances[hand, c]


@kernel
def spread_split(
    pile: Pile,
    cards: Ints,
    link: Ints,
    size: Ints,
    pair: int,
    opening: Floats,
    play: Ints,
    refund: bool,
    held: Ints,
    stakes: Floats,
) -> tuple[int, float]:
    """Play out a split hand with 1, 2, ... other cards of the pair gone, all at once.

    `opening[c, m]` weighs its second card with `m + 1` of them gone. The hands that it may stand
    on go to `held`, and the weighed stakes on them to `stakes`. Returns their number, and the
    value of the busts, which lose nothing to a blackjack that was peeked at (`refund`).
    """
    terms = opening.shape[1]
    # A hand's place in `flows`, which holds the weight that plays on and the weight that doubled.
    slot = np.empty(len(play), np.int16)
    flows = np.empty((len(play) + 1, 2, terms))
    for hand in range(len(play)):
        slot[hand] = 0
    for c in range(10):
        slot[link[link[0, pair], c]] = c + 1
        for m in range(terms):
            flows[c + 1, 0, m], flows[c + 1, 1, m] = opening[c, m], 0
    used, found, busts = 10, 0, 0.0
    for hand in range(len(play)):
        here = slot[hand]
        if here == 0:
            continue
        stands, doubled = play[hand] == STAND, int(play[hand] == DOUBLE)
        for m in range(terms):
            stake = flows[here, 1, m] + stands * flows[here, 0, m]
            if stake != 0:
                held[found, 0], held[found, 1], held[found, 2] = hand, pair, m + 1
                stakes[found] = stake
                found += 1
            if stands or flows[here, 0, m] == 0:
                continue
            remaining = pile.size - pile.spent * (size[hand] + m + 1)
            flow = flows[here, 0, m] * (1 + doubled) * _over(remaining)
            holes = _left(pile, cards, hand, pile.hole, (m + 1) * (pile.hole == pair))
            over = _over(remaining - pile.spent) if refund else 0.0
            for c in range(10):
                weight = flow * _left(pile, cards, hand, c, (m + 1) * (c == pair))
                after = link[hand, c]
                if after == BUST:
                    busts += weight * ((holes - pile.spent * (c == pile.hole)) * over - 1)
                    continue
                if slot[after] == 0:
                    used += 1
                    slot[after] = used
                    for each in range(terms):
                        flows[used, 0, each] = flows[used, 1, each] = 0
                flows[slot[after], doubled, m] += weight
    return found, busts


@kernel
def sort_by_size(size: Ints, held: Ints, order: Ints, starts: Ints) -> None:
    """List the rows of `held` by the cards that they take: those of n begin at `starts[n]`."""
    for row in range(len(held)):
        starts[at(size[at(held[row, 0])] + held[row, 2])] += 1
    for count in range(1, len(starts)):
        starts[count] += starts[count - 1]
    for row in range(len(held)):
        count = at(size[at(held[row, 0])] + held[row, 2])
        starts[count] -= 1
        order[at(starts[count])] = row


@kernel
def value_standing(
    odds: Floats, held: Ints, standing: Ints, payouts: Floats, values: Floats
) -> None:
    """What each row of `held` wins by standing against its row of `odds`, or the only one."""
    for row in range(len(held)):
        mine, theirs = at(standing[at(held[row, 0])]), at(min(row, len(odds) - 1))
        value = bust = payouts[mine, OUTCOMES]
        for outcome in range(OUTCOMES):
            value += odds[theirs, outcome] * (payouts[mine, outcome] - bust)
        values[row] = value
