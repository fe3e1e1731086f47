"""Tournaments of Judgement and Pot bots, and tools for the people who write them.

>>> from upcard.arena import run_tournament
>>> standings = run_tournament("judgement", ["highcard", "zero"], games=20, seed=1, workers=1)
>>> standings.bots[0].name
'highcard'
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from upcard.arena.checks import check
    from upcard.arena.contest import Limits
    from upcard.arena.judgement.review import review, review_record
    from upcard.arena.standings import Standings
    from upcard.arena.tournament import run_tournament

__all__ = ["Limits", "Standings", "check", "review", "review_record", "run_tournament"]

_MODULES = {
    "Limits": "contest",
    "Standings": "standings",
    "check": "checks",
    "review": "judgement.review",
    "review_record": "judgement.review",
    "run_tournament": "tournament",
}


def __getattr__(name: str) -> Any:
    """Import on first use. A bot's process imports this package under a Python without NumPy."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
