"""Forge's `.dck` files: `4 Name|SET|picture` under `[Main]`, among other sections."""

import re

from drawodds.base.errors import line_error
from drawodds.base.language import tr
from drawodds.base.text import printable, quote
from drawodds.importers.decklists.cardline import numbered_lines
from drawodds.importers.decklists.entries import MAIN_DECK, Entry, left_out_section

_SETTINGS = ("metadata", "general", "quest", "shop", "duel")
_OTHER_DECKS = "avatar planes schemes conspiracy dungeon attractions contraptions"
_OWN_SECTIONS = {f"[{section}]" for section in (*_SETTINGS, *_OTHER_DECKS.split())}
_SECTION = re.compile(r"\[([^\]]+)\]")
_CARD = re.compile(r"(?:(\d{1,9})x? )?(?!\d+$|-\d)([^|=]+?)\+? ?(?:\|.*)?")  # "+" marks a foil


def recognises(text: str) -> bool:
    return any(line.strip().lower() in _OWN_SECTIONS for line in text.split("\n"))


def read(text: str) -> list[Entry]:
    entries = []
    section = None
    for number, line in numbered_lines(text):
        if heading := _SECTION.fullmatch(line):
            section = heading[1].strip().lower()
        elif not line or line.startswith(("#", ";", "//")) or section in _SETTINGS:
            continue
        elif section is None:  # older files start with the deck's name
            if re.match(r"\d+ .*\|", line):
                raise line_error(
                    number, tr("a card comes before any section. Put [Main] above it.")
                )
        elif card := _CARD.fullmatch(line):
            left_out = left_out_section(section) or printable(section)
            copies = int(card[1] or 1)
            entries.append(Entry(card[2], copies, None if section in MAIN_DECK else left_out))
        else:
            raise line_error(
                number, tr("cannot read {line}. Write a card as '4 Forest|M19'.", line=quote(line))
            )
    return entries
