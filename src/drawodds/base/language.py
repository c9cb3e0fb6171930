"""The language of messages: English, unless the command or a request chooses another.

A message is looked up by its English, and filled in afterwards. So a user's text is only ever a
value: never a key, and never a template.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import NullTranslations

ENGLISH = "en"
LANGUAGES = (ENGLISH, "zh")

_current = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Messages made inside, by this thread or task, are in this one of `LANGUAGES`."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def current_language() -> str:
    return _current.get()


def tr(message: str, /, **values: object) -> str:
    """The message in the current language, with its `{placeholders}` filled."""
    if (language := _current.get()) != ENGLISH and message:  # "" is the catalogue's header
        message = _catalogue(language).gettext(message)
    return message.format(**values) if values else message


def tr_plural(one: str, many: str, number: int) -> str:
    """The form of a message that suits its `{number}`."""
    if (language := _current.get()) != ENGLISH:
        return _catalogue(language).ngettext(one, many, number).format(number=number)
    return (one if number == 1 else many).format(number=number)


def marked(message: str) -> str:
    """Puts a message in the catalogue, for `tr` to look up later, as a constant's must be."""
    return message


@cache
def _catalogue(language: str) -> "NullTranslations":
    import gettext
    from pathlib import Path

    return gettext.translation("drawodds", Path(__file__).parents[1] / "locale", [language])
