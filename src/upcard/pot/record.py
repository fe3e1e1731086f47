"""The entries of a Pot record. A table writes one a move, and a tournament one a match."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from upcard.cards import Card
from upcard.errors import UpcardError, printable
from upcard.pot.events import DRAW
from upcard.pot.game import Game
from upcard.pot.rules import Rules
from upcard.seats import Seat
from upcard.storage.records import Entry

GAME = "pot"


def read_rules(header: Mapping[str, Any]) -> Rules:
    try:
        return Rules(**header["rules"])
    except (KeyError, TypeError):
        raise UpcardError("the header's rules are missing or damaged.") from None


def read_seats(header: Mapping[str, Any]) -> list[Seat]:
    try:
        return [Seat(seat["name"], seat["bot"]) for seat in header["seats"]]
    except (KeyError, TypeError):
        raise UpcardError("the header's seats are missing or damaged.") from None


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def match_entry(names: Iterable[str], games: Iterable[Game]) -> Entry:
    scripts = [{"cards": write_cards(game.cards), "actions": game.actions} for game in games]
    return {"names": list(names), "games": scripts}


def read_match(entry: Mapping[str, Any]) -> tuple[list[str], list[Entry]]:
    """The names in a tournament's match, and its games as a table would have recorded them."""
    try:
        steps = [step for game in entry["games"] for step in _steps(game["cards"], game["actions"])]
        return [printable(name) for name in entry["names"]], steps
    except (AttributeError, KeyError, TypeError):
        raise UpcardError("its names or its games are missing or damaged.") from None


def _steps(cards: str, actions: list[object]) -> Iterator[Entry]:
    names = cards.split()
    dealt = len(names) - actions.count(DRAW)
    drawn = iter(names[dealt:])
    yield {"deal": " ".join(names[:dealt])}
    for action in actions:
        yield {"action": action, "card": next(drawn, None) if action == DRAW else None}
