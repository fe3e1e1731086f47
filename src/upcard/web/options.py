"""What the page's forms offer, taken from the games themselves."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel

from upcard import pot
from upcard.blackjack.counting import SYSTEMS
from upcard.blackjack.drills import DRILLS
from upcard.blackjack.rules import PRESETS
from upcard.blackjack.sheets.grid import MAX_FILE_BYTES
from upcard.blackjack.table import MAX_SEATS
from upcard.judgement import rules as judgement_rules
from upcard.judgement.bots import describe_bots
from upcard.judgement.bots.judge import LEVELS
from upcard.pot import rules as pot_rules
from upcard.pot.bots.registry import BETTING, DRAWING, Strategy
from upcard.settings import to_json
from upcard.web.tables.judgement import NAMES


class Preset(BaseModel):
    rules: dict[str, Any]


class BotOption(BaseModel):
    """For a bot that takes a number after a colon, `setting` is its letter and usual value."""

    name: str
    summary: str
    setting: tuple[str, float] | None


class BlackjackOptions(BaseModel):
    """`systems` gives each count's tags, ace to ten."""

    presets: dict[str, Preset]
    systems: dict[str, list[float]]
    drills: dict[str, str]
    max_seats: int
    chart_bytes: int


class PotOptions(BaseModel):
    drawing: list[BotOption]
    betting: list[BotOption]
    croupier: str
    bank: int
    min_seats: int
    max_seats: int


class JudgementOptions(BaseModel):
    """`names` are those that a table gives its bots."""

    presets: dict[str, Preset]
    bots: list[BotOption]
    names: list[str]


class Options(BaseModel):
    blackjack: BlackjackOptions
    pot: PotOptions
    judgement: JudgementOptions


@cache
def all_options() -> Options:
    blackjack = BlackjackOptions(
        presets={name: Preset(rules=to_json(rules)) for name, rules in PRESETS.items()},
        systems={name: list(system.tags) for name, system in SYSTEMS.items()},
        drills=DRILLS,
        max_seats=MAX_SEATS,
        chart_bytes=MAX_FILE_BYTES,
    )
    pot_options = PotOptions(
        drawing=_strategies(DRAWING),
        betting=_strategies(BETTING),
        croupier=pot.croupier().name,
        bank=pot.Rules().bank,
        min_seats=pot_rules.MIN_SEATS,
        max_seats=pot_rules.MAX_SEATS,
    )
    presets = judgement_rules.PRESETS.items()
    judgement = JudgementOptions(
        presets={name: Preset(rules=rules.to_dict()) for name, rules in presets},
        bots=_judgement_bots(),
        names=list(NAMES[1:]),
    )
    return Options(blackjack=blackjack, pot=pot_options, judgement=judgement)


def _strategies(strategies: Mapping[str, Strategy]) -> list[BotOption]:
    return [
        BotOption(name=name, summary=each.summary, setting=each.setting and each.setting[:2])
        for name, each in strategies.items()
    ]


def _judgement_bots() -> list[BotOption]:
    bots = {name: about.partition("\n")[0] for name, about in describe_bots().items()}
    judge = bots.pop("judge")
    bots = {f"judge:{level}": judge for level in LEVELS} | dict(reversed(bots.items()))
    return [BotOption(name=name, summary=about, setting=None) for name, about in bots.items()]
