"""Mahjong's winning shapes, as goals for the search.

A winning hand is one part from each suit. Parts are listed by shape (so many sets, with or without
the pair), and a form of win is a list of the shapes that go together.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drawodds.mahjong.ruleset import USUAL, Ruleset
from drawodds.mahjong.tiles import (
    FULL_HAND_SETS,
    HONOURS,
    KINDS,
    PAIRS,
    SEVEN_PAIRS,
    STANDARD,
    SUITS,
    TILES,
)

Integers = NDArray[np.int64]

_COPIES = 4
_BASE = 32  # a part is first a number, with a digit for each kind
ONE = _BASE ** np.arange(KINDS, dtype=np.int64)
_PLANES = np.cumsum([0, *(1 << KINDS * copy for copy in range(_COPIES))], dtype=np.int64)
_TOP_PLANE = np.diff(_PLANES, prepend=0, append=_PLANES[-1])  # by copies; none past the fourth
_KIND_BITS = np.kron(np.eye(SUITS, dtype=np.int64), 1 << np.arange(KINDS)[:, None])  # [tile, suit]


class Goal(NamedTuple):
    parts: Integers  # as `as_bits`, and then one more bit for each copy past a fourth
    spans: Integers  # [suit, shape]: where its parts start and end
    combinations: Integers  # each row is a shape for each suit
    short_by: int  # the goal is met with this many tiles still lacking
    alike: int  # a bit for each kind of the last suit that plays the same part
    wild: int = 0  # a bit for each wild tile


def as_bits(counts: ArrayLike) -> Integers:
    """Hands, by their copies of each kind, as a word for each suit: bit 9n + k is copy n of k."""
    planes = _PLANES[np.asarray(counts)]
    bits: Integers = planes @ _KIND_BITS[: planes.shape[-1]]
    return bits


def top_copies(counts: Integers) -> Integers:
    """For each hand and kind, the bit of its last copy, as a word for each suit."""
    return _TOP_PLANE[counts][..., None] * _KIND_BITS[: len(TILES)]


def copies_of(parts: Integers) -> Integers:
    """[part, kind], of parts that are numbers."""
    return parts[:, None] // ONE % _BASE


def _as_words(parts: Integers, *, fifth_copies: bool) -> Integers:
    counts = copies_of(parts)
    natural = np.minimum(counts, _COPIES)
    extra = (counts - natural).sum(axis=1)
    natural_bits = _PLANES[natural] @ _KIND_BITS[:KINDS, 0]
    a_bit_for_each_extra = (1 << extra) - 1
    words = natural_bits | (a_bit_for_each_extra << KINDS * _COPIES)
    return np.extract(fifth_copies | (extra == 0), words)


@cache
def standard_parts(kinds: int, most_sets: int, with_runs: bool = True) -> list[Integers]:
    """As numbers, for each shape: 2 * sets + pair. Some take a fifth copy."""
    one = ONE[:kinds]
    runs = [one[:-2] + one[1:-1] + one[2:]] if with_runs and kinds != HONOURS else []
    sets, shapes, parts = np.concatenate([3 * one, *runs]), [], np.zeros(1, np.int64)
    for count in range(most_sets + 1):
        parts = np.unique(np.add.outer(parts, sets)) if count else parts
        shapes += [parts, np.unique(np.add.outer(parts, 2 * one))]
    return shapes


@cache
def _parts_by_shape(
    kinds: int, most_sets: int, runs: bool, pairs_alike: int, wild: bool
) -> list[Integers]:
    """The standard shapes; then 0 to 7 pairs; then the orphans, without and with a pair."""
    one, honours = ONE[:kinds], kinds == HONOURS
    shapes = [*standard_parts(kinds, most_sets, runs)]
    chosen = np.array(list(product(range(pairs_alike + 1), repeat=kinds)))
    shapes += [chosen[chosen.sum(axis=1) == pairs] @ (2 * one) for pairs in range(PAIRS + 1)]
    orphans = one if honours else one[[0, -1]]
    shapes += [orphans.sum(keepdims=True), orphans.sum() + orphans]
    return [_as_words(parts, fifth_copies=wild) for parts in shapes]


def _most_sets(rules: Ruleset) -> int:
    return max(rules.winning.sets, FULL_HAND_SETS)


@lru_cache(16)
def _all_parts(rules: Ruleset) -> tuple[Integers, Integers]:
    barred = as_bits([_COPIES * (tile not in rules.usable) for tile in range(len(TILES))])
    options = _most_sets(rules), rules.runs, 1 + rules.winning.four_are_two_pairs, bool(rules.wild)
    lists = [
        parts[parts & bits == 0]
        for kinds, bits in zip((KINDS, KINDS, KINDS, HONOURS), barred, strict=True)
        for parts in _parts_by_shape(kinds, *options)
    ]
    ends = np.cumsum([0, *map(len, lists)], dtype=np.int64)
    return np.concatenate(lists), np.column_stack([ends[:-1], ends[1:]]).reshape(SUITS, -1, 2)


def _splits(total: int) -> list[tuple[int, ...]]:
    return [split for split in product(range(total + 1), repeat=SUITS) if sum(split) == total]


def _combinations(form: str, sets: int, rules: Ruleset) -> list[list[int]]:
    first = 0
    if form == STANDARD:
        rows = [
            [2 * count + pair for count, pair in zip(counts, pairs, strict=True)]
            for counts in _splits(sets)
            for pairs in _splits(1)
        ]
    else:
        first = 2 * _most_sets(rules) + 2 + (0 if form == SEVEN_PAIRS else PAIRS + 1)
        splits = _splits(PAIRS if form == SEVEN_PAIRS else 1)
        rows = [list(split) for split in splits if sets == FULL_HAND_SETS]
    return [
        [first + shape for shape in row]
        for row in rows
        if rules.allows_suits(suit for suit, shape in enumerate(row) if shape)
    ]


def _bits(tiles: Iterable[int]) -> int:
    return sum(1 << tile for tile in tiles)


@lru_cache(256)
def goal_for(
    forms: tuple[str, ...], sets: int, *, ready: bool = False, rules: Ruleset = USUAL
) -> Goal:
    """To win by any of these forms with `sets` sets still to make; or only to be one tile away."""
    rows = [row for form in forms for row in _combinations(form, sets, rules)]
    return Goal(
        *_all_parts(rules),
        np.array(rows, np.int64).reshape(-1, SUITS),
        int(ready),
        _bits(rules.usable) >> KINDS * (SUITS - 1),
        _bits(rules.wild),
    )


def within_wilds(goal: Goal, stock: Integers, wilds: int) -> Goal:
    """Just the targets that take at most `wilds` tiles beyond the stock.

    That limit is on all the suits together. So each shape is split by how many such tiles its parts
    may take, and a combination that could pass the limit shares it out in every way.
    """

    @cache
    def beyond(suit: int, shape: int) -> tuple[Integers, Integers]:
        parts = goal.parts[slice(*goal.spans[suit, shape])]
        bits = np.unpackbits((parts & ~stock[suit]).view(np.uint8)).reshape(-1, 64)
        return parts, bits.sum(axis=1, dtype=np.int64)

    numbers: list[dict[tuple[int, int], int]] = [{} for _ in range(SUITS)]
    rows = []
    for row in goal.combinations.tolist():
        most = [int(beyond(*place)[1].max(initial=0)) for place in enumerate(row)]
        shares = product(*(range(count + 1) for count in most))
        for share in [most] if sum(most) <= wilds else (s for s in shares if sum(s) == wilds):
            keys = zip(numbers, zip(row, share, strict=True), strict=True)
            rows.append([of_suit.setdefault(key, len(of_suit)) for of_suit, key in keys])
    spans = np.zeros((SUITS, max(map(len, numbers)), 2), np.int64)
    lists, end = [goal.parts[:0]], 0
    for suit, of_suit in enumerate(numbers):
        for (shape, limit), number in of_suit.items():
            parts, dead = beyond(suit, shape)
            lists.append(parts[dead <= limit])
            spans[suit, number] = end, (end := end + len(lists[-1]))
    combinations = np.array(rows, np.int64).reshape(-1, SUITS)
    return goal._replace(parts=np.concatenate(lists), spans=spans, combinations=combinations)
