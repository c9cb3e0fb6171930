"""Flesh and Blood lists from FaBrary and FaB DB. The hero and arena cards start in play."""

import re
from dataclasses import replace

from drawodds.importers.decklists import cardline, headings
from drawodds.importers.decklists.entries import MAIN_DECK, Entry, left_out_section
from drawodds.importers.decklists.printings import pitch

OPENING_HAND = 4

_SECTIONS: dict[str, str | None] = {
    **dict.fromkeys(
        ("arenacards", "arena", "weapons", "equipment", "heroweaponequipment"), "arena"
    ),
    **dict.fromkeys(("deckcards", *MAIN_DECK)),
    "inventory": "sideboard",
}
_FIELD = re.compile(r"(name|format|class|hero|weapons?|equipment) ?: ?(.*)", re.I)
_CREDIT = re.compile(r"(?!\d).*\b(?:fabrary|fabdb)\b", re.I)
_COUNT_IN_BRACKETS = re.compile(r"^[(\[](\d+)[)\]]")


def recognises(text: str) -> bool:
    lines = [" ".join(line.lower().split()) for line in text.split("\n")]
    has_hero = any(line.startswith("hero:") for line in lines)
    has_heading = any(line.rstrip(":") in ("arena cards", "deck cards") for line in lines)
    return has_heading or (has_hero and any(map(pitch, lines)))


def read(text: str) -> list[Entry]:
    entries: list[Entry] = []
    section = None
    for number, line in cardline.numbered_lines(text):
        label = headings.label(line)
        if label in _SECTIONS or left_out_section(label):
            section = _SECTIONS.get(label, left_out_section(label))
        elif field := _FIELD.fullmatch(line):
            key, name = field[1].lower(), field[2]
            if name and key not in ("name", "format", "class"):
                # Names hold commas too, so a list of equipment stays in one piece.
                entries.append(Entry(name, 1, "hero" if key == "hero" else "arena"))
        elif line and not (cardline.COMMENT.match(line) or _CREDIT.match(line)):
            entry = cardline.read(number, _COUNT_IN_BRACKETS.sub(r"\1", line), section)
            value = pitch(entry.name)
            entries.append(replace(entry, values={"pitch": str(value)}) if value else entry)
    return entries
