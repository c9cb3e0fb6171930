"""The best London mulligans, by a plain memoised recursion over Fractions.

Hands and decks are tuples of copies. It prints the chance, and the seconds that it took.
"""

import time
from fractions import Fraction
from functools import cache
from math import comb, prod

DECK = (9, 9, 6, 4, 8, 24)  # plains, island, dual, key, cheap, other
SIZE, MOST, DRAWS = 7, 3, 3


def wins(hand):
    plains, island, dual, key, cheap, _ = hand
    lands = plains + island + dual
    return lands >= 4 and plains + dual >= 2 and island + dual >= 1 and key >= 1 and cheap >= 1


def parts(cards, size):
    """Every way to pick so many of the cards."""
    if not cards:
        return [] if size else [()]
    firsts = range(min(cards[0], size) + 1)
    return [(first, *rest) for first in firsts for rest in parts(cards[1:], size - first)]


def moved(cards, kind, change):
    return (*cards[:kind], cards[kind] + change, *cards[kind + 1 :])


@cache
def after_draws(hand, deck, draws):
    if wins(hand):  # more cards cannot spoil it
        return 1
    if not draws:
        return 0
    total = sum(
        copies * after_draws(moved(hand, kind, 1), moved(deck, kind, -1), draws - 1)
        for kind, copies in enumerate(deck)
        if copies
    )
    return Fraction(total, sum(deck))


@cache
def new_hand(taken):
    total = 0
    for hand in parts(DECK, SIZE):
        deck = tuple(copies - held for copies, held in zip(DECK, hand, strict=True))
        best = max(after_draws(kept, deck, DRAWS) for kept in parts(hand, SIZE - taken))
        if taken < MOST:
            best = max(best, new_hand(taken + 1))
        total += prod(map(comb, DECK, hand)) * best
    return Fraction(total, comb(sum(DECK), SIZE))


if __name__ == "__main__":
    began = time.perf_counter()
    print(new_hand(0), time.perf_counter() - began)
