"""mjai: one event in JSON on each line."""

from collections.abc import Iterable, Iterator
from typing import Any

from drawodds.base.errors import DrawoddsError, line_error
from drawodds.base.language import tr
from drawodds.importers.logs.riichi.scores import by_seat, points
from drawodds.mahjong.events import HIDDEN, PLAYERS, Draw, Event, Kind, Match, Round, three_players
from drawodds.mahjong.tiles import RED_FIVES, TILES

_NAMES = {name: name for name in (*TILES, HIDDEN)} | dict(zip("ESWNPFC", TILES[-7:], strict=True))
_NAMES |= {f"{five}r": red for red, five in RED_FIVES.items()}
_MOVES: dict[str, Kind] = {"tsumo": "draw", "dahai": "discard", "kakan": "added kan"}
_CALLS: dict[str, Kind] = {"chi": "chi", "pon": "pon", "daiminkan": "kan"}
# The other reasons for a draw can be told from the table.
_DRAWS: dict[str, Draw] = {"sanchaho": "three rons", "nagashimangan": "nagashi mangan"}


def read(values: Iterable[tuple[int, Any]]) -> list[Match]:
    matches: list[Match] = []
    try:
        for line, value in values:
            try:
                _add(matches, value)
            except (LookupError, TypeError, AttributeError):
                cause = tr("the log has a tile or a move that cannot be read")
                raise line_error(line, cause) from None
    except DrawoddsError as error:
        rounds = matches[-1].rounds if matches else []
        raise rounds[-1].error(error.cause) if rounds else error from None
    return matches


def _add(matches: list[Match], value: Any) -> None:
    kind = value["type"]
    if kind == "start_game" or not matches:
        names = [*map(str, value.get("names") or ()), *[""] * PLAYERS][:PLAYERS]
        matches.append(Match(names, [], value.get("aka_flag") is not False))
    if kind == "start_kyoku":
        matches[-1].rounds.append(_round(value))
    elif kind in ("kita", "nukidora"):
        raise three_players()
    for event in _events(kind, value):
        matches[-1].rounds[-1].events.append(event)


def _round(value: Any) -> Round:
    hands = [[_NAMES[tile] for tile in hand] for hand in value["tehais"]]
    if len(hands) != PLAYERS or not all(hands):
        raise three_players()
    wind = {name: at for at, name in enumerate("ESWN")}[value["bakaze"]]
    number = PLAYERS * wind + _seat(value["kyoku"] - 1)
    honba = value.get("honba", 0) | 0
    dealer, indicator = _seat(value["oya"]), _NAMES[value["dora_marker"]]
    scores, deposits = by_seat(value.get("scores")), points(value.get("kyotaku")) or 0
    return Round(number, honba, dealer, indicator, hands, [], scores, deposits)


def _events(kind: str, value: Any) -> Iterator[Event]:
    if kind in _MOVES:
        yield Event(_MOVES[kind], _seat(value["actor"]), _NAMES[value["pai"]])
    elif kind in _CALLS:
        held, source = [_NAMES[tile] for tile in value["consumed"]], _seat(value["target"])
        yield Event(_CALLS[kind], _seat(value["actor"]), _NAMES[value["pai"]], held, source)
    elif kind == "ankan":
        held = [_NAMES[tile] for tile in value["consumed"]]
        yield Event("closed kan", _seat(value["actor"]), held[0], held)
    elif kind == "reach":
        yield Event("riichi", _seat(value["actor"]))
    elif kind == "dora":
        yield Event("dora", tile=_NAMES[value["dora_marker"]])
    elif kind == "hora":
        winner, source = _seat(value["actor"]), _seat(value["target"])
        tile, paid = _NAMES.get(str(value.get("pai")), HIDDEN), by_seat(value.get("deltas"))
        yield Event("win", winner, tile, source=source, paid=paid)
    elif kind == "ryukyoku":
        yield Event(
            "end", paid=by_seat(value.get("deltas")), draw=_DRAWS.get(str(value.get("reason")))
        )


def _seat(number: int) -> int:
    return {seat: seat for seat in range(PLAYERS)}[number]
