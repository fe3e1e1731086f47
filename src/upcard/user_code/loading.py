"""Load a user's Python file or notebook, and say where it went wrong.

This needs only the standard library of Python 3.8, and imports nothing from upcard.
"""

from __future__ import annotations

import ast
import json
import linecache
import os
import re
import sys
import threading
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

SUFFIXES = (".py", ".ipynb")

_CELL = "# %% cell "
_MAGIC_LINE = re.compile(r"(?m)^([ \t]*)((?:\w+ *= *)?[%!].*|\?.*|[\w.]+\?+)$")
# The body of any other cell magic, such as %%bash, is not Python.
_PYTHON_CELL = re.compile(r"(?!\s*%%)|\s*%%(time|capture|writefile)\b")
UPCARD = str(Path(__file__).resolve().parents[1]) + os.sep
_STANDARD = (str(Path(os.__file__).parent) + os.sep, str(Path(sys.base_prefix, "DLLs")), "<frozen")
_INSTALLED = re.compile(r"(site|dist)-packages")
_MAX_TEXT = 4000
_PARSING = threading.Lock()


def parse(source: str, path: str = "<unknown>", mode: str = "exec") -> Any:
    """`ast.parse`, one thread at a time. Two at once can raise `SystemError` in Python 3.11."""
    with _PARSING:
        return ast.parse(source, path, mode)  # noqa: TID251


def source_of(data: bytes, path: str) -> str:
    """The code in a file's bytes, decoded as Python does it. A `SyntaxError` says why there's none.

    Of a notebook it is the code cells in order, without IPython's `%magic` and `!shell` lines.
    """
    if not path.lower().endswith(".ipynb"):
        try:
            return decode_source(data)
        except (SyntaxError, ValueError, LookupError):
            raise SyntaxError("Python cannot read its encoding. Save it as UTF-8") from None
    try:
        cells = [cell for cell in json.loads(data)["cells"] if cell["cell_type"] == "code"]
        texts = ["".join(cell["source"]) for cell in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise SyntaxError("it is not a Jupyter notebook, or is damaged") from None
    return "".join(f"{_CELL}{n}\n{_as_python(text)}\n" for n, text in enumerate(texts, 1))


def _as_python(cell: str) -> str:
    if not _PYTHON_CELL.match(cell):
        return ""
    # Python's own lines may start with % or != too, so a cell loses no more than it must.
    for text in (cell, re.sub(r"^\s*%%.*", lambda magic: "\n" * magic[0].count("\n"), cell)):
        with suppress(SyntaxError, ValueError):
            parse(text)
            return text
    # An indented line may be the whole body of an `if`, so it leaves a `pass`.
    return _MAGIC_LINE.sub(lambda line: f"{line[1] and line[1] + 'pass  '}# {line[2]}", cell)


def compile_source(source: str, path: str) -> CodeType:
    """Compile it, and let tracebacks show its lines even where the file is not on this machine."""
    linecache.cache[path] = (len(source), None, [f"{line}\n" for line in source.split("\n")], path)
    return compile(source, path, "exec", dont_inherit=True)


def run_module(code: CodeType, name: str, given: Mapping[str, object] = {}) -> ModuleType:
    """Run the code as a new module of this `name`, whose globals start with those `given`."""
    module = sys.modules[name] = ModuleType(name)  # Dataclasses and pickle look it up there.
    vars(module).update(given, __file__=code.co_filename)
    exec(code, vars(module))
    return module


@contextmanager
def importing_beside(path: str) -> Iterator[None]:
    """Let the file import the modules in its folder, as a script may."""
    folder = str(Path(path).resolve().parent)
    sys.path.insert(0, folder)
    try:
        yield
    finally:
        sys.path.remove(folder)


def is_standard(file: str) -> bool:
    """Whether the file is part of Python's standard library."""
    return file.startswith(_STANDARD) and not _INSTALLED.search(file)


def is_library(file: str) -> bool:
    """Whether the file is Python's, upcard's or an installed package's."""
    return file.startswith((UPCARD, *_STANDARD)) or bool(_INSTALLED.search(file))


def is_beside(file: str, path: str) -> bool:
    """Whether `file` is the user's own: `path` itself, or in its folder and not a library's."""
    in_folder = file.startswith(str(Path(path).parent).rstrip(os.sep) + os.sep)
    return file == path or (in_folder and not is_library(file))


def frames_of(error: BaseException) -> list[traceback.FrameSummary]:
    """The calls that led to the error, outermost first. A syntax error's line counts as one."""
    frames = list(traceback.extract_tb(error.__traceback__))
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        frames.append(traceback.FrameSummary(error.filename, error.lineno, "<module>"))
    return frames


def last_frame(
    frames: Sequence[traceback.FrameSummary], path: str
) -> traceback.FrameSummary | None:
    """The innermost frame of the user's own code, where `path` is their main file."""
    return next((frame for frame in reversed(frames) if is_beside(frame.filename, path)), None)


def place(frame: traceback.FrameSummary, path: str = "") -> str:
    """As in "helpers.py, line 3" or "cell 2, line 3". The file at `path` goes unnamed."""
    name = "" if frame.filename == path else f"{Path(frame.filename).name}, "
    above = linecache.getlines(frame.filename)[: frame.lineno]
    if frame.filename.lower().endswith(".ipynb"):
        for number, line in enumerate(reversed(above)):
            if line.startswith(_CELL):
                return f"{name}cell {line[len(_CELL) :].strip()}, line {number}"
    return f"{name}line {frame.lineno}"


def headline(error: BaseException) -> str:
    """The error's type and the first line of its words."""
    ending = traceback.format_exception_only(type(error), error)
    return next(line for line in ending if not line.startswith(" ")).strip().splitlines()[0][:300]


def summary(error: BaseException, path: str) -> str:
    """The error and its place, as in "ZeroDivisionError: division by zero (line 5)"."""
    frame = last_frame(frames_of(error), path)
    return headline(error) + (f" ({place(frame, path)})" if frame else "")


def users_traceback(error: BaseException) -> str:
    """The error's traceback, without upcard's own frames."""
    frames = traceback.extract_tb(error.__traceback__, limit=-20)
    own = [frame for frame in frames if not frame.filename.startswith((UPCARD, "<frozen"))]
    stack = "".join(["Traceback (most recent call last):\n", *traceback.format_list(own)])
    ending = "".join(traceback.format_exception_only(type(error), error))
    return stack[-_MAX_TEXT:] + ending[:_MAX_TEXT]
