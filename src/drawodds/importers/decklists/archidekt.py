"""Archidekt's text with headings: each is a category of the user's own, above `1x Name` lines."""

import re
from itertools import pairwise

from drawodds.base.names import fold
from drawodds.importers.decklists import cardline, headings
from drawodds.importers.decklists.entries import MAIN_DECK, Entry

_CARD = re.compile(r"\d+x? ", re.I)
_OWN_PRINTING = re.compile(r"\d+x .* \([a-z0-9]{3,5}\)")


def recognises(text: str) -> bool:
    """Any words may be a heading, so each must be told from a card that lacks its count."""
    lines = ["", *(" ".join(line.split()) for line in text.split("\n"))]
    filled = [(before, line) for before, line in pairwise(lines) if _is_content(line)]
    if not filled or _CARD.match(filled[0][1]) or not _CARD.match(filled[-1][1]):
        return False
    proofs = []
    for (before, line), (_, below) in pairwise(filled):
        if _CARD.match(line):
            continue
        if not _CARD.match(below) or ":" in line.rstrip(":"):
            return False
        first_category = re.search(r" \[([^\],{]+)", below)
        repeated = first_category is not None and fold(first_category[1]) == fold(_name(line))
        if repeated or not _is_common(headings.label(line)):
            proofs.append(repeated or (not before and _OWN_PRINTING.match(below) is not None))
    return bool(proofs) and all(proofs)


def read(text: str) -> list[Entry]:
    entries = []
    section: str | None = None
    group: str | None = None
    for number, line in cardline.numbered_lines(text):
        label = headings.label(line)
        if _CARD.match(line):
            # A "Tokens" category is in the deck unless its cards say otherwise.
            placed = None if section == "tokens" and " [" in line else section
            entries.append(cardline.read(number, line, placed, group))
        elif not line:
            if section in headings.SHORT_SECTIONS and entries and entries[-1].left_out == section:
                section = None
        elif _is_content(line) or _is_common(label):
            section = headings.section(label)
            is_category = not section and label not in MAIN_DECK
            group = headings.group(label) or (_name(line) if is_category else None)
    return entries


def _is_content(line: str) -> bool:
    return bool(line) and not cardline.COMMENT.match(line)


def _is_common(label: str) -> bool:
    return bool(label in MAIN_DECK or headings.section(label) or headings.group(label))


def _name(heading: str) -> str:
    return re.sub(r" \(\d+\)$", "", heading.rstrip(":"))
