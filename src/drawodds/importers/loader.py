"""From what a user calls a game (preset, file, pasted text or inline deck) to a `Game`."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import starmap

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.files import read_text
from drawodds.base.language import marked, tr
from drawodds.base.names import find, listed, nearest
from drawodds.base.text import plain_lines, printable, quote
from drawodds.games.gamefile import parse_game_file
from drawodds.games.model import Game
from drawodds.games.presets import PRESETS
from drawodds.games.presets.loading import preset
from drawodds.mahjong.ruleset import check_winning

_GAME_FILE = re.compile(r"^[ \t]*((format|extends)[ \t]*=|\[\[cards\]\]|\[seats\])", re.MULTILINE)
_DECK_LINK = re.compile(r"\s*ydke://", re.IGNORECASE)


def load_game(source: str | os.PathLike[str]) -> Game:
    """Load a preset, a file (`-` is standard input), a file's text or an inline deck."""
    text = os.fspath(source)
    is_file = isinstance(source, os.PathLike) or text == "-"
    if not is_file and text not in PRESETS and "\n" not in text:
        names_a_path = "=" not in text and re.search(r"[./\\]", text) and text.isprintable()
        is_file = bool(names_a_path and not _DECK_LINK.match(text)) or os.path.isfile(text)
    if not is_file:
        return game_from_text(text)
    contents = read_text(text, limits.FILE_BYTES)
    if text == "-":
        return _from_unnamed(contents, marked("standard input"))
    return _from_contents(contents, os.path.basename(text), os.path.basename(text))


def game_from_text(text: str) -> Game:
    """Load a preset, a file's text or an inline deck. This never opens a user's file."""
    if len(text.encode(errors="replace")) > limits.FILE_BYTES:
        raise DrawoddsError(tr("the deck's text is over the limit of 1 MB"))
    if "\n" in text or "\r" in text or _DECK_LINK.match(text):
        return _from_unnamed(plain_lines(text), marked("Pasted deck"))
    if "=" in text:
        from drawodds.importers.decklists import parse_inline_deck

        return parse_inline_deck(text)
    spellings = {spelling: name for name, own in PRESETS.items() for spelling in (name, *own)}
    if spelling := find(text, spellings):
        return preset(spellings[spelling])
    raise DrawoddsError(
        tr(
            "unknown game {text}.{hint} Give a preset ({presets}), a game file, a deck list, or a "
            "deck such as land=24,other=36.",
            text=quote(text),
            hint=nearest(text, spellings),
            presets=listed(PRESETS),
        )
    )


def deck_of(copies: Mapping[str, int]) -> Game:
    from drawodds.importers.decklists.entries import Entry, inline_deck

    if not all(map(str.strip, copies)):
        raise DrawoddsError(tr("a card of the deck has no name"))
    return inline_deck(starmap(Entry, copies.items()))


def _from_unnamed(text: str, name: str) -> Game:
    """The name is ours, so the title is translated. Programs read the name, which is not."""
    game = _from_contents(text, name, tr(name))
    return replace(game, title=tr(name)) if game.title == name else game


def _from_contents(text: str, name: str, shown_as: str) -> Game:
    from drawodds.importers.decklists import parse_deck_list

    try:
        if name.lower().endswith(".toml") or _GAME_FILE.search(text):
            return parse_game_file(text, name.removesuffix(".toml"), check_winning)
        return parse_deck_list(text, name)
    except DrawoddsError as error:
        raise DrawoddsError(f"{printable(shown_as)}: {error.cause}") from None
