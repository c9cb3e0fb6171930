"""Mahjong's winning shapes, as goals for the search.

A winning hand is one part from each suit. Parts are listed by shape (so many sets, with or without
the pair), and a form of win is a list of the shapes that go together.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drawodds.mahjong.tiles import FULL_HAND_SETS, HONOURS, KINDS, SEVEN_PAIRS, STANDARD, SUITS

Integers = NDArray[np.int64]

_PAIRS = 10  # shapes 0 to 9 are 2 * sets + pair; then 0 to 7 pairs
_ORPHANS = 18  # without the pair, then with it
_ONE = 16 ** np.arange(KINDS, dtype=np.int64)  # one tile of each kind, as a hexadecimal digit
_PLANES = np.cumsum([0, *(1 << KINDS * copy for copy in range(4))], dtype=np.int64)  # by copies
_KIND_BITS = np.kron(np.eye(SUITS, dtype=np.int64), 1 << np.arange(KINDS)[:, None])  # [tile, suit]


class Goal(NamedTuple):
    parts: Integers
    spans: Integers  # [suit, shape]: where its parts start and end
    combinations: Integers  # each row is a shape for each suit
    short_by: int  # the goal is met with this many tiles still lacking
    alike: int  # this many kinds of the last suit, from its first, play the same part


def as_bits(counts: ArrayLike) -> Integers:
    """Hands, by their copies of each kind, as a word for each suit: bit 9n + k is copy n of k."""
    planes = _PLANES[np.asarray(counts)]
    bits: Integers = planes @ _KIND_BITS[: planes.shape[-1]]
    return bits


def _possible(parts: Integers) -> Integers:
    """The distinct parts that take at most four of any kind."""
    parts = np.unique(parts)
    return np.extract((parts + 3 * _ONE.sum()) & 8 * _ONE.sum() == 0, parts)


def _parts_by_shape(*, honours: bool) -> list[Integers]:
    one = _ONE[:HONOURS] if honours else _ONE
    sets = 3 * one if honours else np.concatenate([3 * one, one[:-2] + one[1:-1] + one[2:]])
    shapes, parts = [], np.zeros(1, np.int64)
    for _ in range(FULL_HAND_SETS + 1):
        shapes += [parts, _possible(np.add.outer(parts, 2 * one))]
        parts = _possible(np.add.outer(parts, sets))
    chosen = np.array(list(product((0, 1), repeat=len(one))))
    shapes += [chosen[chosen.sum(axis=1) == pairs] @ (2 * one) for pairs in range(8)]
    orphans = one if honours else one[[0, -1]]
    return [*shapes, orphans.sum(keepdims=True), orphans.sum() + orphans]


@cache
def _all_parts() -> tuple[Integers, Integers]:
    numbers, honours = _parts_by_shape(honours=False), _parts_by_shape(honours=True)
    ends = np.cumsum([0, *map(len, numbers + honours)], dtype=np.int64)
    spans = np.column_stack([ends[:-1], ends[1:]]).reshape(2, len(numbers), 2)
    counts = np.concatenate(numbers + honours)[:, None] // _ONE % 16
    return _PLANES[counts] @ _KIND_BITS[:KINDS, 0], spans[[0, 0, 0, 1]]


def _splits(total: int) -> list[tuple[int, ...]]:
    return [split for split in product(range(total + 1), repeat=SUITS) if sum(split) == total]


def _combinations(form: str, sets: int) -> list[list[int]]:
    if form == STANDARD:
        return [
            [2 * count + pair for count, pair in zip(counts, pairs, strict=True)]
            for counts in _splits(sets)
            for pairs in _splits(1)
        ]
    first, total = (_PAIRS, 7) if form == SEVEN_PAIRS else (_ORPHANS, 1)
    closed = sets == FULL_HAND_SETS
    return [[first + count for count in counts] for counts in _splits(total) if closed]


@cache
def goal_for(forms: tuple[str, ...], sets: int, *, ready: bool = False) -> Goal:
    """To win by any of these forms with `sets` sets still to make; or only to be one tile away."""
    rows = [row for form in forms for row in _combinations(form, sets)]
    return Goal(*_all_parts(), np.array(rows, np.int64).reshape(-1, SUITS), int(ready), HONOURS)
