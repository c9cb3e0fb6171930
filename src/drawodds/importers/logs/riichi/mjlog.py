"""Tenhou's XML: a flat list of tags, in which a tile is a number from 0 to 135."""

import re
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import unquote
from xml.parsers import expat

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.importers.logs.riichi.scores import by_seat
from drawodds.mahjong.events import (
    HIDDEN,
    PLAYERS,
    Draw,
    Event,
    Match,
    Round,
    Scores,
    three_players,
)
from drawodds.mahjong.tiles import KINDS, TILES

_MOVE = re.compile(r"([T-WD-G])(\d*)")
_REDS = {16: "0m", 52: "0p", 88: "0s"}
_NO_REDS, _NO_OPEN_TANYAO, _THREE_PLAYERS = 2, 4, 16  # flags of the game's type
_CHI, _PON, _ADDED_KAN = 4, 8, 16  # flags of a meld
_END = "</mjloggm>"
_FINAL_SCORES = re.compile(r'\sowari="[^"<>]*"')  # logs of 2010 repeat them, which XML forbids
_HUNDREDS = re.compile(r"\s*-?[0-9]{1,6}\s*")
_SEATS = {str(seat): seat for seat in range(PLAYERS)}
_DRAWS: dict[str, Draw] = {
    "nm": "nagashi mangan",
    "yao9": "nine terminals",
    "kaze4": "four winds",
    "reach4": "four riichi",
    "kan4": "four kans",
    "ron3": "three rons",
}


def read(text: str) -> Match:
    """The game that the text starts with."""
    reader, parser = _Reader(), expat.ParserCreate()
    parser.StartElementHandler = reader.element
    game, end, _ = text.partition(_END)
    try:
        parser.Parse(_FINAL_SCORES.sub("", game + end), True)
    except DrawoddsError:
        raise
    except expat.ExpatError:
        cause = tr("the log is cut off, or is not valid XML")
    except (LookupError, ValueError):
        cause = tr("the log has a tile or a move that cannot be read")
    else:
        flags = reader.flags
        return Match(reader.names, reader.rounds, not flags & _NO_REDS, not flags & _NO_OPEN_TANYAO)
    raise reader.rounds[-1].error(cause) if reader.rounds else DrawoddsError(cause)


class _Reader:
    def __init__(self) -> None:
        self.names, self.flags = [""] * PLAYERS, 0
        self.rounds: list[Round] = []
        self.away: frozenset[int] = frozenset()

    def element(self, tag: str, fields: Mapping[str, str]) -> None:
        if tag == "GO":
            self.flags = int(fields["type"])
        elif tag == "UN":  # it comes again with one name when a player reconnects
            named = {seat for seat in range(PLAYERS) if fields.get(f"n{seat}")}
            self.away -= named
            for seat in named:
                self.names[seat] = unquote(fields[f"n{seat}"])
        elif tag == "BYE":
            self.away |= {_seat(fields["who"])}
        elif tag == "INIT":
            self.rounds.append(self._round(fields))
        else:
            for event in self._events(tag, fields):
                self.rounds[-1].events.append(event._replace(away=self.away))

    def _round(self, fields: Mapping[str, str]) -> Round:
        if self.flags & _THREE_PLAYERS or not fields["hai3"]:
            raise three_players()
        number, honba, deposits, *_, indicator = map(int, fields["seed"].split(","))
        hands = [
            [self._tile(int(tile)) for tile in fields[f"hai{seat}"].split(",")]
            for seat in range(PLAYERS)
        ]
        dealer, scores = _seat(fields["oya"]), _scores(fields.get("ten", "").split(","))
        return Round(number, honba, dealer, self._tile(indicator), hands, [], scores, deposits)

    def _tile(self, number: int) -> str:
        if number < 0:
            raise ValueError
        return (
            TILES[number // 4] if self.flags & _NO_REDS else _REDS.get(number, TILES[number // 4])
        )

    def _events(self, tag: str, fields: Mapping[str, str]) -> Iterator[Event]:
        if move := _MOVE.fullmatch(tag):
            tile = self._tile(int(move[2])) if move[2] else HIDDEN
            is_discard, seat = divmod("TUVWDEFG".index(move[1]), PLAYERS)
            yield Event("discard" if is_discard else "draw", seat, tile)
        elif tag == "N":
            yield self._meld(_seat(fields["who"]), int(fields["m"]))
        elif tag == "REACH" and fields["step"] == "1":
            yield Event("riichi", _seat(fields["who"]))
        elif tag == "DORA":
            yield Event("dora", tile=self._tile(int(fields["hai"])))
        elif tag == "AGARI":
            winner, source = _seat(fields["who"]), _seat(fields["fromWho"])
            liable = _SEATS.get(fields.get("paoWho", ""))
            liable = None if liable in (winner, source) else liable
            yield Event("win", winner, source=source, paid=_paid(fields), liable=liable)
        elif tag == "RYUUKYOKU":
            yield Event("end", paid=_paid(fields), draw=_DRAWS.get(fields.get("type", "")))

    def _meld(self, seat: int, code: int) -> Event:
        source = (seat + (code & 3)) % PLAYERS
        if code & _CHI:
            run, called = divmod(code >> 10, 3)
            low = KINDS * (run // 7) + run % 7
            tiles = [self._tile(4 * (low + n) + (code >> 3 + 2 * n & 3)) for n in range(3)]
            return Event("chi", seat, tiles.pop(called), tiles, source)
        if code & (_PON | _ADDED_KAN):
            kind, called = divmod(code >> 9, 3)
            tiles = [self._tile(4 * kind + copy) for copy in range(4)]
            fourth = tiles.pop(code >> 5 & 3)
            if code & _ADDED_KAN:
                return Event("added kan", seat, fourth)
            return Event("pon", seat, tiles.pop(called), tiles, source)
        kind, called = divmod(code >> 8, 4)
        tiles = [self._tile(4 * kind + copy) for copy in range(4)]
        if source == seat:
            return Event("closed kan", seat, tiles[called], tiles)
        return Event("kan", seat, tiles.pop(called), tiles, source)


def _scores(hundreds: Sequence[str]) -> Scores | None:
    return by_seat([100 * int(each) if _HUNDREDS.fullmatch(each) else None for each in hundreds])


def _paid(fields: Mapping[str, str]) -> Scores | None:
    """Each seat has its score before, and then its payment. A game for chips adds those after."""
    return _scores(fields.get("sc", "").split(",")[1 : 2 * PLAYERS : 2])


def _seat(written: str) -> int:
    return range(PLAYERS).index(int(written))
