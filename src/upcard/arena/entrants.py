"""From what a user typed to named bots."""

import io
import os
import tokenize
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from upcard.arena.contest import BotFile, Contest, Entrant, Limits
from upcard.arena.process import BotProcess
from upcard.errors import UpcardError, printable, unknown
from upcard.storage.files import decode, read_bytes

MAX_BOTS = 200
MAX_FILE_BYTES = 16_000_000
_MOST_NAME = 60
_LOADED_AT_ONCE = 8


def is_file(spec: str) -> bool:
    return _split(spec)[0].lower().endswith(".py")


def _split(spec: str) -> tuple[str, str]:
    """`team.py:ace` is the one bot named ace, of those in team.py."""
    end = spec.lower().rfind(".py:") + len(".py")
    whole = end < len(".py") or spec.lower().endswith(".py")
    return (spec, "") if whole else (spec[:end], spec[end + 1 :])


def enter(specs: Sequence[str], contest: Contest, limits: Limits) -> list[Entrant]:
    """A bot for each built-in's name and for each bot in each file, with names made unique."""
    _check_count(len(specs))
    parts = [contest.file_of(spec) for spec in specs]
    found = _load({_split(part)[0]: None for part in parts if part}, contest.adapter, limits)
    entrants = []
    for spec, part in zip(specs, parts, strict=True):
        entrants += _bots_in(spec, part, *found[_split(part)[0]]) if part else [Entrant(spec, spec)]
    _check_count(len(entrants))
    names = numbered([entrant.name for entrant in entrants])
    return [entrant._replace(name=name) for entrant, name in zip(entrants, names, strict=True)]


def _load(
    paths: Iterable[str], adapter: str, limits: Limits
) -> dict[str, tuple[BotFile, list[str]]]:
    """Each file and the names of its bots. A few files load side by side."""
    files = [(path, BotFile(os.path.realpath(path), _read_source(path))) for path in paths]
    found = {}
    for start in range(0, len(files), _LOADED_AT_ONCE):
        with ExitStack() as stack:
            loading = [
                (path, file, stack.enter_context(closing(BotProcess(file, adapter, limits))))
                for path, file in files[start : start + _LOADED_AT_ONCE]
            ]
            for path, file, process in loading:
                process.await_load()
                found[path] = file, process.names
    return found


def _read_source(path: str) -> str:
    """A file is in the encoding that its `coding:` line names, or else read as any text is."""
    data = read_bytes(Path(path), MAX_FILE_BYTES)
    with suppress(SyntaxError, UnicodeError, LookupError):
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        data = data.decode(encoding).encode()
    return decode(data, path)


def _check_count(bots: int) -> None:
    if bots > MAX_BOTS:
        raise UpcardError(f"there can be at most {MAX_BOTS} bots, not {bots:,}.")


def _bots_in(spec: str, part: str, file: BotFile, names: Sequence[str]) -> list[Entrant]:
    path, wanted = _split(part)
    if wanted and wanted not in names:
        raise unknown(f"bot in {printable(path)}:", wanted, map(printable, names))
    return [
        Entrant(
            spec.replace(part, _tidy(name) or Path(path).stem, 1),
            spec,
            file._replace(choice=choice),
        )
        for choice, name in enumerate(names)
        if name == wanted or not wanted
    ]


def _tidy(name: str) -> str:
    return name.encode(errors="replace").decode()[:_MOST_NAME]


def numbered(names: Sequence[str]) -> list[str]:
    """The names, with a repeated one made `name#2`, `name#3` and so on."""
    unique: list[str] = []
    for name in names:
        candidate, number = name, 1
        while candidate in unique or (number > 1 and candidate in names):
            number += 1
            candidate = f"{name}#{number}"
        unique.append(candidate)
    return unique
