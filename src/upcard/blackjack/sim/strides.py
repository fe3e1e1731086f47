"""Play a hand without a branch on its cards, which a processor could not predict.

The hand is offered `STRIDE` cards, whether it needs them or not. Once it has stopped, each further
card adds one to its state, so the state's lowest bits count the cards to give back:

    12 against a ten is offered 3 4 K 2
    after 3 4    the hand has stood on 19, which is (say) final 5: state 5 * SPACING = 40
    after K 2    state 42: final 5, with two cards not needed
"""

import numpy as np

from upcard.blackjack.sim.layout import SPACING, STRIDE, Game, Shoes, Whole
from upcard.kernels.jit import at, inline


@inline
def two_cards(shoes: Shoes, place: Whole) -> Whole:
    """One load gives both: `table.flat[this + 16 * n]` is `table[second card, n, first card]`."""
    return np.int64(shoes.cards[at(place)]) | np.int64(shoes.cards[at(place + 1)]) << 8


@inline
def stride(game: Game, shoes: Shoes, state: Whole, place: Whole) -> Whole:
    """The state after the stride from `place`, for a hand that consults no count."""
    cards = two_cards(shoes, place) | two_cards(shoes, place + 2) << 16
    # Every other byte of this product is ten times one card plus the next.
    columns = cards * (10 * 256 + 1)
    halfway = game.after_two[at(state), at(columns >> 8 & 255)]
    return game.after_two[halfway, at(columns >> 24 & 255)]


@inline
def past(state: Whole, place: Whole) -> Whole:
    """The place after a stride from `place` that stopped in `state`, for one hand or a vector."""
    return place + STRIDE - (state & SPACING - 1)
