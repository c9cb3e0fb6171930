"""The chance that a tile deals in, by counting the ready hands that the unseen tiles can make.

A hand that waits on a safe tile is ruled out. So a tile's danger is the share of the remaining
hands that calling it safe would rule out too. Each suit's patterns are grouped by their size, their
waits and whether they are whole, and the suits are convolved. Counts stay below 2**53, so the
floats are exact.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, reduce
from itertools import combinations, permutations
from math import comb, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.games.model import Counts
from drawodds.mahjong.shapes import ONE, Integers, copies_of, standard_parts
from drawodds.mahjong.tiles import FULL_HAND_SETS, KINDS, ORPHANS, PAIRS, TILES, is_run

Floats = NDArray[np.float64]
Barred = NDArray[np.bool_]  # [case, tile]: the tiles that a hand may not wait on

OPEN_WAIT = (
    5  # players choose good waits: the weight of one on two kinds or more, but not two pairs
)

_COPIES, _LOW = 4, 5  # a pattern's first five kinds, and the rest, each index a table of ways
_WAYS = np.array([[comb(n, k) for k in range(_COPIES + 1)] for n in range(_COPIES + 1)], float)
_SIZES = np.arange(FULL_HAND_SETS + 1)  # in whole threes of tiles
_ADDED = (np.add.outer(_SIZES, _SIZES).reshape(-1, 1) == _SIZES).astype(float)


class Threat(NamedTuple):
    """A player who is taken to be ready."""

    safe: Collection[int]
    melds: int = 0


def danger(unseen: Counts, threats: Iterable[Threat], tiles: Sequence[int]) -> list[float] | None:
    """Each tile's chance of dealing in to any threat, with the threats taken as independent.

    None if one of them cannot be ready.
    """
    passes = np.ones(len(tiles))
    for threat in threats:
        total, *others = ready_hands(unseen, threat, tiles)
        if not total:
            return None
        passes *= np.divide(others, total)
    return [float(chance) for chance in 1 - passes]


def ready_hands(unseen: Counts, threat: Threat, tiles: Sequence[int] = ()) -> Floats:
    """The weight of all that wait on no safe tile; then of those that also miss each of `tiles`."""
    barred = np.zeros((len(tiles) + 1, len(TILES)), bool)
    barred[:, list(threat.safe)] = True
    barred[np.arange(1, len(barred)), list(tiles)] = True
    hands = hands_of_sets(unseen, barred, FULL_HAND_SETS - threat.melds, OPEN_WAIT)
    return (
        hands if threat.melds else hands + _seven_pairs(unseen, barred) + _orphans(unseen, barred)
    )


class _Patterns(NamedTuple):
    """What one suit of a ready hand can be."""

    low: Integers  # by pattern
    high: Integers
    group: Integers
    size: Integers  # by group
    is_whole: NDArray[np.bool_]  # sets, and perhaps a pair
    waits: NDArray[np.bool_]  # [group, kind]: what would make it whole, with no second pair
    waits_on_pairs: NDArray[np.bool_]  # without a pair of each wait, only sets are left


@cache
def _patterns(kinds: int) -> _Patterns:
    shapes = standard_parts(kinds, FULL_HAND_SETS)
    whole = np.concatenate(shapes)
    copies = copies_of(whole)
    is_real = copies.max(axis=1) <= _COPIES
    whole, copies = whole[is_real], copies[is_real]
    part, kind = np.nonzero(copies)
    patterns, place = np.unique(np.append(whole[part] - ONE[kind], whole), return_inverse=True)
    waits = np.bincount(place[: len(part)], 1 << kind, len(patterns)).astype(np.int64)
    is_whole = np.bincount(place[len(part) :], minlength=len(patterns))
    each_wait = (np.arange(1 << KINDS)[:, None] >> np.arange(KINDS) & 1).astype(bool)
    on_pairs = np.isin(patterns - 2 * (each_wait @ ONE)[waits], np.concatenate(shapes[::2]))
    copies = copies_of(patterns)
    keys = ((waits * 16 + copies.sum(axis=1)) * 2 + is_whole) * 2 + on_pairs
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    low, high = (
        np.ravel_multi_index(tuple(half.T), [_COPIES + 1] * half.shape[1])
        for half in (copies[:, :_LOW], copies[:, _LOW:kinds])
    )
    size, waited = copies[first].sum(axis=1), each_wait[waits[first], :kinds]
    return _Patterns(low, high, group, size, is_whole[first] > 0, waited, on_pairs[first])


class _Suit(NamedTuple):
    """The ways to hold each kind of pattern, by size. Those that wait are by case too."""

    sets: Floats
    with_pair: Floats
    lone: Floats  # the other suits are sets
    short: Floats  # another suit has the pair
    either: Floats  # whole, as another suit is; by its waits: none, its pair, one other, or more


def _suit(unseen: Counts, barred: Barred, open_wait: int) -> _Suit:
    own = _patterns(len(unseen))
    low, high = (
        reduce(np.multiply.outer, _WAYS[list(half)]).ravel()
        for half in (unseen[:_LOW], unseen[_LOW:])
    )
    ways = np.bincount(own.group, low[own.low] * high[own.high])
    by_size = ways[:, None] * (own.size[:, None] // 3 == _SIZES)
    allowed = barred.astype(float) @ own.waits.T == 0
    width, over = own.waits.sum(axis=1), own.size % 3
    is_open = (width > 1) & ~((width == 2) & own.waits_on_pairs)
    weight, with_pair = np.where(is_open, open_wait, 1), own.is_whole & (over == 2)
    kind = np.select([width == 0, width > 1, own.waits_on_pairs], [0, 3, 1], 2)
    return _Suit(
        (over == 0) @ by_size,
        with_pair @ by_size,
        (allowed * (over == 1) * weight) @ by_size,
        (allowed * (over == 2) * ~own.is_whole * weight) @ by_size,
        (allowed * with_pair * (kind == np.arange(4)[:, None, None])) @ by_size,
    )


def _convolved(first: Floats, second: Floats) -> Floats:
    pairs = first[..., None] * second[..., None, :]
    return np.asarray(pairs.reshape(*pairs.shape[:-2], -1) @ _ADDED)


def hands_of_sets(unseen: Counts, barred: Barred, sets: int, open_wait: int) -> Floats:
    """For each case, the weight of the hands that are one tile from so many sets and a pair."""
    places = [slice(start, start + KINDS) for start in range(0, len(TILES), KINDS)]
    suits = [_suit(unseen[place], barred[:, place], open_wait) for place in places]
    both_wait = np.full((4, 4), open_wait)
    both_wait[0, :3] = both_wait[:3, 0] = 0, 1, 1
    both_wait[1, 1] = 1  # two pairs

    def with_sets(ways: Floats, taken: Collection[int], size: int) -> Floats:
        others = (suit.sets for at, suit in enumerate(suits) if at not in taken)
        return reduce(_convolved, others, ways)[..., size] * (size >= 0)

    total = sum(with_sets(suit.lone, [at], sets) for at, suit in enumerate(suits))
    for a, b in permutations(range(len(suits)), 2):
        ways = _convolved(suits[a].short, suits[b].with_pair)
        if a < b:
            weighted = np.tensordot(both_wait, suits[b].either, 1)
            ways += _convolved(suits[a].either, weighted).sum(axis=0)
        total += with_sets(ways, (a, b), sets - 1)
    return np.asarray(total)


@cache
def _twice_two_runs() -> Integers:
    """Seven pairs that are also sets and a pair. Less any tile, they are counted as sets."""
    runs = [{low, low + 1, low + 2} for low in range(len(TILES)) if is_run(low)]
    hands = {
        frozenset({*a, *b, pair}) for a, b in combinations(runs, 2) for pair in range(len(TILES))
    }
    return np.array([sorted(hand) for hand in hands if len(hand) == PAIRS])


def _seven_pairs(unseen: Counts, barred: Barred) -> Floats:
    pairs = _WAYS[list(unseen), 2]
    others = np.zeros((len(TILES), PAIRS))  # [single, n]: the ways to hold n pairs of other tiles
    others[:, 0] = 1
    for ways in pairs[:, None] * (1 - np.eye(len(TILES))):
        others[:, 1:] += ways[:, None] * others[:, :-1]
    by_single, hands = others[:, -1], _twice_two_runs()
    held = pairs[hands.T]
    for single, rest in zip(hands.T, ~np.eye(PAIRS, dtype=bool), strict=True):
        by_single -= np.bincount(single, held[rest].prod(axis=0), len(TILES))
    return np.asarray(~barred @ (by_single * unseen))


def _orphans(unseen: Counts, barred: Barred) -> Floats:
    by_wait = np.zeros(len(TILES))
    for wait in ORPHANS:
        held = [unseen[tile] for tile in ORPHANS if tile != wait]
        by_wait[wait] = prod(held) * (sum(held) - len(held)) / 2  # any one of them is a pair
    one_of_each = float(prod(unseen[tile] for tile in ORPHANS))
    return np.asarray(~barred @ by_wait + ~barred[:, ORPHANS].any(axis=1) * one_of_each)
