"""A JSON text of any size, walked one item at a time. The `json` module decodes each item."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from drawodds.importers.facts.catalog import damaged

_CHUNK = 1 << 20
_LONGEST_ITEM = 8 << 20
_LONGEST_NUMBER = 64
_NOT_SPACE = re.compile(r"\S")
_DECODER = json.JSONDecoder()


class JsonStream:
    def __init__(self, read: Callable[[int], str]) -> None:
        self._read, self._text, self._at = read, "", 0

    def peek(self) -> str:
        """The next character that is not a space; empty at the end."""
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def value(self) -> Any:
        self.peek()
        if len(self._text) - self._at < _LONGEST_NUMBER:  # half a number would decode too
            self._read_more()
        while True:
            try:
                value, self._at = _DECODER.raw_decode(self._text, self._at)
            except (ValueError, RecursionError):
                if len(self._text) - self._at > _LONGEST_ITEM or not self._read_more():
                    raise damaged() from None
            else:
                return value

    def items(self) -> Iterator[Any]:
        """The values of an array."""
        return (self.value() for _ in self._places("[", "]"))

    def members(self) -> Iterator[str]:
        """The keys of an object. The caller reads each one's value."""
        for _ in self._places("{", "}"):
            key = str(self.value())
            self._take(":")
            yield key

    def _places(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.peek() != closing:
            yield
        while self.peek() != closing:
            self._take(",")
            yield
        self._take(closing)

    def _take(self, character: str) -> None:
        if self.peek() != character:
            raise damaged()
        self._at += 1

    def _read_more(self) -> bool:
        more = self._read(_CHUNK)
        self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
