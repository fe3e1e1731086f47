"""Read a set of index plays: one that `indices` saved, or one typed from a book."""

from os import PathLike
from pathlib import Path
from typing import Any

from upcard.blackjack.chart import Row
from upcard.blackjack.counting import MAX_COUNT, System, parse_system
from upcard.blackjack.plays import Action
from upcard.blackjack.sheets import notation
from upcard.blackjack.sheets.grid import MAX_FILE_BYTES, Cell, read_sheets, records
from upcard.blackjack.strategy import IndexPlay, Indices
from upcard.errors import UpcardError, printable
from upcard.storage.files import read_bytes

_COLUMNS = {
    "hand": r"(player'?s? |your )?(hand|total)|player",
    "up": r"(dealer'?s? )?(up ?card|up|card)|dealer|vs\.?|against",
    "below": r"(action |play )?(below|otherwise|else)",
    "action": r"(action|play|decision|deviation)?( ?at (or|and) above)?(?<=.)",
    "index": r"index|(true |running )count|tc|rc",
    "system": r"(count(ing)? )?system",
}
_ACTIONS = {
    "H": Action.HIT,
    "S": Action.STAND,
    "D": Action.DOUBLE,
    "P": Action.SPLIT,
    "R": Action.SURRENDER,
}
_INSURANCE = {"insurance", "insure", "ins", "take insurance"}


def read_indices(path: str | PathLike[str], system: System | None = None) -> Indices:
    """Read a CSV, TSV or xlsx file. One that names a count other than `system` is refused."""
    return parse_indices(str(path), read_bytes(Path(path), MAX_FILE_BYTES), system)


def parse_indices(name: str, data: bytes, system: System | None = None) -> Indices:
    found = [
        record
        for sheet in read_sheets(name, data, "indices", _json_rows)
        for record in records(sheet.rows, _COLUMNS, required=("hand", "up", "action", "index"))
    ]
    if not found:
        raise UpcardError(
            f"{printable(name)} holds no index plays: it needs rows under the titles "
            "hand, up, action and index."
        )
    plays: dict[object, IndexPlay] = {}
    insurance = None
    for record in found:
        _check_system(record.get("system"), system)
        index = record["index"].whole("an index", 1 - MAX_COUNT, MAX_COUNT)
        if {record["hand"].word, record["action"].word} & _INSURANCE:
            if insurance not in (None, index):
                raise record["index"].error("insurance has another index in a row above.")
            insurance = index
            continue
        play = _play(record, index)
        if plays.setdefault((play.row, play.up, play.question), play) != play:
            raise record["index"].error(
                f"{play.place} has another index for whether to {play.question} in a row above."
            )
    return Indices(tuple(plays.values()), insurance)


def _json_rows(saved: Any) -> list[list[object]]:
    keys = ["hand", "up", "action", "index", "below"]
    rows = [[play.get(key) for key in keys] for play in saved["indices"]]
    if saved["insurance"] is not None:
        rows.append(["any", "A", "insure", saved["insurance"], None])
    return [[*keys, "system"], *([*row, saved.get("system")] for row in rows)]


def _check_system(cell: Cell | None, system: System | None) -> None:
    if cell and cell.text and system:
        try:
            named = parse_system(cell.text)
        except UpcardError:
            raise cell.refusal("is not the name of a count, nor ten tags") from None
        if named.tags != system.tags:
            raise cell.error(f"these indices are for the count {named.name}, not {system.name}.")


def _play(record: dict[str, Cell], index: int) -> IndexPlay:
    up = notation.up_card(record["up"].word)
    if up is None:
        raise record["up"].refusal("is not an up card: 2 to 10, or A")
    row, action = _row(record["hand"]), _action(record["action"])
    below = record.get("below")
    otherwise = _action(below) if below and below.word not in ("", "-") else None
    try:
        return IndexPlay(row, up, action, index, otherwise)
    except UpcardError as error:
        raise record["hand"].error(str(error)) from None


def _row(cell: Cell) -> Row:
    rows = notation.hands(cell.word)
    if len(rows) != 1:
        raise cell.refusal("is not one hand, such as hard 16, soft 18 or pair 10")
    return rows[0]


def _action(cell: Cell) -> Action:
    action = _ACTIONS.get((notation.play(cell.word) or "")[:1])
    if action is None:
        raise cell.refusal(f"is not an action. Valid: {', '.join(_ACTIONS.values())}, insure")
    return action
