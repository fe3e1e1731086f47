"""The files that a class is given. A starter is its model answer with the bodies taken out."""

import ast
import re
from importlib.resources import files
from pathlib import Path

from upcard.errors import UpcardError, unknown
from upcard.storage.files import make_folder, read_bytes, replacing
from upcard.user_code.loading import parse

EXERCISES = ("classroom", "kopecs")
# Students are given these complete.
_SUPPLIED = ("TASK.md", "cards.py", "selfcheck.py")


def check_exercise(name: str) -> str:
    if name.lower() not in EXERCISES:
        raise unknown("exercise", name, EXERCISES)
    return name.lower()


def handout(exercise: str, *, answers: bool = False) -> dict[str, str]:
    """The text of each file, by name.

    >>> list(handout("classroom"))
    ['PLAN.md', 'TASK.md', 'blackjack.py', 'cards.py', 'selfcheck.py']
    """
    texts = {}
    for file in sorted(files(__name__).joinpath(check_exercise(exercise)).iterdir(), key=str):
        name, text = file.name.removesuffix(".txt"), file.read_text("utf-8")
        texts[name] = text if answers or name in _SUPPLIED else _starter(name, text)
    return texts


def write_handout(
    exercise: str, folder: Path, *, answers: bool = False, force: bool = False
) -> list[Path]:
    """Write the files. Without `force`, nothing is written if it would replace somebody's work."""
    versions = [handout(exercise, answers=complete) for complete in (False, True)]
    texts = versions[answers]
    make_folder(folder)
    for name in texts:
        path, untouched = folder / name, [version[name].encode() for version in versions]
        if not force and path.exists() and read_bytes(path) not in untouched:
            raise UpcardError(
                f"{path} already exists and differs from the handout. "
                "Choose another folder, or add --force to replace it."
            )
    for name, text in texts.items():
        with replacing(folder / name) as scratch:
            scratch.write_bytes(text.encode())
    return [folder / name for name in texts]


def _starter(name: str, source: str) -> str:
    if name.endswith(".md"):
        return re.sub(r"(?s)```text\n.*?```", "```text\nWrite your steps here.\n```", source)
    lines = source.splitlines(keepends=True)
    for function in reversed(parse(source).body):
        if isinstance(function, ast.FunctionDef):
            docstring = function.body[0]
            lines[docstring.end_lineno : function.end_lineno] = ["    # Write your code here.\n"]
    return "".join(lines)
