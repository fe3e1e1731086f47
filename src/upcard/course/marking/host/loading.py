"""Load a student's file for its functions, even if it starts a game when it is imported."""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from upcard.course.marking.host.screen import OutOfAnswers, Screen

_DRAWING = ("matplotlib", "matplotlib.pyplot", "pylab", "turtle")
_WINDOWS = ("tkinter", "tkinter.font", "tkinter.messagebox", "tkinter.simpledialog", "tkinter.ttk")


class _Inert(type):
    """Stands in for anything from a library that would open a window, as a base class too."""

    def __getattr__(cls, name: str) -> "_Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return cls

    def __call__(cls, *arguments: object, **keywords: object) -> "_Inert":
        return cls

    def __iter__(cls) -> Iterator["_Inert"]:
        return iter([cls, cls])  # As in `figure, axes = plt.subplots()`.


class _InertModule(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return ["Tk", "Button", "Canvas", "Entry", "Frame", "Label", "StringVar"]
        return getattr(_Inert(name, (), {}), name)


def load(path: Path, screen: Screen) -> tuple[dict[str, Any], Exception | None]:
    """The file's names, and the first error that came before its main program asked anything.

    Each top-level statement runs by itself, so one that fails does not hide the functions after it.
    """
    for name in (*_DRAWING, *_WINDOWS):
        sys.modules[name] = _InertModule(name)
    module = sys.modules["submission"] = ModuleType("submission")
    module.__file__ = str(path)
    first_error, started = None, False
    for statement in _statements(path):
        screen.will_type([])
        try:
            exec(statement, vars(module))
        except (OutOfAnswers, SystemExit):
            started = True
        except MemoryError:
            raise
        except Exception as error:
            if not started:
                first_error = first_error or error
    screen.will_type([])
    for other in list(sys.modules.values()):  # The functions may be spread over several files.
        if str(getattr(other, "__file__", "")).startswith(str(path.parent)):
            vars(module).update(vars(other) | vars(module))
    return vars(module), first_error


@cache
def _statements(path: Path) -> list[CodeType]:
    tree = ast.parse(path.read_bytes(), str(path))
    for node in ast.walk(tree):
        if isinstance(node, ast.ExceptHandler) and node.type is None:
            # A bare `except:` would catch the end of the answers, and ask again for ever.
            node.type = ast.copy_location(ast.Name("Exception", ast.Load()), node)
    futures = [each for each in tree.body if getattr(each, "module", "") == "__future__"]
    return [compile(ast.Module([*futures, each], []), str(path), "exec") for each in tree.body]
