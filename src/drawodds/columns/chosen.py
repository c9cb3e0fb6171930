"""The greatest value of a term over the choices of cards, by a table that reads card after card.

The term is worked out once for every hand. Partial hands that no further cards tell apart then
share a state: five cards of poker need a few thousand. Choices that start alike share their steps.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, combinations, product
from math import comb
from typing import NamedTuple

import numpy as np

from drawodds.base.errors import TooLargeError
from drawodds.base.language import tr
from drawodds.columns.code import Cards, Entries, Integers, Op, Program
from drawodds.columns.replay import replay
from drawodds.columns.writer import Writer
from drawodds.games.model import CardSet, members
from drawodds.games.situation import Table
from drawodds.questions.chosen import Chosen
from drawodds.questions.tree import Node, Query

Build = Callable[[Sequence[Query], Table, int], Program]

# Each place of a hand is read as a symbol. Symbols 0 and 1 are for a place with no card in it.
# The sets of cards follow in reverse: of the sets A, B and C, a card of C is 2 and one of A is 4.
_NO_CHOICE = 0  # other places make the hand, so a choice with this one must lose
_BLANK = 1  # the hand is short
_DIGIT_BITS = 15


class _Reader(NamedTuple):
    steps: Sequence[Entries]  # by state and symbol; the last gives the value's place in order
    digits: Sequence[Entries]  # of the value above the least, by that place


def write_chosen(writer: Writer, leaf: Chosen, held: Sequence[int], build: Build) -> int:
    """`build` makes the term's own program, which fills the table."""
    sets = len(leaf.card_sets)
    reader = _reader(leaf.term, tuple(leaf.card_sets), sum(leaf.taken), build)
    writer.largest = max(writer.largest, len(reader.digits[0]), sets + _BLANK)
    ways = [
        combinations(_symbols(writer, held[at * sets :][:sets], size, taken), taken)
        for at, (size, taken) in enumerate(zip(leaf.sizes, leaf.taken, strict=True))
    ]
    states: dict[tuple[int, ...], int] = {(): writer.constant(0)}

    def state(symbols: tuple[int, ...]) -> int:
        if symbols not in states:
            before = state(symbols[:-1])
            states[symbols] = writer.look_up(reader.steps[len(symbols) - 1], [before, symbols[-1]])
        return states[symbols]

    best = writer.apply(Op.MAX, [state(common + own) for common, own in product(*ways)])
    digits = [writer.look_up(digit, [best]) for digit in reader.digits]
    return writer.sum(leaf.low, [(digit, 1 << at * _DIGIT_BITS) for at, digit in enumerate(digits)])


def _symbols(writer: Writer, counts: Sequence[int], size: int, taken: int) -> list[int]:
    """A column for each place of a sorted hand."""
    so_far = list(accumulate(counts, lambda total, more: writer.sum(0, [(total, 1), (more, 1)])))
    always = writer.constant(size)
    return [
        writer.apply(Op.SETS, [*so_far, always if place < taken else so_far[-1]], place + 1)
        for place in range(size)
    ]


@lru_cache(maxsize=16)
def _reader(term: Node, sets: tuple[CardSet, ...], size: int, build: Build) -> _Reader:
    values, numbers = _numbered(term, sets, size, build)
    steps: list[Entries] = []
    for cards in reversed(range(size)):
        rows = np.concatenate([numbers[block] for block in _grown(cards, len(sets) + 2)])
        as_bytes = rows.view(f"V{rows[0].nbytes}").ravel()
        _, firsts, states = np.unique(as_bytes, return_index=True, return_inverse=True)
        steps.insert(0, rows[firsts])
        numbers = _entries(states)
    above = [value - term.low for value in values]
    shifts = range(0, max(above[-1].bit_length(), 1), _DIGIT_BITS)
    digits = [[(value >> shift) % (1 << _DIGIT_BITS) for value in above] for shift in shifts]
    return _Reader(steps, [np.array(digit, np.uint16) for digit in digits])


def _numbered(
    term: Node, sets: Sequence[CardSet], size: int, build: Build
) -> tuple[list[int], Entries]:
    """The term's values, rising, and which one each hand has."""
    no_card = sum(sets).bit_length()
    cards = np.array([no_card] * 2 + [next(members(each)) for each in reversed(sets)], np.int16)
    table = Table((1,) * (no_card + 1), ((0,) * (no_card + 1),), ((size,),))
    hands = _hands(size, len(cards))
    values = replay(build([Query(term)], table, 0), table, cards[hands])[:, 0]
    values.clip(term.low, term.high, out=values)  # some hands have more copies than the deck
    values[(hands[:, :1] == _NO_CHOICE).any(axis=1)] = term.low
    rising = np.unique(values)
    return rising.tolist(), _entries(np.searchsorted(rising, values))


def _entries(numbers: Integers) -> Entries:
    if numbers.max() > np.iinfo(np.uint16).max:
        raise TooLargeError(tr("this term tells too many of the chosen hands apart"))
    return numbers.astype(np.uint16)


def _hands(size: int, symbols: int) -> Cards:
    """Every sorted hand, in the order of the last symbol, and then of the one before."""
    if not size:
        return np.zeros((1, 0), np.int16)
    shorter = _hands(size - 1, symbols)
    counts = [comb(last + size - 1, last) for last in range(symbols)]
    firsts = np.concatenate([shorter[:count] for count in counts])
    return np.column_stack([firsts, np.repeat(np.arange(symbols, dtype=np.int16), counts)])


def _grown(size: int, symbols: int) -> Iterator[Integers]:
    """For the hands of each last symbol: where each one stands with each symbol added."""
    added = np.arange(symbols, dtype=np.int64)
    if not size:
        yield added[None]
        return
    shorter = np.concatenate(list(_grown(size - 1, symbols)))
    starts = np.array([comb(last + size, size + 1) for last in range(symbols)], np.int64)
    for last in range(symbols):
        places = np.arange(comb(last + size - 1, size), comb(last + size, size), dtype=np.int64)
        before_last = shorter[: len(places)] + starts[last]
        yield np.where(added < last, before_last, places[:, None] + starts)
