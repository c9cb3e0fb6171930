"""XMage's `.dck` files: `4 [SET:number] Name`, between lines on the deck's name and layout."""

import re

from drawodds.importers.decklists import lines
from drawodds.importers.decklists.entries import Entry

_SETTING = re.compile(r"^[ \t]*(?:NAME|AUTHOR|LAYOUT[ \t]+(?:MAIN|SIDEBOARD)):.*", re.M | re.I)
_CARD = re.compile(r"^[ \t]*\d+[^\S\n]*\[\w*:[^\]\s]*\]", re.M)


def recognises(text: str) -> bool:
    return bool(_CARD.search(text) and _SETTING.search(text))


def read(text: str) -> list[Entry]:
    return lines.read(_SETTING.sub("#", text))
