"""Whether the first seat's side wins, when every hand is open and everyone plays their best.

The search goes depth first, and stops at a seat's first winning option. Three things keep it small:

- A table holds the states that are decided. Its key closes up the values that nobody holds, so
  `35 against 4` and `9K against Q` are one state. Values in a chain keep their places.
- Long plays, and those that leave the fewest plays, are tried first.
- A hand wins at once if nobody can answer any of its plays but the last.

With hidden cards, a seat may play whatever it could hold. A win is then one that needs no guess.
"""

from typing import Any, NamedTuple

import numpy as np

from drawodds.climbing.legal import (
    CARDS,
    NO_PLAY,
    PLAY,
    at_least,
    count_bombs,
    count_of,
    holds,
    may_follow,
)
from drawodds.climbing.search import Integers
from drawodds.kernels.jit import inlined, kernel
from drawodds.strategy.climbing.turns import (
    HAND,
    HIDDEN,
    LAST,
    LAST_SEAT,
    PER_SEAT,
    POOL,
    SCORE,
    SIZE,
    SPREAD,
    TURN,
    Setting,
    cards_left,
    fewest_plays,
    hand_of,
    is_over,
    list_options,
    make,
)

UNDECIDED, LOST, WON = -1, 0, 1
_FIRST, _END, _CHECK, _SLOT, _BEGAN, _FRAME = range(6)  # `_FIRST` is the next option to try
_OTHER_SPREAD = 0x5851F42D4C957F2D
_EFFORT = 0x7E  # of an entry: then comes its check, and its lowest bit is the result
_CHECK_BITS = ~0x7F
# What makes an option worth trying later. They gave the fewest states on random puzzles.
_PER_PLAY_LEFT, _PER_CARD, _BOMB, _PASS, _PASS_TO_PARTNER = 16, -8, 24, 8, -16


class Solver(NamedTuple):
    setting: Setting
    helpers: int  # a bit for each seat that chooses for the first seat's good
    table: Integers  # pairs of entries: the one that took most effort, and the latest
    states: Integers  # by level
    frames: Integers  # by level


def new_solver(setting: Setting, helpers: int, state: Integers, table_bits: int) -> Solver:
    levels = len(setting.sides) * int(state[SIZE::PER_SEAT].sum()) + 2
    table = np.zeros(1 << table_bits, np.int64)
    states, frames = np.zeros((levels, len(state)), np.int64), np.zeros((levels, _FRAME), np.int64)
    return Solver(setting, helpers, table, states, frames)


@inlined
def _may_answer(setting: Setting, state: Integers, seat: int, play: int) -> bool:
    book, hand, size = setting.book, hand_of(state, seat), cards_left(state, seat)
    if may_follow(book, hand, size, play):
        return True
    is_strongest = book.shapes[book.plays[play]["shape"]]["stronger"] == len(book.shapes)
    return not is_strongest and count_bombs(book, hand, size) > 0


@inlined
def _anchored_values(setting: Setting, state: Integers) -> int:
    book, found = setting.book, 0
    for seat in range(len(setting.sides)):
        hand, copies, ready = hand_of(state, seat), 0, 0
        for anchor in book.anchors:
            if anchor["copies"] != copies:
                copies = anchor["copies"]
                ready = at_least(book, hand, copies)
            found |= 0 if anchor["body"] & ~ready else anchor["body"]
    return found


@inlined
def _hashes(solver: Solver, state: Integers) -> tuple[int, int]:
    """Two independent ones, of all that matters in the state."""
    setting, book, last = solver.setting, solver.setting.book, state[LAST]
    word, above = solver.helpers << 4 | state[TURN], book.values
    if last != NO_PLAY:
        shape = book.shapes[book.plays[last]["shape"]]
        above = above if shape["anchored"] else book.plays[last]["top"]
        word |= (state[LAST_SEAT] | (last if shape["anchored"] else shape["first"]) + 1 << 4) << 20
    every = state[POOL]
    for seat in range(len(setting.sides)):
        every += state[HAND + PER_SEAT * seat]
        word = word * 41 + state[HIDDEN + PER_SEAT * seat]
    one, other, anchored = word * SPREAD, word * _OTHER_SPREAD, _anchored_values(setting, state)
    for value in range(book.values):
        if not count_of(book, every, value):
            continue
        word = count_of(book, state[POOL], value)
        for seat in range(len(setting.sides)):
            word = word << book.width | count_of(book, state[HAND + PER_SEAT * seat], value)
        word = (word << 6 | count_of(book, anchored, value) * (value + 1)) << 1 | (value > above)
        one = (one ^ one >> 31 & 0x1FFFFFFFF ^ word) * SPREAD
        other = (other ^ other >> 29 & 0x7FFFFFFFF ^ word) * _OTHER_SPREAD
    return one, other


@inlined
def _stands(solver: Solver, state: Integers, play: int) -> bool:
    """Whether none of those who choose against the seat to move can answer."""
    mine = solver.helpers >> state[TURN] & 1
    for seat in range(len(solver.setting.sides)):
        if solver.helpers >> seat & 1 != mine and _may_answer(solver.setting, state, seat, play):
            return False
    return True


