"""A casino's table: its rules and limits, and also how full and how fast it is."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from upcard.blackjack import rules_file
from upcard.blackjack.lab.counting_plan import MAX_PACE
from upcard.blackjack.money import MAX_MONEY
from upcard.blackjack.rules import Rules
from upcard.blackjack.sim.layout import MAX_PLAYERS
from upcard.errors import UpcardError, check_whole, printable, quoted
from upcard.settings import as_count
from upcard.storage.rules_files import names_a_preset, read_rules

_NAMES = {
    "name": "name",
    "min": "min_bet",
    "max": "max_bet",
    **dict.fromkeys(("players", "seats"), "players"),
    **dict.fromkeys(("rounds_an_hour", "pace"), "rounds_an_hour"),
}
_SETTING = r"\s*[\w-]+\s*="


@dataclass(frozen=True)
class CasinoTable:
    """`rules` holds the cut and the limits. `players` counts the seats in use, yours too."""

    name: str
    rules: Rules
    players: int = 1
    rounds_an_hour: int = 100

    def changed(self, settings: Mapping[str, object]) -> "CasinoTable":
        """This table with other rules, `name`, `players` or `rounds_an_hour`."""
        given = {}
        for key, value in settings.items():
            word = str(key).strip().lower().replace("-", "_")
            given[_NAMES.get(word, key)] = value
        name = printable(str(given.pop("name", self.name))).strip()
        players = as_count(given.pop("players", self.players))
        pace = as_count(given.pop("rounds_an_hour", self.rounds_an_hour))
        # A game's starting bank has no bearing here, and must not bar a high minimum.
        given = {key: value for key, value in given.items() if key not in ("bank", "--bank")}
        rules = rules_file.from_settings(given, replace(self.rules, bank=MAX_MONEY))
        return CasinoTable(
            name or self.name,
            rules,
            check_whole("players", players, 1, MAX_PLAYERS),
            check_whole("rounds an hour", pace, 1, MAX_PACE),
        )


def as_table(value: object, for_all: Mapping[str, object] | None = None) -> CasinoTable:
    """A table from a preset's name, a rules file, `Rules`, or a mapping of settings.

    Settings may follow a name or a file after a colon. They win over `for_all`, the settings that
    were given for every table, and those win over the file's.

    >>> table = as_table("vegas-strip:min=25,seats=3", {"min_bet": 10, "pace": 80})
    >>> table.rules.min_bet, table.players, table.rounds_an_hour
    (25, 3, 80)
    """
    own: Mapping[str, object] = {}
    if isinstance(value, CasinoTable):
        table = value
    elif isinstance(value, Rules):
        table = CasinoTable(str(value), value)
    elif isinstance(value, Mapping):
        own = dict(value)
        source = own.pop("preset", "standard")
        table = CasinoTable(str(source), rules_file.preset(source))
    elif isinstance(value, PathLike):
        table = _load(Path(value))
    elif isinstance(value, str):
        source, *typed = re.split(rf":(?={_SETTING})", value, maxsplit=1)
        pairs = re.split(rf",(?={_SETTING})", typed[0]) if typed else []
        own = {key: text.strip() for key, _, text in (pair.partition("=") for pair in pairs)}
        table = replace(_load(source), name=printable(value))
    else:
        raise UpcardError(
            f"a table is a preset's name, a rules file or Rules, not {quoted(value)}."
        )
    try:
        return table.changed(for_all or {}).changed(own)
    except UpcardError as error:
        raise UpcardError(f"{table.name}: {error}") from None


def _load(source: str | Path) -> CasinoTable:
    if names_a_preset(source):
        return CasinoTable(str(source), rules_file.preset(source))

    def make(settings: dict[str, Any]) -> CasinoTable:
        base, changes = rules_file.preset_and_changes(settings)
        return CasinoTable(printable(str(source)), base).changed(changes)

    return read_rules(Path(source), make, rules_file.VERSION, "decks = 2")
