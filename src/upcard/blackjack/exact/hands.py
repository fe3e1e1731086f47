"""Every hand that has not bust, listed once as a multiset of values and linked to the next."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack.plays import VALUES, HandState
from upcard.points import TWENTY_ONE, Total, total_of

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

BUST = -1
# A hand's key has a digit for each value, the aces' lowest, so keys sort as `Hands` says.
DIGITS = 32 ** np.arange(len(VALUES), dtype=np.int64)
# No rule tells a hand of this many cards from a longer one.
_LONG = 7


@dataclass(frozen=True)
class Hands:
    """Hand 0 is empty, and a hand always comes after every hand that it contains.

    Columns are values less one. `link[h, c]` is hand `h` with one more card, or `BUST`. Without
    its lowest card a hand is its `parent`, and the list is in depth-first order of that tree.
    `states[state[h]]` is the hand as the rules see it, were it not split.
    """

    keys: Ints
    cards: Ints
    link: Ints
    parent: Ints
    lowest: Ints
    size: Ints
    points: Ints
    state: Ints
    states: list[HandState]

    def __len__(self) -> int:
        return len(self.size)

    def index(self, values: Iterable[int]) -> int:
        hand = 0
        for value in values:
            hand = int(self.link[hand, value - 1])
            if hand == BUST:
                break
        return hand

    @cached_property
    def holding(self) -> Ints:
        """How many hands hold each value."""
        return np.array(np.count_nonzero(self.cards, axis=0), np.int64)

    @cached_property
    def two_cards(self) -> Ints:
        """The hand of each first and second card."""
        return np.array(self.link[self.link[0]])


@cache
def hands() -> Hands:
    keys, hard = np.zeros(1, np.int64), np.zeros(1, np.int64)
    for value in reversed(VALUES):
        kept, copies = np.nonzero(hard[:, None] + value * np.arange(TWENTY_ONE + 1) <= TWENTY_ONE)
        keys, hard = keys[kept] + copies * DIGITS[value - 1], hard[kept] + copies * value
    cards = keys[:, None] >> 5 * np.arange(len(VALUES)) & 31
    link = np.full(cards.shape, BUST)
    for value in VALUES:
        room = np.flatnonzero(hard + value <= TWENTY_ONE)
        link[room, value - 1] = np.searchsorted(keys, keys[room] + DIGITS[value - 1])
    lowest = (cards > 0).argmax(axis=1)
    parent = np.searchsorted(keys, keys - DIGITS[lowest])
    size = cards.sum(axis=1)

    pair = np.where((size == 2) & (hard == 2 * (lowest + 1)), lowest + 1, 0)
    kind = ((hard * 2 + (cards[:, 0] > 0)) * 8 + np.minimum(size, _LONG)) * 16 + pair
    _, first, state = np.unique(kind, return_index=True, return_inverse=True)
    traits = np.stack([hard, cards[:, 0], np.minimum(size, _LONG), pair], axis=1)[first].tolist()
    states = [HandState(_total(points, aces), count, like) for points, aces, count, like in traits]
    points = np.array([each.total.points for each in states])[state]
    return Hands(keys, cards, link, parent, lowest, size, points, state, states)


def _total(hard: int, aces: int) -> Total:
    return total_of([hard - 1, 1] if aces and hard > 2 else [1] * aces or [hard])
