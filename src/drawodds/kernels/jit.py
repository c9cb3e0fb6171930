"""The Numba decorators. Importing this module imports Numba."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from drawodds.base.garbage import not_collecting
from drawodds.kernels.cache import KernelCache
from drawodds.kernels.helper_library import HelperCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

# Serial kernels that release the GIL: threads come from a pool, never from Numba.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile on first use, and keep the result on disk wherever a cache folder is writable.

    It borrows its arrays and allocates none. So there is no reference counting to compile or run.
    """
    return _cached(function, _nrt=False)


def allocating_kernel(function: Function) -> Function:
    """A kernel that makes arrays of its own, and takes longer to compile for it."""
    return _cached(function, _nrt=True)


def inlined(function: Function) -> Function:
    """A helper of kernels, which Python cannot call. It too allocates nothing."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "pipeline_class": HelperCompiler}
    return cast("Function", numba.njit(_nrt=False, **options, **_OPTIONS)(function))


def _cached(function: Function, **options: bool) -> Function:
    compiled = numba.njit(**options, **_OPTIONS)(function)
    compiled.compile = not_collecting()(compiled.compile)
    with suppress(RuntimeError, OSError):
        compiled._cache = KernelCache(function)
    return cast("Function", compiled)


def on_first_compile(notify: Callable[[], None]) -> None:
    """Call `notify` once, if a kernel has to be compiled rather than loaded from the cache."""
    pending = [notify]

    class Listener(event.Listener):
        def on_start(self, _event: object) -> None:
            if pending:
                pending.pop()()

        def on_end(self, _event: object) -> None:
            """Nothing is left to say."""

    event.register("numba:compile", Listener())
