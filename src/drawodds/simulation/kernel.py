"""The hot loop: deal a column's worth of deals, run the question's program on them, and tally.

Dealing is selection sampling. Each card in turn picks a number below the cards left, and goes to
the seat whose free places cover that number. That gives every deal the same chance, and only
counts by class are ever stored.
"""

import numpy as np
from numpy.typing import NDArray

from drawodds.columns.code import FIRST_COUNT, LIVE, Code, Columns, Integers, Records
from drawodds.columns.kernel import run_code, tally
from drawodds.kernels.jit import inlined, kernel
from drawodds.kernels.lanes import add, less, load, splat, store, subtract
from drawodds.kernels.picks import PICKS, load_words, next_random, store_picks


@inlined
def _pick(picks: Columns, state: NDArray[np.uint64], pile: int, slivers: Integers) -> None:
    a, b = load_words(state, 0), load_words(state, 1)
    c, counter = load_words(state, 2), load_words(state, 3)
    for card in range(len(picks)):
        odds = pile - card, slivers[card]
        for lane in range(0, picks.shape[1], PICKS):
            while True:
                words, a, b, c, counter = next_random(a, b, c, counter)
                if store_picks(picks, card, lane, words, odds):
                    break
    store(state, 0, a)
    store(state, 1, b)
    store(state, 2, c)
    store(state, 3, counter)


@inlined
def _deal(columns: Columns, picks: Columns, pile: int, copies: Integers, bounds: Integers) -> None:
    """Count what each seat and all those before it get, then take differences."""
    for seat in range(len(bounds) - 1, -1, -1):
        row = FIRST_COUNT + seat * len(copies)
        free = splat(columns, bounds[seat])
        card = 0
        for kind in range(len(copies)):
            if bounds[seat] == pile:
                taken = splat(columns, copies[kind])
            elif card + copies[kind] > len(picks):
                taken = free  # the pile's last class fills whatever places are left
            else:
                store(columns, row + kind, free)
                for copy in range(card, card + copies[kind]):
                    free = add(free, less(load(picks, copy), free))
                taken = subtract(load(columns, row + kind), free)
            card += copies[kind]
            store(columns, row + kind, taken)
            if seat + 1 < len(bounds):
                after = row + len(copies) + kind
                store(columns, after, subtract(load(columns, after), taken))


@kernel
def run_deals(
    columns: Columns,
    picks: Columns,
    state: NDArray[np.uint64],
    shape: tuple[int, Integers, Integers, Integers],
    code: Code,
    answers: Records,
    tallies: Integers,
    deals: int,
    stop_at_hit: bool,
) -> int:
    """Deal and tally, and return how many deals were made.

    `stop_at_hit` returns once the first tally is not zero, with those deals still in the columns.
    """
    pile, copies, bounds, slivers = shape
    lanes = columns.shape[1]
    store(columns, LIVE, splat(columns, -1))
    for done in range(0, deals, lanes):
        for lane in range(deals - done, lanes):
            columns[LIVE, lane] = 0
        _pick(picks, state, pile, slivers)
        _deal(columns, picks, pile, copies, bounds)
        run_code(columns, code)
        tally(columns, answers, tallies)
        if stop_at_hit and tallies[0]:
            return min(done + lanes, deals)
    return deals
