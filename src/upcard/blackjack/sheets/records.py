"""Tables with titled columns and one record on each row."""

import re
from collections.abc import Iterator, Mapping, Sequence

from upcard.blackjack.sheets.grid import Cell, Line, Sheet
from upcard.words import listed

# For each column's name, patterns for its titles. An earlier pattern beats a later one.
Columns = Mapping[str, Sequence[str]]


class Record(dict[str, Cell]):
    """A row's cells by the name of their column. `titles` has the header's cells likewise."""

    titles: dict[str, Cell]

    def word(self, name: str) -> str:
        return self[name].word if name in self else ""


def records(rows: Sequence[Line], columns: Columns, required: Sequence[str]) -> Iterator[Record]:
    """The rows under a header that has the `required` columns.

    Titles, notes and repeats of the header are passed over. With no header there are no rows.
    """
    header: Line = []
    places: dict[str, int] = {}
    for row in rows:
        found = _header(row, columns)
        if all(name in found for name in required):
            header, places = row, found
        elif places and not _is_remark(row, [row[places[name]] for name in required]):
            record = Record({name: row[place] for name, place in places.items()})
            record.titles = {name: header[place] for name, place in places.items()}
            yield record


def what_is_missing(sheets: Sequence[Sheet], columns: Columns, required: Sequence[str]) -> str:
    """Why there are no records, judged by the row that comes nearest to being a header."""
    rows = [row for sheet in sheets for row in sheet.rows]
    lacks = [[name for name in required if name not in _header(row, columns)] for row in rows]
    missing = min(lacks, key=len, default=required)
    if len(missing) == len(required):
        return f"it needs rows under the titles {listed(required)}"
    line = rows[lacks.index(list(missing))][0].row + 1
    if not missing:
        return f"there are no rows under the titles in row {line}"
    return f"the titles in row {line} lack a column for {listed(map(repr, missing))}"


def _header(row: Line, columns: Columns) -> dict[str, int]:
    titles = [re.sub(r"\s*(\(.*\)|[<>=≤≥:]+)$", "", cell.word) for cell in row]
    places: dict[str, int] = {}
    for name, patterns in columns.items():
        for pattern in patterns:
            for place, title in enumerate(titles):
                if place not in places.values() and re.fullmatch(pattern, title):
                    places.setdefault(name, place)
    return places


def _is_remark(row: Line, needed: Sequence[Cell]) -> bool:
    """Whether the row is prose, and not a record that lacks some of its cells."""
    first = next((cell.word for cell in row if cell.word), "")
    filled = [cell.word for cell in needed if cell.word]
    prose = len(re.findall("[a-z]{2,}", first)) > 2 or not re.search("[0-9]", "".join(filled))
    return first.startswith("#") or first == "total" or (len(filled) < 2 and prose)
