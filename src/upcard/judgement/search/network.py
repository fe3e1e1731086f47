"""The policy: a small network that rates each move in points, from one seat's knowledge alone.

The rows of the facts that hold are added up, and pass through two rectified layers of 64.
"""

import math
from typing import Any

import numpy as np

from upcard.judgement.rules import MAX_CARDS
from upcard.judgement.search.bits import lowest
from upcard.judgement.search.features import (
    FACTS,
    MAX_SHARED_FACTS,
    MOVE_FACTS,
    bid_facts,
    card_facts,
    shared_facts,
)
from upcard.judgement.search.habits import strength
from upcard.judgement.search.position import Position
from upcard.kernels.jit import bare_kernel, inline
from upcard.kernels.vectors import (
    SINGLES,
    gated,
    load,
    plus,
    positive,
    singles,
    store,
    times,
    total,
)

# After the facts come two heads, for cards and for bids: a square layer, its bias and the output.
BIAS, OUTPUT, HEAD = SINGLES, SINGLES + 1, SINGLES + 2
ROWS = FACTS + 2 * HEAD
MAX_MOVES = MAX_CARDS + 1

Network = Any
NETWORK = np.dtype([("rows", "f4", (ROWS, SINGLES))])

# What the network last worked out. Each thread has its own.
Thought = Any
THOUGHT = np.dtype(
    [
        ("first", "f4", (MAX_MOVES, SINGLES)),
        ("second", "f4", (MAX_MOVES, SINGLES)),
        ("ratings", "f8", MAX_MOVES),
        ("chances", "f8", MAX_MOVES),
        ("moves", "i8", MAX_MOVES),
        ("number", "i8"),
        ("shared_count", "i8"),
        ("own_count", "i8"),
        ("shared", "u2", MAX_SHARED_FACTS),
        ("own", "u2", (MAX_MOVES, MOVE_FACTS)),
    ],
    align=True,
)


@inline
def head_of(p: Position) -> int:
    return FACTS + HEAD if p.bids_left else FACTS


@bare_kernel
def rate(net: Network, p: Position, moves: int, thought: Thought) -> int:
    """Rate `moves` into `thought`, lowest first, and return the best."""
    head = head_of(p)
    tricks = strength(p) if p.bids_left else 0.0
    thought.shared_count = shared_facts(p, thought.shared)
    shared = singles(0.0)
    for fact in range(thought.shared_count):
        shared = plus(shared, load(net.rows, thought.shared[fact]))
    n = best = 0
    while moves:
        move = thought.moves[n] = lowest(moves)
        moves &= moves - 1
        own = thought.own[n]
        thought.own_count = (
            bid_facts(p, move, tricks, own) if p.bids_left else card_facts(p, move, own)
        )
        first = shared
        for fact in range(thought.own_count):
            first = plus(first, load(net.rows, own[fact]))
        store(thought.first, n, first)
        second, active = load(net.rows, head + BIAS), positive(first)
        while active:
            unit = lowest(active)
            active ^= 1 << unit
            second = plus(
                second, times(singles(thought.first[n, unit]), load(net.rows, head + unit))
            )
        store(thought.second, n, second)
        thought.ratings[n] = total(times(gated(second, second), load(net.rows, head + OUTPUT)))
        best = n if thought.ratings[n] > thought.ratings[best] else best
        n += 1
    thought.number = n
    return int(thought.moves[best])


@inline
def soften(thought: Thought, temperature: float) -> None:
    """Give each rated move its chance from a player who errs by about `temperature` points."""
    top = thought.ratings[0]
    for n in range(1, thought.number):
        top = max(top, thought.ratings[n])
    whole = 0.0
    for n in range(thought.number):
        thought.chances[n] = math.exp((thought.ratings[n] - top) / temperature)
        whole += thought.chances[n]
    for n in range(thought.number):
        thought.chances[n] /= whole
