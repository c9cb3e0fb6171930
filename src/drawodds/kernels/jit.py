"""The Numba decorators. Importing this module imports Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from drawodds.kernels.private import NO_ALLOCATION, HelperCompiler, keep_on_disk

Function = TypeVar("Function", bound=Callable[..., Any])

# Serial kernels that release the GIL: threads come from a pool, never from Numba.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compiled on first use, and kept on disk. It borrows its arrays, and allocates none."""
    compiled = numba.njit(**NO_ALLOCATION, **_OPTIONS)(function)
    keep_on_disk(compiled, function)
    return cast("Function", compiled)


def inlined(function: Function) -> Function:
    """A helper of kernels, which Python cannot call. It too allocates nothing."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "pipeline_class": HelperCompiler}
    return cast("Function", numba.njit(**NO_ALLOCATION, **options, **_OPTIONS)(function))
