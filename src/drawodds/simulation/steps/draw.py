"""Random cards from piles that differ from lane to lane.

All lanes pick below the size of the largest pile. A lane whose pick is past its own pile picks
again, so each of its cards is exactly as likely.
"""

import numpy as np
from numpy.typing import NDArray

from drawodds.columns.code import Columns
from drawodds.kernels.jit import inlined
from drawodds.kernels.lanes import (
    add,
    any_true,
    both,
    either,
    greatest,
    less,
    load,
    smaller,
    splat,
    store,
    subtract,
    without,
)
from drawodds.kernels.picks import PICKS, load_words, next_random, store_picks

DRAW_COLUMNS = 3
_PICK, WANTED, _LEFT = range(DRAW_COLUMNS)


@inlined
def _pick(work: Columns, state: NDArray[np.uint64], bound: int) -> None:
    a, b = load_words(state, 0), load_words(state, 1)
    c, counter = load_words(state, 2), load_words(state, 3)
    odds = bound, (1 << 16) % bound
    lane = 0
    while lane < work.shape[1]:
        words, a, b, c, counter = next_random(a, b, c, counter)
        if store_picks(work, _PICK, lane, words, odds):
            lane += PICKS
    store(state, 0, a)
    store(state, 1, b)
    store(state, 2, c)
    store(state, 3, counter)


@inlined
def draw(source: Columns, target: Columns, work: Columns, state: NDArray[np.uint64]) -> bool:
    """Move as many cards as `work[WANTED]` says, or all. False if no lane gets any."""
    zero = left = splat(work, 0)
    for kind in range(len(source)):
        left = add(left, load(source, kind))
    wanted = smaller(load(work, WANTED), left)
    if not any_true(less(zero, wanted)):
        return False
    takes_all = without(less(zero, wanted), less(wanted, left))
    store(work, WANTED, without(wanted, takes_all))
    store(work, _LEFT, left)
    if any_true(takes_all):
        for kind in range(len(source)):
            store(target, kind, add(load(target, kind), both(load(source, kind), takes_all)))
            store(source, kind, without(load(source, kind), takes_all))
    while True:
        bound = greatest(both(load(work, _LEFT), less(zero, load(work, WANTED))))
        if not bound:
            return True
        _pick(work, state, bound)
        place = either(load(work, _PICK), less(load(work, WANTED), splat(work, 1)))  # or -1
        draws = without(less(place, load(work, _LEFT)), less(place, zero))
        store(work, WANTED, add(load(work, WANTED), draws))
        store(work, _LEFT, add(load(work, _LEFT), draws))
        for kind in range(len(source)):
            copies = load(source, kind)
            hit = without(less(place, copies), less(place, zero))
            place = subtract(place, copies)
            store(source, kind, add(copies, hit))
            store(target, kind, subtract(load(target, kind), hit))
