"""The arrays that the search for the fewest plays reads. Importing this module imports Numba."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from drawodds.base import progress
from drawodds.climbing.search import MOVE, Integers, Rules, Search, Work, fewest_of_each, fill_table
from drawodds.climbing.splitting import MOST_CARDS, Move, Splitting, has_plain

_CHUNK = 20_000  # places of the table for one call of the kernel, so that Ctrl-C is seen
_PAST_THE_TABLE = 1 << 40


def fewest_plays(splitting: Splitting, hands: ArrayLike, most: int = MOST_CARDS) -> Integers:
    """For each hand, which is its wild cards and then its cards of each value; at most `most`."""
    counts = np.ascontiguousarray(hands, np.int64)
    found = np.zeros(len(counts), np.int64)
    fewest_of_each(new_search(rules_for(splitting)), counts, most, found)
    return found


def new_search(rules: Rules) -> Search:
    levels = MOST_CARDS + 2
    hands = np.zeros((levels, rules.needs.shape[1] + 2), np.int64)
    tried, chosen, wing_of, winged = np.zeros((4, levels), np.int64)
    possible = np.zeros(len(rules.moves), np.int64)
    return Search(rules, Work(hands, tried, chosen, wing_of, winged, possible))


@lru_cache(8)
def rules_for(splitting: Splitting) -> Rules:
    values, table = len(splitting.copies), np.zeros(splitting.places, np.uint8)
    masks = max(*splitting.copies, *(max(move.needs) for move in splitting.moves))
    ranks, per_wild = _ranks(splitting, masks)
    lowest = np.zeros((len(splitting.classes), values + 1), np.int64)
    for row, alike in zip(lowest, splitting.classes, strict=True):
        row[1 : len(alike) + 1] = list(accumulate(1 << value for value in alike))
    limits = splitting.size, np.array([splitting.wilds, *splitting.copies], np.int64), values
    free = _mask(value for value, is_free in enumerate(splitting.free) if is_free)
    groups = free, _mask(splitting.apart), np.array([*map(_mask, splitting.classes)], np.int64)

    def rules(moves: Sequence[Move]) -> Rules:
        needs = np.array([move.needs for move in moves], np.int64).reshape(-1, 1, values)
        as_masks = (needs > np.arange(masks)[:, None]) @ 2 ** np.arange(values, dtype=np.int64)
        kinds = {move.play.kind for move in splitting.moves}
        ends = {move.play.name: end for end, move in enumerate(moves, 1)}
        records = [
            (body, max(move.needs) - 1, move.wings, size, saves, ends[move.play.name])
            for move, body in zip(moves, as_masks[:, 0].tolist(), strict=True)
            for size in [move.play.kind.wing_copies]
            for saves in [1 if has_plain(kinds, size) else size]
        ]
        return Rules(np.array(records, MOVE), as_masks, *limits, *groups, ranks, per_wild, table)

    filling = new_search(rules([move for move in splitting.moves if not move.is_searched]))
    for first in range(0, len(table), _CHUNK):
        progress.report("searching")
        fill_table(filling, lowest, first, min(first + _CHUNK, len(table)))
    return rules([move for move in splitting.moves if move.is_searched])


def _mask(values: Iterable[int]) -> int:
    return sum(1 << value for value in values)


def _ranks(splitting: Splitting, masks: int) -> tuple[Integers, int]:
    """The masks' numbers of bits never rise, so the combinatorial number system numbers them."""
    shape = len(splitting.classes), masks, len(splitting.copies) + 1
    ranks, stride = np.full(shape, _PAST_THE_TABLE, np.int64), 1
    ranks[:, :, 0] = 0
    for of_class, (values, most) in zip(ranks, splitting.class_sizes, strict=True):
        for c in range(most):
            of_class[c, : values + 1] = [
                stride * comb(n + most - c - 1, most - c) for n in range(values + 1)
            ]
        stride *= comb(values + most, most)
    return ranks, stride
