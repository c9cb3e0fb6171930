"""Classes: the cards that a question cannot tell apart."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

from drawodds.games.model import CardSet, members
from drawodds.questions.tree import Leaf


def card_sets(leaves: Iterable[Leaf]) -> Iterator[CardSet]:
    return (cards for leaf in leaves for cards in leaf.card_sets)


def partition(sets: Iterable[CardSet]) -> list[CardSet]:
    """The fewest classes that make up every set, in deck order. Cards in no set are left out."""
    belongs: dict[int, int] = {}
    for index, cards in enumerate(set(sets)):
        for card in members(cards):
            belongs[card] = belongs.get(card, 0) | 1 << index
    classes: dict[int, CardSet] = {}
    for card, signature in sorted(belongs.items()):
        classes[signature] = classes.get(signature, 0) | 1 << card
    return list(classes.values())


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
        self._class_of = {
            card: index for index, cards in enumerate(classes) for card in members(cards)
        }

    def within(self, cards: CardSet) -> list[int]:
        return sorted({self._class_of[card] for card in members(cards)})
