"""Logs of real deals, as people keep them. The content tells the format, never the file's name."""

import re

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.games.model import Game
from drawodds.importers.logs import dealt, lin, pbn, pokerstars, sheet
from drawodds.importers.logs.hands import Log, read_hands
from drawodds.importers.logs.records import Records

# What copying from a terminal or a chat brings along: colour codes and code fences.
_WRAPPING = re.compile(r"\x1b\[[\d;]*m|^```\w*[ \t]*$", re.MULTILINE)


def read_records(game: Game, text: str) -> Records:
    text = _WRAPPING.sub("", text)
    if pbn.recognises(text):
        return pbn.read(text)
    if lin.recognises(text):
        return lin.read(text)
    if pokerstars.recognises(text):
        return pokerstars.read(text, next(iter(game.seats)))
    if pbn.recognises_lines(text):
        return pbn.read_lines(text)
    if text.lstrip().startswith("{"):
        return dealt.read(text)
    return sheet.read(game, text)


def read_log(game: Game, text: str) -> Log:
    names = [card.name for card in game.cards]
    if twice := [name for name in dict.fromkeys(names) if names.count(name) > 1]:
        cause = tr(
            "a log cannot tell apart the rows that share a name: {twice}. Give each card one row.",
            twice=listed(twice, 4),
        )
        raise DrawoddsError(cause, argument="game")
    return read_hands(game, read_records(game, text))
