"""Judgement in the record format. docs/formats/judgement.md describes the entries."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from upcard.cards import Card, parse_card, parse_cards
from upcard.errors import UpcardError, quoted
from upcard.judgement.game import Deal, Game
from upcard.judgement.rules import Rules
from upcard.judgement.view import Action, RoundResult
from upcard.storage.records import Entry

GAME = "judgement"


def opening_entry(game: Game) -> Entry:
    """The entry that starts a game. It holds every hand of every round: show it to nobody."""
    deals = [
        {"hands": [_spell(hand) for hand in hands]} | ({"turned": str(turned)} if turned else {})
        for hands, turned in game.deals
    ]
    return {"type": "game", "names": list(game.names), "first": game.first, "deals": deals}


def move_entry(action: Action) -> Entry:
    return {"type": "move", "move": str(action)}


def forfeit_entry(seat: int, round: int, reason: str) -> Entry:
    return {"type": "forfeit", "seat": seat, "round": round, "reason": reason}


def whole_entry(game: Game, forfeits: list[Entry]) -> Entry:
    """A finished game in one entry, as tournaments keep it."""
    moves = [_spell(_moves_of(result)) for result in game.history]
    return opening_entry(game) | {"moves": moves, "forfeits": forfeits}


def _moves_of(result: RoundResult) -> list[Action]:
    """A round's bids and cards, in the order made."""
    bids = result.bids[result.first :] + result.bids[: result.first]
    return [*bids, *(card for trick in result.tricks for card in trick.cards)]


def _spell(actions: Iterable[Action]) -> str:
    return " ".join(map(str, actions))


def parse_action(text: str) -> Action:
    """Read a bid or a card."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 9 else parse_card(text)


def restore(rules: Rules, entries: Iterable[Entry]) -> Game:
    """The game as its entries leave it. Entries of other types are passed over."""
    game = None
    for entry in entries:
        kind = entry.get("type")
        if kind == "game":
            game = _open(rules, entry)
        elif kind in ("move", "forfeit") and game is None:
            raise UpcardError("a move comes before the deal.")
        if game is not None:
            for step in _steps(entry):
                _take(game, step)
    if game is None:
        raise UpcardError("it holds no game.")
    return game


def forfeits_in(entries: Iterable[Entry]) -> dict[tuple[int, int], str]:
    """The reason for each forfeit, by seat and round, in entries that `restore` has taken."""
    steps = (step for entry in entries for step in _steps(entry) if step.get("type") == "forfeit")
    return {(step["seat"], step["round"]): str(step.get("reason", "")) for step in steps}


def _open(rules: Rules, entry: Entry) -> Game:
    deals = [
        Deal(
            [parse_cards(hand) for hand in _list_of(str, deal, "hands")],
            _turned(deal),
        )
        for deal in _list_of(dict, entry, "deals")
    ]
    return Game(rules, _list_of(str, entry, "names"), deals=deals, first=entry.get("first", 0))


def _turned(deal: Entry) -> Card | None:
    return parse_card(str(deal["turned"])) if "turned" in deal else None


def _steps(entry: Entry) -> Iterator[Entry]:
    if entry.get("type") == "game" and "moves" in entry:
        for moves in _list_of(str, entry, "moves"):
            yield from ({"type": "move", "move": move} for move in moves.split())
        yield from _list_of(dict, entry, "forfeits")
    else:
        yield entry


def _take(game: Game, step: Entry) -> None:
    if step.get("type") == "move":
        game.apply(parse_action(str(step.get("move"))))
    elif step.get("type") == "forfeit":
        game.forfeit(step.get("seat", -1), step.get("round", -1))


def _list_of(kind: type, entry: Mapping[str, Any], key: str) -> list[Any]:
    items = entry.get(key)
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise UpcardError(f"an entry's {key} are missing or damaged: {quoted(items)}.")
    return items
