"""The registry of games. Each is a package whose `Table` is a `GameTable`."""

import importlib
from typing import Any

from upcard.errors import unknown

GAMES = ("blackjack", "pot", "judgement")


def table_class(game: str) -> Any:
    """A game's `Table`. Each takes the rules, the seats and a `seed`.

    >>> table_class("judgement")("oh-hell", ["Ann", "Bob"], seed=1).game
    'judgement'
    """
    if game not in GAMES:
        raise unknown("game", game, GAMES)
    return importlib.import_module(f"upcard.{game}.table").Table
