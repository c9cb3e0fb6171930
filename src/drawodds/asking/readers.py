"""Each argument comes as its flag's text or as a natural value. A reader gives both one form."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, TypeVar, cast

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import option, tr
from drawodds.base.names import listed
from drawodds.base.text import as_text, quote
from drawodds.games.model import Game
from drawodds.games.notation import Cards
from drawodds.importers.facts.choice import SentFacts, Service

GameSource = str | os.PathLike[str] | Mapping[str, int] | Game
CardFile = str | os.PathLike[str] | None
Deal = str | Mapping[str, int | Sequence[int] | str] | Sequence[int] | None
Vary = str | Mapping[str, int | Sequence[int] | str] | None
OneHand = str | Mapping[str, int] | Sequence[str]
Holds = str | Sequence[str] | Mapping[str, OneHand] | None
Seen = Cards | Sequence[Cards] | None
Texts = str | Sequence[str] | None
Terms = str | Sequence[str] | Mapping[str, str] | None
Groups = str | Sequence[str] | Mapping[str, str | Sequence[str]] | None
LogSource = str | os.PathLike[str] | Sequence[str] | Sequence[os.PathLike[str]]
Number = int | float | str

_T = TypeVar("_T")
Reader = Callable[[Any, str], _T]  # of a value, and of its argument's name

# A comma before a size makes a list.
_NEXT_SEAT = re.compile(r"(?<![,\s])\s*+(?:,\s*+)++(?!\d+\s*(?:,|\.\.|$))")
_NUMBER = re.compile(r"(?a)[+-]?(\d[\d_]{0,40}\.?\d{0,40}|\.\d{1,40})([eE][+-]?\d{1,2})?")
_CHANCE = re.compile(r"\s*(\d{1,3}(?:[.,]\d{0,20})?|\.\d{1,20})\s*+([%％]?)\s*")
_SIDES = {
    "left": ("kamicha", "上家"),
    "across": ("toimen", "对家", "對家", "対面"),
    "right": ("shimocha", "下家"),
}


def wrong_type(name: str, wanted: str, value: object) -> DrawoddsError:
    return DrawoddsError(
        tr(
            "{option} takes {wanted}, not {value}",
            option=option(name),
            wanted=wanted,
            value=quote(value),
        )
    )


def optional(read: Reader[_T]) -> Reader[_T | None]:
    return lambda value, name: None if value is None else read(value, name)


def several(read: Reader[_T]) -> Reader[list[_T]]:
    def read_each(value: object, name: str) -> list[_T]:
        if isinstance(value, list | tuple | set | frozenset):
            return [read(item, name) for item in value]
        return [] if value is None else [read(value, name)]

    return read_each


def named(read: Reader[_T], form: str) -> Reader[list[tuple[str, _T]]]:
    """From a mapping, or from texts such as `me=AhKh`."""

    def pair(value: object, name: str) -> tuple[str, _T]:
        key, equals, rest = text(value, name).partition("=")
        if not equals or not key.strip() or rest.startswith("="):
            raise wrong_type(name, form, value)
        return key.strip(), read(rest, name)

    def read_pairs(value: object, name: str) -> list[tuple[str, _T]]:
        if isinstance(value, Mapping):
            return [(text(key, name), read(item, name)) for key, item in value.items()]
        return several(pair)(value, name)

    return read_pairs


def anything(value: object, _name: str) -> object:
    return value


def text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, tr("text"), value)
    return value


texts = several(text)


def text_or_texts(value: object, name: str) -> str | list[str]:
    return value if isinstance(value, str) else texts(value, name)


def joined_texts(value: object, name: str) -> str:
    return ",".join(texts(value, name))


def switch(value: object, name: str) -> bool:
    if value is not None and not isinstance(value, bool):
        raise wrong_type(name, tr("true or false"), value)
    return bool(value)


def path(value: object, name: str) -> str:
    if not isinstance(value, str | os.PathLike) or not value or "\0" in str(value):
        raise wrong_type(name, tr("a file's path"), value)
    return os.fsdecode(value)


def card_facts(value: object, name: str) -> str:
    """The word `scryfall` is the service. A file of that name is `./scryfall`, or a `Path`."""
    if isinstance(value, SentFacts):
        return value
    if isinstance(value, str) and value.lower() == Service.SCRYFALL:
        return Service.SCRYFALL
    return path(value, name)


def log(value: object, name: str) -> str | Sequence[str | os.PathLike[str]]:
    paths = several(anything)(value, name)
    if paths and all(isinstance(own, os.PathLike) for own in paths):
        return cast("list[os.PathLike[str]]", paths)
    return value if isinstance(value, str) else texts(value, name)


def seat(value: object, name: str) -> str | int:
    return value if isinstance(value, str) else whole(0, 3)(value, name)


def game(value: object, name: str) -> GameSource:
    if isinstance(value, Mapping):
        return _copies(value, name)
    if not isinstance(value, str | os.PathLike | Game):
        raise wrong_type(name, tr("a name, a path or a deck"), value)
    return value


def cards(value: object, name: str) -> Cards:
    if isinstance(value, Mapping):
        return _copies(value, name)
    return joined_texts(value, name) if isinstance(value, list | tuple) else text(value, name)


class ListedHand(str):
    """A hand that came as a list. Only its game can tell whether the items are cards or hands."""

    items: Sequence[str]


def hand(value: object, name: str) -> Cards:
    if not isinstance(value, list | tuple):
        return cards(value, name)
    if any(isinstance(item, list | tuple | Mapping) for item in value):
        raise several_hands(name, value)
    joined = ListedHand(joined_texts(value, name))
    joined.items = value
    return joined


def several_hands(name: str, value: object) -> DrawoddsError:
    cause = tr(
        "{value} looks like several hands. Write one hand as one text, or as a list of single "
        "cards. For many hands, make a call for each in a loop, or use evaluator.",
        value=quote(value),
    )
    return DrawoddsError(f"{option(name)}: {cause}", argument=name)


def hands(value: object, name: str) -> str | list[Cards]:
    """One text may hold several."""
    return value if isinstance(value, str) else several(hand)(value, name)


def _copies(value: Mapping[object, object], name: str) -> dict[str, int]:
    return {text(card, name): whole(0)(copies, name) for card, copies in value.items()}


def seat_sizes(value: object, name: str) -> list[tuple[str, str]]:
    """Bare numbers are the sizes of a seat named "", which stands for a game's only one."""
    if isinstance(value, str):
        value = [*filter(None, _NEXT_SEAT.split(value.replace("，", ",").strip(", ")))]
    elif isinstance(value, list | tuple | range) and value and str not in map(type, value):
        value = {"": value}
    return named(_numbers, "SEAT=SIZE,...")(value, name)


