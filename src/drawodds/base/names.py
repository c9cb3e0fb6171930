"""Matching names the way people type them, and suggesting the nearest one."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import quote

NUMBER = re.compile(r"[+-]?\d{1,18}(\.\d{1,18})?")
_VOICING = "\u3099\u309a"  # these are no accents: ガラガラ is not カラカラ
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d"})


@lru_cache(maxsize=1 << 14)
def fold(name: str) -> str:
    """The name without letter case, accents, spaces or punctuation."""
    if name.isascii() and name.isalnum():
        return name.lower()
    if NUMBER.fullmatch(name):  # -1 is not 1, and 1.5 is not 15
        return unicodedata.normalize("NFKD", name)
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_LIGATURES)
    # Symbols stay: they are all that tells Nidoran♀ from Nidoran♂.
    kept = (
        char
        for char in letters
        if char.isalnum() or char in _VOICING or unicodedata.category(char) == "So"
    )
    return "".join(kept) or name


def matching(name: str, known: Iterable[str]) -> list[str]:
    """The known names that `name` may mean. An exact match wins, and `10` is `T`."""
    names = list(dict.fromkeys(known))
    if name in names:
        return [name]
    spelling = fold(name)
    matches = [other for other in names if fold(other) == spelling]
    if not matches and spelling.startswith("10") and len(spelling) <= 3:
        return [other for other in names if fold(other) == "t" + spelling[2:]]
    return matches


def find(name: str, known: Iterable[str]) -> str | None:
    """The one known name that `name` means."""
    matches = matching(name, known)
    if len(matches) > 1:
        choices = tr(" or ").join(map(quote, matches))
        raise DrawoddsError(
            tr("{name} could mean {choices}. Spell it exactly.", name=quote(name), choices=choices)
        )
    return matches[0] if matches else None


def nearest(name: str, known: Iterable[str]) -> str:
    """A sentence that suggests the nearest known name, with a leading space; or nothing."""
    import difflib  # only errors need it

    spellings = {fold(other): other for other in known}
    wanted = fold(name[:100])
    close = difflib.get_close_matches(wanted, spellings, n=1, cutoff=0.7) or [
        spelling for spelling in spellings if len(wanted) > 2 and wanted in spelling
    ]
    return tr(" Did you mean {name}?", name=quote(spellings[close[0]])) if close else ""


def listed(names: Iterable[object], most: int = 16) -> str:
    items = [quote(name)[1:-1] for name in names]
    return ", ".join(items[:most] + ["..."] * (len(items) > most))
