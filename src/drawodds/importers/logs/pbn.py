"""Portable Bridge Notation, of which only the Board and Deal tags matter; and its deals alone."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator

from drawodds.base.errors import line_error
from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.base.text import quote
from drawodds.importers.logs.records import Record, Records

_SEATS = ("north", "east", "south", "west")
_UNKNOWN = "-"
_AS_BEFORE = "#"
_DEAL_TAG = re.compile(r'\[\s*deal\s*"', re.IGNORECASE)
_TOKEN = re.compile(
    r'\[\s*(?P<tag>\w+)\s*"(?P<value>(?:[^"\\\n]|\\.)*)"\s*\]'
    r"|(?P<broken>\[\s*deal\b|\{(?![^}]*\}))|(?P<gap>\n[ \t]*(?=\n))|\{[^}]*\}|;.*|^%.*",
    re.MULTILINE | re.IGNORECASE,
)
_DEAL = re.compile(r"\s*([NESW])\s*:(.*)", re.IGNORECASE)
_HAND = r"(?:(?:[\dAKQJT-]{0,14}\.){3}[\dAKQJT-]{0,14}|-)"
_DEAL_LINE = re.compile(
    rf'^[ \t]*+(?:(\d{{1,9}})[.:)]?[ \t]++)?"?([NESW][ \t]*:)?[ \t]*+'
    rf'({_HAND}(?: +{_HAND}){{3}})"?[ \t]*$',
    re.IGNORECASE | re.MULTILINE,
)
# The `dealer` program names each seat, on one line or four, and ends with a report on its run.
_NAMED_SEATS = re.compile(
    r"\b" + r"\s++".join(rf"{seat}(?::[ \t]*+|[ \t]++)({_HAND})" for seat in "nesw"), re.IGNORECASE
)
_NO_DEAL = re.compile(r"#|%|//|$|(?:Generated|Produced) \d+ hands|Initial random seed|Time needed")


def recognises(text: str) -> bool:
    return _DEAL_TAG.search(text) is not None


def recognises_lines(text: str) -> bool:
    return _DEAL_LINE.search(_without_seats(text[:10_000])) is not None


def read(text: str) -> Records:
    return bridge_records(_games(text))


def read_lines(text: str) -> Records:
    """A deal on each line, perhaps after its board's number. With no seat, north is first."""

    def deal(number: int, line: str) -> tuple[int, str, str]:
        if match := _DEAL_LINE.match(line):
            return number, (match[2] or "N:") + match[3], match[1] or ""
        return number, line, ""

    lines = enumerate(map(str.strip, _without_seats(text).split("\n")), 1)
    return bridge_records(deal(*each) for each in lines if not _NO_DEAL.match(each[1]))


def _without_seats(text: str) -> str:
    """`n A e B s C w D` becomes `N:A B C D`. Later lines keep their numbers."""
    return _NAMED_SEATS.sub(
        lambda deal: "N:" + " ".join(deal.groups()) + "\n" * deal[0].count("\n"), text
    )


def bridge_records(deals: Iterable[tuple[int, str, str]]) -> Records:
    """From each deal's line, its text as in a Deal tag, and its board."""
    records, blank = [], []
    for line, deal, board in deals:
        if deal.strip() in ("", "?") or set(hands := _from_north(line, deal)) == {_UNKNOWN}:
            blank.append(line)
        else:
            records.append(Record(line, hands, board))
    known = [seat for seat in range(4) if any(each.hands[seat] != _UNKNOWN for each in records)]
    if len(known) < len(_SEATS):
        records = [each._replace(hands=[each.hands[seat] for seat in known]) for each in records]
    notes = (
        [tr("Left out, as their deals are empty: lines {blank}.", blank=listed(blank, 8))]
        if blank
        else []
    )
    return Records([_SEATS[seat] for seat in known], records, notes)


def _games(text: str) -> Iterator[tuple[int, str, str]]:
    """Each Deal tag's line, value and board. A blank line or a repeated tag ends a game."""
    ends = [match.start() for match in re.finditer("\n", text)]
    before: dict[str, str] = {}
    game: dict[str, tuple[int, str]] = {}
    for token in _TOKEN.finditer(text + "\n\n"):
        tag = (token["tag"] or "").lower()
        if token["broken"]:
            cause = (
                tr("this comment is never closed")
                if token[0] == "{"
                else tr("this Deal tag is broken")
            )
            raise line_error(bisect(ends, token.start()) + 1, cause)
        if token["gap"] or tag in game:
            if "deal" in game:
                yield *game["deal"], game.get("board", (0, ""))[1].strip()
            game = {}
        if tag in ("deal", "board"):
            value = token["value"]
            before[tag] = before.get(tag, "") if value == _AS_BEFORE else value.lstrip(_AS_BEFORE)
            game[tag] = bisect(ends, token.start()) + 1, before[tag]


def _from_north(line: int, deal: str) -> list[str]:
    match = _DEAL.fullmatch(deal)
    hands = match[2].split() if match else []
    if not match or len(hands) != len(_SEATS):
        raise line_error(line, tr("{deal} is not a seat, a colon and four hands", deal=quote(deal)))
    first = "NESW".index(match[1].upper())
    return hands[-first:] + hands[:-first] if first else hands
