"""Who sits at the table."""

from collections.abc import Sequence
from typing import NamedTuple

from upcard.arena.contest import Entrant, Limits
from upcard.arena.entrants import enter, numbered
from upcard.arena.judgement import JudgementContest
from upcard.console.seating import SeatingFlags
from upcard.errors import UpcardError, check_whole, quoted
from upcard.judgement.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from upcard.judgement.table import Table
from upcard.seats import numbered_player

DEFAULT_PLAYERS = 4
_LONGEST_NAME = 20


class Seating(NamedTuple):
    """People take the first seats, and bots the rest."""

    people: Sequence[str]
    bots: Sequence[Entrant]

    @property
    def names(self) -> list[str]:
        return [*self.people, *(bot.name for bot in self.bots)]


def seat_players(rules: Rules, flags: SeatingFlags, players: int | None, limits: Limits) -> Seating:
    """With no bots named and no number of `players`, the table is filled up to four."""
    people = _people(flags)
    contest = JudgementContest(rules)
    specs = flags.unnamed_bots(Table.default_bot, MAX_PLAYERS)
    named = [(_check_name(name), bot) for name, bot in flags.named if bot is not None]
    bots = [enter([bot], contest, limits)[0]._replace(name=name) for name, bot in named]
    bots += enter(specs, contest, limits)
    seated = len(people) + len(bots)
    if players is None:
        players = seated if bots else max(seated, DEFAULT_PLAYERS)
    elif check_whole("--players", players, MIN_PLAYERS, MAX_PLAYERS) < seated:
        raise UpcardError(f"{seated} people and bots do not fit in --players {players}.")
    contest.check(players, [*(bot for _, bot in named), *specs])
    bots += [Entrant(Table.default_bot, Table.default_bot)] * (players - seated)
    unique = numbered([*people, *(bot.name for bot in bots)])[len(people) :]
    return Seating(people, [bot._replace(name=n) for bot, n in zip(bots, unique, strict=True)])


def _people(flags: SeatingFlags) -> list[str]:
    given = [_check_name(name) for name, bot in flags.named if bot is None]
    for name in given:
        if given.count(name) > 1:
            raise UpcardError(f"two people are both named {quoted(name)}.")
    nobody_said = not flags.named and flags.people is None
    count = 1 if nobody_said else len(given) + flags.unnamed_people(MAX_PLAYERS)
    if count == 1 and not given:
        return ["You"]
    return numbered([*given, *map(numbered_player, range(len(given), count))])


def _check_name(name: str) -> str:
    if not 1 <= len(name.strip()) <= _LONGEST_NAME:
        raise UpcardError(f"a name must have 1 to {_LONGEST_NAME} letters, not {quoted(name)}.")
    return name.strip()
