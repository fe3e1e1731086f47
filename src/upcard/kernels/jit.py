"""Numba, set up the one way that every kernel uses it.

Importing this costs about half a second, so only modules of kernels do.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

import numba
import numpy as np

from upcard.kernels.cache import KernelCache
from upcard.parallel import COMPILER_THREAD, wait_for

Function = TypeVar("Function", bound=Callable[..., object])

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and release the GIL while running."""
    return _cached(function)


def bare_kernel(function: Function) -> Function:
    """A kernel that makes no arrays, and so need not count references to any."""
    return _cached(function, _nrt=False)


def _cached(function: Function, **options: Any) -> Function:
    compiled: Any = numba.njit(function, nogil=True, **_OPTIONS, **options)
    with suppress(RuntimeError, OSError):  # With nowhere to write, compile in each process.
        compiled._cache = KernelCache(function)
    compiled._compile_for_args = partial(_on_own_thread, compiled._compile_for_args)
    return cast(Function, compiled)


def _on_own_thread(compile_for: Callable[..., Any], *args: Any) -> Any:
    """Compile where Ctrl-C cannot land: LLVM's callbacks would swallow it, or leave a traceback."""
    compiled: Future[Any] = Future()

    def work() -> None:
        try:
            compiled.set_result(compile_for(*args))
        except BaseException as error:
            compiled.set_exception(error)

    thread = threading.Thread(target=work, name=COMPILER_THREAD, daemon=True)
    thread.start()
    result = wait_for(compiled)
    thread.join()
    return result


def inline(function: Function) -> Function:
    """Compile a kernel's helper into its callers, which saves counting references to arrays."""
    return cast(Function, numba.njit(function, forceinline=True, **_OPTIONS))


@inline
def at(place: Any) -> Any:
    """An index that is known not to be negative, which saves Numba's test for one that is."""
    return np.uint64(place)
