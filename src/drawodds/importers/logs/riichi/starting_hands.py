"""The deals in riichi games: each round's four hands of 13 tiles.

Mahjong Soul deals the dealer 14 tiles, and its logs may sort them and call the last one drawn. The
other 13 then lack their highest tile, and look rigged. Any 13 of the 14, taken by lot, are fair.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt

from drawodds.base.language import tr
from drawodds.importers.logs.records import Record, Records
from drawodds.mahjong.events import HIDDEN, Match, Round
from drawodds.mahjong.tiles import RED_FIVES, TILES

_SEATS = "east", "south", "west", "north"
_HIGHEST_BY_CHANCE = 0.084  # that a fair 14th tile sorts last: 1 in 14, and the ties
_TELLING_ROUNDS = 3  # so many in a row are chance in under one game in 1,000


def starting_hands(matches: Iterable[Match]) -> Records:
    """A round that was saved twice, with the same play, counts once."""
    games = [match.rounds for match in matches]
    different = {
        _identity(played): (played, is_sorted)
        for rounds, is_sorted in zip(games, _are_sorted(games), strict=True)
        for played in rounds
    }.values()
    seats: tuple[str, ...] = _SEATS
    deals = [_from_dealer(played, by_lot=is_sorted) for played, is_sorted in different]
    if any(HIDDEN in hand for hands in deals for hand in hands):
        seats = ("me",)
        deals = [[_shown_hand(it, hands)] for (it, _), hands in zip(different, deals, strict=True)]
    notes = [tr("Each round is one deal, and counts as one line.")]
    if any(is_sorted for _, is_sorted in different):
        notes.append(tr("Where the log sorts the dealer's 14 tiles, 13 of them are taken by lot."))
    records = [Record(at, list(map(_written, hands))) for at, hands in enumerate(deals, 1)]
    return Records(seats, records, notes)


def fairly_dealt(match: Match, rounds: Sequence[Round]) -> list[Round]:
    """Some of a game's rounds. If it sorts the dealer's tiles, their first draw is taken by lot."""
    (is_sorted,) = _are_sorted([match.rounds])
    return [_by_lot(played) if is_sorted else played for played in rounds]


def _identity(played: Round) -> tuple[str, ...]:
    discards = (event.tile for event in played.events if event.kind == "discard")
    return (*map(_written, played.hands), *discards)


def _written(hand: Sequence[str]) -> str:
    return " ".join(sorted(hand))


def _are_sorted(games: Sequence[Sequence[Round]]) -> list[bool]:
    """For each game, whether its dealers' tiles were sorted.

    A short game can look so by chance, and a lot in just those rounds would itself be a bias. So
    short games count as sorted only if all look so, or far more than chance explains.
    """
    signs = [list(_draws_highest(rounds)) for rounds in games]
    short = [game for game in signs if 0 < len(game) < _TELLING_ROUNDS]
    found, expected = sum(map(all, short)), sum(_HIGHEST_BY_CHANCE ** len(game) for game in short)
    short_ones_tell = found == len(short) or found > expected + 3 * sqrt(expected) + 1
    return [
        bool(game) and all(game) and (len(game) >= _TELLING_ROUNDS or short_ones_tell)
        for game in signs
    ]


def _draws_highest(rounds: Sequence[Round]) -> Iterator[bool]:
    """For each round that shows the dealer's 14 tiles, whether the drawn one sorts last."""
    for played in rounds:
        if tiles := _dealers_fourteen(played):
            places = [TILES.index(RED_FIVES.get(tile, tile)) for tile in tiles]
            yield places[-1] == max(places)


def _dealers_fourteen(played: Round) -> list[str] | None:
    drawn = next((event.tile for event in played.events if event.kind == "draw"), HIDDEN)
    tiles = [*played.hands[played.dealer], drawn]
    return None if HIDDEN in tiles else tiles


def _from_dealer(played: Round, *, by_lot: bool) -> list[Sequence[str]]:
    hands = (_by_lot(played) if by_lot else played).hands
    return [*hands[played.dealer :], *hands[: played.dealer]]


def _by_lot(played: Round) -> Round:
    if not (tiles := _dealers_fourteen(played)):
        return played
    others = _from_dealer(played, by_lot=False)[1:]
    # The deal seeds its lot: the files' order changes nothing, and a repeated deal stays one.
    lot = random.Random("|".join(map(_written, [tiles, *others])))
    *dealt, drawn = lot.sample(sorted(tiles), len(tiles))
    hands, events = list(played.hands), list(played.events)
    first = [event.kind for event in events].index("draw")
    hands[played.dealer], events[first] = dealt, events[first]._replace(tile=drawn)
    return played._replace(hands=hands, events=events)


def _shown_hand(played: Round, hands: Sequence[Sequence[str]]) -> Sequence[str]:
    for hand in hands:
        if HIDDEN not in hand:
            return hand
    raise played.error(tr("the log hides every starting hand"))
