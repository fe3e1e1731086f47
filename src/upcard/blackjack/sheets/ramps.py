"""Read a bet ramp: typed as `0:1,2:4,3:8`, or from a file with a count and a bet on each row."""

import re
from collections.abc import Mapping
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any

from upcard.blackjack.counting import MAX_COUNT, MAX_UNITS, Ramp
from upcard.blackjack.sheets.grid import MAX_FILE_BYTES, Cell, read_sheets, records
from upcard.errors import UpcardError, printable, quoted
from upcard.storage.files import read_bytes

_COLUMNS = {"count": r"(true |running )?count|tc|rc", "bet": r"bets?|(bet )?units|wager|stake"}
# Three digits after the point could as well be thousands.
_UNITS = r"[0-9]{1,9}(?:[.,](?:[0-9]{1,2}|[0-9]{4,17}))?"


def parse_steps(text: str) -> Ramp:
    """Read `0:1,2:4,3:8`: each count, and the units bet from that count up."""
    steps: dict[int, Fraction] = {}
    for step in re.split(r"[\s,;]+", re.sub(r"\s*[:=]\s*", ":", text.strip())):
        match = re.fullmatch(r"([+-]?[0-9]{1,9}):([0-9]{1,9}(?:\.[0-9]{1,9})?)", step)
        if not match:
            raise UpcardError(
                f"a ramp is a file, or count:units steps such as 0:1,2:4,3:8, not {quoted(text)}."
            )
        if steps.setdefault(int(match[1]), Fraction(match[2])) != Fraction(match[2]):
            raise UpcardError(f"the ramp has two bets for count {match[1]}.")
    return _ramp(steps)


def steps_text(ramp: Ramp) -> str:
    return ",".join(f"{count}:{float(units):g}" for count, units in ramp.steps)


def read_ramp(path: str | PathLike[str]) -> Ramp:
    """Read a CSV, TSV or xlsx file."""
    return parse_ramp(str(path), read_bytes(Path(path), MAX_FILE_BYTES))


def parse_ramp(name: str, data: bytes) -> Ramp:
    steps: dict[int, Fraction] = {}
    for sheet in read_sheets(name, data, "ramp", _json_rows):
        for record in records(sheet.rows, _COLUMNS, required=tuple(_COLUMNS)):
            count, units = _count(record["count"]), _units(record["bet"])
            if steps.setdefault(count, units) != units:
                raise record["bet"].error(f"count {count} has another bet in a row above.")
    if not any(steps.values()):
        raise UpcardError(
            f"{printable(name)} holds no ramp: it needs rows under the titles count and bet, "
            "and a bet above 0."
        )
    return _ramp(steps)


def _ramp(steps: Mapping[int, Fraction]) -> Ramp:
    return Ramp({count: float(units) for count, units in steps.items()})


def _json_rows(saved: Any) -> list[list[object]]:
    return [["count", "bet"], *([step["count"], step["bet"]] for step in saved["ramp"])]


def _count(cell: Cell) -> int:
    # The first step holds below its count and the last above, so `<=0` and `5+` add nothing.
    bare = re.sub(r"^(<=|>=|≤|≥) ?|(?<=\d) ?(\+|(or|and) [a-z]+)$", "", cell.word)
    return cell._replace(text=bare).whole("a count", -MAX_COUNT, MAX_COUNT)


def _units(cell: Cell) -> Fraction:
    if cell.word in ("sit out", "out"):
        return Fraction(0)
    match = re.fullmatch(rf"({_UNITS})(?: ?units?)?", cell.word)
    if not match or (units := Fraction(match[1].replace(",", "."))) > MAX_UNITS:
        raise cell.refusal(f"is not a bet: 0 to {MAX_UNITS} betting units, such as 4 or 1.5")
    return units
