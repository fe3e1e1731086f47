"""What an analysis declares: its settings, and how to answer them.

It is a frozen dataclass. Its fields are its own settings, each made by `setting`, and `takes` names
the settings of a `Plan` that bear on it. The first line of its docstring is its help.

>>> @dataclass(frozen=True, kw_only=True)
... class CardsInShoe(Analysis):
...     '''How many cards the shoe holds.'''
...     title, takes = "Cards", ("decks",)
...     def answer(self, run, folder):
...         cards = sum(full_counts(self.plan.rules))
...         return Answer(lambda: {"cards": cards}, Report(f"{cards} cards"))
>>> CardsInShoe.read({"--decks": "2"}).answer(None, None).to_dict()
{'cards': 104}
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, Self, cast

from upcard.blackjack.engine.rules import MONEY, Rules
from upcard.blackjack.engine.rules_file import to_settings
from upcard.blackjack.engine.shoe import Counts, check_counts, full_counts
from upcard.blackjack.player.notes import no_effect, plan_notes
from upcard.blackjack.player.plan import Plan
from upcard.blackjack.player.plan_file import PLAN_FILE
from upcard.blackjack.player.player import Player
from upcard.blackjack.player.sources import SETTINGS
from upcard.blackjack.player.stakes import Stakes
from upcard.blackjack.sim.run import Run
from upcard.blackjack.strategy.habits import Habits
from upcard.errors import UpcardError, quoted, unknown
from upcard.number_lists import split_numbers
from upcard.reports.model import Report
from upcard.reports.output import EXTENSIONS
from upcard.seeds import root_seed
from upcard.settings import (
    Kind,
    Setting,
    SettingError,
    check_settings,
    declared,
    find_setting,
    optional,
    read_settings,
    setting,
)

# Sets of a plan's settings, for `takes` and `unused`.
RULES = ("rules", *(key for key, each in declared(Rules).items() if each.group != MONEY))
LIMITS = ("min_bet", "max_bet", "whole_bets")
TABLE = (*RULES, *LIMITS, "players", "rounds_an_hour")
COUNT = ("count", "rounding", "estimate", "risk_averse")
PLAYER = (*declared(Player), *declared(Habits))
STAKES = tuple(key for key in declared(Stakes) if key != "bets")
SAVED = (PLAN_FILE.key,)
# The rules that bear only on the rounds after a shoe's first.
SHUFFLING = ("penetration", "rounds_a_shoe", "rule_of_six", "burn", "face_down")

QUESTION = "The question"

# What players ask. The browser groups its tabs by these.
HOW_TO_PLAY, WHAT_TO_BET, HOW_IT_GOES = "How to play", "What to bet", "How you are doing"


class Answer(NamedTuple):
    """`to_dict` makes the JSON, which may take more work than the report and is seldom wanted.

    `seed` is the one that was used, if any cards were dealt.
    """

    to_dict: Callable[[], dict[str, Any]]
    report: Report
    seed: int | None = None
    interrupted: bool = False


@dataclass(frozen=True, kw_only=True)
class Analysis:
    # The name of its tab, and examples of its flags for `--help`.
    title: ClassVar[str]
    examples: ClassVar[tuple[str, ...]] = ()
    # The plan's settings that it takes. Of those, `unused` are noted as having no effect.
    takes: ClassVar[Collection[str]] = RULES
    unused: ClassVar[Collection[str]] = ()
    # The settings that are typed with no flag, in order.
    arguments: ClassVar[tuple[str, ...]] = ()
    # Where the server has it, under /api/lab/, and the kernels that it must load first.
    route: ClassVar[str] = ""
    kernels: ClassVar[Literal["counting", "sessions"]] = "counting"
    # In the browser: its group of tabs, the settings that its form leaves out, and what some
    # of the others start as. `sliders` are those that `is_dealt` tables can follow at once.
    topic: ClassVar[str] = HOW_TO_PLAY
    not_in_form: ClassVar[Collection[str]] = ()
    suggested: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    sliders: ClassVar[Collection[str]] = ()
    # Whether it takes a seed, and whether it is long enough for workers, progress and stopping.
    seeded: ClassVar[bool] = False
    long: ClassVar[bool] = False
    if_stopped: ClassVar[str] = "Stopped before anything was finished."
    # The kinds of file that it can be saved as, and whether the screen then shows only a summary.
    saved_as: ClassVar[tuple[str, ...]] = EXTENSIONS
    too_long_to_show: ClassVar[bool] = False

    plan: Plan = field(default_factory=Plan)

    def __post_init__(self) -> None:
        check_settings(self)
        self.check()

    def check(self) -> None:
        """Refuse what cannot be answered, before any work is done."""
        self.plan.check()

    def answer(self, run: Run, folder: Path) -> Answer:
        """`folder` is the user's data folder."""
        raise NotImplementedError

    def is_dealt(self, seed: int, folder: Path) -> bool:
        """Whether a long one can be answered at once, from the figures kept in `folder`."""
        return False

    def usual_seed(self, folder: Path) -> int:
        return root_seed(None)

    @property
    def most_rounds(self) -> int:
        """The rounds that it was asked to deal, for the server to hold to its limit."""
        return 0

    @classmethod
    @cache
    def settings(cls) -> Mapping[str, Setting]:
        """All that it takes, by key. One of its own takes the place of a plan's with that flag."""
        own = declared(cast(Any, cls))
        shared = (each for each in (PLAN_FILE, *SETTINGS.values()) if each.key in cls.takes)
        return {**own} | {s.key: s for s in shared if not find_setting(own, s.flags[0])}

    @classmethod
    def read(cls, given: Mapping[str, object]) -> Self:
        """From settings by key or by flag, as Python's values or as a user would type them."""
        own: dict[str, object] = {}
        shared: dict[str, object] = {}
        settings, its_own = cls.settings(), declared(cast(Any, cls))
        for name, value in given.items():
            if (each := find_setting(settings, name)) is None:
                raise unknown("setting", name, settings)
            part = own if each.key in its_own else shared
            part[each.key if each.key in ("rules", "plan") else name] = value
        return cls(plan=Plan(**shared), **read_settings(its_own, own))

    @property
    def notes(self) -> list[str]:
        """What the user should be told about his settings."""
        plan = self.plan
        idle = [key for key in self.unused if key in plan.given]
        # A table's file, or what follows its colon, may hold more than rules.
        if not plan.saved_in:
            known = {*self.takes, *declared(Rules), "rules", "name"}
            idle += [key for key in plan.settings if key not in known]
        return [*plan_notes(plan), *map(no_effect, idle)]

    @property
    def rules_json(self) -> dict[str, Any]:
        return {"rules": to_settings(self.plan.rules)}


def _read_shoe(value: object, name: str) -> Counts:
    if isinstance(value, str):
        words = split_numbers(value)
        if not all(word.removeprefix("-").isdecimal() and len(word) < 10 for word in words):
            raise UpcardError(
                f"{name} takes 10 whole numbers, the cards left from ace to ten, "
                f"not {quoted(value)}."
            )
        value = list(map(int, words))
    return check_counts(value)


@dataclass(frozen=True, kw_only=True)
class ShoeAnalysis(Analysis):
    """An analysis that can also be asked of a part-dealt shoe."""

    shoe: Counts | None = setting(
        None,
        "Cards left",
        "The cards left before the deal: 4,4,4,4,4,4,4,4,4,16.",
        optional(Kind(_read_shoe, "A,2,...,10", list), "A full shoe"),
        group=QUESTION,
    )

    def check(self) -> None:
        super().check()
        rules = self.plan.rules
        if self.shoe and "decks" in self.plan.given:
            if rules.decks is None:
                raise SettingError("{shoe} and {decks} infinite contradict each other. Give one.")
            if any(map(int.__gt__, self.shoe, full_counts(rules))):
                raise SettingError(
                    f"{{shoe}} has more of some card than {{decks}} {rules.decks} holds."
                )
