"""Shuffle a stock of shoes side by side, one in each lane of a vector.

No card is moved. A shoe is stored as cumulative counts: entry v is the number of cards left with
value v or lower. The next card is the first value whose entry is above a uniform draw:

    one deck    4  8 12 16 20 24 28 32 36 52
    a draw of 13, out of 52, is below 16 and not below 12, so the card is a four
    afterwards  4  8 12 15 19 23 27 31 35 51

The draw is by Lemire's method (2019): one that would be biased is made again, so the order is
exactly uniform.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe.tuple import tuple_setitem

from upcard.blackjack.sim.layout import BATCH, STOCK, Shoes, Whole
from upcard.kernels.jit import bare_kernel, inline
from upcard.kernels.sfc64 import step
from upcard.kernels.vectors import (
    as_shorts,
    lanes_under,
    load,
    shorts,
    store,
    times_high,
    under,
    weave,
)

_with_item: Any = tuple_setitem


@inline
def _pick(shoes: Shoes) -> None:
    """Fill each place of `drawn` with uniform draws below the number of cards then left."""
    saved = shoes.streams
    a, b, c, counter = load(saved, 0), load(saved, 1), load(saved, 2), load(saved, 3)
    place, ahead = np.uint64(0), np.uint64(shoes.ahead)
    while place < ahead:
        words, a, b, c, counter = step(a, b, c, counter)
        draws, bound = as_shorts(words), shorts(shoes.bound[place])
        if not lanes_under(draws * bound, shorts(shoes.reject[place])):
            store(shoes.drawn, np.int64(place), times_high(draws, bound))
            place += np.uint64(1)
    for row, vector in enumerate((a, b, c, counter)):
        store(saved, row, vector)


@inline
def _find_cards(shoes: Shoes, taking: bool) -> None:
    """Replace each draw by the card that it falls on."""
    # A tuple stays in registers, where an array would not.
    none = shorts(0)
    left = none, none, none, none, none, none, none, none, none
    for value in range(9):
        left = _with_item(left, value, shorts(shoes.up_to[value]))
    for place in range(shoes.ahead):
        pick, card = load(shoes.drawn, place), shorts(9)
        for value in range(9):
            lower = under(pick, left[value])
            card = card - lower
            if taking:
                left = _with_item(left, value, left[value] - lower)
        store(shoes.drawn, place, card)


@inline
def _two_cards(shoes: Shoes, place: Whole) -> Any:
    return load(shoes.drawn, place) | load(shoes.drawn, place + 1) << 8


@bare_kernel
def restock(shoes: Shoes) -> None:
    """Settle the first `ahead` cards of each shoe in `stock`."""
    _pick(shoes)
    if shoes.infinite:
        _find_cards(shoes, False)
    else:
        _find_cards(shoes, True)
    for place in range(0, shoes.ahead, BATCH):
        a, b = weave(_two_cards(shoes, place), _two_cards(shoes, place + 4))
        c, d = weave(_two_cards(shoes, place + 2), _two_cards(shoes, place + 6))
        for row, four_shoes in enumerate(weave(a, c) + weave(b, d)):
            store(shoes.stock, place // 2 + row, four_shoes)
    shoes.stocked = STOCK
