"""Logs of riichi games: Tenhou's JSON, links and XML, and mjai. Each is replayed to check it."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any
from urllib.parse import unquote

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError, line_error
from drawodds.base.language import tr
from drawodds.importers.logs.riichi import mjai, mjlog, tenhou
from drawodds.mahjong.events import HIDDEN, Match, Round
from drawodds.mahjong.replay import Table, deck_of
from drawodds.mahjong.tiles import RED_FIVES

_LINK = re.compile(r"^[^\n{]{0,60}?\w\.[a-z]{2,4}/\S{0,80}?[?#&](json|log|paipu)=(.*)", re.M)
_XML = re.compile(r"<mjloggm\b")
_MJAI = re.compile(r'"type"\s*:\s*"start_(?:game|kyoku)"')
_REPORT = "mjai_log"  # where a report of Mortal's keeps its game
_TENHOU = re.compile(r'"log"\s*:\s*\[')
_LINK_END = re.compile(r"\}(&\w+=\w*)*>?\s*$")
_SPACE = re.compile(r"[\s,]*")


def is_link(text: str) -> bool:
    return _LINK.match(text) is not None


def recognises(text: str) -> bool:
    return any(form.search(text) for form in (_XML, _MJAI, _TENHOU, _LINK))


def read_match(text: str) -> Match:
    match, *others = _matches(text)
    if others:
        raise DrawoddsError(tr("the log has {count} games. Give one.", count=len(others) + 1))
    if len(match.rounds) > limits.MATCH_ROUNDS:
        raise DrawoddsError(tr("a game may have {most} rounds at most", most=limits.MATCH_ROUNDS))
    return _checked(match)


def read_matches(text: str, *, reds: bool) -> Iterator[Match]:
    """Any number of games. `reds` is whether their deck must have red fives."""
    for match in map(_checked, _matches(text)):
        if reds and not match.reds:
            raise DrawoddsError(tr("a game has no red fives, so audit the log as mahjong"))
        yield match


def _matches(text: str) -> list[Match]:
    if not recognises(text):
        raise DrawoddsError(
            tr(
                "this is not a riichi log. Give Tenhou's JSON or XML, a tenhou.net/6/#json= link, "
                "or mjai."
            )
        )
    if _MJAI.search(text):
        matches = mjai.read(_mjai_events(text))
    elif _XML.search(text) and not _TENHOU.search(text):
        starts = [*(found.start() for found in _XML.finditer(text)), len(text)]
        matches = [mjlog.read(text[start:end]) for start, end in pairwise(starts)]
    else:
        matches = tenhou.read(_json_values(_LINK.sub(_linked_json, text)))
    if not (matches and all(match.rounds for match in matches)):
        raise DrawoddsError(tr("the log has no round"))
    return matches


def _linked_json(link: re.Match[str]) -> str:
    if link[1] != "json":
        raise DrawoddsError(
            tr(
                "this link only names a game on a server, and nothing is fetched. Save the game "
                "as a file, or give a tenhou.net/6/#json= link."
            )
        )
    written = unquote(link[2])
    return written[: written.rfind("}") + 1] if _LINK_END.search(written[-60:]) else written


def _mjai_events(text: str) -> Iterator[tuple[int, Any]]:
    for line, value in _json_values(text):
        is_report = isinstance(value, dict) and isinstance(value.get(_REPORT), list)
        yield from ((line, event) for event in (value[_REPORT] if is_report else [value]))


def _json_values(text: str) -> Iterator[tuple[int, Any]]:
    """Each with its line. They may follow one another, or stand in a list."""
    decoder, at, line = json.JSONDecoder(), 0, 1
    while (start := _skipped(text, at)) < len(text):
        line += text.count("\n", at, start)
        try:
            value, at = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            raise line_error(line, tenhou.cut_off(text[start:])) from None
        yield from ((line, item) for item in (value if isinstance(value, list) else [value]))
        line += text.count("\n", start, at)


def _skipped(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at


def _checked(match: Match) -> Match:
    """The tiles say best whether a game has red fives. If they leave it open, it has."""
    rounds = [_dealt(played) for played in match.rounds]
    has_red = any(red in tiles for tiles in rounds for red in RED_FIVES)
    has_four = any(tiles.count(five) > 3 for tiles in rounds for five in RED_FIVES.values())
    match = match._replace(reds=has_red or (match.reds and not has_four))
    deck = deck_of(reds=match.reds)
    for played in match.rounds:
        for _ in Table(played, deck).replay():
            pass
    return match


def _dealt(played: Round) -> list[str]:
    hides = [HIDDEN in hand for hand in played.hands]
    tiles = [played.indicator, *(tile for hand in played.hands for tile in hand)]
    for kind, seat, tile, held, *_ in played.events:
        is_shown = kind == "discard" if hides[seat] else kind == "draw"
        if is_shown or kind == "dora":
            tiles.append(tile)
        if hides[seat]:
            tiles += held
    return tiles
