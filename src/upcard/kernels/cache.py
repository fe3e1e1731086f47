"""Compiled kernels on disk. A file that is stale, cut short or damaged is compiled again.

This builds on private parts of Numba, so pyproject.toml bounds Numba's version.
"""

import hashlib
import logging
import pickle
import re
import uuid
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, serialize
from numba.core.runtime.nrt import rtsys

_PACKAGE = Path(__file__).parent.parent
# `import upcard.a.b`, or `from upcard.a import b, c`. Parsing whole files would slow every start.
_IMPORT = re.compile(r"^ *(?:from|import) upcard\b([\w.]*)(?: import (\([^)]*\)|.*))?", re.M)
_log = logging.getLogger("upcard.compiling")


class KernelCache(caching.FunctionCache):
    """Numba's cache, with one self-checking file for each signature and processor.

    Numba's own keeps an index beside its data files. It does not see a change in an imported
    module, and a save that fails half way leaves old code under the new index.
    """

    _impl: Any
    _index_key: Any

    def __init__(self, function: Any) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        # Taken at import, so that it is of the source that runs, even if that is edited later.
        self._source = fingerprint(Path(function.__code__.co_filename))

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba would load its whole compiler here. Running compiled code needs only its runtime.
        rtsys.initialize(target_context)
        codegen = target_context.codegen()
        with suppress(OSError):
            seal, _, code = self._path(sig, codegen).read_bytes().partition(b"\n")
            if seal == self._seal(sig, codegen, code):
                return self._impl.rebuild(target_context, pickle.loads(code))
        _announce_compiling()
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        if not self._impl.check_cachable(data):
            return
        *compiled, environments = self._impl.reduce(data)
        # Loading an environment imports its part of Numba, which is slow. Empty ones are not used.
        code = serialize.dumps((*compiled, [each for each in environments if each.consts]))
        path = self._path(sig, data.codegen)
        scratch = path.with_suffix(f".{uuid.uuid4().hex[:8]}")
        with suppress(OSError):  # A full disk should cost time, not the result.
            try:
                self._impl.locator.ensure_cache_path()
                scratch.write_bytes(self._seal(sig, data.codegen, code) + b"\n" + code)
                scratch.replace(path)
            finally:
                scratch.unlink(missing_ok=True)

    def _path(self, sig: Any, codegen: Any) -> Path:
        variant = hashlib.sha256(repr((sig, codegen.magic_tuple())).encode()).hexdigest()[:12]
        return Path(self.cache_path, f"{self._impl.filename_base}.{variant}.nbc")

    def _seal(self, sig: Any, codegen: Any, code: bytes) -> bytes:
        """A digest of the compiled code and of all that it was made from."""
        made_from = repr((self._index_key(sig, codegen), numba.__version__, self._source))
        return hashlib.sha256(made_from.encode() + code).hexdigest().encode()


@cache
def _announce_compiling() -> None:
    _log.info("Compiling for this machine. This takes some seconds, on the first run only.")


@cache
def fingerprint(path: Path) -> str:
    """A digest of a module and of every module of this package that it imports, however far."""
    sources: dict[Path, str] = {}
    waiting = [path]
    while waiting:
        file = waiting.pop()
        if file not in sources and file.is_file():
            sources[file], imported = _read(file)
            waiting += imported
    return hashlib.sha256("".join(sources.values()).encode()).hexdigest()


@cache
def _read(file: Path) -> tuple[str, list[Path]]:
    source = file.read_text(encoding="utf-8")
    return source, list(_imported(source))


def _imported(source: str) -> Iterator[Path]:
    for module, names in _IMPORT.findall(source):
        place = _PACKAGE.joinpath(*module.split("."))
        if not place.is_dir():
            yield place.with_suffix(".py")
            continue
        # A name from a package is one of its modules, or else comes from its `__init__`.
        for name in re.findall(r"\w+", names) or ["__init__"]:
            files = (place / f"{name}.py", place / name / "__init__.py", place / "__init__.py")
            yield from [file for file in files if file.is_file()][:1]
