"""The one Numba decorator. Importing this module imports Numba."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from drawodds.base.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Serial kernels that release the GIL: threads come from a pool, never from Numba.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile on first use, and keep the result on disk wherever a cache folder is writable."""
    compiled = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError, OSError):
        compiled._cache = KernelCache(function)
    return cast("Function", compiled)


def inlined(function: Function) -> Function:
    """A small helper of kernels. It borrows its arrays and allocates none.

    Python cannot call it: the wrapper for that would take longer to compile than the helper.
    """
    # Without the runtime, passing a tuple of arrays costs no reference counting.
    return cast(
        "Function",
        numba.njit(_nrt=False, forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function),
    )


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
