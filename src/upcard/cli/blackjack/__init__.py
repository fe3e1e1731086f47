"""`upcard blackjack`."""

import importlib
from collections.abc import Iterator, Mapping
from typing import Any

import typer

from upcard.cli.common import Commands, group

# Each command, and its module in this package.
_HOMES = {
    "edge": "solve",
    "hand": "solve",
    "chart": "solve",
    "simulate": "simulate",
    "compare": "compare",
    "dealer": "lab",
    "streaks": "lab",
    "double": "lab",
    "count": "counting",
    "indices": "counting",
    "report": "counting",
    "session": "session",
    "plan": "plan",
    "side-bet": "side_bet",
    "play": "play",
    "train": "train",
    "leaks": "train",
}


class _OnDemand(Mapping[str, Any]):
    """Builds a command when it is asked for. Building them all would slow every start."""

    def __getitem__(self, name: str) -> Any:
        home = group("")
        home.add_typer(importlib.import_module(f"{__name__}.{_HOMES[name]}").app)
        return typer.main.get_group(home).commands[name]

    def __contains__(self, name: object) -> bool:
        return name in _HOMES

    def __iter__(self) -> Iterator[str]:
        return iter(_HOMES)

    def __len__(self) -> int:
        return len(_HOMES)


class _Blackjack(Commands):
    def __init__(self, **settings: Any) -> None:
        settings["commands"] = _OnDemand()
        super().__init__(**settings)


app = group(
    "Solve, simulate, study and play blackjack.",
    "upcard blackjack edge --decks 2 --h17",
    "upcard blackjack play --coach",
    cls=_Blackjack,
    callback=lambda: None,  # Typer makes no group of an app that has nothing in it.
)
