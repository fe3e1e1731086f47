"""Seed what a bot draws from `random` and `numpy.random`, afresh for each game.

The first load of a file draws from those modules' own generators. Further loads play side by side
with it, so each gets generators of its own, and the modules' functions are pointed at those of the
load that is to move. Saving and restoring one generator would take longer than most moves do.
"""

from __future__ import annotations

import importlib
import random
import sys
from collections.abc import Callable, Iterable
from typing import Any

SHARED: random.Random = random.randint.__self__  # type: ignore[attr-defined]
_PLAIN_SEED = random.Random.seed


class Generators:
    """One load's generators. `kept` are those that the file keeps in its globals."""

    def __init__(self, python: random.Random) -> None:
        self.python = python
        self.numpy: Any = None
        self.kept: list[Any] = []
        self.seed = 0

    def start(self, seed: int) -> None:
        self.seed = seed
        self.python.seed(seed)
        if self.numpy is not None:
            self.numpy.seed(seed % 2**32)
        for generator in self.kept:
            fresh = self.python.getrandbits(32)
            if hasattr(generator, "bit_generator"):
                generator.bit_generator.state = type(generator.bit_generator)(fresh).state
            else:
                generator.seed(fresh)


class BotRandomness:
    """`current` are the generators of the load that is running."""

    def __init__(self) -> None:
        self.current = Generators(SHARED)
        self._loads: list[Generators] = []
        self._numpy: Any = None
        random.Random.seed = seed_from_the_game  # type: ignore[assignment,method-assign]
        random.seed = SHARED.seed

    def add_load(self, seed: int) -> Generators:
        if self._loads:
            self.current = Generators(random.Random(0))
        self._loads.append(self.current)
        if len(self._loads) == 2:
            self._redirect(random, random.Random, "python")
            self._redirect_numpy()
        if self._numpy:
            self.current.numpy = self._numpy.RandomState(self._numpy.MT19937(0))
        self.current.start(seed)
        return self.current

    def adopt_numpy(self) -> None:
        """Seed NumPy too, once the bot has imported it."""
        if self._numpy or "numpy" not in sys.modules:
            return
        self._numpy = numpy = importlib.import_module("numpy.random")
        # This is where `default_rng()` gets its entropy.
        numpy.bit_generator.randbits = lambda bits: random.getrandbits(bits)
        for number, load in enumerate(self._loads):
            load.numpy = numpy.RandomState(numpy.MT19937(0)) if number else numpy.mtrand._rand
            load.numpy.seed(load.seed % 2**32)
        if len(self._loads) > 1:
            self._redirect_numpy()

    def _redirect_numpy(self) -> None:
        if self._numpy:
            self._redirect(self._numpy, self._numpy.RandomState, "numpy")
            self._numpy.sample = self._numpy.ranf = self._numpy.random_sample

    def _redirect(self, module: Any, kind: type, attribute: str) -> None:
        def redirected(name: str) -> Callable[..., Any]:
            method = getattr(kind, name)

            def draw(*args: Any, **options: Any) -> Any:
                return method(getattr(self.current, attribute), *args, **options)

            draw.__module__, draw.__name__, draw.__qualname__ = module.__name__, name, name
            return draw

        for name in module.__all__:
            if hasattr(kind, name):
                setattr(module, name, redirected(name))


def generators_among(values: Iterable[object]) -> list[Any]:
    numpy = sys.modules.get("numpy.random")
    kinds = (numpy.Generator, numpy.RandomState) if numpy else ()
    return [value for value in values if isinstance(value, (random.Random, *kinds))]


def seed_from_the_game(generator: random.Random, a: Any = None, version: int = 2) -> None:
    """Stands in for `Random.seed`, so that a generator made with no seed is repeatable."""
    _PLAIN_SEED(generator, random.getrandbits(64) if a is None else a, version)
