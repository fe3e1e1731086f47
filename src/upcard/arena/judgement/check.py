"""Try a user's Judgement bot in a few games, and gather what goes wrong."""

import math
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from upcard.arena.contest import Entrant, Fault, Limits, derive
from upcard.arena.entrants import enter, is_file, numbered
from upcard.arena.judgement.contest import JudgementContest, play_game
from upcard.arena.referee import Referee
from upcard.errors import UpcardError, quoted
from upcard.judgement.game import Game
from upcard.judgement.rules import MAX_PLAYERS, MIN_PLAYERS, Rules

_OPPONENTS = ("highcard", "random", "zero", "half", "conservative", "basic")
_LAPS = 3
# No further game is begun after this long, so that a slow bot is still checked quickly.
_SECONDS = 10.0


@dataclass
class Trial:
    """One bot's games. `why_once` says why tournaments will load its file only once, if so."""

    name: str
    why_once: str | None = None
    tables: set[int] = field(default_factory=set)
    rounds: int = 0
    exact: int = 0
    seconds: float = 0.0
    moves: int = 0
    faults: list[Fault] = field(default_factory=list)

    @property
    def ms_per_move(self) -> float:
        return 1000 * self.seconds / self.moves if self.moves else math.nan

    def distinct_faults(self) -> list[tuple[Fault, int]]:
        """The first of each sort of fault, and how often that sort came."""
        sorts: dict[object, list[Fault]] = {}
        for fault in self.faults:
            line = re.findall(r"^\w+|\(line \d+\)$", fault.message)
            wording = re.findall(r"bid|follow|in the hand|must be played", fault.message)
            sorts.setdefault(str(line if fault.traceback else wording), []).append(fault)
        return [(faults[0], len(faults)) for faults in sorts.values()]

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "rounds": self.rounds,
            "faults": len(self.faults),
            "ms_per_move": self.ms_per_move,
            "batched": self.why_once is None,
            "examples": [fault._asdict() | {"times": n} for fault, n in self.distinct_faults()],
        }


def check_file(spec: str, rules: Rules, seed: int, limits: Limits) -> list[Trial]:
    if not is_file(spec):
        raise UpcardError(f"check takes a bot's .py file, not {quoted(spec)}.")
    contest = JudgementContest(rules)
    rules.check_players(MIN_PLAYERS)
    trials = []
    for entrant in enter([spec], contest, limits):
        with closing(Referee(contest.adapter, limits, seed)) as referee:
            trials.append(_try(entrant, rules, seed, referee))
    return trials


def _table_sizes(rules: Rules) -> Iterator[int]:
    for players in (4, *(n for n in range(MIN_PLAYERS, MAX_PLAYERS + 1) if n != 4)):
        with suppress(UpcardError):
            rules.check_players(players)
            yield players


def _try(entrant: Entrant, rules: Rules, seed: int, referee: Referee) -> Trial:
    referee.load([entrant])
    trial, began = Trial(entrant.name), monotonic()
    names = numbered([entrant.name, *_OPPONENTS])[1:]
    others = [Entrant(name, spec) for name, spec in zip(names, _OPPONENTS, strict=True)]
    for number, players in enumerate([*_table_sizes(rules)] * _LAPS):
        seating = [entrant, *others][:players]
        first = number % players
        game = Game(rules, [bot.name for bot in seating], seed=derive(seed, number), first=first)
        seeds = [derive(seed, number, seat) for seat in range(players)]
        [outcome] = referee.in_turn([play_game(game, seating, seeds)])
        faults = [fault for fault in outcome.faults if fault.kind != "retired"]
        trial.tables.add(players)
        trial.rounds += len(game.history) - (len(outcome.faults) - len(faults))
        trial.exact += outcome.values[0][1]
        trial.seconds += outcome.seconds[0]
        trial.moves += outcome.moves[0]
        trial.faults += faults
        if referee.is_retired(entrant.name) or monotonic() - began > _SECONDS:
            break
    trial.why_once = referee.why_once(entrant.name)
    return trial
