"""Kernels that find the fewest plays that empty a hand.

A hand is its wild cards and some masks: mask c has a bit for each value held more than c times.
Only the chains, and the kinds that name their cards, are searched. Other plays treat the values
of a class alike, so what the rest needs depends only on how many bits each mask has in each class.
That is in a table.

A play takes a wild card only for a value that has run out: otherwise the two could swap places.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.kernels.jit import inlined, kernel
from drawodds.kernels.picks import bit_count

Integers = NDArray[np.int64]

# `saves` is the most plays that taking one wing out of a hand can save. The moves up to
# `next_kind` are of the same kind, and no shorter.
_FIELDS = "body", "top", "wings", "wing_copies", "saves", "next_kind"
MOVE = np.dtype([(name, np.int64) for name in _FIELDS])


class Rules(NamedTuple):
    moves: NDArray[np.void]  # each a play without its wings
    needs: Integers  # [move, c]: the values that it takes more than c times; `top` is the last c
    size: int  # the most cards in a hand
    copies: Integers  # the most wild cards, and then the most of each value
    values: int
    free: int  # a mask of the values that a wild card can stand for
    apart: int  # a mask of the values that are never all among one play's wings
    classes: Integers  # masks
    ranks: Integers  # [class, c, bits in mask c]: these add up to a place in the table
    per_wild: int
    table: NDArray[np.uint8]


class Work(NamedTuple):
    """Scratch. A level is a hand that the search has reached."""

    hands: Integers  # [level, c], with one empty mask more, and then the wild cards
    tried: Integers  # by level: the next move or value to try
    chosen: Integers  # by level: the move that leads on
    wing_of: Integers  # by level: the level of the play whose wing leads on
    winged: Integers  # by level: a mask of the values that that play's wings have so far
    possible: Integers  # the moves that the first hand could make


class Search(NamedTuple):
    rules: Rules
    work: Work


@inlined
def _by_table(rules: Rules, hands: Integers, level: int) -> int:
    place = hands[level, -1] * rules.per_wild
    for group in range(len(rules.classes)):
        for c in range(hands.shape[1] - 2):
            place += rules.ranks[group, c, bit_count(hands[level, c] & rules.classes[group])]
    return np.int64(rules.table[place])  # type: ignore[return-value]


@inlined
def _copy_on(hands: Integers, level: int) -> None:
    for c in range(hands.shape[1]):
        hands[level + 1, c] = hands[level, c]


@inlined
def _take(rules: Rules, hands: Integers, level: int, values: int) -> bool:
    """One card of each of the values, if the hand can supply them."""
    lacking = values & ~hands[level, 0]
    hands[level, -1] -= bit_count(lacking)
    for c in range(hands.shape[1] - 2):
        hands[level, c] = hands[level, c] & ~values | hands[level, c + 1]
    return hands[level, -1] >= 0 and not lacking & ~rules.free


@inlined
def _may_make(rules: Rules, hands: Integers, level: int, move: int) -> bool:
    """A quick test, which most moves fail."""
    top = rules.moves[move]["top"]
    return bit_count(rules.needs[move, top] & ~hands[level, top]) <= hands[level, -1]  # type: ignore[no-any-return]


@inlined
def _make(rules: Rules, hands: Integers, level: int, move: int) -> bool:
    """If it can, it fills in the next level."""
    if not _may_make(rules, hands, level, move):
        return False
    _copy_on(hands, level)
    for c in range(rules.moves[move]["top"] + 1):
        if not _take(rules, hands, level + 1, rules.needs[move, c]):
            return False
    return True


@inlined
def _make_wing(rules: Rules, hands: Integers, level: int, move: int, value: int) -> bool:
    """The value after the last means a wing of wild cards alone."""
    copies = rules.moves[move]["wing_copies"]
    if value == rules.values:
        _copy_on(hands, level)
        hands[level + 1, -1] -= copies
        return hands[level + 1, -1] >= 0 and rules.free & ~rules.moves[move]["body"] != 0  # type: ignore[no-any-return]
    if not (hands[level, 0] & ~rules.moves[move]["body"]) >> value & 1:
        return False
    _copy_on(hands, level)
    is_made = True
    for _ in range(copies):
        is_made &= _take(rules, hands, level + 1, 1 << value)
    return is_made


@inlined
def _after_wings(rules: Rules, work: Work, first: int, best: int) -> int:
    """The fewest plays for the rest, once the moves so far have their wings; at most `best`."""
    end, may_save = first, 0
    for play in range(first):
        move = rules.moves[work.chosen[play]]
        if end + move["wings"] >= len(work.hands):
            return best  # they outnumber the cards
        for _ in range(move["wings"]):
            work.wing_of[end], end, may_save = play, end + 1, may_save + move["saves"]
    as_it_is = _by_table(rules, work.hands, first)
    if end == first or as_it_is - may_save >= best:
        return min(as_it_is, best) if end == first else best
    level, work.tried[first], work.winged[first] = first, 0, 0
    while level >= first:
        value, chosen = work.tried[level], work.chosen[work.wing_of[level]]
        if value > rules.values:
            level -= 1
            if level >= first:
                may_save += rules.moves[work.chosen[work.wing_of[level]]]["saves"]
            continue
        work.tried[level] += 1
        if not _make_wing(rules, work.hands, level, chosen, value):
            continue
        winged = work.winged[level] | 1 << value
        if rules.apart and not rules.apart & ~winged:
            continue
        later = may_save - rules.moves[chosen]["saves"]
        plays = _by_table(rules, work.hands, level + 1)
        if level + 1 == end:
            best = min(best, plays)
        elif max(plays - later, 0) < best:
            level, may_save = level + 1, later
            is_same_play = work.wing_of[level] == work.wing_of[level - 1]
            work.tried[level], work.winged[level] = (value, winged) if is_same_play else (0, 0)
    return best


@inlined
def start_hand(search: Search, wilds: int) -> None:
    hands = search.work.hands
    for c in range(hands.shape[1] - 1):
        hands[0, c] = 0
    hands[0, -1] = wilds


@inlined
def add_cards(search: Search, value: int, count: int) -> None:
    for c in range(count):
        search.work.hands[0, c] |= 1 << value


@inlined
def fewest(search: Search, most: int) -> int:
    """For the hand that has been started, or `most` if that is less."""
    rules, work = search
    best, possible, move = min(most, _by_table(rules, work.hands, 0)), 0, 0
    while move < len(rules.moves):
        top = rules.moves[move]["top"]
        if bit_count(work.hands[0, top]) + work.hands[0, -1] < bit_count(rules.needs[move, top]):
            move = rules.moves[move]["next_kind"]
            continue
        if _make(rules, work.hands, 0, move):
            work.possible[possible], possible = move, possible + 1
        move += 1
    level = work.tried[0] = 0
    while level >= 0:
        at = work.tried[level]
        if at == possible or level + 1 >= best:
            level -= 1
            continue
        work.tried[level], work.chosen[level] = at + 1, work.possible[at]
        if _make(rules, work.hands, level, work.chosen[level]):
            level += 1
            best = level + _after_wings(rules, work, level, best - level)
            work.tried[level] = at  # moves come in one order, and may repeat
    return best


@kernel
def fewest_of_each(search: Search, hands: Integers, most: int, found: Integers) -> None:
    """A hand is its wild cards, and then its cards of each value."""
    for row in range(len(hands)):
        start_hand(search, hands[row, 0])
        for value in range(search.rules.values):
            add_cards(search, value, hands[row, value + 1])
        found[row] = fewest(search, most)


@inlined
def _hand_at(rules: Rules, hands: Integers, lowest: Integers, place: int) -> int:
    """Start with a hand that has this place in the table, and return its size."""
    size = hands[0, -1] = place // rules.per_wild
    place %= rules.per_wild
    for c in range(hands.shape[1] - 1):
        hands[0, c] = 0
    for group in range(len(rules.classes) - 1, -1, -1):
        bits = rules.values
        for c in range(hands.shape[1] - 2):
            while rules.ranks[group, c, bits] > place:
                bits -= 1
            place, size = place - rules.ranks[group, c, bits], size + bits
            hands[0, c] |= lowest[group, bits]
    return size


@kernel
def fill_table(search: Search, lowest: Integers, first: int, end: int) -> None:
    """With moves for the plays that are not searched. A smaller hand has an earlier place.

    `lowest[group, n]` is a mask of n values of that class.
    """
    rules, work = search
    for place in range(first, end):
        size = _hand_at(rules, work.hands, lowest, place)
        best = size
        for move in range(len(rules.moves) if size <= rules.size else 0):
            work.chosen[0] = move
            if _make(rules, work.hands, 0, move):
                best = 1 + _after_wings(rules, work, 1, best - 1)
        rules.table[place] = best
