"""Bridge Base Online's LIN files and links.

LIN is `tag|value|` pairs, of which `md` is a deal. A hand-viewer link holds either LIN, or a hand
for each seat, as in `?s=sAKQhJT9d876c5432&w=...&b=1`.
"""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from drawodds.base.errors import line_error
from drawodds.base.language import tr
from drawodds.base.text import quote
from drawodds.importers.logs.pbn import bridge_records
from drawodds.importers.logs.records import Records

_DEAL = re.compile(r"\bmd(\||%7C)[1-4]?S", re.IGNORECASE)
_PAIR = re.compile(r"\b(md|qx|ah)\|([^|]*)", re.IGNORECASE)
_SEAT_LINK = re.compile(r"(?:[?&]|&amp;)[nesw]=[shdc][\dakqjtshdc]", re.IGNORECASE)
_LINK_FIELD = re.compile(r"(\?|&amp;|&)(\w+)=([\w-]*)")
_HOLDING = re.compile(r"([SHDC])([^SHDC]*)")
_RANKS = "AKQJT98765432"


def recognises(text: str) -> bool:
    return any(form.search(text) for form in (_DEAL, _SEAT_LINK))


def read(text: str) -> Records:
    return bridge_records(_deals(text))


def _deals(text: str) -> Iterator[tuple[int, str, str]]:
    """A match's `qx` numbers the deal that follows it, and a hand's `ah` the one before."""
    deals: list[tuple[int, str, str]] = []
    coming = ""
    for number, line in enumerate(map(unquote, text.split("\n")), 1):
        for link in _seat_links(line):
            hands = [link.get(seat, "") for seat in "swne"]
            deals.append((number, _as_in_pbn(number, hands), _board(link.get("b", ""))))
        for tag, value in _PAIR.findall(line):
            if tag.lower() == "md":
                hands = value.lstrip("01234 ").split(",")  # the digit is the dealer
                deals.append((number, _as_in_pbn(number, hands), coming))
                coming = ""
            elif tag.lower() == "qx":
                coming = _board(value)
            elif deals and not deals[-1][2]:
                deals[-1] = *deals[-1][:2], _board(value)
    yield from deals


def _board(label: str) -> str:
    return "".join(re.findall(r"\d+", label)[:1])


def _seat_links(line: str) -> list[dict[str, str]]:
    """The fields of each link that gives a seat its hand."""
    links: list[dict[str, str]] = [{}]
    for mark, name, value in _LINK_FIELD.findall(line):
        if mark == "?":
            links.append({})
        links[-1][name.lower()] = value
    return [link for link in links if any(_HOLDING.match(link.get(s, "").upper()) for s in "nesw")]


def _as_in_pbn(line: int, from_south: Sequence[str]) -> str:
    """One hand of the four may be left to be worked out."""
    written = [hand.upper().replace("10", "T").replace(" ", "") for hand in from_south]
    if any(written[4:]) or any(hand and not _HOLDING.match(hand) for hand in written):
        cause = tr("{deal} is not a deal of four hands", deal=quote(",".join(from_south)))
        raise line_error(line, cause)
    hands = [_by_suit(hand) for hand in (*written, "", "", "")[:4]]
    missing = [seat for seat, hand in enumerate(hands) if not any(hand)]
    if len(missing) == 1:
        held = map("".join, zip(*hands, strict=True))
        hands[missing[0]] = ["".join(rank for rank in _RANKS if rank not in suit) for suit in held]
    return "S:" + " ".join(".".join(hand) if any(hand) else "-" for hand in hands)


def _by_suit(hand: str) -> list[str]:
    holdings = _HOLDING.findall(hand)
    return ["".join(ranks for named, ranks in holdings if named == suit) for suit in "SHDC"]
