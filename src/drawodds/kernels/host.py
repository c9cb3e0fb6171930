"""What differs in a browser, which has no threads and little memory."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any, TypeVar

Value = TypeVar("Value")

_IN_BROWSER = sys.platform == "emscripten"

# The values that one search may hold.
SEARCH_BYTES = 200_000_000 if _IN_BROWSER else 600_000_000


class _AtOnce(Executor):
    def submit(self, work: Callable[..., Value], /, *args: Any, **kwargs: Any) -> Future[Value]:
        done: Future[Value] = Future()
        done.set_result(work(*args, **kwargs))
        return done


def executor(threads: int) -> Executor:
    return _AtOnce() if _IN_BROWSER else ThreadPoolExecutor(threads)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
