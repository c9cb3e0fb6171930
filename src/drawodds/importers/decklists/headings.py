"""What a line of a text list means when it heads or sums up other lines."""

import re

from drawodds.base.names import fold
from drawodds.importers.decklists.entries import left_out_section

# These hold a card or two, so a blank line or any heading ends them.
SHORT_SECTIONS = ("commander", "companion", "leader")

_MAGIC_TYPES = "land creature instant sorcery artifact enchantment planeswalker battle spell"
_SPELLINGS = {group: group + "s" for group in _MAGIC_TYPES.split()} | {
    "sorcery": "sorceries",
    "other": "otherspells",
    "pokemon": "",
    "trainer": "trainers trainercards entrenador entrenadores dresseur dresseurs allenatore "
    "allenatori treinador treinadores",
    "energy": "energies energia energias energie energien",
}
_GROUPS = {
    spelling: group
    for group, spellings in _SPELLINGS.items()
    for spelling in (group, *spellings.split())
}
_HEADING = re.compile(
    r"[/#*\[【=\s-]*+(\D{1,40}?)[\s:：(（\[\]】=-]*+"
    r"(?:\d+ ?(?:cards?|cart[ae]s?|karten|карт|[张張枚장]牌?)?)?[\s:：)）\]】=*-]*+",
    re.I,
)
_OF_CARDS = "(?:cards|cart[ae]s?|karten|de[rs]?|di|delle|nombre|numero|anzahl|zahl)*"
_TOTAL = re.compile(f"{_OF_CARDS}(?:total(?:es?|i)?|totais|(?:ins)?gesamte?){_OF_CARDS}")


def label(line: str) -> str:
    """The line's words, folded, without the marks and count that a heading may have."""
    match = _HEADING.fullmatch(line)
    return fold(match[1]) if match else ""


def section(label: str) -> str | None:
    # As a tag or a column, "leader" is an ordinary word.
    return "leader" if label == "leader" else left_out_section(label)


def group(label: str) -> str | None:
    """The tag for the cards under a heading such as `Lands` or `Trainer`."""
    return _GROUPS.get(label)


def is_total(label: str) -> bool:
    return _TOTAL.fullmatch(label) is not None
