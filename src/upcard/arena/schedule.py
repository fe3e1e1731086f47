"""Who plays whom. Any block can be worked out alone, so the work can be divided in any way."""

import math
import random
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from upcard.arena.contest import Block, Entrant, derive
from upcard.seeds import sequence


@cache
def _size_pattern(sizes: tuple[int, ...]) -> tuple[int, ...]:
    """The table sizes of successive blocks, which then repeat.

    A block of n gives n games to each of n bots. So small tables come up more often, and a bot
    plays about as many games at each size.

    >>> _size_pattern((2, 3, 4))
    (2, 3, 4, 2, 2, 3, 2)
    """
    counts = {size: round((max(sizes) / size) ** 2) for size in sizes}
    spread = [(step / count, size) for size, count in counts.items() for step in range(count)]
    return tuple(size for _, size in sorted(spread))


def schedule_keys(seed: int) -> list[int]:
    """The two seeds that a run's groups and its deals come from."""
    keys: list[int] = sequence(seed, "arena").generate_state(2, "uint64").tolist()
    return keys


@dataclass(frozen=True, slots=True)
class Schedule:
    """Random groups, in which every bot gets an equal share of the games.

    The bots are shuffled, and groups are taken from that order one after another, wrapping round,
    until each bot has played equally often. That is one lap, and the next lap shuffles again. Five
    bots at tables of three play ABC, DEA, BCD, EAB, CDE. So no bot is ever two blocks ahead.

    The last of the `entrants` may have entered late. `late` has a range of block numbers for each.
    In those blocks it catches up, by joining groups of the bots that entered before it.
    """

    entrants: tuple[Entrant, ...]
    sizes: tuple[int, ...]
    seed: int
    duplicate: bool = True
    recording: bool = False
    late: tuple[range, ...] = ()

    @property
    def has_files(self) -> bool:
        return any(entrant.file for entrant in self.entrants)

    @property
    def on_time(self) -> int:
        """How many bots were there from the start."""
        return len(self.entrants) - len(self.late)

    def size_of(self, number: int) -> int:
        pattern = _size_pattern(self.sizes)
        return pattern[number % len(pattern)]

    def games_in(self, blocks: int) -> int:
        """The number of games in the first `blocks` blocks."""
        pattern = _size_pattern(self.sizes)
        repeats, rest = divmod(blocks, len(pattern))
        return repeats * sum(pattern) + sum(pattern[:rest])

    def blocks_for(self, games: int) -> int:
        """The fewest blocks that hold this many games."""
        return bisect_left(range(games + 1), games, key=self.games_in)

    def blocks_to_play(self, games: int) -> int:
        """How many blocks it takes to play `games` games, and for late entrants to catch up."""
        blocks = self.blocks_for(games)
        for late in self.late:
            if late.start <= blocks:
                games += self.games_in(late.stop) - self.games_in(late.start)
                blocks = max(late.stop, self.blocks_for(games))
        return blocks

    def fair_games(self, least: int) -> int:
        """At least `least` games, and enough that every bot has its share of every table size."""
        bots, largest = len(self.entrants), self.sizes[-1]
        if len(self.sizes) == 1:
            even = math.lcm(bots, largest)
            return math.ceil(least / even) * even
        period = sum(_size_pattern(self.sizes))
        return period * max(math.ceil(least / period), math.ceil(2 * bots / largest))

    def with_late(self, entrant: Entrant, games: int) -> "Schedule":
        """Add a bot after a run of `games` games. It plays as many as each of the others did."""
        pattern = _size_pattern(self.sizes)
        seats_a_game = sum(size * size for size in pattern) / sum(pattern)
        share = math.ceil(games * seats_a_game / self.on_time)
        start = self.blocks_to_play(games)
        late = range(start, self.blocks_for(self.games_in(start) + share))
        return replace(self, entrants=(*self.entrants, entrant), late=(*self.late, late))

    def blocks(self, numbers: range) -> Iterator[Block]:
        groups_key, deals_key = schedule_keys(self.seed)
        pattern = _size_pattern(self.sizes)
        orders: dict[tuple[int, ...], list[Entrant]] = {}
        for number in numbers:
            repeats, place = divmod(number, len(pattern))
            size = pattern[place]
            count, newcomer = self._field(number) if self.late else (len(self.entrants), ())
            seats = size - len(newcomer)
            earlier_of_size = repeats * pattern.count(size) + pattern[:place].count(size)
            lap, step = divmod(earlier_of_size, count // math.gcd(count, seats))
            plain = len(pattern) == 1 and count == self.on_time and not newcomer
            key = (lap,) if plain else (lap, size, seats, count)
            if key not in orders:
                shuffler = random.Random(derive(groups_key, *key))
                orders[key] = shuffler.sample(self.entrants[:count], count) * 2
            start = step * seats % count
            group = (*newcomer, *orders[key][start : start + seats])
            yield Block(number, derive(deals_key, number), group, self.duplicate, self.recording)

    def _field(self, number: int) -> tuple[int, tuple[Entrant, ...]]:
        """How many bots a block's group is drawn from, and any late entrant who joins them."""
        count = self.on_time + sum(late.stop <= number for late in self.late)
        catching_up = any(number in late for late in self.late)
        return count, self.entrants[count : count + 1] if catching_up else ()
