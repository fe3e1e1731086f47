"""Run a student's files as a program, or load them for their functions."""

import ast
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from upcard.course.marking.host.screen import Stopped
from upcard.user_code.loading import compile_source, parse, run_module, source_of

_WINDOWS = ("matplotlib", "pylab", "tkinter", "turtle")
_LIBRARIES = {*sys.stdlib_module_names, "numpy"}
_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Assign)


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


class _InertLoader:
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _InertModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


class Modules:
    """The files in a student's `folder`. `error` is the first that `load` met."""

    def __init__(self, folder: Path) -> None:
        self.error: Exception | None = None
        self._folder = folder
        self._library = list(sys.path)
        self._only_definitions = False
        self._given = set(sys.modules)
        self._is_loading = False
        sys.meta_path.insert(0, self)

    def run(self, name: str) -> None:
        """As `python name` would, or `python -m` for a module of a package."""
        path = self._start_afresh([name])[0]
        sys.argv = [str(path)]
        run_module(_compiled(path), "__main__", {"__package__": self._package(path)})

    def load(self, names: Sequence[str], *, only_definitions: bool = False) -> dict[str, Any]:
        """What the files define, even if they start a game when imported. The first one wins."""
        paths = self._start_afresh(names)
        self.error, self._only_definitions = None, only_definitions
        self._is_loading = True
        try:
            modules = [self._load(path) for path in paths]
        finally:
            self._is_loading = False
        return {key: value for module in reversed(modules) for key, value in vars(module).items()}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        """The student's modules are compiled only once, and loaded as patiently as the others."""
        if name.partition(".")[0] in _WINDOWS:
            return ModuleSpec(name, _InertLoader(), is_package=True)  # type: ignore[arg-type]
        spec = None if name in sys.stdlib_module_names else PathFinder.find_spec(name, path)
        if not (spec and spec.origin and Path(spec.origin).is_relative_to(self._folder)):
            return None
        spec.loader = SourceFileLoader(name, spec.origin)
        spec.loader.exec_module = self._execute  # type: ignore[method-assign]
        return spec

    def _load(self, path: Path) -> ModuleType:
        for module in self._own_modules().values():
            if getattr(module, "__file__", None) == str(path):
                return module
        is_taken = path.stem in sys.modules or path.stem in _LIBRARIES
        module = ModuleType("submission" if is_taken else path.stem)
        module.__file__, module.__package__ = str(path), self._package(path)
        sys.modules[module.__name__] = module
        self._execute(module)
        return module

    def _execute(self, module: ModuleType) -> None:
        """Each statement runs by itself, so one that fails hides none of the functions after it."""
        path, started = Path(module.__file__ or ""), False
        if not self._is_loading:
            exec(_compiled(path), vars(module))
            return
        try:
            statements = _statements(path)
        except SyntaxError as error:
            self.error, statements = self.error or error, []
        for is_definition, code in statements:
            try:
                if is_definition or not self._only_definitions:
                    exec(code, vars(module))
            except (Stopped, SystemExit):
                sys.settrace(None)
                started = True
            except MemoryError:
                raise
            except Exception as error:
                self.error = self.error or (None if started else error)

    def _start_afresh(self, names: Sequence[str]) -> list[Path]:
        """Forget the modules of the last run, and let these files import those near them."""
        for name in self._own_modules():
            del sys.modules[name]
        paths = [self._folder / name for name in names]
        near = [each for path in paths for each in path.parents]
        inside = [str(each) for each in dict.fromkeys(near) if each.is_relative_to(self._folder)]
        # A student's random.py or code.py must not take the place of Python's own.
        sys.path[:] = [*self._library, *inside]
        return paths

    def _own_modules(self) -> dict[str, ModuleType]:
        """All that came later, and are not Python's or NumPy's."""
        return {
            name: module
            for name, module in sys.modules.items()
            if name not in self._given and name.partition(".")[0] not in _LIBRARIES
        }

    def _package(self, path: Path) -> str:
        return ".".join(path.parent.relative_to(self._folder).parts)


@cache
def _source(path: Path) -> str:
    return source_of(path.read_bytes(), str(path))


@cache
def _compiled(path: Path) -> CodeType:
    return compile_source(_source(path), str(path))


@cache
def _statements(path: Path) -> list[tuple[bool, CodeType]]:
    _compiled(path)  # It raises the errors of the whole file, and keeps its lines for tracebacks.
    body = parse(_source(path), str(path)).body
    futures = [each for each in body if getattr(each, "module", "") == "__future__"]
    return [
        (isinstance(each, _DEFINITIONS), compile(ast.Module([*futures, each], []), path, "exec"))
        for each in body
    ]
