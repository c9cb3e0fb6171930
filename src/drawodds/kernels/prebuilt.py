"""What stands in for `jit` in a browser: calls into the WebAssembly that `wasm` compiled."""

import ctypes
import json
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

LIBRARY, INDEX = "kernels.so", "kernels.json"  # beside NumPy, with which they are downloaded

_C_TYPES: dict[str, Any] = {
    "ptr": ctypes.c_void_p,
    "i64": ctypes.c_int64,
    "i8": ctypes.c_int8,
    "i1": ctypes.c_int8,
    "double": ctypes.c_double,
}
_RETURNED_VALUE, _RETURNED_NONE = 0, -2  # Numba's statuses


def array_type(dtype: np.dtype[Any], dimensions: int, *, contiguous: bool) -> str:
    return f"{dtype.descr if dtype.names else dtype}[{dimensions}{'C' if contiguous else 'A'}]"


def tuple_type(parts: Iterable[str]) -> str:
    return f"({', '.join(parts)})"


def type_of(value: object) -> str:
    if isinstance(value, np.ndarray):
        return array_type(value.dtype, value.ndim, contiguous=value.flags.c_contiguous)
    if isinstance(value, tuple):
        return tuple_type(map(type_of, value))
    kind = type(value.item() if isinstance(value, np.generic) else value).__name__
    return {"NoneType": "none", "int": "int64", "float": "float64"}.get(kind, kind)


def _fields(value: object) -> Iterator[object]:
    """Numba's calling convention: a tuple is its parts, and an array is its fields."""
    if isinstance(value, np.ndarray):
        yield from (0, 0, value.size, value.itemsize, value.ctypes.data)
        yield from (*value.shape, *value.strides)
    elif isinstance(value, tuple):
        for part in value:
            yield from _fields(part)
    elif value is None:
        yield 0
    else:
        yield value.item() if isinstance(value, np.generic) else value


@cache
def _library() -> tuple[ctypes.CDLL, dict[str, dict[str, tuple[str, list[str]]]]]:
    here = Path(np.__file__).parents[1]
    return ctypes.CDLL(str(here / LIBRARY)), json.loads((here / INDEX).read_bytes())


@cache
def _compiled(name: str, signature: str) -> Any:
    library, index = _library()
    # NumPy's default integer has 32 bits here, and an array of the wrong type corrupts memory.
    if signature not in index.get(name, ()):
        raise TypeError(f"the kernel {name} was not compiled for {signature}")
    symbol, fields = index[name][signature]
    function = library[symbol]
    function.argtypes = [_C_TYPES[field] for field in fields]
    return function


def kernel(function: Callable[..., Any]) -> Callable[..., int | None]:
    name = f"{function.__module__}.{function.__name__}"
    returns_none = function.__annotations__["return"] is None

    def call(*arguments: object) -> int | None:
        result, error = ctypes.c_int64(), ctypes.c_void_p()
        outputs = ctypes.addressof(result), ctypes.addressof(error)
        status = _compiled(name, type_of(arguments))(*outputs, *_fields(arguments))
        if status not in (_RETURNED_VALUE, _RETURNED_NONE):
            raise RuntimeError(f"the kernel {name} failed")
        return None if returns_none else result.value

    return call


def inlined(_function: Callable[..., Any]) -> None:
    """Its callers hold its code."""


run_method = None  # only kernels call it
