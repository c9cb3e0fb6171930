"""Bridge Base Online's LIN files and links: `tag|value|` pairs, of which `md` is a deal."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from drawodds.base.language import tr
from drawodds.base.text import quote
from drawodds.importers.logs.pbn import bridge_records
from drawodds.importers.logs.records import Records, line_error

_DEAL = re.compile(r"\bmd(\||%7C)[1-4]?S", re.IGNORECASE)
_PAIR = re.compile(r"\b(md|qx|ah)\|([^|]*)", re.IGNORECASE)
_HAND = re.compile(r"(?:S([^HDC]*))?(?:H([^DC]*))?(?:D([^C]*))?(?:C(.*))?")
_RANKS = "AKQJT98765432"


def recognises(text: str) -> bool:
    return _DEAL.search(text) is not None


def read(text: str) -> Records:
    return bridge_records(_deals(text))


def _deals(text: str) -> Iterator[tuple[int, str, str]]:
    """A match's `qx` numbers the deal that follows it, and a hand's `ah` the one before."""
    deals: list[tuple[int, str, str]] = []
    coming = ""
    for number, line in enumerate(text.split("\n"), 1):
        for tag, value in _PAIR.findall(unquote(line)):
            board = "".join(re.findall(r"\d+", value)[:1])
            if tag.lower() == "md":
                deals.append((number, _as_in_pbn(number, value), coming))
                coming = ""
            elif tag.lower() == "qx":
                coming = board
            elif deals and not deals[-1][2]:
                deals[-1] = *deals[-1][:2], board
    yield from deals


def _as_in_pbn(line: int, deal: str) -> str:
    """After the dealer's digit, the hands go from south. The last may be left to be worked out."""
    written = deal.upper().replace("10", "T").replace(" ", "").lstrip("01234").split(",")
    found = [_HAND.fullmatch(hand) for hand in (*written, "", "", "")[:4]]
    if not all(found) or any(written[4:]):
        raise line_error(line, tr("{deal} is not a deal of four hands", deal=quote(deal)))
    hands = [match.groups("") for match in found if match]
    if all(map(any, hands[:3])) and not any(hands[3]):
        held = map("".join, zip(*hands, strict=True))
        hands[3] = tuple("".join(rank for rank in _RANKS if rank not in suit) for suit in held)
    return "S:" + " ".join(".".join(hand) if any(hand) else "-" for hand in hands)
