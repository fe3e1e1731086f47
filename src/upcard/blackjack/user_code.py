"""A user's own Python function: load it from a file, and say where it went wrong.

It runs in this process, with the user's own rights, as a script of theirs would.
"""

import inspect
import sys
import traceback
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from upcard.errors import UpcardError, quoted
from upcard.storage.files import read_text


class UserFunction(NamedTuple):
    """`name` is the file's name, or else the function's. `file` is where its code is."""

    name: str
    call: Callable[[Any], Any]
    file: str

    def failure(self, error: BaseException, when: str) -> UpcardError:
        """The error to raise when the function has raised one."""
        return UpcardError(f"{self.name} failed {when}{_cause(error, self.file)}")


def names_a_file(given: object) -> bool:
    return isinstance(given, PathLike) or (isinstance(given, str) and given.lower().endswith(".py"))


def as_function(given: object, name: str, argument: str) -> UserFunction:
    """A function of one argument. Of a file, it is the one called `name`, or else the only one.

    >>> as_function(abs, "bet", "session").call(-3)
    3
    """
    usage = f"{name}({argument})"
    if isinstance(given, str | PathLike):
        path = Path(given)
        found = UserFunction(path.name, _function_in(_run(path), name, usage), str(path))
    elif callable(given):
        file = getattr(getattr(given, "__code__", None), "co_filename", "")
        title = getattr(given, "__name__", type(given).__name__)
        found = UserFunction("your function" if title == "<lambda>" else title, given, file)
    else:
        raise UpcardError(f"give a function {usage}, or a .py file with one, not {quoted(given)}.")
    try:
        inspect.signature(found.call).bind(argument)
    except TypeError:
        raise UpcardError(f"{found.name} must take one argument, as in `def {usage}:`.") from None
    return found


def _run(path: Path) -> ModuleType:
    source, folder = read_text(path), str(path.resolve().parent)
    module = ModuleType(f"upcard_user_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses look their module up there.
    sys.path.insert(0, folder)  # It may import the files beside it.
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise UpcardError(f"cannot load {path}{_cause(error, str(path))}") from error
    finally:
        sys.path.remove(folder)
    return module


def _function_in(module: ModuleType, name: str, usage: str) -> Callable[[Any], Any]:
    defined = {
        key: value
        for key, value in vars(module).items()
        if inspect.isfunction(value) and value.__module__ == module.__name__ and key[0] != "_"
    }
    function = getattr(module, name, None)
    if not callable(function) and len(defined) == 1:
        (function,) = defined.values()
    if not callable(function):
        others = f" It has {', '.join(defined)}." if defined else ""
        raise UpcardError(f"{module.__file__} needs a function `def {usage}:`.{others}")
    return function  # type: ignore[no-any-return]


def _cause(error: BaseException, file: str) -> str:
    """The end of a message: the last line of `file` that was reached, and what was raised."""
    frames = traceback.extract_tb(error.__traceback__)
    lines, words = [frame.lineno for frame in frames if frame.filename == file], str(error)
    if isinstance(error, SyntaxError) and error.filename == file:
        lines, words = [error.lineno], error.msg
    place = f", at line {lines[-1]}" if lines else ""
    return f"{place}: {type(error).__name__}: {' '.join(words.split())[:300]}".removesuffix(": ")
