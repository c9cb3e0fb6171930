"""One line of a text list: a count, a name, and any printing, tags and categories."""

import re
from collections.abc import Iterator

from drawodds.base.errors import line_error
from drawodds.base.language import tr
from drawodds.base.names import fold
from drawodds.base.text import quote
from drawodds.importers.decklists import headings
from drawodds.importers.decklists.entries import Entry, left_out_section
from drawodds.importers.decklists.printings import bare_name, doubtful_set

_LONGEST_LINE = 1_000

COMMENT = re.compile(r"//|#|\*\*")
_COUNT_FIRST = re.compile(r"(?:\* )?(\d{1,9})(?:[xX×] | [x×] |[x×](?=[A-Z])| ?[,;] ?(?!\d)| )(.+)")
_COUNT_LAST = re.compile(r"(\D.*) [x×] ?(\d{1,9})")
_COLOUR_LABEL = re.compile(r" \^[^^]*\^")
_FINISH = re.compile(r" \*[A-Za-z-]+\*")
_HASH = re.compile(r" #(?!\d+\b)")  # "Experiment #5" has no tag
_BRACKETS = re.compile(r" \[([^\[\]]*)\](?: #?[\w★*/-]{0,6}\d[\w★*/-]{0,6}(?= [(\[<]|$))?")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line with single spaces, blank ones too."""
    for number, raw in enumerate(text.split("\n"), 1):
        line = " ".join(raw.split())
        if len(line) > _LONGEST_LINE:
            raise line_error(
                number, tr("the line has over {limit:,} characters", limit=_LONGEST_LINE)
            )
        yield number, line


def read(number: int, line: str, section: str | None = None, group: str | None = None) -> Entry:
    marked, card = _marked_section(line)
    copies, rest = _count(number, line, card, needed=marked not in headings.SHORT_SECTIONS)
    if section == "leader" and copies != 1:  # then it is only a kind of card
        section = None
    section = "commander" if "*CMDR*" in rest else marked or section
    rest, *hashed = _HASH.split(_FINISH.sub("", _COLOUR_LABEL.sub("", rest)))
    tags = [tag.strip("! ") for tag in hashed if re.match(r"\S| !", tag)]  # "# text" is a comment
    brackets = [categories.split(",") for categories in _BRACKETS.findall(rest)]
    if brackets and "{noDeck}" in brackets[0][0]:
        section = left_out_section(_category(brackets[0][0])) or "maybe"
    # Only the first category places a card. Cards that make tokens are often filed under "Tokens".
    places = [*tags, *(_category(categories[0]) for categories in brackets)]
    sections = (left_out_section(place) for place in places if fold(place) != "tokens")
    section = section or next(filter(None, sections), None)
    tags += [_category(category) for categories in brackets for category in categories]
    written = _BRACKETS.sub("", rest).strip()
    name = bare_name(written)
    if re.fullmatch(r'"[^"]+"', name):
        name = name[1:-1]
    if not name.strip():
        raise line_error(number, tr("the card has no name"))
    all_tags = tuple(filter(None, [*tags, group]))
    return Entry(name, copies, section, all_tags, doubtful_set=doubtful_set(written))


def _marked_section(line: str) -> tuple[str | None, str]:
    """The section that a start such as `SB:` or `COMMANDER:` names, and the rest of the line."""
    start, colon, rest = line.partition(":")
    label = fold(start)
    section = "commander" if label == "cmdr" else headings.section(label)
    if colon and (label == "sb" or section in headings.SHORT_SECTIONS):
        return section, rest.strip()
    return None, line


def _count(number: int, line: str, card: str, *, needed: bool) -> tuple[int, str]:
    if match := _COUNT_FIRST.fullmatch(card):
        copies, rest = match.groups()
    elif match := _COUNT_LAST.fullmatch(card):
        rest, copies = match.groups()
    elif not needed:
        return 1, card
    else:
        raise line_error(
            number,
            tr(
                "cannot read {line}. Write a count and a name, as in '4 Lightning Bolt'; start a "
                "comment with //.",
                line=quote(line),
            ),
        )
    if re.match(r"\d+ ?[,;]", card) and re.search(r"[,;]\S", re.sub(r'^"[^"]*"', "", rest)):
        raise line_error(number, tr("a CSV file needs a row of headings, with Count and Name"))
    return int(copies), rest


def _category(written: str) -> str:
    return written.partition("{")[0].strip()