def card_and_numbers(value: object, name: str) -> tuple[str, str]:
    if isinstance(value, str) and "=" in value:
        value = dict([value.rsplit("=", 1)])
    if not isinstance(value, Mapping) or len(value) != 1:
        raise wrong_type(name, tr("one card and its copies, as in land=20..28"), value)
    ((card, copies),) = value.items()
    return text(card, name).strip(), _numbers(copies, name)


def _numbers(value: object, name: str) -> str:
    """A number, a range or a list, as the flag writes it."""
    if isinstance(value, str):
        return value
    if isinstance(value, range) and value.step == 1:
        return f"{value.start}..{value.stop - 1}"
    numbers = islice(value, limits.DECK_CARDS + 2) if isinstance(value, Iterable) else [value]
    return ",".join(str(whole(0)(number, name)) for number in numbers)


def _number(value: object) -> Fraction | None:
    if isinstance(value, int):
        return None if isinstance(value, bool) else Fraction(value)
    written = as_text(value).strip()
    return Fraction(written.replace("_", "")) if _NUMBER.fullmatch(written) else None


def whole(least: int, most: int = limits.TRIALS) -> Reader[int]:
    """A whole number, also written as `1e9` or `1_000_000`."""

    def read(value: object, name: str) -> int:
        number = _number(value)
        if number is None or number.denominator != 1 or not least <= number <= most:
            wanted = tr("a whole number from {least} to {most:,}", least=least, most=most)
            raise wrong_type(name, wanted, value)
        return int(number)

    return read


def positive(value: object, name: str) -> float:
    number = _number(value)
    if number is None or not 0 < number <= limits.TRIALS:
        raise wrong_type(name, tr("a number above zero, such as 0.001"), value)
    return float(number)


def chance(value: object, name: str) -> Fraction:
    """`90%`, `0.9` and `90` are one chance."""
    number = value
    if match := _CHANCE.fullmatch(as_text(value)):
        number = Fraction(match[1].replace(",", "."))
        number /= 100 if match[2] or number > 1 else 1
    if not isinstance(number, Fraction) or not 0 < number <= 1:
        raise wrong_type(name, tr("a chance, such as 90% or 0.9"), value)
    return number


def seed(value: object, name: str) -> int:
    """The seed given, or a fresh one that is short enough to type again."""
    return int.from_bytes(os.urandom(4)) if value is None else whole(0, 2**128 - 1)(value, name)


def side(value: object, name: str) -> str:
    """Where another mahjong player sits."""
    written = text(value, name).strip().lower()
    for where, spellings in _SIDES.items():
        if written in (where, *spellings):
            return where
    raise wrong_type(name, tr("left, across or right"), value)


def wind(value: object, name: str) -> int:
    from drawodds.mahjong.scoring.conditions import WIND_NAMES, wind_named  # only riichi needs it

    if (tile := wind_named(text(value, name))) is None:
        raise wrong_type(name, tr("one of {winds}", winds=listed(WIND_NAMES.values())), value)
    return tile
