"""The built-in bots, by name. Each is imported only when it is called for."""

import importlib
import inspect
import random

from upcard.errors import UpcardError, quoted, unknown
from upcard.judgement.bot import Bot

# A class whose constructor takes an argument is given the text after the colon of `name:text`.
BUILT_INS = {
    "basic": "simple.Basic",
    "random": "simple.Random",
    "half": "simple.Half",
    "zero": "simple.Zero",
    "conservative": "simple.Conservative",
    "highcard": "simple.HighCard",
    "planner": "planner.Planner",
    "judge": "judge.Judge",
}


def bot_class(name: str) -> type[Bot]:
    """The class of a built-in bot, such as `bot_class("planner")`."""
    if name not in BUILT_INS:
        raise unknown("bot", name, BUILT_INS)
    module, _, title = BUILT_INS[name].partition(".")
    found: type[Bot] = getattr(importlib.import_module(f"{__name__}.{module}"), title)
    return found


def make_bot(spec: str, seed: int | None = None) -> Bot:
    """The built-in bot `name` or `name:parameter`, ready for one game.

    >>> from upcard.judgement import Game, Rules
    >>> make_bot("half").act(Game(Rules(cards=6), ["Ann", "Bob"]).view(0))
    3
    """
    name, colon, parameter = str(spec).partition(":")
    kind = bot_class(name.lower())
    if colon and not inspect.signature(kind).parameters:
        raise UpcardError(f"the bot {name} takes no parameter, but was given {quoted(parameter)}.")
    arguments = [parameter] if colon else []
    bot = kind(*arguments)
    bot.rng = random.Random(seed)
    return bot


def describe_bots() -> dict[str, str]:
    """How each built-in bot plays, in its docstring's words."""
    return {name: inspect.getdoc(bot_class(name)) or "" for name in BUILT_INS}
