"""Pausing the cycle collector, which would go through a growing heap again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def take_apart(*holders: object) -> None:
    """Frees what objects that refer to themselves hold, far quicker than the collector would."""
    for holder in holders:
        vars(holder).clear()


@contextmanager
def not_collecting() -> Iterator[None]:
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
