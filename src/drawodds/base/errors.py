"""The errors that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager

from drawodds.base.language import LANGUAGES, tr
from drawodds.base.text import display_width, printable, quote

_CONTEXT = 60  # characters shown on each side of a caret


class DrawoddsError(ValueError):
    """Bad input. The message names the cause and, where there is one, the likely fix.

    When the fault lies in a question or a hand, `text` is that input and `position` the index
    of the first character at fault.
    """

    def __init__(self, cause: str, text: str | None = None, position: int = 0) -> None:
        super().__init__(cause, text, position)
        self.cause = cause
        self.text = text
        self.position = position
        self._argument: str | None = None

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
        error._argument = error._argument or argument
        raise


def blamed(error: DrawoddsError) -> str | None:
    return error._argument


class TooLargeError(DrawoddsError):
    """The input is valid, but an exact answer does not fit the budget."""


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
