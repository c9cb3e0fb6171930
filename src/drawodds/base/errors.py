"""The errors that bad input raises."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self, cast

from drawodds.base.language import ENGLISH, LANGUAGES, Message, current_language, marked, tr
from drawodds.base.text import display_width, printable, quote

_ON_LINE = marked("line {number}: {cause}")
_CONTEXT = 60  # characters shown on each side of a caret


class DrawoddsError(ValueError):
    """Bad input. The message names the cause and, where there is one, the likely fix.

    When the fault lies in a question or a hand, `text` is that input and `position` the index
    of the first character at fault. `argument` names the argument at fault, where that is known.
    """

    def __init__(
        self, cause: str, text: str | None = None, position: int = 0, argument: str | None = None
    ) -> None:
        super().__init__(cause, text, position)
        self.cause = cause
        self.text = text
        self.position = position
        self.argument = argument or (cause.argument if isinstance(cause, Message) else None)

    @property
    def line(self) -> object:
        """The line of a file that is at fault, or None."""
        is_on_one = isinstance(self.cause, Message) and self.cause.code == _ON_LINE
        return cast("Message", self.cause).values["number"] if is_on_one else None

    def reworded(self, cause: str) -> Self:
        """The same fault at the same place, told as part of something larger."""
        return type(self)(cause, self.text, self.position, self.argument)

    def __str__(self) -> str:
        if self.text is None:
            return self.cause
        start = max(0, self.position - _CONTEXT)
        before = ("..." if start else "") + printable(self.text[start : self.position])
        after = printable(self.text[self.position : self.position + _CONTEXT])
        return f"{self.cause}\n  {before}{after}\n  {' ' * display_width(before)}^"


@contextmanager
def blaming(argument: str) -> Iterator[None]:
    """Marks the errors inside as this argument's, so that a form can show them at its field."""
    try:
        yield
    except DrawoddsError as error:
        error.argument = error.argument or argument
        raise


def line_error(line: int, cause: str, text: str | None = None, position: int = 0) -> DrawoddsError:
    return DrawoddsError(tr(_ON_LINE, number=line, cause=cause), text, position)


class TooLargeError(DrawoddsError):
    """The input is valid, but an exact answer does not fit the budget."""


def library_reason(error: object) -> str:
    """A library's own words are English. In another language, only the line is kept."""
    if current_language() == ENGLISH:
        return str(error)
    line = re.search(r"line (\d+)", str(error))
    return tr("see line {number}", number=line[1]) if line else tr("it cannot be read")


def known_language(name: str) -> str:
    if name not in LANGUAGES:
        known = ", ".join(LANGUAGES)
        raise DrawoddsError(
            tr("unknown language {name}. The languages are {known}.", name=quote(name), known=known)
        )
    return name


def missing_extra(feature: str, extra: str) -> DrawoddsError:
    return DrawoddsError(
        tr(
            "{feature} needs the '{extra}' extra. In the drawodds source folder, run: pip install "
            '".[{extra}]"',
            feature=feature,
            extra=extra,
        )
    )
