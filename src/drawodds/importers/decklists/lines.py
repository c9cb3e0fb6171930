"""Deck lists with a count and a name on each line, and the sections that they fall into."""

from dataclasses import dataclass, field, replace

from drawodds.base.errors import line_error
from drawodds.base.language import tr
from drawodds.base.text import quote
from drawodds.importers.decklists import cardline, headings
from drawodds.importers.decklists.entries import MAIN_DECK, Entry, section_name
from drawodds.importers.decklists.printings import POKEMON_SET

_SIDEBOARD_AT_MOST, _MAIN_AT_LEAST = 15, 40


@dataclass
class _Block:
    """The lines between two blank ones."""

    entries: list[Entry] = field(default_factory=list)
    headed: bool = False


def read(text: str) -> list[Entry]:
    blocks = [_Block()]
    section: str | None = None
    group: str | None = None
    in_about = grouped = comments_head = False
    pokemon_lines = 0
    for number, line in cardline.numbered_lines(text):
        if not line:
            if blocks[-1].entries:
                blocks.append(_Block())
                section = None if section in headings.SHORT_SECTIONS else section
            continue
        label = headings.label(line)
        if left_out := headings.section(label):
            section, group = left_out, None
            comments_head = cardline.COMMENT.match(line) is not None
        elif label in MAIN_DECK:
            section = group = None
        elif headings.group(label):
            group, grouped = headings.group(label), True
            section = _section_under_group(number, line, section)
        elif label == "about":
            in_about = True
        elif cardline.COMMENT.match(line):
            group = None
            if comments_head and section in headings.SHORT_SECTIONS and blocks[-1].entries:
                section = None
        elif not (headings.is_total(label) or (in_about and line.startswith("Name "))):
            pokemon_lines += POKEMON_SET.search(line) is not None
            blocks[-1].entries.append(cardline.read(number, line, section, group))
            section = None if section == "leader" else section  # a deck has only one
            continue
        blocks[-1].headed |= not blocks[-1].entries
    blocks = [block for block in blocks if block.entries]
    entries = [entry for block in blocks for entry in block.entries]
    if grouped or 2 * pokemon_lines > len(entries) or not _ends_in_sideboard(blocks):
        return entries
    side = [replace(entry, left_out=entry.left_out or "sideboard") for entry in blocks[-1].entries]
    return entries[: -len(side)] + side


def _section_under_group(number: int, line: str, section: str | None) -> str | None:
    if section in (None, *headings.SHORT_SECTIONS):
        return None
    raise line_error(
        number,
        tr(
            "is {line} part of the {section} above it, or of the deck? Remove this line, or put a "
            "line 'Deck' before it.",
            line=quote(line),
            section=section_name(section),
        ),
    )


def _ends_in_sideboard(blocks: list[_Block]) -> bool:
    if len(blocks) < 2 or blocks[-1].headed:
        return False
    if len(blocks) > 2 and all(len(block.entries) == 1 for block in blocks):
        return False  # the list is only double-spaced
    before = [entry for block in blocks[:-1] for entry in block.entries]
    if any(entry.left_out == "sideboard" for entry in before + blocks[-1].entries):
        return False
    main = sum(entry.copies for entry in before if not entry.left_out)
    last = sum(entry.copies for entry in blocks[-1].entries)
    return main >= _MAIN_AT_LEAST and last <= _SIDEBOARD_AT_MOST
