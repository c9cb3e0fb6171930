"""Every use of Numba's private parts. They are why pyproject.toml gives Numba an upper bound."""

import hashlib
import pickle
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from numba import types
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.serialize import dumps

from drawodds.base import progress
from drawodds.base.garbage import not_collecting
from drawodds.kernels.fingerprint import fingerprint

NO_ALLOCATION = {"_nrt": False}  # so there is no reference counting to compile or run


def keep_on_disk(compiled: Any, function: Callable[..., Any]) -> None:
    """Wherever a cache folder is writable."""
    compiled.compile = not_collecting()(compiled.compile)
    with suppress(RuntimeError, OSError):
        compiled._cache = _KernelCache(function)


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """Numba's disk cache, made to follow imports and to survive damage.

    Numba watches only a kernel's own file, though helpers and constants from other files are
    compiled into it, as are the methods of its arguments. It also runs whatever machine code it
    finds. So each entry here carries a checksum of its bytes, its signature and the code behind
    it, and one that fails is compiled again.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp(), fingerprint(function.__module__)
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            found = super().load_overload(signature, context)
        except Exception:  # unpickling damaged bytes can raise anything
            found = None
            with suppress(OSError):
                self.flush()  # or a damaged index would fail the next write too
        if found is None:
            progress.report("compiling")
        return found

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # the kernel is compiled, and runs as well without a copy on disk
            super().save_overload(signature, compiled)


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    def save(self, key: object, data: object) -> None:
        entry = dumps(data)
        super().save(key, (self._checksum(key, entry), entry))

    def load(self, key: object) -> Any:
        if (stored := super().load(key)) is None:
            return None
        checksum, entry = stored
        return pickle.loads(entry) if checksum == self._checksum(key, entry) else None

    def _checksum(self, key: object, entry: bytes) -> bytes:
        # The index is written first, so after a failed write it points at an older code's entry.
        methods = [fingerprint(module) for module in _modules_with_methods(key)]
        label = repr((self._version, self._source_stamp, key, methods))
        return hashlib.sha256(label.encode() + entry).digest()


def _modules_with_methods(kind: Any) -> Iterator[str]:
    """Of the named tuples, anywhere in a signature, that `run_method` can run."""
    if isinstance(kind, types.BaseNamedTuple) and hasattr(kind.instance_class, "run"):
        yield kind.instance_class.__module__
    if isinstance(kind, types.BaseTuple | tuple):
        for part in kind:
            yield from _modules_with_methods(part)


class HelperCompiler(Compiler):  # type: ignore[misc]
    """Compiles a helper only as far as its callers need.

    Numba optimises every function and makes machine code of it, and then does so again inside each
    caller. A helper is never run on its own, so here it stops at the code that callers link in.
    """

    def define_pipelines(self) -> Any:
        state = self.state
        state.library = _LinkOnly(state.targetctx.codegen(), state.func_id.func_qualname)
        return super().define_pipelines()


class _LinkOnly(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        module = self._final_module
        self._shared_module = module.clone()
        for final, shared in zip(module.functions, self._shared_module.functions, strict=True):
            if not final.is_declaration:
                if shared.linkage.name == "external":
                    shared.linkage = "linkonce_odr"
                final.linkage = "available_externally"  # so no machine code is made
