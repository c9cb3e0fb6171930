"""What long work says on standard error. The library stays silent unless the command enables it."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

from drawodds.base.language import tr

_State = TypeVar("_State")
_QUIET_SECONDS = 0.3  # a run this short shows no bar

enabled = False


def announce_compiling() -> None:
    if enabled:
        _listen_once()


@cache
def _listen_once() -> None:
    from drawodds.kernels.jit import on_first_compile

    message = tr("drawodds: compiling for this machine. Later runs start at once.")
    on_first_compile(lambda: print(message, file=sys.stderr, flush=True))


def _on_a_terminal() -> bool:
    return enabled and bool(sys.stderr) and sys.stderr.isatty()


@contextmanager
def counting(label: str = "") -> Iterator[Callable[[float | None], None]]:
    """A function to call with the part of the work that is done, or None if that is not known."""
    began, shown = time.monotonic(), None

    def show(done: float | None) -> None:
        nonlocal shown
        if not _on_a_terminal() or time.monotonic() < began + _QUIET_SECONDS:
            return
        if shown is None:
            from tqdm import tqdm  # a quick count never pays for this import

            shown = tqdm(
                leave=False, miniters=0, bar_format=(label or tr("counting")) + "{desc} {elapsed}"
            )
        shown.set_description_str("" if done is None else f" {min(done, 1):.0%}", refresh=False)
        shown.update(0)

    try:
        yield show
    finally:
        if shown is not None:
            shown.close()


@contextmanager
def bar(
    expected_total: Callable[[_State, int], int],
) -> Iterator[Callable[[_State, int], None] | None]:
    """A function to call with the state and the deals so far; None unless this is a terminal."""
    if not _on_a_terminal():
        yield None
        return
    from tqdm import tqdm

    with tqdm(unit=tr(" deals"), unit_scale=True, leave=False, delay=_QUIET_SECONDS) as shown:

        def show(state: _State, dealt: int) -> None:
            shown.total = max(expected_total(state, dealt), dealt)
            shown.update(dealt - shown.n)

        yield show
