"""Riftbound's export. The legend, chosen champion, battlefields and runes are never shuffled in."""

from drawodds.base.language import marked
from drawodds.importers.decklists import cardline, headings
from drawodds.importers.decklists.entries import MAIN_DECK, Entry, left_out_section

OPENING_HAND = 4

_SPELLINGS = {
    marked("legend"): "legend legends championlegend",
    marked("champion"): "champion champions chosenchampion",
    marked("battlefields"): "battlefield battlefields",
    marked("runes"): "rune runes runedeck runepool",
}
_SECTIONS = {word: section for section, words in _SPELLINGS.items() for word in words.split()}


def recognises(text: str) -> bool:
    """Two of its headings, since a Magic list may well have a comment `// Legends`."""
    labels = (headings.label(line) for _, line in cardline.numbered_lines(text))
    sections = {_SECTIONS[label] for label in labels if label in _SECTIONS}
    return len(sections) > 1 and not sections.isdisjoint({"battlefields", "runes"})


def read(text: str) -> list[Entry]:
    entries, section = [], None
    for number, line in cardline.numbered_lines(text):
        label = headings.label(line)
        if label in _SECTIONS or label in MAIN_DECK or left_out_section(label):
            section = _SECTIONS.get(label) or left_out_section(label)
        elif line and not (cardline.COMMENT.match(line) or headings.is_total(label)):
            entries.append(cardline.read(number, line, section))
    return entries
