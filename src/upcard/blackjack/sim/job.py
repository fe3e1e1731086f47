"""One simulation, set up for the kernels. It is the same for every chunk of rounds."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import Counts, cards_before_cut, deck_counts, full_counts
from upcard.blackjack.sim import layout
from upcard.blackjack.sim.automaton import build
from upcard.blackjack.sim.game import count_table, lay_out
from upcard.blackjack.sim.lanes import play_lanes
from upcard.blackjack.sim.layout import BATCH, LANE, LANES, Shoes, Table
from upcard.blackjack.sim.rounds import play_in_order
from upcard.blackjack.strategy import Strategy
from upcard.errors import UpcardError
from upcard.kernels.vectors import blank
from upcard.seeds import sequence

# An infinite deck is dealt in runs of this many fresh draws.
_RUN = 240


class Sums(NamedTuple):
    """What some rounds came to, for a bet of 1, by the count before the deal."""

    # How often a seat had each of the results.
    tally: NDArray[np.int64]
    # The sum of the squares of what a whole table won, if it has several seats.
    squares: NDArray[np.float64]

    def plus(self, other: "Sums") -> "Sums":
        return Sums(self.tally + other.tally, self.squares + other.squares)


class Job:
    """Calling it deals a chunk. A `shoe`, if given, takes the place of the rules' decks."""

    def __init__(
        self, rules: Rules, strategy: Strategy, players: int, seed: int, shoe: Counts | None = None
    ) -> None:
        self.rules, self.strategy, self.players = rules, strategy, players
        self.seed, self.shoe = seed, shoe
        self._infinite = shoe is None and rules.decks is None
        counter = None if self._infinite else strategy.counter
        self.automaton = build(rules, Strategy(strategy.chart, counter, strategy.indices))
        self._count = count_table(counter and counter.for_rules(rules), shoe or full_counts(rules))
        self.game = lay_out(rules, self.automaton, self._count)

    def __reduce__(self) -> tuple[Any, ...]:
        """The tables are large, so a worker elsewhere builds its own, once."""
        return _job, (self.rules, self.strategy, self.players, self.seed, self.shoe)

    def __call__(self, chunk: tuple[int, int]) -> Sums:
        """Deal a chunk, given as its number and its rounds."""
        number, rounds = chunk
        shoes, table, sums = self.fresh_shoes(number), self.fresh_table(), self.no_sums()
        if self.players == 1:
            play_lanes(self.game, shoes, table, rounds, sums.tally.ravel())
        else:
            play_in_order(self.game, shoes, table, rounds, *sums, np.zeros((0, 2)))
        if self.shoe and shoes["ran_out"]:
            raise UpcardError(
                f"a shoe of {sum(self.shoe)} cards is too small for {self.players} players: it can "
                "run out in mid-round. Give more cards, or fewer players."
            )
        return sums

    def in_order(self, chunk: int, rounds: int) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """For one round after another: the count before it, and what the first seat won on 1."""
        history = np.zeros((rounds, 2))
        shoes, table = self.fresh_shoes(chunk), self.fresh_table()
        play_in_order(self.game, shoes, table, rounds, *self.no_sums(), history)
        return history[:, 0].astype(np.int64) + self.automaton.counts[0], history[:, 1]

    def no_sums(self) -> Sums:
        counts, results = len(self.automaton.counts), len(self.automaton.payouts.results)
        return Sums(np.zeros((counts, results), np.int64), np.zeros(counts))

    def fresh_table(self) -> Table:
        table = blank(layout.TABLE)
        table["size"] = self.players
        return table

    def fresh_shoes(self, chunk: int) -> Shoes:
        shoes, count, rules = blank(layout.SHOES), self._count, self.rules
        source = np.random.SFC64(sequence(self.seed, "blackjack simulation", chunk))
        for generators in ("streams", "random"):
            shoes[generators] = source.random_raw(shoes[generators].shape)
        counts = self.shoe or full_counts(rules)
        size = LANE if self._infinite else sum(counts)
        cut = _RUN if self._infinite else cards_before_cut(rules, size)
        bounds = np.maximum(sum(counts) - (0 if self._infinite else np.arange(LANE)), 1)
        shoes["counts"], shoes["up_to"] = counts, np.cumsum(counts)
        shoes["bound"], shoes["reject"] = bounds, 2**16 % bounds
        shoes["deck"], shoes["size"], shoes["cut"] = deck_counts(rules), size, cut
        shoes["cut_card"] = LANE * np.arange(LANES) + cut
        shoes["counting"], shoes["weights"] = any(count.weights), count.weights
        shoes["none_unseen"] = count.empty
        shoes["all_unseen"] = count.empty + np.dot(count.weights, counts)
        shoes["infinite"], shoes["plays_on"] = self._infinite, rules.penetration == 1
        # Enough for most last rounds; a longer one asks for more.
        shoes["ahead"] = min(size, math.ceil((cut + 4 + 4 * self.players) / BATCH) * BATCH)
        return shoes


@lru_cache(maxsize=4)
def _job(*arguments: Any) -> Job:
    return Job(*arguments)
