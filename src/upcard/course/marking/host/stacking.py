"""Make a classroom program's shuffle put the cards in an order that the marker chose."""

import importlib
import itertools
import random
import re
import sys
from collections.abc import Sequence
from typing import Any

from upcard.course.marking.host.screen import Screen

_SHUFFLE, _SAMPLE = random.Random.shuffle, random.Random.sample
_BELOW = random.Random._randbelow  # type: ignore[attr-defined]


class Stacker:
    """Replaces `random`'s functions before the program imports them, in whatever way it does.

    A program may mix the cards with random numbers of its own. For that one, `picks` makes every
    number the "lowest" or the "highest" possible, and `cards.deck()` comes already stacked.
    """

    def __init__(self, job: dict[str, Any], screen: Screen) -> None:
        self.used_random = False
        self._places = {card: place for place, card in enumerate(job["order"])}
        self._job = job
        self._screen = screen

    def install(self) -> None:
        counter = itertools.count(1)

        def shuffle(generator: random.Random, x: Any) -> None:
            _SHUFFLE(generator, x)  # It refuses what Python would refuse.
            self._stack_in_place(x)

        def sample(generator: random.Random, population: Any, k: int, **more: Any) -> Any:
            drawn = _SAMPLE(generator, population, k, **more)
            if not self._are_cards(population):
                return drawn
            return self._stacked(population) if k == len(population) else self._next(population)[:k]

        def below(generator: random.Random, n: int) -> Any:
            self.used_random = True
            return {"lowest": 0, "highest": n - 1}.get(self._job["picks"], _BELOW(generator, n))

        def rising() -> float:
            self.used_random = True
            return 1 - 1 / (1 + next(counter))

        for name, function in {"shuffle": shuffle, "sample": sample, "_randbelow": below}.items():
            setattr(random.Random, name, function)
            setattr(random.SystemRandom, name, function)
        generator = random.Random(0)
        vars(random).update(shuffle=generator.shuffle, sample=generator.sample)
        vars(random).update(random=rising if self._job["picks"] else generator.random)
        if "numpy" in sys.modules:
            vars(importlib.import_module("numpy.random")).update(shuffle=self._stack_in_place)
        if self._job["picks"]:
            cards = vars(importlib.import_module("cards"))
            in_order = cards["deck"]
            cards["deck"] = lambda: self._stacked(in_order())

    def _stack_in_place(self, cards: Any) -> None:
        self.used_random = True
        if self._are_cards(cards):
            for place, card in enumerate(self._stacked(cards)):
                cards[place] = card

    def _are_cards(self, items: Sequence[object]) -> bool:
        return all(_name(item) in self._places for item in items)

    def _stacked(self, cards: Sequence[object]) -> list[object]:
        return self._next(cards)[:: -1 if self._job["from_back"] else 1]

    def _next(self, cards: Sequence[object]) -> list[object]:
        """In the order of dealing. Cards already shown go last, so a new deck each round fails
        only the check that looks for it."""
        shown = re.findall(r"[2-9TJQKA][SHDC]\b", " ".join(self._screen.texts()[2:]))
        last = set() if self._job["one_deck"] else set(shown)
        return sorted(cards, key=lambda card: (_name(card) in last, self._places[_name(card)]))


def _name(card: object) -> str:
    """`AH`, also for a student's own `("A", "H")`."""
    text = "".join(map(str, card)) if type(card) is tuple else str(card)
    return text.replace("10", "T")
