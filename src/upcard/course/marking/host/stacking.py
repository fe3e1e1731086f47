"""Make a classroom program's shuffle put the cards in an order that the marker chose."""

import gc
import importlib
import itertools
import random
import re
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from upcard.course.marking.host.screen import Screen

_SHUFFLE, _SAMPLE = random.Random.shuffle, random.Random.sample
_BELOW = random.Random._randbelow  # type: ignore[attr-defined]


class Stacker:
    """Replaces `random`'s functions before the program imports them, in whatever way it does.

    A program may also mix the cards in a way of its own. The job's `method` then says what to do:

    - "restack": let it, and put the mixed list in order when it asks for the first bet.
    - "lowest" or "highest": hand it a stacked deck, and make every random number the lowest or the
      highest possible. This suits a program that picks each card at random as it deals.
    """

    def __init__(self, job: dict[str, Any], screen: Screen) -> None:
        self.used_random = False
        self._places = {card: place for place, card in enumerate(job["order"])}
        self._job = job
        self._screen = screen
        self._new_deck: list[object] = []

    def install(self) -> None:
        """Replace the random functions, and have the job's answers typed."""
        method, counter = self._job["method"], itertools.count(1)
        fixes_numbers = method in ("lowest", "highest")

        def shuffle(generator: random.Random, x: Any) -> None:
            _SHUFFLE(generator, x)  # It refuses what Python would refuse.
            self._stack_in_place(x)

        def sample(generator: random.Random, population: Any, k: int, **more: Any) -> Any:
            drawn = _SAMPLE(generator, population, k, **more)
            if not self._are_cards(population):
                return drawn
            return (
                self._stacked(population)
                if k == len(population)
                else self._in_dealing_order(population)[:k]
            )

        def below(generator: random.Random, n: int) -> Any:
            self.used_random = True
            return {"lowest": 0, "highest": n - 1}.get(method, _BELOW(generator, n))

        def rising() -> float:
            self.used_random = True
            return 1 - 1 / (1 + next(counter))

        for name, function in {"shuffle": shuffle, "sample": sample, "_randbelow": below}.items():
            setattr(random.Random, name, function)
            setattr(random.SystemRandom, name, function)
        generator = random.Random(0)
        vars(random).update(shuffle=generator.shuffle, sample=generator.sample)
        vars(random).update(random=rising if fixes_numbers else generator.random)
        if "numpy" in sys.modules:
            vars(importlib.import_module("numpy.random")).update(shuffle=self._stack_in_place)
        if method != "shuffle":
            cards = vars(importlib.import_module("cards"))
            in_order = cards["deck"]
            prepare = self._stacked if fixes_numbers else self._remember
            cards["deck"] = lambda: prepare(in_order())
        self._screen.will_type(self._answers())

    def _remember(self, deck: Sequence[object]) -> list[object]:
        self._new_deck = list(deck)
        return list(deck)

    def _answers(self) -> Iterator[str]:
        for number, answer in enumerate(self._job["answers"]):
            if number > 0 and self._new_deck:  # The first answer is the number of players.
                self._restack()
            yield answer

    def _restack(self) -> None:
        """Stack each list of the program's that holds the new deck in another order."""
        deck, self._new_deck = self._new_deck, []
        for holder in gc.get_referrers(deck[0]):
            if isinstance(holder, list) and len(holder) == len(deck) and holder != deck:
                self._stack_in_place(holder)

    def _stack_in_place(self, cards: Any) -> None:
        self.used_random = True
        if self._are_cards(cards):
            for place, card in enumerate(self._stacked(cards)):
                cards[place] = card

    def _are_cards(self, items: Sequence[object]) -> bool:
        return all(_name(item) in self._places for item in items)

    def _stacked(self, cards: Sequence[object]) -> list[object]:
        return self._in_dealing_order(cards)[:: -1 if self._job["from_back"] else 1]

    def _in_dealing_order(self, cards: Sequence[object]) -> list[object]:
        """The cards in the order in which they are to be dealt.

        Cards already shown go last. A program that opens a new deck in each round then still gets
        the cards that a game needs, and fails only the check that looks for that mistake.
        """
        shown = re.findall(r"[2-9TJQKA][SHDC]\b", " ".join(self._screen.texts()[2:]))
        last = set() if self._job["one_deck"] else set(shown)
        return sorted(cards, key=lambda card: (_name(card) in last, self._places[_name(card)]))


def _name(card: object) -> str:
    """`AH`, also for a student's own `("A", "H")`."""
    text = "".join(map(str, card)) if type(card) is tuple else str(card)
    return text.replace("10", "T")
