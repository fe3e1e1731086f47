"""Enter each student's part C of the kopecs exercise in a Pot tournament."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from upcard.arena.pot.adapter import PART_C
from upcard.course.downloads.students import find_students
from upcard.course.downloads.submission import Submission, read_submission
from upcard.errors import UpcardError
from upcard.storage.files import cannot
from upcard.user_code.loading import parse
from upcard.words import listed, plural

_ENTRY = '''\
"""A student's entry, as `upcard pot tournament` unpacked it."""

from pathlib import Path

from upcard.course.marking.host.contestant import strategies

NAME = {name!r}
globals().update(strategies(Path(__file__).resolve().with_suffix(""), {file!r}, {wanted!r}))
'''
_DRAWS = ("drawByOthers", "drawByDistance", "drawAtRandom", "wantsCard")


class Entries(NamedTuple):
    """`notes` is empty unless a download was among the bots."""

    bots: list[str]
    notes: list[str]


def with_downloads_unpacked(bots: Sequence[str]) -> Entries:
    """A class's download gives way to a bot file for each student, in the folder NAME-bots."""
    entries = Entries([], [])
    for bot in bots:
        path = Path(bot)
        is_zip = path.suffix.lower() == ".zip"
        files = []
        if is_zip or (bot and path.is_dir() and not _holds_bot_files(path)):
            files = _unpack(path, entries.notes)
        if is_zip and not files:
            raise UpcardError(f"nobody in {bot} has written part C of the kopecs exercise.")
        entries.bots.extend(files or [bot])
    return entries


def _holds_bot_files(folder: Path) -> bool:
    with suppress(OSError):
        defines = re.compile(rb"(?m)^(def )?(draw|bet) *[(=]|contestant import strategies")
        has = [bool(defines.search(path.read_bytes())) for path in folder.glob("*.[pP][yY]")]
        # In a download, one student may happen to have a function of such a name.
        return 2 * sum(has) > len(has)
    return False


def _unpack(download: Path, notes: list[str]) -> list[str]:
    try:
        students = find_students("kopecs", [download])[0]
    except UpcardError:
        if download.is_dir():
            return []
        raise
    folder = Path(f"{download.resolve().stem}-bots")
    files: list[str] = []
    without = []
    for student in students:
        try:
            submission = read_submission("kopecs", student)
        except UpcardError:
            submission = Submission()
        own = [name for name, source in submission.sources.items() if _has_a_strategy(source)]
        names = dict.fromkeys(own[:1], student.label)
        if len(students) == 1 and own[1:]:  # A class's strategies, beside one kopecs.py for all.
            names = {file: Path(file).stem for file in own}
        without += [student.label] * (not names)
        for file, name in names.items():
            stem = re.sub(r"\W+", "_", f"{name} {student.id or ''}".strip())[-80:]
            while str(folder / f"{stem}.py").casefold() in map(str.casefold, files):
                stem += "_"
            files.append(str(folder / f"{stem}.py"))
            try:
                submission.write(folder / stem)
                entry = _ENTRY.format(name=name, file=file, wanted=PART_C)
                Path(files[-1]).write_text(entry, "utf-8")
            except OSError as error:
                raise cannot("write", folder, error) from None
    if files:
        notes.append(f"Unpacked {plural(len(files), 'entry', 'entries')} into {folder}.")
        notes += [f"No part C was found for {listed(without)}."] * bool(without)
    return files


def _has_a_strategy(source: str) -> bool:
    """A starter's functions have only a docstring. A file that does not parse is left to say so."""
    try:
        body = parse(source).body
    except (SyntaxError, RecursionError, MemoryError):
        return any(f"def {name}" in source for name in _DRAWS)
    functions = [node for node in body if isinstance(node, ast.FunctionDef) and node.name in _DRAWS]
    return any(
        not isinstance(each, ast.Expr | ast.Pass) for node in functions for each in node.body
    )
