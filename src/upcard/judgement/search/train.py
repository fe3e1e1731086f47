"""Make judge's weights by self-play: `python -m upcard.judgement.search.train`."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from upcard.errors import UpcardError, check_whole
from upcard.judgement.search import styles, weights
from upcard.judgement.search.bits import SPADES
from upcard.judgement.search.features.tables import FEATURES, TRAINED_SEATS
from upcard.judgement.search.network import (
    ACTIVATIONS,
    HEAD,
    MAX_MOVES,
    OUTPUT,
    ROWS,
    Network,
    network_of,
)
from upcard.judgement.search.payoffs import PAYOFFS, unit_of
from upcard.judgement.search.position import new_rounds
from upcard.judgement.search.self_play import GRADIENT, add_gradient
from upcard.kernels.vectors import SINGLES, blank
from upcard.parallel import run_chunks
from upcard.seeds import generator, root_seed
from upcard.storage.files import check_writable

SEED = 1
STEPS = 30_000
# Each thread has tables of its own, so the weights are the same on any number of cores.
THREADS, TABLES_A_THREAD = 2, 384
LEARNING_RATE = 0.004
DECAY = 0.05
FIRST_TEMPERATURE, LAST_TEMPERATURE = 2.5, 1.4

# The shares of tables with 2 to 7 seats, and with each scoring.
_SEATS = (0.16, 0.17, 0.35, 0.13, 0.09, 0.1)
_SCORINGS = (0.7, 0.14, 0.08, 0.08)
# The styles of play met at a mixed table and in self-play, from BEST_LEAD to RANDOM.
_MIXED_STYLES = (0.06, 0.12, 0.14, 0.2, 0.14, 0.04, 0.07, 0.23)
_SELF_PLAY_STYLES = (0.62, 0.3, 0.08, 0, 0, 0, 0, 0)


def _hand_sizes(rng: np.random.Generator, seats: Any) -> Any:
    """Mostly seven cards, often up to ten, and now and then anything that the deck allows."""
    most = rng.choice([0, 10, 26], len(seats), p=(0.55, 0.33, 0.12))
    return np.where(most, rng.integers(np.clip(most, 1, 52 // seats)) + 1, 7)


def _seat_styles(rng: np.random.Generator, tables: Any) -> None:
    number = len(tables)
    shape = (number, TRAINED_SEATS)
    mixed = rng.choice(styles.STYLES, shape, p=_MIXED_STYLES)
    kind_of_table = rng.random((number, 1))
    play = np.where(kind_of_table < 0.15, mixed[:, :1], mixed)
    play = np.where(
        kind_of_table > 0.3, rng.choice(styles.STYLES, shape, p=_SELF_PLAY_STYLES), play
    )
    play[np.arange(number), rng.integers(tables["seats"])] = rng.integers(styles.NOISY, size=number)
    # Most bid as they play; the rest teach the network to make the best of a bad bid.
    odd = rng.random(shape) < np.where(play < styles.NOISY, 0.08, 0.4)
    bids = np.where(play == styles.HIGH_THEN_LOW, styles.BY_STRENGTH, play)
    bids = np.where(odd, rng.integers(styles.NOISY, styles.STYLES, shape), bids)
    tables["bid_style"][:, :TRAINED_SEATS], tables["play_style"][:, :TRAINED_SEATS] = bids, play
    tables["last_bid"][:, :TRAINED_SEATS] = (
        tables["size"][:, None] // 2 * rng.integers(2, size=shape)
    )


def random_tables(rng: np.random.Generator, number: int) -> Any:
    """Rounds before the deal, with random rules and random styles in the seats."""
    seats = 2 + rng.choice(len(_SEATS), number, p=_SEATS)
    tables = new_rounds(number, seats, _hand_sizes(rng, seats))
    tables["trumps"] = SPADES * (rng.random(number) < 0.78)
    turned = (rng.random(number) < 0.25) & (seats * tables["size"] < 52) & (tables["trumps"] > 0)
    tables["seen"] = turned << rng.integers(13, size=number)
    tables["sealed"] = rng.random(number) < 0.08
    tables["hook"] = (rng.random(number) < 0.3) & (tables["sealed"] == 0)
    tables["scoring"] = rng.choice(len(_SCORINGS), number, p=_SCORINGS)
    tables["rng"] = rng.integers(2**64, size=(number, 4), dtype=np.uint64)
    _seat_styles(rng, tables)
    return tables


def _untrained(rng: np.random.Generator) -> Any:
    rows = rng.standard_normal((ROWS, SINGLES), dtype=np.float32)
    rows[:FEATURES] *= 0.01
    rows[FEATURES:] *= 0.17
    rows[FEATURES + OUTPUT :: HEAD] *= 0.5
    return rows


class _Adam:
    def __init__(self, rows: Any) -> None:
        self._rows = rows
        self._mean, self._square = np.zeros_like(rows), np.zeros_like(rows)
        self._steps = 0

    def step(self, gradient: Any, rate: float) -> None:
        """Take a step up `gradient`, which is used as scratch."""
        self._steps += 1
        # The small term keeps unused rows clear of denormal numbers, which are slow.
        gradient += 1e-12
        self._mean *= 0.9
        self._mean += gradient
        gradient *= gradient
        self._square *= 0.999
        self._square += gradient
        # The constant damps rows that are seldom used, which would otherwise jump on one deal.
        np.sqrt(np.add(self._square, 1.0, out=gradient), out=gradient)
        np.divide(self._mean, gradient, out=gradient)
        gradient *= rate * 0.1 * ((1 - 0.999**self._steps) / 0.001) ** 0.5
        self._rows *= 1 - rate * DECAY
        self._rows += gradient


def _gradient(net: Network, temperature: float, rng: np.random.Generator) -> Any:
    """From one thread's tables."""
    tables, gradient = random_tables(rng, TABLES_A_THREAD), blank(GRADIENT)
    scratch = blank(ACTIVATIONS), blank(ACTIVATIONS), new_rounds(1, 2, 1), np.zeros((2, MAX_MOVES))
    add_gradient(net, tables, PAYOFFS, unit_of(tables), temperature, *scratch, gradient)
    return gradient["rows"]


