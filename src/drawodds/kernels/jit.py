"""The Numba decorators. Importing this module imports Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import overload

from drawodds.kernels.private import NO_ALLOCATION, HelperCompiler, keep_on_disk

Function = TypeVar("Function", bound=Callable[..., Any])

# Serial kernels that release the GIL: threads come from a pool, never from Numba.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_HELPER_OPTIONS = {
    **NO_ALLOCATION,
    **_OPTIONS,
    "forceinline": True,
    "no_cpython_wrapper": True,
    "pipeline_class": HelperCompiler,
}


def kernel(function: Function) -> Function:
    """Compiled on first use, and kept on disk. It borrows its arrays, and allocates none."""
    compiled = numba.njit(**NO_ALLOCATION, **_OPTIONS)(function)
    keep_on_disk(compiled, function)
    return cast("Function", compiled)


def inlined(function: Function) -> Function:
    """A helper of kernels, which Python cannot call. It too allocates nothing."""
    return cast("Function", numba.njit(**_HELPER_OPTIONS)(function))


def run_method(routine: Any, *arguments: Any) -> None:
    """`routine.run(*arguments)` for a named tuple, and nothing for None.

    In a kernel, the method is found from the tuple's class and compiled in as a helper. So a kernel
    can run code that its own file does not import.
    """
    if routine is not None:
        routine.run(*arguments)


@overload(run_method, jit_options=_HELPER_OPTIONS, strict=False)
def _compile_run_method(routine: Any, *_arguments: Any) -> Any:
    if routine == numba.types.none:
        return lambda _routine, *_arguments: None
    return routine.instance_class.run
