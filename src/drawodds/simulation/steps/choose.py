"""Trying every way to choose cards from a pile, in all lanes at once.

Each lane numbers the classes that its pile has: these are its *slots*. A way takes so many cards
from each slot, so five cards have 32 ways however many classes the deck has. Ways are walked depth
first, a card at a time, and a branch ends when no lane can follow it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.columns.code import LIVE, Code, Columns, Integers
from drawodds.columns.kernel import run_code
from drawodds.kernels.jit import inlined
from drawodds.kernels.lanes import (
    add,
    any_true,
    both,
    either,
    equal,
    greatest,
    less,
    load,
    splat,
    store,
    subtract,
    without,
)
from drawodds.kernels.picks import random_bits

# After its scores, a choice has these columns.
FEWER, TIED, AFTER_SCORES = range(3)  # minus the cards chosen; -1 where chance decided

_EVEN, _TAKE, _CHOSE, MASKS = range(4)


class Search(NamedTuple):
    """Working memory."""

    slots: Columns  # by class: its slot, or -1
    onward: Columns  # by slot: the cards in it and in later ones
    chosen: Columns  # by slot: the cards that the best way so far takes
    able: Columns  # by depth: the lanes that can follow the path so far
    best: Columns  # by score
    masks: Columns
    taken: Integers  # by slot: the cards that this way takes
    path: Integers  # by depth: the slot of each card taken
    sets: NDArray[np.float64]  # by lane: the sets of real cards that are tied for best


@inlined
def _number_slots(pile: Columns, search: Search) -> int:
    zero = count = splat(pile, 0)
    for kind in range(len(pile)):
        has = less(zero, load(pile, kind))
        store(search.slots, kind, either(count, equal(has, zero)))
        count = subtract(count, has)
    slots: int = greatest(count)
    onward = zero
    store(search.onward, slots, onward)
    for slot in range(slots - 1, -1, -1):
        for kind in range(len(pile)):
            here = equal(load(search.slots, kind), splat(pile, slot))
            onward = add(onward, both(here, load(pile, kind)))
        store(search.onward, slot, onward)
        store(search.chosen, slot, zero)
    return slots


@inlined
def _shift(hand: Columns, slots: Columns, slot: int, cards: Any) -> None:
    for kind in range(len(hand)):
        here = equal(load(slots, kind), splat(hand, slot))
        store(hand, kind, add(load(hand, kind), both(here, cards)))


@inlined
def _break_ties(search: Search, tied: Columns, slots: int, state: NDArray[np.uint64]) -> None:
    """A tied way replaces the best with its share of all the tied sets of real cards."""
    masks, onward = search.masks, search.onward
    for lane in range(masks.shape[1]):
        if masks[_EVEN, lane]:
            sets = earlier = 1.0
            for slot in range(slots):
                copies = onward[slot, lane] - onward[slot + 1, lane]
                if copies > 1:
                    for card in range(search.taken[slot]):
                        sets = sets * (copies - card) / (card + 1)
                    for card in range(search.chosen[slot, lane]):
                        earlier = earlier * (copies - card) / (card + 1)
            search.sets[lane] = sets + (search.sets[lane] if tied[0, lane] else earlier)
            share = random_bits(state[:, 0], 53) * 2.0**-53
            masks[_TAKE, lane] = -int(share * search.sets[lane] < sets)


@inlined
def _compare(scores: Columns, search: Search, slots: int, state: NDArray[np.uint64]) -> None:
    """Take this way where it is the best so far. `_EVEN` starts as the lanes that may take it."""
    masks, best, tied = search.masks, search.best, len(scores) - AFTER_SCORES + TIED
    better = without(load(masks, _EVEN), load(masks, _CHOSE))
    even = both(load(masks, _EVEN), load(masks, _CHOSE))
    for score in range(tied):
        better = either(better, both(even, less(load(best, score), load(scores, score))))
        even = both(even, equal(load(best, score), load(scores, score)))
    for score in range(tied):
        store(best, score, _where(better, load(scores, score), load(best, score)))
    store(masks, _CHOSE, either(load(masks, _CHOSE), better))
    store(masks, _TAKE, better)
    store(masks, _EVEN, even)
    if any_true(even):
        _break_ties(search, scores[tied:], slots, state)
    store(scores, tied, either(without(load(scores, tied), better), even))
    for slot in range(slots):
        taken = splat(masks, search.taken[slot])
        store(search.chosen, slot, _where(load(masks, _TAKE), taken, load(search.chosen, slot)))


@inlined
def _where(mask: Any, then: Any, otherwise: Any) -> Any:
    return either(both(then, mask), without(otherwise, mask))


@inlined
def choose(
    columns: Columns, move: Any, code: Code, search: Search, state: NDArray[np.uint64]
) -> None:
    classes, taken, path = len(search.slots), search.taken, search.path
    hand, sign = columns[move["target"] : move["target"] + classes], move["sign"]
    scores = columns[move["first_score"] : move["end_score"] + AFTER_SCORES]
    slots = _number_slots(columns[move["source"] : move["source"] + classes], search)
    store(search.able, 0, load(columns, LIVE))
    store(search.masks, _CHOSE, splat(columns, 0))
    depth = slot = 0
    is_new = True
    while True:
        lacking = subtract(load(columns, move["least"]), splat(columns, depth))
        if is_new:
            allowed = both(load(search.able, depth), less(lacking, splat(columns, 1)))
            if any_true(allowed):
                store(search.masks, _EVEN, allowed)
                run_code(columns, code)
                store(columns, move["end_score"] + FEWER, splat(columns, -depth))
                _compare(scores, search, slots, state)
            is_new = False
            continue
        able = less(splat(columns, depth), load(columns, move["most"]))
        able = both(able, load(search.able, depth))
        if slot < slots and any_true(able):
            left = subtract(load(search.onward, slot), splat(columns, taken[slot]))
            able = both(able, less(load(search.onward, slot + 1), left))
            able = without(able, less(left, lacking))
            if not any_true(able):
                slot += 1
                continue
            path[depth], changed, change, is_new = slot, slot, 1, True
            store(search.able, depth + 1, able)
        elif depth:
            changed, change = path[depth - 1], -1
            slot = changed + 1
        else:
            break
        depth += change
        taken[changed] += change
        _shift(hand, search.slots, changed, splat(columns, sign * change))
    for slot in range(slots):
        chosen = load(search.chosen, slot)
        _shift(hand, search.slots, slot, chosen if sign > 0 else subtract(splat(hand, 0), chosen))
    store(columns, move["end_score"] + FEWER, load(search.best, len(scores) - AFTER_SCORES + FEWER))
