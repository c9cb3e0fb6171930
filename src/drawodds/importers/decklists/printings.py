"""Telling a card's name from the set, number and finish that are written round it."""

import re

PITCHES = {"red": 1, "yellow": 2, "yel": 2, "blue": 3, "blu": 3}  # part of a Flesh and Blood name

_SET_FIRST = re.compile(r"\[[^\]\s]*\] ")
_VERSION = re.compile(r" <[^<>]*>")
_AFTER_BAR = re.compile(r"\+?\|[A-Z0-9_]{2,8}(?:\|[^|]*)*$")
_FOIL = re.compile(r" \((?:F|FE)\)$")
_PICTURE = re.compile(r" \(\d\)$")
_BASIC_LAND = re.compile(r"(?:Snow-Covered )?(?:Plains|Island|Swamp|Mountain|Forest) \(\d\)", re.I)
_MAGIC_SET = re.compile(
    rf" \((?!(?i:{'|'.join(PITCHES)})\))(?:[A-Z0-9_]{{2,6}}|[a-z0-9]{{2,5}}|)\)(?: (?=\S*\d)\S++)?$"
)
_WORD = re.compile(r" \([a-z]+\)$")
POKEMON_SET = re.compile(
    r" (?:(?=\d?[A-Z])[A-Z0-9]{2,5}(?:-[A-Z]{1,3})?|(?<=Energy )[A-Z]{0,4}Energy"
    r"|[A-Z]\d[a-z]|P-A|[A-Z]{2,4}ALT)"
    r" [A-Z]{0,4}\d{1,3}[a-z]?(?: PH)?$|(?<= Energy) \d{1,3}$"
)


def bare_name(written: str) -> str:
    name = _FOIL.sub("", _AFTER_BAR.sub("", _VERSION.sub("", written)))
    if set_first := _SET_FIRST.match(name):
        name = name[set_first.end() :]
    name = POKEMON_SET.sub("", _MAGIC_SET.sub("", name))
    # Elsewhere "(2)" may be a level or a cost, and so make another card.
    return _PICTURE.sub("", name) if set_first or _BASIC_LAND.fullmatch(name) else name


def doubtful_set(written: str) -> str:
    """An ending that is dropped as a set, but may be a word: `(neo)`, `(big)`."""
    word = _WORD.search(written)
    return word[0] if word and _MAGIC_SET.search(written) else ""


def pitch(name: str) -> int | None:
    colour = re.search(r"\((\w+)\)$", name)
    return PITCHES.get(colour[1].lower()) if colour else None
