"""Rules as plain settings: a TOML file, a record's header, a set of flags."""

from collections.abc import Mapping
from dataclasses import fields, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from upcard.blackjack.rules import PRESETS, Rules, ratio
from upcard.errors import UpcardError, unknown
from upcard.storage.rules_files import names_a_preset, read_rules

VERSION = 1

_KEYS = [field.name for field in fields(Rules)]
_SWITCHES = {field.name for field in fields(Rules) if field.type is bool}
# A file may also use the names of the flags.
_ALIASES = {"h17": "hit_soft_17", "s17": "hit_soft_17", "das": "double_after_split"}
_ANSWERS = {"true": True, "yes": True, "false": False, "no": False}


def load_rules(source: str | Path) -> Rules:
    """The rules of a preset, or of a TOML file."""
    if names_a_preset(source):
        return preset(source)
    return read_rules(Path(source), _from_file, VERSION, "decks = 2")


def _from_file(settings: dict[str, Any]) -> Rules:
    if len(settings) == 1 and isinstance(table := settings.get("rules"), dict):
        settings = table
    base = preset(settings.pop("preset", "standard"))
    return from_settings(settings, base)


def preset(name: object) -> Rules:
    key = str(name).strip().lower().replace("_", "-").replace(" ", "-")
    if key not in PRESETS:
        raise unknown("preset", name, PRESETS)
    return PRESETS[key]


def from_settings(settings: Mapping[str, object], base: Rules = PRESETS["standard"]) -> Rules:
    """`base` with the rules named in `settings` changed."""
    changes: dict[str, Any] = {}
    given_as: dict[str, str] = {}
    for key, value in settings.items():
        name = key.strip().lower().replace("-", "_")
        rule = _ALIASES.get(name, name)
        if rule not in _KEYS:
            raise unknown("rule", key, _KEYS)
        if rule in _SWITCHES and isinstance(value, str):
            value = _ANSWERS.get(value.strip().lower(), value)
        if name == "s17" and isinstance(value, bool):
            value = not value
        if rule in changes and changes[rule] != value:
            raise UpcardError(f"{given_as[rule]} and {key} contradict each other.")
        changes[rule], given_as[rule] = value, key
    return replace(base, **changes)


def to_settings(rules: Rules) -> dict[str, Any]:
    """Every rule as a value that JSON can hold and `from_settings` reads back."""
    settings = {key: getattr(rules, key) for key in _KEYS}
    settings["decks"] = rules.decks or "infinite"
    settings["blackjack_pays"] = ratio(rules.blackjack_pays) if rules.blackjack_pays else "none"
    return {k: float(v) if isinstance(v, Fraction) else v for k, v in settings.items()}
