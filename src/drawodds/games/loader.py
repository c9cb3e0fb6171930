"""From what a user calls a game (preset, file, pasted text or inline deck) to a `Game`."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import starmap
from pathlib import Path

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.files import read_text
from drawodds.base.names import find, listed, nearest
from drawodds.base.text import plain_lines, printable, quote
from drawodds.games.gamefile import parse_game_file
from drawodds.games.model import Game

PRESETS = (
    "doudizhu",
    "doudizhu2",
    "guandan",
    "poker",
    "holdem",
    "bridge",
    "mahjong",
    "riichi",
    "sanma",
    "sichuan",
    "hongzhong",
    "taiwan",
)

_GAME_FILE = re.compile(r"^[ \t]*(format[ \t]*=|\[\[cards\]\]|\[seats\])", re.MULTILINE)
_DECK_LINK = re.compile(r"\s*ydke://", re.IGNORECASE)


def preset_text(name: str) -> str:
    return (Path(__file__).parent / "presets" / f"{name}.toml").read_text("utf-8")


@cache
def _preset(name: str) -> Game:
    return replace(parse_game_file(preset_text(name), name), preset=True)


def load_game(source: str | os.PathLike[str]) -> Game:
    """Load a preset, a file (`-` is standard input), a file's text or an inline deck."""
    text = os.fspath(source)
    is_file = isinstance(source, os.PathLike) or text == "-"
    if not is_file and text not in PRESETS and "\n" not in text:
        names_a_path = "=" not in text and re.search(r"[./\\]", text) and text.isprintable()
        is_file = bool(names_a_path and not _DECK_LINK.match(text)) or os.path.isfile(text)
    if not is_file:
        return game_from_text(text)
    name = "standard input" if text == "-" else Path(text).name
    return _from_contents(read_text(text, limits.FILE_BYTES), name)


def game_from_text(text: str) -> Game:
    """Load a preset, a file's text or an inline deck. This never opens a user's file."""
    if len(text.encode(errors="replace")) > limits.FILE_BYTES:
        raise DrawoddsError("the deck's text is over the limit of 1 MB")
    if "\n" in text or "\r" in text or _DECK_LINK.match(text):
        return _from_contents(plain_lines(text), "Pasted deck")
    if "=" in text:
        from drawodds.games.decklists import parse_inline_deck

        return parse_inline_deck(text)
    if name := find(text, PRESETS):
        return _preset(name)
    raise DrawoddsError(
        f"unknown game {quote(text)}.{nearest(text, PRESETS)} Give a preset ({listed(PRESETS)}), "
        "a game file, a deck list, or a deck such as land=24,other=36."
    )


def deck_of(copies: Mapping[str, int]) -> Game:
    from drawodds.games.decklists.entries import Entry, build_game

    if not all(map(str.strip, copies)):
        raise DrawoddsError("a card of the deck has no name")
    return build_game("Inline deck", starmap(Entry, copies.items()), exact_names=True)


def _from_contents(text: str, name: str) -> Game:
    from drawodds.games.decklists import parse_deck_list

    try:
        if name.lower().endswith(".toml") or _GAME_FILE.search(text):
            return parse_game_file(text, name.removesuffix(".toml"))
        return parse_deck_list(text, name)
    except DrawoddsError as error:
        raise DrawoddsError(f"{printable(name)}: {error.cause}") from None
