"""Logs of real deals, as people keep them. The content tells the format, never the file's name."""

from collections.abc import Iterator, Mapping

from drawodds.base import progress
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.base.text import quote
from drawodds.games.model import Game
from drawodds.importers.logs import dealt, lin, pbn, pokerstars, riichi, sheet
from drawodds.importers.logs.hands import Log, read_hands
from drawodds.importers.logs.records import Records
from drawodds.importers.logs.riichi.starting_hands import starting_hands
from drawodds.mahjong.events import Match
from drawodds.mahjong.tiles import RED_FIVES


def _records(game: Game, texts: Mapping[str, str]) -> Records:
    text, *others = texts.values()
    if others or riichi.recognises(text):
        return starting_hands(_matches(game, texts))
    if pbn.recognises(text):
        return pbn.read(text)
    if lin.recognises(text):
        return lin.read(text)
    if pokerstars.recognises(text):
        return pokerstars.read(game, text)
    if pbn.recognises_lines(text):
        return pbn.read_lines(text)
    pokerstars.refuse_other_sites(text)
    if text.lstrip().startswith("{"):
        return dealt.read(text)
    return sheet.read(game, text)


def _matches(game: Game, texts: Mapping[str, str]) -> Iterator[Match]:
    if not game.winning:
        several = tr("only riichi logs can be given as several files. Join these into one.")
        raise DrawoddsError(several if len(texts) > 1 else tr("this is a log of riichi mahjong"))
    reds = any(card.name in RED_FIVES for card in game.cards)
    for done, (name, text) in enumerate(texts.items()):
        progress.report("counting", done, len(texts))
        try:
            yield from riichi.read_matches(text, reds=reds)
        except DrawoddsError as error:
            if len(texts) == 1:
                raise
            raise error.reworded(
                tr("{label}: {text}", label=quote(name), text=error.cause)
            ) from None


def read_log(game: Game, texts: Mapping[str, str]) -> Log:
    """The texts are by their files' names."""
    names = [card.name for card in game.cards]
    if twice := [name for name in dict.fromkeys(names) if names.count(name) > 1]:
        cause = tr(
            "a log cannot tell apart the rows that share a name: {twice}. Give each card one row.",
            twice=listed(twice, 4),
        )
        raise DrawoddsError(cause, argument="game")
    return read_hands(game, _records(game, texts))
