"""Hands and decks as some trees see them: a count for each class, the counter's being last."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import comb

from drawodds.base.budget import Budget
from drawodds.games.model import CardSet, Counts, copies_in, members
from drawodds.games.situation import Table
from drawodds.questions.chosen import Chosen
from drawodds.questions.classes import ClassIndex, card_sets, partition
from drawodds.questions.evaluate import evaluate_all
from drawodds.questions.tree import Node, leaves, walk

_FEW = 8
_NODE_WORK = 0.2
_SET_WORK = 0.2
_START_HANDS = 8  # reading any hands costs as much as this many more


class View:
    def __init__(self, roots: Sequence[Node], table: Table) -> None:
        """The table has a place for the counter."""
        self._table, self._where = table, cache(self._find)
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

    def values(self, root: Node, by_class: Sequence[list[int]]) -> list[int]:
        """The tree's value for some hands of the first seat, given as each class's counts."""
        hands = len(by_class[0])

        @cache
        def count(cards: CardSet, seats: tuple[int, ...]) -> list[int]:
            within, known = self._where(cards, seats)
            if len(within) == 1 and not known:
                return by_class[within[0]]
            return list(
                map(sum, zip([known] * hands, *map(by_class.__getitem__, within), strict=True))
            )

        return evaluate_all(
            root, lambda leaf: [count(c, s) for s in leaf.hands for c in leaf.card_sets], hands
        )

    def _find(self, cards: CardSet, seats: tuple[int, ...]) -> tuple[list[int], int]:
        """The first seat's classes that count, and what other seats are known to add."""
        known = sum(copies_in(cards, self._table.held[seat]) for seat in seats if seat)
        return self.index.within(cards) if 0 in seats else [], known


class Reader:
    """One tree's values for the hands that have been asked about. It reads many at a time."""

    def __init__(self, view: View, root: Node, budget: Budget) -> None:
        self._view, self._root, self._budget, self._work = view, root, budget, work_of(root)
        self._known: dict[Counts, int] = {}

    def __call__(self, hands: Sequence[Counts]) -> list[int]:
        if new := [hand for hand in hands if hand not in self._known]:
            self._budget.spend(self._work * (len(new) + _START_HANDS))
            by_class = list(map(list, zip(*new, strict=True)))
            self._known.update(zip(new, self._view.values(self._root, by_class), strict=True))
        return [self._known[hand] for hand in hands]


def work_of(root: Node) -> float:
    """For one hand among many."""
    read = leaves(root)
    choosing = sum(leaf.choices * work_of(leaf.term) for leaf in read if isinstance(leaf, Chosen))
    return 1 + _NODE_WORK * len(walk(root)) + _SET_WORK * len(list(card_sets(read))) + choosing


def selections(stock: Counts, size: int) -> Iterable[tuple[Counts, int]]:
    """Every way to take so many from the stock: the count of each class, and the sets of cards."""
    if len(stock) <= _FEW and sum(stock) <= _FEW:
        return _from_few(stock, size)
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


@lru_cache(maxsize=1 << 13)
def _from_few(stock: Counts, size: int) -> list[tuple[Counts, int]]:
    """Small hands share their last classes, within a deck and between the decks of a sweep."""
    if not stock:
        return [] if size else [((), 1)]
    return [
        ((count, *rest), comb(stock[0], count) * ways)
        for count in range(min(stock[0], size) + 1)
        for rest, ways in _from_few(stock[1:], size - count)
    ]
