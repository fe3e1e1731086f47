"""One simulation set up for the kernel: small, picklable, and the same for every chunk."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack.counting import MAX_COUNT, Counter
from upcard.blackjack.plays import VALUES
from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import ONE_DECK, Counts, cards_before_cut, full_counts
from upcard.blackjack.sim import layout
from upcard.blackjack.sim.automaton import build
from upcard.blackjack.sim.kernel import Log, play_rounds
from upcard.blackjack.sim.layout import BATCH, LANE, LANES
from upcard.blackjack.strategy import Strategy
from upcard.errors import UpcardError
from upcard.kernels.vectors import blank_array
from upcard.seeds import sequence

_SUIT = np.repeat(np.arange(len(VALUES)), np.array(ONE_DECK) // 4)
# An infinite deck is dealt in runs of this many fresh draws.
_RUN = 240


class Sums(NamedTuple):
    """What a chunk of rounds came to: the `tally` and the `squares` of `layout.SHOES`."""

    tally: NDArray[np.int64]
    squares: NDArray[np.int64]


class _CountTable(NamedTuple):
    """`buckets[empty + the weights of the unseen cards]` is their count, plus `MAX_COUNT`."""

    buckets: NDArray[np.uint8]
    weights: list[int]
    empty: int


def _tabulate(counter: Counter | None, counts: Counts) -> _CountTable:
    if counter is None:
        return _CountTable(np.full(1, MAX_COUNT, np.uint8), [0] * len(VALUES), 0)
    tags = counter.system.half_tags
    unit = math.gcd(*tags)
    # A fresh deck and a hole card may come on top of any part of the shoe.
    most = [count + deck + 1 for count, deck in zip(counts, ONE_DECK, strict=True)]
    low = sum(min(tag, 0) * count for tag, count in zip(tags, most, strict=True)) // unit
    high = sum(max(tag, 0) * count for tag, count in zip(tags, most, strict=True)) // unit
    running = round(2 * counter.ends_at) - unit * np.arange(low, high + 1)
    rows = [
        (counter.convert(running, cards).clip(-MAX_COUNT, MAX_COUNT) + MAX_COUNT).astype(np.uint8)
        for cards in range(sum(most) + 1)
    ]
    return _CountTable(np.concatenate(rows), [len(running) + tag // unit for tag in tags], -low)


class Job:
    """A `shoe`, if given, takes the place of the rules' decks."""

    def __init__(
        self, rules: Rules, strategy: Strategy, players: int, seed: int, shoe: Counts | None = None
    ) -> None:
        self.seed, self.players = seed, players
        self._automaton = build(rules, strategy)
        self._infinite = shoe is None and rules.decks is None
        self._given = shoe is not None
        self._counts = shoe or full_counts(rules)
        self._count = _tabulate(None if self._infinite else strategy.counter, self._counts)
        self._size = LANE if self._infinite else sum(self._counts)
        self._cut = _RUN if self._infinite else cards_before_cut(rules, self._size)
        self._plays_on = rules.penetration == 1
        taken = np.zeros(LANE, int) if self._infinite else np.arange(LANE)
        self._bounds = np.maximum(sum(self._counts) - taken, 1)

    def __call__(self, chunk: tuple[int, int]) -> Sums:
        """Deal a chunk, given as its number and its rounds."""
        return self.deal(*chunk, LANES, np.zeros((0, 0), np.uint16))

    def deal(self, chunk: int, rounds: int, lanes: int, log: Log) -> Sums:
        memory = self.fresh_shoes(chunk)
        shoes = memory[0]
        tables, decide = self._automaton
        play_rounds(tables, memory, decide, self._count.buckets, rounds, lanes, log)
        if self._given and shoes["ran_out"] and not len(log):
            raise UpcardError(
                f"a shoe of {self._size} cards is too small for {self.players} players: it can "
                "run out in mid-round. Give more cards, or fewer players."
            )
        return Sums(
            shoes["tally"].reshape(-1, layout.CODES).astype(np.int64), shoes["squares"].copy()
        )

    def fresh_shoes(self, chunk: int) -> NDArray[np.void]:
        memory: NDArray[np.void] = blank_array(layout.SHOES)
        shoes, count = memory[0], self._count
        source = np.random.SFC64(sequence(self.seed, "blackjack simulation", chunk))
        for generators in ("streams", "random"):
            shoes[generators] = source.random_raw(shoes[generators].shape)
        shoes["counts"], shoes["up_to"] = self._counts, np.cumsum(self._counts)
        shoes["bound"], shoes["reject"] = self._bounds, 2**16 % self._bounds
        shoes["suit"], shoes["weights"], shoes["none_unseen"] = _SUIT, count.weights, count.empty
        shoes["all_unseen"] = count.empty + np.dot(count.weights, self._counts)
        shoes["size"], shoes["cut"], shoes["players"] = self._size, self._cut, self.players
        shoes["infinite"], shoes["plays_on"] = self._infinite, self._plays_on
        # Enough for most last rounds; a longer one asks for more.
        ahead = math.ceil((self._cut + 4 + 4 * self.players) / BATCH) * BATCH
        shoes["ahead"] = min(self._size, ahead)
        return memory
