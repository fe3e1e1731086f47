"""The entries of a Pot record. A table writes one for each move, a tournament for each match."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from upcard.cards import Card, parse_cards
from upcard.errors import UpcardError, printable, quoted
from upcard.pot.events import DRAW, Action
from upcard.pot.game import Game
from upcard.pot.rules import Rules
from upcard.pot.seats import Seat, check_table
from upcard.storage.records import Entry

GAME = "pot"


class Script(NamedTuple):
    """A game as it was recorded: the cards in the order that they left the pile, and the moves."""

    cards: list[Card]
    actions: list[Action]

    def check_fits(self, game: Game) -> None:
        """Refuse the script unless `game`, which has followed it, used just its cards."""
        if game.cards != self.cards:
            raise UpcardError("the recorded cards do not fit the recorded moves.")


class Leaving(NamedTuple):
    seat: int


def read_rules(header: Mapping[str, Any]) -> Rules:
    try:
        return Rules(**header["rules"])
    except (KeyError, TypeError):
        raise UpcardError("the header's rules are missing or damaged.") from None


def read_seats(header: Mapping[str, Any]) -> tuple[Seat, ...]:
    try:
        return check_table([Seat(seat["name"], seat["bot"]) for seat in header["seats"]])
    except (KeyError, TypeError):
        raise UpcardError("the header's seats are missing or damaged.") from None


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def read_cards(text: object) -> list[Card]:
    if not isinstance(text, str):
        raise UpcardError(f"cards are written as in 'AH TC', not {quoted(text)}.")
    return parse_cards(text)


def read_entries(entries: Iterable[Mapping[str, Any]]) -> Iterator[Script | Leaving]:
    """Gather the entries, one for each move, into games."""
    script = None
    for entry in entries:
        if script and "action" in entry:
            script.actions.append(entry["action"])
            if entry["action"] == DRAW:
                script.cards.extend(read_cards(entry.get("card")))
            continue
        if script:
            yield script
            script = None
        if "deal" in entry:
            script = Script(read_cards(entry["deal"]), [])
        elif "leave" in entry:
            yield Leaving(entry["leave"])
        else:
            raise UpcardError(f"expected a deal or a leaving, not {quoted(entry)}.")
    if script:
        yield script


def match_entry(names: Iterable[str], games: Iterable[Game]) -> Entry:
    scripts = [{"cards": write_cards(game.cards), "actions": game.actions} for game in games]
    return {"names": list(names), "games": scripts}


def read_match(entry: Mapping[str, Any]) -> tuple[list[str], list[Script]]:
    try:
        scripts = [Script(read_cards(game["cards"]), [*game["actions"]]) for game in entry["games"]]
        return [printable(name) for name in entry["names"]], scripts
    except (KeyError, TypeError):
        raise UpcardError("its names or its games are missing or damaged.") from None
