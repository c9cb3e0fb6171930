"""Messages, and how they are put into words: in which language, and with which names for options.

A message is looked up by its English, and filled in afterwards. So a user's text is only ever a
value: never a key, and never a template.

A template mentions an option as `{--deal}`, or with a value as `{--deal:me=7}`. The edge says how
that reads: `deal="me=7"` in Python, `--deal me=7` for the command, and a field's label on the page.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from gettext import NullTranslations

ENGLISH = "en"
LANGUAGES = (ENGLISH, "zh")

Naming = Callable[[str, str], str]  # from an argument's name and a value, which may be empty


def as_keyword(argument: str, value: str) -> str:
    return f"{argument}={value!r}" if value and not value.isdecimal() else f"{argument}={value}"


def as_flag(argument: str, value: str) -> str:
    flag = f"--{argument.replace('_', '-')}"
    return f'{flag} "{value}"' if set(value) & set(" (<>") else f"{flag} {value}".rstrip()


_language = ContextVar("language", default=ENGLISH)
_naming: ContextVar[Naming] = ContextVar("naming", default=as_keyword)


@contextmanager
def speaking(language: str, naming: Naming = as_keyword) -> Iterator[None]:
    """Messages made inside, by this thread or task, are in this one of `LANGUAGES`."""
    language_before, naming_before = _language.set(language), _naming.set(naming)
    try:
        yield
    finally:
        _language.reset(language_before)
        _naming.reset(naming_before)


def current_language() -> str:
    return _language.get()


def current_wording() -> tuple[str, Naming]:
    """All that a message's words depend on, for the key of a cache that holds some."""
    return _language.get(), _naming.get()


def option(argument: str, value: str = "") -> str:
    """An option, as the user would write it."""
    return _naming.get()(argument, value)


class Message(str):
    """The words, which keep what they were made from."""

    code: str  # the English template
    values: Mapping[str, object]

    @property
    def argument(self) -> str | None:
        """The option that it is about: the one that it opens with."""
        field = self.code.partition("}")[0].partition(":")[0]
        return _argument(field[1:]) if field.startswith("{--") else None


def _argument(field: str) -> str:
    return field.removeprefix("--").replace("-", "_")


class _Mention(NamedTuple):
    argument: str

    def __format__(self, value: str) -> str:
        return option(self.argument, value)


class _Values(dict[str, object]):
    def __missing__(self, field: str) -> _Mention:
        return _Mention(_argument(field))


def tr(code: str, /, **values: object) -> str:
    """The message in the current language, with its `{placeholders}` filled."""
    words = code
    if (language := _language.get()) != ENGLISH and code:  # "" is the catalogue's header
        words = _catalogue(language).gettext(code)
    message = Message(words.format_map(_Values(values)) if values or "{--" in code else words)
    message.code, message.values = code, values
    return message


def tr_plural(one: str, many: str, number: int) -> str:
    """The form of a message that suits its `{number}`."""
    if (language := _language.get()) != ENGLISH:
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