def train(seed: int, steps: int, progress: Callable[[int], None] = lambda step: None) -> Any:
    """The rows of a new network. `train(seed=1, steps=150)` makes a weak one in a minute."""
    rows = _untrained(generator(seed, "judge training"))
    dealers = [generator(seed, "judge training", thread) for thread in range(THREADS)]
    adam = _Adam(rows)
    for step in range(steps):
        left = 1 - step / steps
        temperature = LAST_TEMPERATURE + (FIRST_TEMPERATURE - LAST_TEMPERATURE) * left * left
        gradient = sum(run_chunks(partial(_gradient, network_of(rows), temperature), dealers))
        adam.step(gradient, LEARNING_RATE * left * min((step + 1) / 50, 1))
        progress(step + 1)
    return rows


def main(arguments: list[str] | None = None) -> None:
    """Train and save a network, as the command line says."""
    parser = argparse.ArgumentParser(
        description="Make judge's weights by self-play. The defaults remake those that ship.",
        epilog="Example: python -m upcard.judgement.search.train --steps 150 --out quick.npz",
    )
    parser.add_argument("--seed", type=int, default=SEED)
    deals = THREADS * TABLES_A_THREAD
    parser.add_argument("--steps", type=int, default=STEPS, help=f"of {deals:,} deals each")
    parser.add_argument("--out", type=Path, default=weights.SHIPPED, metavar="FILE")
    options = parser.parse_args(arguments)

    def progress(step: int) -> None:
        if sys.stderr.isatty():
            print(f"\rStep {step:,} of {options.steps:,}", end="", file=sys.stderr)

    try:
        check_writable(options.out)
        steps = check_whole("steps", options.steps, 1, 10**9)
        rows = train(root_seed(options.seed), steps, progress)
        weights.save(rows, options.out, seed=options.seed, steps=steps)
    except UpcardError as error:
        parser.exit(2, f"{error}\n")
    print(f"\rWrote {options.out}.")


if __name__ == "__main__":
    main()
