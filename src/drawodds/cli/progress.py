"""What long work says on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

from drawodds.base import progress
from drawodds.base.language import tr
from drawodds.base.progress import Progress

if TYPE_CHECKING:
    from tqdm import tqdm

_QUIET_SECONDS = 0.3  # a run this short shows no bar


class _Display:
    def __init__(self) -> None:
        # The words are found now, since another thread would not know the language.
        self._compiling = tr(
            "drawodds: compiling what this run needs. It is kept; other work may compile more."
        )
        self._labels = {
            "counting": tr("counting"),
            "reading": tr("reading card facts"),
            "searching": tr("searching"),
        }
        self._units = {"dealing": tr(" deals"), "reviewing": tr(" choices")}
        self._began = time.monotonic()
        self._bar: tqdm[NoReturn] | None = None
        self._task, self._is_reviewing = "", False

    def show(self, now: Progress) -> None:
        self._is_reviewing |= now.task == "reviewing"
        if now.task == "compiling":
            self._announce()
        elif now.task == "searching" and self._is_reviewing:
            return  # a review's searches are parts of its own progress
        elif sys.stderr.isatty() and time.monotonic() > self._began + _QUIET_SECONDS:
            bar = self._bar_for(now)
            if now.task in self._units:
                bar.total = max(now.total, now.done or 0)
            elif now.done is not None:
                bar.set_description_str(f" {min(now.done / now.total, 1):.0%}", refresh=False)
            bar.update((now.done or 0) - bar.n)

    def _announce(self) -> None:
        if self._compiling:
            self.close()
            print(self._compiling, file=sys.stderr, flush=True)
            self._compiling = ""

    def _bar_for(self, now: Progress) -> "tqdm[NoReturn]":
        from tqdm import tqdm  # quick work never pays for this import

        if self._bar is None or self._task != now.task:
            self.close()
            label, self._task = self._labels.get(now.task), now.task
            self._bar = tqdm(
                bar_format=label and label + "{desc} {elapsed}",
                initial=now.done or 0,
                unit=self._units.get(now.task, ""),
                unit_scale=now.task == "dealing",
                leave=False,
                miniters=0,
            )
        return self._bar

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = None


@contextmanager
def showing_progress() -> Iterator[None]:
    display = _Display()
    progress.listeners.append(display.show)
    try:
        yield
    finally:
        progress.listeners.remove(display.show)
        display.close()
