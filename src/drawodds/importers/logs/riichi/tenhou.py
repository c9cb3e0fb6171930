"""Tenhou's JSON, which is also what Mahjong Soul's players export.

It keeps each seat's takes and discards, but not the order of the turns. When a seat throws one tile
twice, a call could be of either, so the order is found by backtracking.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from drawodds.base.errors import DrawoddsError, line_error
from drawodds.base.language import tr
from drawodds.importers.logs.riichi.scores import by_seat, points
from drawodds.mahjong.events import PLAYERS, Draw, Event, Kind, Match, Round, three_players
from drawodds.mahjong.tiles import TILES

_NAMES = {10 * "mpsz".index(name[1]) + 10 + int(name[0]): name for name in TILES}
_NAMES |= {51: "0m", 52: "0p", 53: "0s"}
_DRAWN, _AFTER_KAN = 60, 0  # among the discards
_MELD = re.compile(r"((?:\d\d){0,3})([cpmka])(\d\d)((?:\d\d){0,3})")
_KINDS: dict[str, Kind] = {"c": "chi", "p": "pon", "m": "kan", "k": "added kan", "a": "closed kan"}
_ROUND_START = re.compile(r"\[\s*\[\s*(\d\d?)\s*,\s*(\d\d?)\s*,\s*\d+\s*\]")
_MOST_TURNS = 80
# The draws in which nobody pays. Exports from Mahjong Soul may name them in either other way.
_UNPAID: dict[Draw, tuple[str, ...]] = {
    "empty wall": ("全員聴牌", "全員不聴"),
    "nine terminals": ("九種九牌", "Kyuushu Kyuuhai", "Nine Terminal Abortion"),
    "four winds": ("四風連打", "Suufon Renda", "Four Wind Abortion"),
    "four riichi": ("四家立直", "Suucha Riichi", "Four Riichi Abortion"),
    "four kans": ("四槓散了", "四開槓", "Suukaikan", "Four Kan Abortion"),
    "three rons": ("三家和了", "三家和", "Sanchahou", "Three Ron Abortion"),
}

_Turn = list[Event]  # a take, and what the seat then does


def read(values: Iterable[tuple[int, Any]]) -> list[Match]:
    """Rounds that were saved one by one join the game that they go on from."""
    matches: list[Match] = []
    for line, value in values:
        try:
            match = _match(value)
        except DrawoddsError:
            raise
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
            raise line_error(line, tr("this is not a game in Tenhou's JSON")) from None
        before = matches[-1] if matches else None
        goes_on = before and before.rounds and match.rounds and before.names == match.names
        if before and goes_on and before.rounds[-1][:2] < match.rounds[0][:2]:
            before.rounds.extend(match.rounds)
        else:
            matches.append(match)
    return matches


def cut_off(text: str) -> str:
    """Why some JSON cannot be read, with the last round that it begins."""
    cause = tr("the log is cut off, or is not valid JSON")
    starts = _ROUND_START.findall(text)
    return _empty_round(*starts[-1]).error(cause).cause if starts else cause


def _empty_round(number: Any, honba: Any) -> Round:
    return Round(int(number), int(honba), int(number) % PLAYERS, "", (), [])


def _match(value: Any) -> Match:
    rule = value.get("rule") or {}
    reds = [count for key, count in rule.items() if key.startswith("aka")]
    if max(reds, default=0) > 1:
        raise DrawoddsError(tr("play for points takes at most one red five in each suit"))
    room = str(rule.get("disp", ""))
    no_open_tanyao = re.search("[般上特鳳][東南](?!喰)", room)
    names = [*map(str, value.get("name") or ()), *[""] * PLAYERS][:PLAYERS]
    rounds = list(map(_round, value["log"]))
    return Match(names, rounds, any(reds) or not reds, not no_open_tanyao)


def _round(items: Any) -> Round:
    (number, honba, deposits), scores, indicators, _, *seats = items
    played = _empty_round(number, honba)
    if len(seats) < 3 * PLAYERS or not seats[3 * PLAYERS - 3]:
        raise three_players()
    try:
        first, *others = map(_NAMES.__getitem__, indicators)
        hands = [[_NAMES[tile] for tile in seats[3 * seat]] for seat in range(PLAYERS)]
        turns = [list(_turns(seat, *seats[3 * seat + 1 : 3 * seat + 3])) for seat in range(PLAYERS)]
        ending = list(_ending(*seats[3 * PLAYERS :]))
    except (LookupError, TypeError, ValueError):
        raise played.error(tr("the log has a tile or a move that cannot be read")) from None
    if (ordered := _in_order(turns, played.dealer)) is None:
        raise played.error(tr("the draws, discards and calls fit no order of turns"))
    for event in ordered:
        played.events.append(event)
        if "kan" in event.kind and others:
            played.events.append(Event("dora", tile=others.pop(0)))
    played.events.extend(ending)
    return played._replace(
        indicator=first, hands=hands, scores=by_seat(scores), deposits=points(deposits) or 0
    )


def _turns(seat: int, takes: Sequence[Any], discards: Sequence[Any]) -> Iterator[_Turn]:
    if not 0 <= len(takes) - len(discards) <= 1 or len(takes) > _MOST_TURNS:
        raise ValueError
    for at, take in enumerate(takes):
        turn = [_meld(seat, take) if isinstance(take, str) else Event("draw", seat, _NAMES[take])]
        move = discards[at] if at < len(discards) else _AFTER_KAN
        if isinstance(move, str) and move.startswith("r"):
            turn, move = [*turn, Event("riichi", seat)], int(move[1:])
        if isinstance(move, str):
            turn.append(_meld(seat, move))
        elif move != _AFTER_KAN:
            turn.append(Event("discard", seat, turn[0].tile if move == _DRAWN else _NAMES[move]))
        yield turn


def _meld(seat: int, written: str) -> Event:
    """The called tile follows the letter, whose place says where it came from."""
    if not (found := _MELD.fullmatch(written)):
        raise ValueError
    kind, tile = _KINDS[found[2]], _NAMES[int(found[3])]
    held = [_NAMES[int(code)] for code in re.findall("..", found[1] + found[4])]
    source = (seat - 1 - min(len(found[1]) // 2, 2)) % PLAYERS
    if kind == "closed kan":
        held.append(tile)
    return Event(kind, seat, tile, () if kind == "added kan" else held, source)


def _ending(result: Sequence[Any] = ()) -> Iterator[Event]:
    """After the word for a win, each winner has its payments and its details."""
    if len(result) > 2:
        yield from map(_win, result[1::2], result[2::2])
    elif result:
        draw = next((draw for draw, names in _UNPAID.items() if result[0] in names), None)
        paid = by_seat(result[1]) if len(result) > 1 else (0,) * PLAYERS if draw else None
        yield Event("end", paid=paid, draw=draw)


def _win(paid: object, details: Sequence[Any]) -> Event:
    """The details open with the winner, the payer, and the liable seat or the winner again."""
    winner, source = _seat(details[0]), _seat(details[1])
    others = (seat for seat in range(PLAYERS) if seat not in (winner, source))
    liable = next((seat for seat in others if seat in details[2:3]), None)
    return Event("win", winner, source=source, paid=by_seat(paid), liable=liable)


def _seat(number: int) -> int:
    return range(PLAYERS).index(number)


def _in_order(turns: Sequence[Sequence[_Turn]], dealer: int) -> list[Event] | None:
    pending: list[tuple[tuple[int, ...], int, list[Event]]] = [((0,) * PLAYERS, dealer, [])]
    tried, ends = set(), tuple(map(len, turns))
    while pending:
        done, seat, events = pending.pop()
        if done == ends:
            return events
        if done[seat] == ends[seat] or (done, seat) in tried:
            continue
        tried.add((done, seat))
        events = events + turns[seat][done[seat]]
        done = (*done[:seat], done[seat] + 1, *done[seat + 1 :])
        if done == ends:
            return events
        takes = [each[at][0] for each, at in zip(turns, done, strict=True) if at < len(each)]
        pending += [(done, take.seat, events) for take in _may_follow(events[-1], takes)]
    return None


def _may_follow(last: Event, takes: Sequence[Event]) -> list[Event]:
    """The likeliest comes last: a pon or kan outranks a chi, and that a draw."""
    drawer = last.seat if "kan" in last.kind else (last.seat + 1) % PLAYERS
    draws = [take for take in takes if take.kind == "draw" and take.seat == drawer]
    calls = [
        take
        for take in takes
        if take.kind != "draw" and last[:3] == ("discard", take.source, take.tile)
    ]
    return draws + sorted(calls, key=lambda call: call.kind != "chi")
