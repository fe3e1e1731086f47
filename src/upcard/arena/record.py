"""A tournament in the record format. docs/formats/tournament.md describes the entries."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from upcard.arena.chunk import Faults, Played
from upcard.arena.contest import Contest, Entrant
from upcard.arena.schedule import Schedule
from upcard.errors import UpcardError, quoted
from upcard.storage.files import cannot
from upcard.storage.locks import locked
from upcard.storage.records import FORMAT, Entry, Record, RecordWriter

KIND = "tournament"
GO_ON = "give the same command with --resume"
_HEADER_START = json.dumps({"format": FORMAT}, separators=(",", ":"))[:-1].encode()


def header_of(contest: Contest, schedule: Schedule, sequential: bool) -> dict[str, Any]:
    """All that a resumed run must share with the one that it resumes."""
    header = {
        "kind": KIND,
        **contest.settings(),
        "bots": [_identity(entrant) for entrant in schedule.entrants],
        "table": schedule.table,
        "seed": schedule.seed,
        "duplicate": schedule.duplicate,
        "until_decided": sequential,
    }
    return dict(json.loads(json.dumps(header)))


def _identity(entrant: Entrant) -> dict[str, str]:
    if entrant.file is None:
        return {"name": entrant.name, "built_in": entrant.spec}
    digest = hashlib.sha256(entrant.file.source.encode(errors="replace")).hexdigest()
    return {"name": entrant.name, "sha256": digest}


def is_tournament(record: Record) -> bool:
    return record.header.get("kind") == KIND


def open_to_resume(path: Path, game: str) -> Record | None:
    """The record, or None if its run was stopped before it had written its header."""
    try:
        with locked(path):
            with path.open("rb") as file:
                start = file.readline(1_000_000)
            if not start.endswith(b"\n") and _HEADER_START.startswith(start[: len(_HEADER_START)]):
                path.unlink()
                return None
    except FileNotFoundError:
        return None
    except OSError as error:
        raise cannot("read", path, error) from None
    record = Record(path)
    if record.game != game or not is_tournament(record):
        raise UpcardError(f"cannot resume {path}: it is not the record of a {game} tournament.")
    return record


def check_same(record: Record, header: Mapping[str, Any]) -> None:
    for key, now in header.items():
        then = record.header.get(key)
        if then != now:
            raise UpcardError(f"cannot resume {record.path}: {_difference(key, then, now)}.")


def _difference(key: str, then: Any, now: Any) -> str:
    if key == "bots" and isinstance(then, list) and all(isinstance(bot, dict) for bot in then):
        names = [bot.get("name") for bot in then]
        if names != [bot["name"] for bot in now]:
            return f"it was played by other bots, {quoted(names, 200)}"
        changed = next(new for old, new in zip(then, now, strict=True) if old != new)
        return f"the bot {quoted(changed['name'])} has changed since it was played"
    if isinstance(then, dict) and isinstance(now, dict):
        name = next(name for name in now | then if then.get(name, ...) != now.get(name, ...))
        return f"its {key} differ: {_difference(name, then.get(name), now.get(name))}"
    then, now = ("the default" if value is None else quoted(value) for value in (then, now))
    return f"it was played with {key} {then}, not {now}"


def planned_games(record: Record) -> int:
    """The most games that any run of this record has planned or played."""
    planned, played = _count(record, record.header), 0
    for entry in record:
        if entry.get("type") == "plan":
            planned = _count(record, entry)
        elif isinstance(entry.get("bots"), list):
            played += len(entry["bots"])
    return max(planned, played)


def _count(record: Record, plan: Entry) -> int:
    games = plan.get("games")
    if type(games) is not int or games < 1:
        raise UpcardError(f"cannot resume {record.path}: its number of games is damaged.")
    return games


def _block_entries(record: Record) -> Iterator[Entry]:
    return (entry for entry in record if entry.get("type") != "plan")


def write_blocks(writer: RecordWriter, first: int, played: Played) -> None:
    """One line a block, so that a block is in the record whole or not at all."""
    table = played.bots.shape[1]
    faults: dict[int, list[Entry]] = {}
    for row, bot, kind, times, message in played.faults:
        found = {"bot": bot, "kind": kind, "times": times, "message": message}
        faults.setdefault(row, []).append(found)
    for row in range(len(played)):
        writer.write(
            {
                "type": "block",
                "block": first + row,
                "bots": played.bots[row].tolist(),
                "totals": played.totals[row].tolist(),
                "seconds": played.seconds[row].round(6).tolist(),
                "moves": played.moves[row].tolist(),
                "faults": faults.get(row, []),
                "games": played.games[row * table : (row + 1) * table],
            }
        )


def read_blocks(record: Record, schedule: Schedule, columns: int) -> Iterator[Played]:
    for number, entry in enumerate(_block_entries(record)):
        try:
            played = _read_block(entry, schedule, columns)
        except (KeyError, TypeError, ValueError, OverflowError):
            played = None
        if played is None or entry.get("block") != number:
            raise UpcardError(f"cannot resume {record.path}: block {number + 1} is damaged.")
        yield played


def _read_block(entry: Entry, schedule: Schedule, columns: int) -> Played | None:
    shape = (1, schedule.table)
    group = set(entry["bots"])
    played = Played(
        np.array(entry["bots"], np.int64).reshape(shape),
        np.array(entry["totals"], np.int64).reshape(*shape, -1),
        np.array(entry["seconds"], np.float64).reshape(shape),
        np.array(entry["moves"], np.int64).reshape(shape),
        [
            Faults(0, int(f["bot"]), str(f["kind"]), int(f["times"]), str(f["message"]))
            for f in entry["faults"]
        ],
    )
    whole = (
        len(group) == schedule.table
        and group <= set(range(len(schedule.entrants)))
        and played.totals.shape[2] >= columns
        and all(faults.bot in group for faults in played.faults)
    )
    return played if whole else None


def recorded_games(record: Record) -> Iterator[Entry]:
    """The game's own entry for each game of a tournament, in order."""
    for number, entry in enumerate(_block_entries(record), 1):
        games = entry.get("games")
        if not isinstance(games, list) or not all(isinstance(game, dict) for game in games):
            raise UpcardError(f"{record.path}: block {number} is damaged.")
        yield from games
