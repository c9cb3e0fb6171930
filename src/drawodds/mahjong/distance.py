"""Tables of how many tiles a hand lacks for some sets and a pair.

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
_SAME_RUNS = 2  # three runs from one tile are three triplets


class Suit(NamedTuple):
    copies: tuple[int, ...]  # of each tile in the game
    in_row: bool  # whether its tiles make runs


class DistanceTables(NamedTuple):
    suits: tuple[Numbers, ...]  # the copies held of each tile -> the suit's profile
    merges: tuple[Numbers, ...]  # [the suits so far, the next]; the last gives the distance


@lru_cache(16)
def distance_tables(suits: Sequence[Suit], sets: int) -> DistanceTables | None:
    """For two suits or more. None if the game's tiles make no target."""
    tables, (so_far, *others) = zip(*(_suit_table(suit, sets) for suit in suits), strict=True)
    merges = []
    for profiles in others[:-1]:
        sums = _max_plus(so_far, profiles)
        so_far, numbers = _distinct(sums.reshape(sets + 1, 2, -1))
        merges.append(numbers.reshape(sums.shape[2:]))
    shared = _max_plus(so_far, others[-1])[sets, 1]
    if shared.min() < 0:
        return None
    return DistanceTables(tables, (*merges, (3 * sets + 2 - shared).astype(np.uint16)))


def _max_plus(first: Profiles, second: Profiles) -> Profiles:
    most = len(first)
    sums = np.full((most, 2, first.shape[2], second.shape[2]), _NEVER, np.int8)
    for sets, pair in product(range(most), range(2)):
        added = first[: most - sets, : 2 - pair, :, None] + second[sets, pair]
        np.maximum(sums[sets:, pair:], added, out=sums[sets:, pair:])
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
def _suit_table(suit: Suit, sets: int) -> tuple[Numbers, Profiles]:
    """Reads a tile at a time, with a profile for each number of runs begun at the last two."""
    states = np.full((1, 1, sets + 1, 2, 1), _NEVER, np.int8)
    states[0, 0, 0, 0] = 0
    table = np.zeros((), np.uint16)
    for tile, copies in enumerate(suit.copies):
        begins_runs = suit.in_row and tile + 2 < len(suit.copies)
        after = _read_tile(states, copies, _SAME_RUNS if begins_runs else 0)
        states, step = _distinct(after.reshape(*after.shape[:4], -1))
        table = np.ascontiguousarray(step.reshape(copies + 1, -1).T).take(table, axis=0)
    return table, states[0, 0]


def _read_tile(states: Profiles, copies: int, most_runs: int) -> Profiles:
    """From [runs that end here, runs that go on, sets, pair, state], for each count held."""
    ending, going, most, _, count = states.shape
    after = np.full((going, most_runs + 1, most, 2, copies + 1, count), _NEVER, np.int8)
    choices = product(range(ending), range(going), range(most_runs + 1), range(2), range(2))
    for old, recent, new, triplet, pair in choices:
        taken, sets = old + recent + new + 3 * triplet + 2 * pair, new + triplet
        if taken <= copies and sets < most:
            shared = np.minimum(np.arange(copies + 1, dtype=np.int8), taken)[:, None]
            before = states[old, recent, : most - sets, : 2 - pair, None]
            best = after[recent, new, sets:, pair:]
            np.maximum(best, before + shared, out=best)
    return after