@inlined
def _score_options(solver: Solver, state: Integers, first: int, end: int) -> bool:
    """The least score is tried first. Returns whether one or two plays go out unanswered."""
    setting, seat = solver.setting, state[TURN]
    book, options = setting.book, setting.options
    is_hidden, hand = state[HIDDEN + PER_SEAT * seat] > 0, hand_of(state, seat)
    passing = _PASS_TO_PARTNER if setting.sides[seat] >> state[LAST_SEAT] & 1 else _PASS
    for at in range(first, end):
        cards, play = options[at, CARDS], options[at, PLAY]
        plays = 2 if is_hidden else fewest_plays(setting, hand - cards)
        if plays == 0 or (plays == 1 and play != NO_PLAY and _stands(solver, state, play)):
            return True
        score = passing
        if play != NO_PLAY:
            shape = book.shapes[book.plays[play]["shape"]]
            score = _PER_CARD * shape["size"] + _BOMB * (shape["power"] > 0)
            score -= is_hidden * book.plays[play]["top"]
        options[at, SCORE] = score + _PER_PLAY_LEFT * plays
    return False


@inlined
def _runs_out(solver: Solver, state: Integers, first: int, end: int) -> bool:
    """Whether the seat on lead can shed all but one play, by plays that nobody can answer."""
    setting, options = solver.setting, solver.setting.options
    rest, cards, needed, at = hand_of(state, state[TURN]), 0, 1 << 20, end
    while True:
        plays = fewest_plays(setting, rest - cards)
        if plays < needed:
            rest, needed = rest - cards, plays
        at -= 1
        while at >= first and not (
            holds(setting.book, rest, options[at, CARDS])
            and _stands(solver, state, options[at, PLAY])
        ):
            at -= 1
        if needed <= 1 or at < first:
            return needed <= 1
        cards = options[at, CARDS]


@inlined
def _remember(solver: Solver, frame: Integers, spent: int, result: int) -> None:
    effort, slot = 0, frame[_SLOT]
    while spent - frame[_BEGAN] >> effort:
        effort += 1
    entry = frame[_CHECK] | effort + 1 << 1 | result
    if entry & _EFFORT >= solver.table[slot] & _EFFORT:
        solver.table[slot], entry = entry, solver.table[slot]
    solver.table[slot + 1] = entry


@inlined
def _enter(solver: Solver, level: int) -> Any:
    """The result if it is plain, or else the level gets its options."""
    setting, state, frame = solver.setting, solver.states[level], solver.frames[level]
    if is_over(state):
        return setting.sides[0] >> state[LAST_SEAT] & 1
    while state[LAST] != NO_PLAY and not _may_answer(setting, state, state[TURN], state[LAST]):
        make(setting, state, 0, NO_PLAY)
    one, other = _hashes(solver, state)
    frame[_CHECK], frame[_SLOT] = one & _CHECK_BITS, other >> 32 & len(solver.table) - 2
    for slot in range(frame[_SLOT], frame[_SLOT] + 2):
        if solver.table[slot] & _CHECK_BITS == frame[_CHECK]:
            return solver.table[slot] & 1
    frame[_FIRST] = solver.frames[level - 1, _END] if level else 0
    frame[_END] = list_options(setting, state, frame[_FIRST])
    wish = solver.helpers >> state[TURN] & 1
    runs_out = _score_options(solver, state, frame[_FIRST], frame[_END])
    if not (runs_out or state[LAST] != NO_PLAY or state[HIDDEN + PER_SEAT * state[TURN]]):
        runs_out = _runs_out(solver, state, frame[_FIRST], frame[_END])
    return wish if runs_out and setting.sides[0] >> state[TURN] & 1 == wish else UNDECIDED


@inlined
def _try_next(solver: Solver, level: int) -> None:
    options, first = solver.setting.options, solver.frames[level, _FIRST]
    best = first
    for at in range(first + 1, solver.frames[level, _END]):
        best = at if options[at, SCORE] < options[best, SCORE] else best
    for field in range(solver.states.shape[1]):
        solver.states[level + 1, field] = solver.states[level, field]
    make(solver.setting, solver.states[level + 1], options[best, CARDS], options[best, PLAY])
    for column in range(options.shape[1]):
        options[best, column] = options[first, column]
    solver.frames[level, _FIRST] += 1


@kernel
def decide(solver: Solver, states: Integers, results: Integers, allowance: int) -> int:
    """Fills in the undecided results, in order. Returns the states that it searched.

    It stops at `allowance`. A later call starts again, but finds most of the work in the table.
    """
    spent = 0
    for row in range(len(states)):
        if results[row] != UNDECIDED:
            continue
        for field in range(states.shape[1]):
            solver.states[0, field] = states[row, field]
        level = 0
        while level >= 0:
            spent, solver.frames[level, _BEGAN] = spent + 1, spent
            result = _enter(solver, level)
            is_full = solver.frames[level, _END] >= len(solver.setting.options) - 1
            if result == UNDECIDED and (spent >= allowance or is_full):
                return allowance
            while result != UNDECIDED and (level := level - 1) >= 0:
                frame, wish = solver.frames[level], solver.helpers >> solver.states[level, TURN] & 1
                if result == wish or frame[_FIRST] == frame[_END]:
                    _remember(solver, frame, spent, result)
                else:
                    result = UNDECIDED
            if level >= 0:
                _try_next(solver, level)
                level += 1
        results[row] = result
    return spent
