"""A table's row in the list of saved tables. It is kept in a file, since a replay can be slow."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

# A record's size and the time of its last change, which tell whether it has changed.
Stamp = tuple[int, int]


class PlayerScore(BaseModel):
    name: str
    score: float


class Summary(BaseModel):
    """Where a table stands. `progress` is as in `Round 3 of 10`. Scores are counted in `unit`s."""

    progress: str
    finished: bool
    unit: Literal["dollar", "kopec", "win", "point"]
    players: list[PlayerScore]


class Listing(BaseModel):
    """`played` is the time of the last move. A table that cannot be opened has no `summary`."""

    id: str
    game: str
    title: str
    played: datetime
    summary: Summary | None


class _SavedSummary(BaseModel):
    version: Literal[1] = 1
    stamp: Stamp
    summary: Summary


def read_summary(path: Path, stamp: Stamp) -> Summary | None:
    """None unless the file is whole, and was written for the record as it is now."""
    try:
        saved = _SavedSummary.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None
    return saved.summary if saved.stamp == stamp else None


def write_summary(path: Path, stamp: Stamp, summary: Summary) -> None:
    """A failure is passed over, since the summary can be made again from the record."""
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        path.write_text(_SavedSummary(stamp=stamp, summary=summary).model_dump_json(), "utf-8")
