"""JSON that is too large to hold, read a card at a time.

Only the list or table round the cards is walked here. Python's own decoder reads each card from a
window of the text, so no nesting or size in the file can take more than one window's memory.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from drawodds.importers.facts.catalog import damaged, foreign

_LONGEST_VALUE = 1 << 21  # characters; a card with all its translations has far fewer
_FILLED = re.compile(r"\S")
_DECODER = json.JSONDecoder()


class JsonStream:
    def __init__(self, file: TextIO) -> None:
        self._file, self._window, self._at = file, "", 0

    def peek(self) -> str:
        """The next character that is no space, or nothing at the end."""
        while not (filled := _FILLED.search(self._window, self._at)):
            self._window, self._at = self._file.read(_LONGEST_VALUE), 0
            if not self._window:
                return ""
        self._at = filled.start()
        return filled[0]

    def value(self) -> Any:
        self.peek()
        if len(self._window) - self._at < _LONGEST_VALUE and (
            more := self._file.read(_LONGEST_VALUE)
        ):
            self._window, self._at = self._window[self._at :] + more, 0
        try:
            value, self._at = _DECODER.raw_decode(self._window, self._at)
        except json.JSONDecodeError as error:
            # A fault so far in is the window's edge, in a value too long to be a card.
            raise foreign() if error.pos - self._at > _LONGEST_VALUE // 2 else damaged() from None
        except (RecursionError, ValueError):  # nested too deeply, or a number too long
            raise foreign() from None
        return value

    def items(self) -> Iterator[Any]:
        """The values of the list that comes next."""
        return (self.value() for _ in self._entries("[", "]"))

    def members(self) -> Iterator[Any]:
        """The keys of the object that comes next. After each, the caller reads its value."""
        for _ in self._entries("{", "}"):
            key = self.value()
            self._skip(":")
            yield key

    def _entries(self, opening: str, closing: str) -> Iterator[None]:
        self._skip(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self._skip(",")
                yield
        self._skip(closing)

    def _skip(self, mark: str) -> None:
        if self.peek() != mark:
            raise damaged()
        self._at += 1
