"""Checked reading of TOML values. Each function takes the key to name in an error."""

import re
import tomllib
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError, library_reason
from drawodds.base.language import marked, tr
from drawodds.base.names import listed, nearest
from drawodds.base.text import printable, quote
from drawodds.games.model import (
    Value,
)

Section = dict[str, Any]
_T = TypeVar("_T")
_KEY_PARTS = 16  # tomllib's memory grows as the square of a dotted key's length
_PART = r"""[\w-]++|'[^'\n]*+'|"(?:[^"\\\n]|\\.)*+["]"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_PART})[ \t]*+){{{_KEY_PARTS}}}")
_KINDS = {
    str: marked("text in quotes"),
    int: marked("a whole number"),
    list: marked("a list"),
    dict: marked("a table"),
}


def parse_toml(text: str) -> Section:
    if deep := _DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        cause = tr("the key on line {number} has over {limit} parts", number=line, limit=_KEY_PARTS)
        raise DrawoddsError(cause)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise DrawoddsError(tr("not valid TOML: {error}", error=library_reason(error))) from None
    except ValueError:
        raise DrawoddsError(tr("a number in the file has thousands of digits")) from None


def fault(key: str, cause: str) -> DrawoddsError:
    return DrawoddsError(f"{printable(key)}: {cause}")


def typed(value: object, kind: type[_T], key: str) -> _T:
    if value is None:
        raise fault(key, tr("this key is missing; it takes {kind}", kind=tr(_KINDS[kind])))
    if not isinstance(value, kind) or isinstance(value, bool):
        raise fault(
            key, tr("expected {kind}, not {value}", kind=tr(_KINDS[kind]), value=quote(value))
        )
    if isinstance(value, int) and abs(value) > limits.LARGEST_VALUE:
        raise fault(key, tr("the number is over 64 bits"))
    return value


def as_table(value: object, key: str, known: Collection[str] | None = None) -> Section:
    table: Section = typed(value, dict, key)
    for inner in table:
        if known is not None and inner not in known:
            hint = nearest(inner, known) or tr(" The keys here are {known}.", known=listed(known))
            raise fault(f"{key}.{inner}".lstrip("."), tr("unknown key.{hint}", hint=hint))
    return table


def as_value(value: object, key: str) -> Value:
    if isinstance(value, int):
        return typed(value, int, key)
    if value == "":
        raise fault(key, tr("the text is empty"))
    return typed(value, str, key)


def as_values(value: object, key: str) -> list[Value]:
    """One value, or a list of them."""
    return [as_value(item, key) for item in (value if isinstance(value, list) else [value])]


def member(value: Value, order: Mapping[str, Value], key: str) -> Value:
    if str(value) not in order:
        raise fault(
            key, tr("{value} is not one of {order}", value=quote(value), order=listed(order))
        )
    return order[str(value)]


def as_name(name: str, key: str) -> str:
    if not name.isidentifier():
        raise fault(f"{key}.{name}", tr("a name takes letters, digits and _, and no digit first"))
    return name
