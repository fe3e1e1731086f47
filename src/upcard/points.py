"""How cards count towards twenty-one."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from upcard.cards import ACE, RANKS, Card

TWENTY_ONE = 21
ACE_BONUS = 10
# Each rank's value, with an ace as 1. Fast loops read this in place of calling `pips`.
PIPS = {rank: min(rank, 10) for rank in RANKS} | {ACE: 1}


def pips(card: Card) -> int:
    """The card's value with an ace as 1."""
    return PIPS[card.rank]


class Total(NamedTuple):
    """A hand's points. It is soft while an ace counts 11."""

    points: int = 0
    soft: bool = False

    @property
    def bust(self) -> bool:
        return self.points > TWENTY_ONE

    @cache  # noqa: B019 - there are few totals, and making one is slow
    def plus(self, value: int) -> "Total":
        """The total after one more card of `value`, with an ace given as 1."""
        hard = (self.points - ACE_BONUS if self.soft else self.points) + value
        has_ace = self.soft or value == 1
        if has_ace and hard + ACE_BONUS <= TWENTY_ONE:
            return Total(hard + ACE_BONUS, soft=True)
        return Total(hard, soft=False)


def total_of(values: Iterable[int]) -> Total:
    """Count card values, with aces given as 1. An ace counts 11 unless that busts the hand.

    >>> total_of([1, 6]), total_of([1, 6, 10])
    (Total(points=17, soft=True), Total(points=17, soft=False))
    """
    total = Total()
    for value in values:
        total = total.plus(value)
    return total
