"""Whole sample deals that meet a condition.

The kernel finds how many cards of each class go to each seat. Within a class, the condition cannot
tell cards apart, so a plain shuffle of each class completes a uniform deal.
"""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from drawodds.columns.code import FIRST_COUNT
from drawodds.columns.program import Program
from drawodds.games.model import Counts, members
from drawodds.games.situation import Table
from drawodds.questions.tree import Node, Query, constant
from drawodds.sampling.blocks import make_job, random_state
from drawodds.sampling.shuffle import Dealer, plan_shuffle

_PATIENCE_BLOCKS = 400  # blocks without a hit before giving up: about ten seconds


def find_deals(given: Node, table: Table, seed: int, count: int) -> tuple[list[list[Counts]], int]:
    """Up to `count` deals, each as the seats' hands, and how many deals were tried."""
    shuffle = plan_shuffle([Query(constant(0), given)], table, 0)
    program = shuffle.program
    block_deals = make_job([shuffle], seed, 1).block_deals
    dealer, shuffler = Dealer(shuffle, block_deals), random.Random(seed)
    found: list[list[Counts]] = []
    block = last_hit = 0
    while block - last_hit < _PATIENCE_BLOCKS:
        for shares in _hits(dealer, program, seed, block, block_deals):
            found.append(_complete(program, shares, table, shuffler))
            last_hit = block
            if len(found) == count:
                return found, (block + 1) * block_deals
        block += 1
    return found, block * block_deals


def _hits(
    dealer: Dealer, program: Program, seed: int, block: int, deals: int
) -> Iterator[list[list[int]]]:
    """For each deal of the block that meets the condition: each seat's count of each class."""
    state = random_state(seed, block)
    shape = len(program.seats), len(program.classes)
    counts = dealer.columns[FIRST_COUNT : FIRST_COUNT + shape[0] * shape[1]]
    while deals:
        deals -= dealer.deal(state, deals, stop_at_hit=True)
        for lane in np.flatnonzero(dealer.columns[program.answers[0].given]):
            yield counts[:, lane].reshape(shape).tolist()


def _complete(
    program: Program, shares: Sequence[Sequence[int]], table: Table, shuffler: random.Random
) -> list[Counts]:
    hands = [list(held) for held in table.held]

    def shuffled(cards: int) -> list[int]:
        pile = [card for card in members(cards) for _ in range(table.pile[card])]
        shuffler.shuffle(pile)
        return pile

    def give(seat: int, pile: list[int], count: int) -> None:
        for _ in range(count):
            hands[seat][pile.pop()] += 1

    spare = []
    for kind, cards in enumerate(program.classes):
        pile = shuffled(cards)
        for seat, share in zip(program.seats, shares, strict=True):
            give(seat, pile, share[kind])
        spare += pile
    unread = shuffled((1 << len(table.pile)) - 1 - sum(program.classes))
    for seat in program.seats:
        give(seat, unread, table.sizes[0][seat] - sum(hands[seat]))
    spare += unread
    shuffler.shuffle(spare)
    for seat, size in enumerate(table.sizes[0]):
        give(seat, spare, size - sum(hands[seat]))
    return [tuple(hand) for hand in hands]
