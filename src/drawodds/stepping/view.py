"""Hands and decks as some trees see them: a count for each class, the counter's being last."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import comb

from drawodds.base.budget import Budget
from drawodds.games.model import Counts, copies_in, members
from drawodds.games.situation import Table
from drawodds.questions.classes import ClassIndex, card_sets, partition
from drawodds.questions.evaluate import evaluator
from drawodds.questions.tree import Leaf, Node, leaves, walk

_NODE_WORK = 0.8
_SET_WORK = 0.35


class View:
    def __init__(self, roots: Sequence[Node], table: Table, budget: Budget) -> None:
        """The table has a place for the counter."""
        self._table, self._budget = table, budget
        counter = 1 << len(table.pile) - 1
        self.classes = partition([*card_sets(leaves(*roots)), counter - 1, counter])
        self.index = ClassIndex(self.classes)
        own = zip(self.counts(table.pile), self.counts(table.held[0]), strict=True)
        self.stock = tuple(map(sum, own))  # all that the first seat could get

    def counts(self, cards: Counts) -> Counts:
        return tuple([copies_in(each, cards) for each in self.classes])

    def cards(self, counts: Counts) -> Counts:
        """Cards that make these counts: the first of each class stands for all of it."""
        cards = [0] * len(self._table.pile)
        for each, count in zip(self.classes, counts, strict=True):
            cards[next(members(each))] = count
        return tuple(cards)

    def reader(self, root: Node) -> Callable[[Counts], int]:
        """The tree's value for a hand of the first seat, when the others are as they are known."""
        value, work = evaluator(root, self._held), work_of(root)

        @cache
        def read(hand: Counts) -> int:
            self._budget.spend(work)
            return value(hand)

        return read

    def _held(self, leaf: Leaf) -> Callable[[Counts], list[int]]:
        others = [self._table.held[seat] for seat in leaf.seats if seat]
        sets = [
            (
                self.index.within(cards) if 0 in leaf.seats else [],
                sum(copies_in(cards, hand) for hand in others),
            )
            for cards in leaf.card_sets
        ]
        if all(len(within) == 1 and not known for within, known in sets):
            only = [within[0] for within, _ in sets]
            return lambda hand: [hand[kind] for kind in only]
        return lambda hand: [sum([hand[kind] for kind in within], known) for within, known in sets]


def work_of(root: Node) -> float:
    return 2 + _NODE_WORK * len(walk(root)) + _SET_WORK * len(list(card_sets(leaves(root))))


def selections(stock: Counts, size: int) -> Iterator[tuple[Counts, int]]:
    """Every way to take so many from the stock: the count of each class, and the sets of cards."""
    partial: list[tuple[Counts, int, int]] = [((), size, 1)]
    later = sum(stock)
    for copies in stock:
        later -= copies
        partial = [
            ((*counts, count), left - count, ways * comb(copies, count))
            for counts, left, ways in partial
            for count in range(max(left - later, 0), min(left, copies) + 1)
        ]
    return ((counts, ways) for counts, _, ways in partial)
