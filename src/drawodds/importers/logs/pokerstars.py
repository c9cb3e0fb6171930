"""Hand histories as PokerStars writes them. Only the player's own cards are in every hand."""

import re

from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.importers.logs.records import Record, Records

_START = re.compile(r"^[ \t]*Poker.{0,30}(?:Hand|Game) #(\w+)", re.MULTILINE)
_OWN_CARDS = re.compile(r"Dealt to .* \[([^\]]+)\]\s*$")


def recognises(text: str) -> bool:
    return _START.search(text) is not None


def read(text: str, seat: str) -> Records:
    starts: dict[str, int] = {}  # by the hand's number, so that one saved twice counts once
    records: dict[str, Record] = {}
    hand = ""
    for number, line in enumerate(text.split("\n"), 1):
        if start := _START.match(line):
            starts.setdefault(hand := start[1], number)
        elif own := _OWN_CARDS.match(line):
            records.setdefault(hand, Record(number, [own[1]]))
    unseen = [line for hand, line in starts.items() if hand not in records]
    note = tr("Left out, as you were dealt no cards: lines {lines}.", lines=listed(unseen, 8))
    return Records([seat], list(records.values()), [note] * bool(unseen))
