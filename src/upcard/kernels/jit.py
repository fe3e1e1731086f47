"""Numba, set up the one way that every kernel uses it.

Importing this costs about half a second, so only modules of kernels do.
"""

import hashlib
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching

Function = TypeVar("Function", bound=Callable[..., object])

_PACKAGE = Path(__file__).parent.parent
_log = logging.getLogger("upcard.compiling")


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and release the GIL while running."""
    return _cached(function)


def bare_kernel(function: Function) -> Function:
    """A kernel that makes no arrays, and so need not count references to any."""
    return _cached(function, _nrt=False)


def _cached(function: Function, **options: Any) -> Function:
    compiled: Any = numba.njit(function, nogil=True, error_model="numpy", **options)
    with suppress(RuntimeError, OSError):  # With nowhere to write, compile in each process.
        compiled._cache = _Cache(function)
    return cast(Function, compiled)


def inline(function: Function) -> Function:
    """Compile a kernel's helper into its callers, which saves counting references to arrays."""
    return cast(Function, numba.njit(function, forceinline=True, error_model="numpy"))


@inline
def at(place: Any) -> Any:
    """An index that is known not to be negative, which saves Numba's test for one that is."""
    return np.uint64(place)


class _Cache(caching.FunctionCache):
    """Numba's cache, but stale when a module that the kernel imports changes, too."""

    _cache_file: Any

    def __init__(self, function: Any) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._cache_file._source_stamp = _fingerprint(Path(function.__code__.co_filename))

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        loaded = super().load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        if loaded is None:
            _announce_compiling()
        return loaded

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # A full disk should cost time, not the result.
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]


@cache
def _announce_compiling() -> None:
    _log.info("Compiling for this machine. This takes some seconds, on the first run only.")


@cache
def _fingerprint(path: Path) -> str:
    """A digest of a module and of every module of this package that it imports."""
    sources: dict[Path, bytes] = {}
    waiting = [path]
    while waiting:
        file = waiting.pop()
        if file not in sources and file.is_file():
            sources[file] = file.read_bytes()
            for module in re.findall(rb"^from upcard\.([\w.]+) import", sources[file], re.M):
                waiting.append(_PACKAGE / f"{module.decode().replace('.', '/')}.py")
    return hashlib.sha256(b"".join(sources.values())).hexdigest()
