"""The state of a game as a row of integers, and how a play or a pass changes it.

Seats are numbered in the order of play. A seat's hand may be partly hidden: those cards are then
some of the pool, and it can play any of them.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from drawodds.climbing.legal import CARDS, NO_PLAY, PLAY, count_of, list_plays, size_of
from drawodds.climbing.packed import Book
from drawodds.climbing.search import Integers, Search, add_cards, fewest, start_hand
from drawodds.climbing.splitting import MOST_CARDS
from drawodds.kernels.jit import inlined, kernel

TURN, LAST, LAST_SEAT, POOL, SEATS = range(5)  # then each seat's three numbers
HAND, SIZE, HIDDEN, PER_SEAT = SEATS, SEATS + 1, SEATS + 2, 3
SCORE = 2  # a third column in a list of plays
MEMO_BITS = 16
SPREAD = 0x2545F4914F6CDD1D  # an odd number with no pattern, to hash by


class Setting(NamedTuple):
    """What stays the same through a game, and scratch."""

    book: Book
    sides: Integers  # by seat: a bit for each seat of its side
    splitter: Search
    memo: Integers  # rows of a hand and its fewest plays
    options: Integers  # lists of plays


@inlined
def hand_of(state: Integers, seat: int) -> Any:
    """All the cards that it might have."""
    at = PER_SEAT * seat
    return state[HAND + at] + (state[POOL] if state[HIDDEN + at] else 0)


@inlined
def cards_left(state: Integers, seat: int) -> Any:
    return state[SIZE + PER_SEAT * seat]


@inlined
def is_over(state: Integers) -> Any:
    return state[LAST] != NO_PLAY and cards_left(state, state[LAST_SEAT]) == 0


@inlined
def fewest_plays(setting: Setting, hand: int) -> Any:
    row = hand * SPREAD >> 64 - MEMO_BITS & (1 << MEMO_BITS) - 1
    if hand and setting.memo[row, 0] != hand:
        start_hand(setting.splitter, 0)
        for value in range(setting.book.values):
            add_cards(setting.splitter, value, count_of(setting.book, hand, value))
        setting.memo[row, 0], setting.memo[row, 1] = hand, fewest(setting.splitter, MOST_CARDS)
    return setting.memo[row, 1] if hand else 0


@inlined
def _unknown_part(book: Book, known: int, cards: int) -> tuple[int, int]:
    """The cards that must come from the pool, and how many they are."""
    part = size = 0
    for value in range(book.values):
        lacking = max(count_of(book, cards, value) - count_of(book, known, value), 0)
        part, size = part + (lacking << book.width * value), size + lacking
    return part, size


@inlined
def list_options(setting: Setting, state: Integers, first: int) -> int:
    """The plays of the seat to move, and then its pass. Returns the end of the list."""
    book, options, seat = setting.book, setting.options, state[TURN]
    hand, size = hand_of(state, seat), cards_left(state, seat)
    end = list_plays(book, hand, size, state[LAST], options, first, len(options) - 1)
    known, hidden = state[HAND + PER_SEAT * seat], state[HIDDEN + PER_SEAT * seat]
    if known and hidden and end < len(options) - 1:
        listed, end = end, first
        for at in range(first, listed):
            options[end, CARDS], options[end, PLAY] = options[at, CARDS], options[at, PLAY]
            end += _unknown_part(book, known, options[at, CARDS])[1] <= hidden
    options[end, CARDS], options[end, PLAY] = 0, NO_PLAY
    return end + (state[LAST] != NO_PLAY)  # type: ignore[no-any-return]


@inlined
def make(setting: Setting, state: Integers, cards: int, play: int) -> None:
    seat = state[TURN]
    at, state[TURN] = PER_SEAT * seat, seat + 1 if seat + 1 < len(setting.sides) else 0
    if play == NO_PLAY:
        if state[TURN] == state[LAST_SEAT]:
            state[LAST] = NO_PLAY
        return
    if state[HIDDEN + at]:
        part, size = _unknown_part(setting.book, state[HAND + at], cards)
        state[POOL] -= part
        state[HAND + at] += part
        state[HIDDEN + at] -= size
    state[HAND + at] -= cards
    state[SIZE + at] -= size_of(setting.book, play)
    state[LAST], state[LAST_SEAT] = play, seat


@kernel
def _make_in_turn(setting: Setting, states: Integers, options: Integers) -> None:
    for row in range(len(states)):
        option = options[row % len(options)]
        make(setting, states[row], option[CARDS], option[PLAY])


class Option(NamedTuple):
    cards: int
    play: int  # its place in the book


def after(setting: Setting, states: Integers, options: Sequence[Option]) -> Integers:
    """What each option of the seat to move leads to: from the first state, then the second..."""
    later = np.repeat(np.atleast_2d(states), len(options), axis=0)
    _make_in_turn(setting, later, np.array(options, np.int64))
    return later
