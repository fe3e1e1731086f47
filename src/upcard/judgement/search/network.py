"""The policy: a small network that rates each move in points, from one seat's knowledge alone.

The first layer is the sum of the rows of the features that are true. Two layers of 64 rectified
units (ReLU) lead to one output. In NumPy, the rating of a move with the features 3, 40 and 512 is:

    first = np.maximum(rows[[3, 40, 512]].sum(axis=0), 0)
    second = np.maximum(first @ head[:BIAS] + head[BIAS], 0)
    rating = second @ head[OUTPUT]

The kernel adds up the features that all moves share only once, and skips the units that are 0. It
holds the features' rows as 16-bit integers, so that those in use fit in the processor's cache.
"""

import math
from typing import Any

import numpy as np

from upcard.judgement.rules import MAX_CARDS
from upcard.judgement.search.bits import count, lowest
from upcard.judgement.search.features.bidding import bid_features, bidding_features
from upcard.judgement.search.features.hand import hand_features
from upcard.judgement.search.features.play import card_features, table_features
from upcard.judgement.search.features.rivals import rival_features
from upcard.judgement.search.features.tables import FEATURES, MAX_SHARED_FEATURES, MOVE_FEATURES
from upcard.judgement.search.position import Position
from upcard.judgement.search.styles import strength
from upcard.kernels.jit import at, inline, kernel
from upcard.kernels.vectors import (
    SINGLES,
    blank,
    gated,
    load,
    plus,
    positive,
    singles,
    store,
    times,
    to_singles,
    total,
)

# After the features come two heads, for cards and for bids: a layer, its bias and the output.
BIAS, OUTPUT, HEAD = SINGLES, SINGLES + 1, SINGLES + 2
ROWS = FEATURES + 2 * HEAD
MAX_MOVES = MAX_CARDS + 1
_WORK_A_RATING = 7

# A feature's weights are whole multiples of this, which leaves room for sums up to 64.
QUANTUM = 1 / 512

Network = Any
NETWORK = np.dtype([("features", "i2", (FEATURES, SINGLES)), ("heads", "f4", (2 * HEAD, SINGLES))])

# What the network last worked out. Each thread has its own.
Activations = Any
ACTIVATIONS = np.dtype(
    [
        ("first", "f4", (MAX_MOVES, SINGLES)),
        ("second", "f4", (MAX_MOVES, SINGLES)),
        ("ratings", "f8", MAX_MOVES),
        ("chances", "f8", MAX_MOVES),
        ("moves", "i8", MAX_MOVES),
        ("number", "i8"),
        ("work", "i8"),  # A count of all that was done, in units of about one card played.
        ("shared_count", "i8"),
        ("own_count", "i8"),
        ("shared", "u2", MAX_SHARED_FEATURES),
        ("own", "u2", (MAX_MOVES, MOVE_FEATURES)),
    ],
    align=True,
)


def network_of(rows: Any) -> Network:
    """The kernels' form of the weights, which are `ROWS` rows of floats."""
    net = blank(NETWORK)
    net["features"], net["heads"] = np.rint(rows[:FEATURES] / QUANTUM), rows[FEATURES:]
    return net


@inline
def head_of(p: Position) -> int:
    """The first row of the head that rates this position's moves."""
    return HEAD if p.bids_left else 0


@inline
def _list_features(p: Position, moves: int, activations: Activations) -> None:
    """The moves, the features that they share, and each one's own."""
    shared, own, number = activations.shared, activations.own, count(moves)
    listed = hand_features(p, shared)
    if p.bids_left:
        listed, tricks = bidding_features(p, shared, listed), strength(p)
        for n in range(number):
            bid = activations.moves[n] = lowest(moves)
            activations.own_count = bid_features(p, bid, tricks, own[n])
            moves &= moves - 1
    else:
        listed, rivals = rival_features(p, shared, listed)
        listed = table_features(p, rivals, shared, listed)
        activations.own_count = card_features(p, rivals, moves, own)
        for n in range(number):
            activations.moves[n] = lowest(moves)
            moves &= moves - 1
    activations.number, activations.shared_count = number, listed


@kernel
def rate_moves(net: Network, p: Position, moves: int, activations: Activations) -> int:
    """Rate `moves` into `activations`, lowest first, and return the best."""
    _list_features(p, moves, activations)
    head, n = head_of(p), activations.number
    shared = load(net.features, activations.shared[0])
    for feature in range(1, activations.shared_count):
        shared = shared + load(net.features, activations.shared[feature])
    for each in range(n):
        first = shared
        for feature in range(activations.own_count):
            first = first + load(net.features, activations.own[each, feature])
        store(activations.first, each, times(to_singles(first), singles(QUANTUM)))
    # The layers are in loops of their own, so that the rows of all moves are fetched together.
    for each in range(n):
        second, active = load(net.heads, head + BIAS), positive(load(activations.first, each))
        while active:
            unit = lowest(active)
            active &= active - 1
            value = singles(activations.first[each, at(unit)])
            second = plus(second, times(value, load(net.heads, head + unit)))
        store(activations.second, each, second)
    best, top = 0, -math.inf
    for each in range(n):
        second = load(activations.second, each)
        rating = total(times(gated(second, second), load(net.heads, head + OUTPUT)))
        activations.ratings[each] = rating
        best += (each - best) * (rating > top)
        top = max(top, rating)
    activations.work += activations.shared_count // 3 + _WORK_A_RATING * n
    return int(activations.moves[best])


@inline
def softmax(activations: Activations, temperature: float) -> None:
    """Give each rated move its chance from a player who errs by about `temperature` points."""
    top = activations.ratings[0]
    for n in range(1, activations.number):
        top = max(top, activations.ratings[n])
    whole = 0.0
    for n in range(activations.number):
        activations.chances[n] = math.exp((activations.ratings[n] - top) / temperature)
        whole += activations.chances[n]
    for n in range(activations.number):
        activations.chances[n] /= whole
