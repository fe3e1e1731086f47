"""Blackjack's rules as requests give them, for the table, the drills and the lab."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from upcard.blackjack.rules import PRESETS, Rules
from upcard.blackjack.rules_file import from_settings, preset
from upcard.settings import to_json
from upcard.web.models import RequestBody, Settings
from upcard.web.rule_forms import settings_schema

BlackjackSettings = Annotated[Settings, settings_schema(Rules)]


class RulesRequest(RequestBody):
    rules: BlackjackSettings = Field(default_factory=dict)


class ResolvedRules(BaseModel):
    """A preset's own name, and the value of every rule."""

    preset: str
    rules: dict[str, Any]


def read_rules(settings: Settings) -> Rules:
    changes = {name: value for name, value in settings.items() if name != "preset"}
    return from_settings(changes, _preset(settings))


def resolve_rules(settings: Settings) -> ResolvedRules:
    base = _preset(settings)
    name = next(name for name, rules in PRESETS.items() if rules is base)
    return ResolvedRules(preset=name, rules=to_json(read_rules(settings)))


def _preset(settings: Settings) -> Rules:
    return preset(settings.get("preset", "standard"))
