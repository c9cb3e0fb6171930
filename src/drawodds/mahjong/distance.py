"""Tables of how many tiles a hand lacks for some sets and a pair, or for some pairs.

A target is one part from each suit. So all that matters of a suit is its profile: for each number
of sets, without and with the pair, the most tiles that it shares with such a part. Profiles are
few, and those of two suits combine by a max-plus sum. A target never takes more copies of a tile
than the game has, which settles the hands that hold all four.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.uint16]
Profiles = NDArray[np.int8]  # [sets, pair, which profile]

_NEVER = -50  # the tiles shared with a part that cannot be made; twice this still fits a byte
_NUMBERED = 3
_SAME_RUNS = 2  # three runs from one tile are three triplets


class Tile(NamedTuple):
    copies: int  # that a hand can hold
    stock: int  # that a target can have
    is_wild: bool  # then those held are counted elsewhere


class Suit(NamedTuple):
    tiles: tuple[Tile, ...]
    in_row: bool  # whether it is numbered, so that its tiles make runs


class Form(NamedTuple):
    """So many sets and a pair; or, with `pairs_of_a_tile`, so many pairs and nothing else."""

    sets: int
    pairs_of_a_tile: int = 0
    most_suits: int = _NUMBERED

    @property
    def size(self) -> int:
        return 2 * self.sets if self.pairs_of_a_tile else 3 * self.sets + 2


class DistanceTables(NamedTuple):
    suits: tuple[Numbers, ...]  # the copies held of each tile -> the suit's profile
    merges: tuple[Numbers, ...]  # [the suits so far, the next]; the last gives the distance


@lru_cache(16)
def distance_tables(suits: Sequence[Suit], form: Form) -> DistanceTables | None:
    """For two suits or more. None if the game's tiles make no target."""
    tables, parts = zip(*(_suit_table(suit, form) for suit in suits), strict=True)
    so_far, *others = (
        _by_suits_used(own, suit, form) for own, suit in zip(parts, suits, strict=True)
    )
    merges = []
    for profiles in others[:-1]:
        sums = _max_plus(so_far, profiles)
        so_far, numbers = _distinct(sums.reshape(*sums.shape[:3], -1))
        merges.append(numbers.reshape(sums.shape[3:]))
    shared = _max_plus(so_far, others[-1])[:, -1, -1].max(axis=0)
    if shared.min() < 0:
        return None
    return DistanceTables(tables, (*merges, (form.size - shared).astype(np.uint16)))


def _by_suits_used(profiles: Profiles, suit: Suit, form: Form) -> Profiles:
    """With a first axis for how many numbered suits the part takes, if the rules limit that."""
    if form.most_suits >= _NUMBERED:
        return profiles[None]
    used = np.full((form.most_suits + 1, *profiles.shape), _NEVER, np.int8)
    used[0, 0, 0] = 0
    used[int(suit.in_row)] = profiles
    return used


def _max_plus(first: Profiles, second: Profiles) -> Profiles:
    shape = first.shape[:3]
    sums = np.full((*shape, first.shape[3], second.shape[3]), _NEVER, np.int8)
    for taken in product(*map(range, shape)):
        if second[taken].max() >= 0:
            left = tuple(slice(size - count) for size, count in zip(shape, taken, strict=True))
            into = sums[tuple(slice(count, None) for count in taken)]
            np.maximum(into, first[left][..., None] + second[taken], out=into)
    return sums


def _distinct(profiles: Profiles) -> tuple[Profiles, Numbers]:
    """Those that differ along the last axis, and the number of each among them."""
    profiles = np.where(profiles < 0, np.int8(_NEVER), profiles)
    rows = np.ascontiguousarray(profiles.reshape(-1, profiles.shape[-1]).T)
    keys = rows.view(f"V{rows.shape[1]}").ravel()
    _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    if len(firsts) > 1 << 16:
        raise OverflowError("too many profiles to number")
    return profiles.take(firsts, axis=-1), numbers.astype(np.uint16)


@cache
def _suit_table(suit: Suit, form: Form) -> tuple[Numbers, Profiles]:
    """Reads a tile at a time, with a profile for each number of runs begun at the last two."""
    states = np.full((1, 1, form.sets + 1, 1 if form.pairs_of_a_tile else 2, 1), _NEVER, np.int8)
    states[0, 0, 0, 0] = 0
    table = np.zeros((), np.uint16)
    for at, tile in enumerate(suit.tiles):
        begins_runs = suit.in_row and at + 2 < len(suit.tiles) and not form.pairs_of_a_tile
        after = _read_tile(states, tile, _SAME_RUNS if begins_runs else 0, form)
        states, step = _distinct(after.reshape(*after.shape[:4], -1))
        table = np.ascontiguousarray(step.reshape(tile.copies + 1, -1).T).take(table, axis=0)
    return table, states[0, 0]


def _read_tile(states: Profiles, tile: Tile, most_runs: int, form: Form) -> Profiles:
    """From [runs that end here, runs that go on, sets, pair, state], for each count held."""
    ending, going, most, pairs, count = states.shape
    after = np.full((going, most_runs + 1, most, pairs, tile.copies + 1, count), _NEVER, np.int8)
    held = np.arange(tile.copies + 1, dtype=np.int8) * (not tile.is_wild)
    size, most_alike = (2, form.pairs_of_a_tile) if form.pairs_of_a_tile else (3, tile.stock // 3)
    choices = product(*map(range, (ending, going, most_runs + 1, most_alike + 1, pairs)))
    for old, recent, new, alike, pair in choices:
        taken, sets = old + recent + new + size * alike + 2 * pair, new + alike
        if taken <= tile.stock and sets < most:
            before = states[old, recent, : most - sets, : pairs - pair, None]
            best = after[recent, new, sets:, pair:]
            np.maximum(best, before + np.minimum(held, taken)[:, None], out=best)
    return after
