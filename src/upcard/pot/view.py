"""What a seat can see: everything but the order of the pile."""

from collections.abc import Sequence
from typing import NamedTuple

from upcard.cards import Card
from upcard.points import PIPS, TWENTY_ONE
from upcard.pot.events import Phase, Status
from upcard.pot.pile import counts
from upcard.pot.rules import Stakes


def best_rival(totals: Sequence[int], seat: int) -> int:
    """The highest total that is not bust and not that of `seat`, or 0 if there is none."""
    best = 0
    for other, total in enumerate(totals):
        if best < total <= TWENTY_ONE and other != seat:
            best = total
    return best


class View(NamedTuple):
    """The table as `seat` sees it.

    >>> from upcard.pot import Game
    >>> view = Game("victories", 2, "TH 7H 9S 7S").view(0)
    >>> view.hand, view.total, view.best_rival
    ((TH, 7H), 17, 16)

    `order` lists the seats in playing order, and the other tuples have an item for each seat.
    `undecided` counts a seat's aces that have no value yet; each counts 1 in `totals` until then.
    A bet is 0 until it is placed, and is not taken out of `banks` until the game ends.
    `turn` counts from 1, and goes up when every seat has moved.
    """

    seat: int
    phase: Phase
    turn: int
    order: tuple[int, ...]
    hands: tuple[tuple[Card, ...], ...]
    totals: tuple[int, ...]
    undecided: tuple[int, ...]
    status: tuple[Status, ...]
    bets: tuple[int, ...]
    banks: tuple[int, ...]
    stakes: Stakes

    @property
    def hand(self) -> tuple[Card, ...]:
        return self.hands[self.seat]

    @property
    def total(self) -> int:
        return self.totals[self.seat]

    @property
    def bank(self) -> int:
        return self.banks[self.seat]

    @property
    def rivals(self) -> list[int]:
        """The other seats that are playing or have stopped, starting with the next to move."""
        at = self.order.index(self.seat)
        others = self.order[at + 1 :] + self.order[:at]
        return [seat for seat in others if self.status[seat] != "bust"]

    @property
    def best_rival(self) -> int:
        """The highest total of a rival, or 0 if there is none."""
        return best_rival(self.totals, self.seat)

    @property
    def last_to_play(self) -> bool:
        """Whether every other seat has stopped or is out."""
        return "playing" not in self.status[: self.seat] + self.status[self.seat + 1 :]

    @property
    def best_stopped(self) -> int:
        """The highest total at which a rival has stopped, or 0 if none has."""
        stopped = (self.totals[seat] for seat in self.rivals if self.status[seat] == "stopped")
        return max(stopped, default=0)

    @property
    def cards_left(self) -> tuple[int, ...]:
        """How many cards of each value the pile holds, from aces to tens."""
        left = counts(len(self.order))
        for hand in self.hands:
            for card in hand:
                left[PIPS[card.rank] - 1] -= 1
        return tuple(left)

    @property
    def bust_chance(self) -> float:
        """The chance that the next card of the pile puts this seat out."""
        left = self.cards_left
        return sum(left[max(0, TWENTY_ONE - self.total) :]) / sum(left)
