"""The `Game` record: an automaton and a count's table, laid out for the kernels."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack import plays
from upcard.blackjack.counting import MAX_COUNT, Counter
from upcard.blackjack.plays import VALUES
from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import Counts
from upcard.blackjack.sim.automaton import Automaton, Kind
from upcard.blackjack.sim.layout import SPACING, Game

# The room that each table is given, unless it needs more. Kernels are compiled for each layout,
# so ample room lets all games share one. Pages that are never touched take no memory.
_STATES, _FINALS, _RESULTS = 8192, 256, 1024
_ROOM = {
    "facing": (10, 256),
    "offers": (10, 16, 16),
    "openings": (10, 16, 16),
    "first_states": (10, 16, 16),
    "dealer": (10, 16, 16),
    "offered": (16,),
    "needs": (_STATES // SPACING,),
    "showdown": (_FINALS, 16),
    "is_blackjack": (16,),
    "halves": (1024, 2),
    "split_hands": (1024, 8),
    "plus_hand": (_RESULTS, 64),
    "plus_insurance": (_RESULTS, 2),
    "nets": (_RESULTS,),
    "draw": (_STATES, 16),
    "after_one": (_STATES, 16),
    "after_two": (_STATES, 128),
    # An odd number of cache lines to a row keeps the rows from evicting each other.
    "decide": (2 * MAX_COUNT + 1, _STATES + 32),
    "buckets": (5_000_000,),
}


class CountTable(NamedTuple):
    """`buckets[empty + the weights of the unseen cards]` is their count's place in the counts.

    It is a flat table with a row for each number of cards and a column for each running count.
    A card's weight moves one row down, and along it by the card's tag.
    """

    buckets: NDArray[np.uint8]
    weights: list[int]
    empty: int


def count_table(counter: Counter | None, shoe: Counts) -> CountTable:
    if counter is None:
        return CountTable(np.zeros(1, np.uint8), [0] * len(VALUES), 0)
    tags = counter.system.half_tags
    unit = math.gcd(*tags)
    # A fresh deck and a hole card may come on top of any part of the shoe.
    most = [count + deck + 1 for count, deck in zip(shoe, counter.deck, strict=True)]
    low = sum(min(tag, 0) * count for tag, count in zip(tags, most, strict=True)) // unit
    high = sum(max(tag, 0) * count for tag, count in zip(tags, most, strict=True)) // unit
    running = round(2 * counter.ends_at) - unit * np.arange(low, high + 1)
    rows = [
        (counter.convert(running, cards).clip(-MAX_COUNT, MAX_COUNT) + MAX_COUNT).astype(np.uint8)
        for cards in range(sum(most) + 1)
    ]
    return CountTable(np.concatenate(rows), [len(running) + tag // unit for tag in tags], -low)


def lay_out(rules: Rules, automaton: Automaton, count: CountTable) -> Game:
    """The record has the automaton's and the payouts' tables by name, and the ones below."""
    first, payouts = automaton.first, automaton.payouts
    declined = first[Kind.ANSWER]
    decide = automaton.decide[automaton.counts.index(0)]
    answers, after_one = decide[automaton.offers], decide[automaton.draw]
    tables = automaton._asdict() | payouts._asdict()
    tables |= {
        # With no count to consult: a hand's first state, and the state after one card or two.
        "first_states": np.where(answers == declined, decide[automaton.openings], answers),
        "after_one": after_one,
        "after_two": after_one[after_one].reshape(len(after_one), -1),
        # By facing: whether any hand takes up an offer at any count.
        "offered": (automaton.decide != declined).any(axis=0)[automaton.offers].any(axis=(0, 2)),
        "is_blackjack": np.array([each.blackjack for each in plays.dealer_outcomes(rules)]),
        "nets": np.array([float(result.net) for result in payouts.results]),
        "buckets": count.buckets,
        "needs": np.pad(automaton.needs, (0, len(after_one) // SPACING + 1 - len(automaton.needs))),
    }
    numbers = {
        "peek": rules.peek,
        "results": len(payouts.results),
        "declined": declined,
        "insured": declined + SPACING,
        "first_split": first[Kind.SPLIT],
        "first_live": first[Kind.LIVE],
    }
    return _record(numbers, {name: tables[name] for name in _ROOM})


def _record(numbers: dict[str, int], tables: dict[str, NDArray[Any]]) -> Game:
    fields: list[Any] = [(name, np.int64) for name in numbers]
    for name, table in tables.items():
        kind = np.uint8 if table.dtype == bool else table.dtype  # Numba has no fields of booleans.
        fields.append((name, kind, tuple(np.maximum(table.shape, _ROOM[name]).tolist())))
    game = np.zeros(1, np.dtype(fields, align=True))[0]
    for name, number in numbers.items():
        game[name] = number
    for name, table in tables.items():
        game[name][tuple(map(slice, table.shape))] = table
    return game
