"""Numba, set up the one way that every kernel uses it.

Importing this costs about half a second, so only modules of kernels do. It builds on private
parts of Numba, so pyproject.toml bounds Numba's version.

>>> @inline
... def square(x):
...     return x * x
>>> square(7)
49
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import codegen, compiler, registry

from upcard.kernels.cache import KernelCache
from upcard.parallel import COMPILER_THREAD, wait_for

Function = TypeVar("Function", bound=Callable[..., object])

_OPTIONS: dict[str, Any] = {"nopython": True, "error_model": "numpy", "no_cfunc_wrapper": True}
# Numba's type stubs leave out what is overridden here.
_Dispatcher: Any = registry.CPUDispatcher
_Compiler: Any = compiler.Compiler
_Library: Any = codegen.JITCodeLibrary


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and release the GIL while running."""
    return _cached(function)


def bare_kernel(function: Function) -> Function:
    """A kernel that makes no arrays, and so need not count references to any."""
    return _cached(function, _nrt=False)


def inline(function: Function) -> Function:
    """Compile a kernel's helper into its callers, which saves counting references to arrays."""
    return cast(Function, _Kernel(function, targetoptions=_OPTIONS | {"forceinline": True}))


def _cached(function: Function, **options: Any) -> Function:
    compiled = _Kernel(function, targetoptions=_OPTIONS | options | {"nogil": True})
    with suppress(RuntimeError, OSError):  # With nowhere to write, compile in each process.
        compiled._cache = KernelCache(function)
    return cast(Function, compiled)


class _Kernel(_Dispatcher):  # type: ignore[misc]
    """A function that Python can call, and that another kernel takes in as a part of itself."""

    def _compile_for_args(self, *args: Any, **keywords: Any) -> Any:
        return _on_own_thread(partial(super()._compile_for_args, *args, **keywords))

    @property
    def _numba_type_(self) -> Any:
        return numba.types.Dispatcher(self._as_part)

    @cached_property
    def _as_part(self) -> Any:
        options = self.targetoptions | {"no_cpython_wrapper": True}
        return _Dispatcher(self.py_func, targetoptions=options, pipeline_class=_PartCompiler)


class _PartCompiler(_Compiler):  # type: ignore[misc]
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.state.library = _PartLibrary(self.state.targetctx.codegen(), "part")


class _PartLibrary(_Library):  # type: ignore[misc]
    """Leaves optimising and machine code to the outermost kernel.

    Numba would do both for a helper, and again for each caller above it, which makes the first
    run much slower.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_specific(self) -> None:
        self._finalized = True
        self._get_module_for_linking()  # It keeps a copy, for the callers.
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = "available_externally"
        super()._finalize_specific()


def _on_own_thread(work: Callable[[], Any]) -> Any:
    """Compile where Ctrl-C cannot land: LLVM's callbacks would swallow it, or leave a traceback."""
    compiled: Future[Any] = Future()

    def run() -> None:
        try:
            compiled.set_result(work())
        except BaseException as error:
            compiled.set_exception(error)

    thread = threading.Thread(target=run, name=COMPILER_THREAD, daemon=True)
    thread.start()
    result = wait_for(compiled)
    thread.join()
    return result


@inline
def at(place: Any) -> Any:
    """An index that is known not to be negative, which saves Numba's test for one that is."""
    return np.uint64(place)
