"""Classes: the cards that a question cannot tell apart."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

from drawodds.games.model import CardSet
from drawodds.questions.tree import Leaf


def card_sets(leaves: Iterable[Leaf]) -> Iterator[CardSet]:
    return (cards for leaf in leaves for cards in leaf.card_sets)


def partition(sets: Iterable[CardSet]) -> list[CardSet]:
    """The fewest classes that make up every set, in deck order. Cards in no set are left out."""
    classes: list[CardSet] = []
    covered = 0
    for cards in set(sets):
        if cards & covered:
            classes = [part for old in classes for part in (old & cards, old & ~cards) if part]
        if cards & ~covered:
            classes.append(cards & ~covered)
        covered |= cards
    return sorted(classes, key=lambda cards: cards & -cards)


@lru_cache(maxsize=1024)
def number_of_hands(stock: tuple[int, ...], size: int) -> int:
    """How many hands of this size there are, when the copies of a class look alike."""
    ways = [1] + [0] * size
    for copies in stock:
        sums = [0, *accumulate(ways)]
        ways = [sums[total + 1] - sums[max(total - copies, 0)] for total in range(size + 1)]
    return ways[size]


class ClassIndex:
    """Finds the classes that make up a set of cards."""

    def __init__(self, classes: Iterable[CardSet]) -> None:
        self._by_lowest = {cards & -cards: (index, cards) for index, cards in enumerate(classes)}

    def within(self, cards: CardSet) -> list[int]:
        found = []
        while cards:
            index, own = self._by_lowest[cards & -cards]
            found.append(index)
            cards &= ~own
        return sorted(found)
