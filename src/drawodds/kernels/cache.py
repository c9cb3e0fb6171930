"""Numba's disk cache, made to follow imports and to survive damage.

Numba watches only a kernel's own file, though helpers and constants from other files are compiled
into it. It also runs whatever machine code it finds. So each entry here carries a checksum of its
bytes, its signature and the code behind it, and an entry that fails is compiled again.
"""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.serialize import dumps

from drawodds.kernels.fingerprint import fingerprint


class KernelCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp(), fingerprint(function.__module__)
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(Exception):  # unpickling damaged bytes can raise anything
            return super().load_overload(signature, context)
        with suppress(OSError):
            self.flush()  # or a damaged index would fail the next write too
        return None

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
        label = repr((self._version, self._source_stamp, key))
        return hashlib.sha256(label.encode() + entry).digest()
