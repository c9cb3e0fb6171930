"""Helpers of kernels: the plays that a packed hand can make, wings and all."""

from typing import Any

from drawodds.climbing.packed import Book
from drawodds.climbing.search import Integers
from drawodds.kernels.jit import inlined
from drawodds.kernels.picks import bit_count

NO_PLAY = -1  # on the table, it means a free lead; as a choice, a pass
CARDS, PLAY = range(2)  # the columns of a list of plays


@inlined
def count_of(book: Book, hand: int, value: int) -> int:
    return hand >> book.width * value & (1 << book.width) - 1


@inlined
def at_least(book: Book, hand: int, copies: int) -> int:
    """A mask of the values held so many times. Those are the fields that an addition overflows."""
    full = 1 << book.width
    fields, added = book.evens * (full - 1), book.evens * (full - copies)
    even, odd = (hand & fields) + added, (hand >> book.width & fields) + added
    return even >> book.width & book.evens | odd & book.evens << book.width


@inlined
def holds(book: Book, hand: int, cards: int) -> bool:
    """Whether no field borrows, when the cards are subtracted."""
    fields, guards = book.evens * ((1 << book.width) - 1), book.evens << book.width
    even = (hand & fields | guards) - (cards & fields)
    odd = (hand >> book.width & fields | guards) - (cards >> book.width & fields)
    return even & odd & guards == guards


@inlined
def size_of(book: Book, play: int) -> Any:
    return book.shapes[book.plays[play]["shape"]]["size"]


@inlined
def _with_wings(book: Book, hand: int, play: int, found: Integers, end: int, room: int) -> int:
    """Wings are added from the lowest value up, so the last one added is the highest."""
    body, cards = book.plays[play]["body"], book.plays[play]["cards"]
    shape = book.shapes[book.plays[play]["shape"]]
    wings = chosen = value = 0
    while end < room:
        if chosen == shape["wings"]:
            if not book.apart or at_least(book, wings, 1) & book.apart != book.apart:
                found[end, CARDS], found[end, PLAY] = cards + wings, play
                end += 1
        elif value < book.values:
            is_spare = count_of(book, hand - wings, value) >= shape["wing_copies"]
            if is_spare and not count_of(book, body, value):
                wings, chosen = wings + (shape["wing_copies"] << book.width * value), chosen + 1
            else:
                value += 1
            continue
        if not chosen:
            break
        while not wings >> book.width * value:
            value -= 1
        wings -= shape["wing_copies"] << book.width * value
        chosen, value = chosen - 1, value + 1
    return end


@inlined
def list_plays(
    book: Book, hand: int, size: int, last: int, found: Integers, end: int, room: int
) -> int:
    """Adds the plays of at most `size` cards that beat `last`, up to `room`. Returns the end."""
    at, first = 0, 0
    if last != NO_PLAY:
        at, first = book.plays[last]["shape"], last + 1
    while at < len(book.shapes) and end < room:
        shape = book.shapes[at]
        ready = at_least(book, hand, max(shape["copies"], 1))
        if shape["size"] <= size and bit_count(ready) >= shape["length"]:
            for play in range(max(first, shape["first"]), shape["end"]):
                if book.plays[play]["body"] & ~ready:
                    continue
                if shape["copies"] or holds(book, hand, book.plays[play]["cards"]):
                    end = _with_wings(book, hand, play, found, end, room)
        at = shape["stronger"] if first > shape["first"] else at + 1
    return end


@inlined
def may_follow(book: Book, hand: int, size: int, last: int) -> bool:
    """Whether the hand has the body of a higher play of the same shape. It may lack the wings."""
    shape = book.shapes[book.plays[last]["shape"]]
    if shape["size"] > size or not shape["copies"]:
        return False
    ready = at_least(book, hand, shape["copies"])
    if not shape["anchored"]:
        return bool(ready >> book.width * (book.plays[last]["top"] + 1))
    is_held = False
    for play in range(last + 1, shape["end"]):
        is_held |= not book.plays[play]["body"] & ~ready
    return is_held


@inlined
def count_bombs(book: Book, hand: int, size: int) -> int:
    """The bodies in the hand of the kinds that have more power than the weakest."""
    bombs = 0
    for at in range(book.shapes[0]["stronger"], len(book.shapes)):
        shape = book.shapes[at]
        if shape["size"] > size:
            continue
        if not shape["anchored"]:
            bombs += bit_count(at_least(book, hand, shape["copies"]))
            continue
        for play in range(shape["first"], shape["end"]):
            bombs += holds(book, hand, book.plays[play]["cards"])
    return bombs
