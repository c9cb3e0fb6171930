"""Yu-Gi-Oh `.ydk` files: one passcode on each line, under `#main`, `#extra` and `!side`."""

import re
from dataclasses import replace

from drawodds.base.errors import line_error
from drawodds.base.language import tr
from drawodds.base.text import quote
from drawodds.games.model import Game, Notation
from drawodds.importers.decklists.entries import Entry

OPENING_HAND = 5
_PRINTED_DIGITS = 8

_SECTIONS = {"#main": None, "#extra": "extra deck", "!side": "sideboard", "#side": "sideboard"}
_PASSCODE = re.compile(r"(\d{1,12})\s*(?:(?:--|#).*)?")


def recognises(text: str) -> bool:
    lines = [line.strip().lower() for line in text.split("\n")]
    return "#main" in lines and any(map(_PASSCODE.fullmatch, lines))


def read(text: str) -> list[Entry]:
    entries = []
    section = None
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.lower() in _SECTIONS:
            section = _SECTIONS[line.lower()]
        elif match := _PASSCODE.fullmatch(line):
            entries.append(Entry(str(int(match[1])), 1, section))
        elif line and not line.startswith("#"):
            raise line_error(number, tr("{line} is not a card's passcode", line=quote(line)))
    return entries


def with_printed_passcodes(game: Game) -> Game:
    """Files drop a passcode's leading zeros, but the card shows them, so both must name it."""
    short = (card.name for card in game.cards if len(card.name) < _PRINTED_DIGITS)
    printed = {name.zfill(_PRINTED_DIGITS): name for name in short}
    return replace(game, notation=Notation(words=printed))
