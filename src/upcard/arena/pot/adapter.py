"""Runs beside a user's Pot bot, in its process, on the standard library alone."""

from __future__ import annotations

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

FUNCTIONS = ("draw", "ace", "bet")
# The key of a class or an object that has those functions as methods. No file can define it.
PLAYER = "the player"
EXPECTED = "A Pot bot defines draw(view), bet(view) or both, and may define ace(view)."


def _sendable(value: Any) -> Any:
    """A collection is never a legal move and may not fit in JSON, so its `repr` is sent."""
    return repr(value)[:60] if isinstance(value, (dict, list, tuple)) else value


def find(namespace: dict[str, Any]) -> list[tuple[str, Callable[[Any], Any]]]:
    """The file's one bot. It answers with a list: empty if it lacks the function asked for."""
    player = namespace.get(PLAYER) or SimpleNamespace(**{n: namespace.get(n) for n in FUNCTIONS})

    def start(setup: None) -> Callable[[Any], Any]:
        this_game = player() if isinstance(player, type) else player

        def answer(message: list[Any]) -> list[Any]:
            function = getattr(this_game, message[0], None)
            if not callable(function):
                return []
            return [_sendable(function(SimpleNamespace(**message[1])))]

        return answer

    plays = any(callable(getattr(player, name, None)) for name in ("draw", "bet"))
    return [(str(namespace.get("NAME", "")), start)] if plays else []
