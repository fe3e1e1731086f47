"""The pile: one deck for each seat, shuffled together."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from upcard.cards import DECK, Card
from upcard.errors import UpcardError
from upcard.points import pips
from upcard.seeds import sequence

_IN_A_DECK = Counter(map(pips, DECK))


def counts(decks: int) -> list[int]:
    """How many cards of each value a whole pile holds, from aces to tens."""
    return [_IN_A_DECK[value] * decks for value in range(1, 11)]


def stream(seed: int, purpose: str, *keys: int) -> Random:
    """Python's generator for one purpose of a seed. For single draws it is faster than NumPy's."""
    return Random(sequence(seed, purpose, *keys).generate_state(4).astype("<u4").tobytes())


def shuffled(decks: int, rng: Random) -> Iterator[Card]:
    """The pile in random order. Each card is picked as it is needed, since a game uses few."""
    cards = list(DECK) * decks
    random = rng.random
    for left in range(len(cards), 0, -1):
        pick = int(random() * left)
        yield cards[pick]
        cards[pick] = cards[left - 1]


def stacked(top: Sequence[Card], decks: int, rng: Random) -> Iterator[Card]:
    """The shuffled pile, with the cards of `top` taken out of it and laid on top."""
    yield from as_given(top, decks)
    moved = Counter(top)
    for card in shuffled(decks, rng):
        moved[card] -= 1
        if moved[card] < 0:
            yield card


def as_given(cards: Iterable[Card], decks: int) -> Iterator[Card]:
    """The cards in their order. One that comes more often than `decks` times is refused."""
    seen: Counter[Card] = Counter()
    for card in cards:
        seen[card] += 1
        if seen[card] > decks:
            raise UpcardError(f"{card} comes {seen[card]} times in a game with {decks} decks.")
        yield card
