"""Logs of real deals, as people keep them. The content tells the format, never the file's name."""

import re

from drawodds.games.model import Game
from drawodds.importers.logs import dealt, pbn, sheet
from drawodds.importers.logs.records import Records

# What copying from a terminal or a chat brings along: colour codes and code fences.
_WRAPPING = re.compile(r"\x1b\[[\d;]*m|^```\w*[ \t]*$", re.MULTILINE)


def read_records(game: Game, text: str) -> Records:
    text = _WRAPPING.sub("", text)
    if pbn.recognises(text):
        return pbn.read(text)
    if text.lstrip().startswith("{"):
        return dealt.read(text)
    return sheet.read(game, text)
