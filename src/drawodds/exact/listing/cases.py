"""Listing by rank, and by suit only where a flush is possible, for any game.

An *event* is that some hand reaches a threshold on one set of cards, such as five hearts. Where no
event happens, the question tells far fewer cards apart. Write f(U) for the question simplified for
the deals in which only the events U can happen. On a deal whose events are T, it equals f(T), which
by inclusion and exclusion is the sum, over S within T and U within S, of (-1)^(|S| - |U|) f(U). So
each set S is a *case*: the deals in which all of S happen, and a signed question for each U.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from drawodds.games.model import CardSet, members
from drawodds.games.situation import Table
from drawodds.questions.chosen import Chosen
from drawodds.questions.functions.most import Most
from drawodds.questions.functions.total import Total
from drawodds.questions.simplify import Threshold, simplify
from drawodds.questions.symmetry import Symmetry
from drawodds.questions.tree import Constant, Node, Operation, walk

Events = Mapping[CardSet, Sequence[Threshold]]  # an event happens if any of its thresholds is met

_MOST_EVENTS = 6


class Signed(NamedTuple):
    roots: Sequence[Node]
    sign: int


def likely_events(roots: Sequence[Node]) -> list[Events]:
    """Families of like thresholds, such as five of each suit."""
    families: dict[tuple[int, int], dict[CardSet, dict[Threshold, None]]] = {}
    for threshold in _thresholds(roots):
        family = families.setdefault((threshold.least, threshold.cards.bit_count()), {})
        family.setdefault(threshold.cards, {})[threshold] = None
    return [
        {cards: list(thresholds) for cards, thresholds in family.items()}
        for family in families.values()
        if 1 < len(family) <= _MOST_EVENTS
    ]


def _thresholds(roots: Sequence[Node]) -> Iterator[Threshold]:
    for node in walk(*roots):
        match node:
            case Operation(operator=">=", operands=(Most() as leaf, Constant(low=count))):
                seats, sets = leaf.seats, leaf.candidates
            case Operation(
                operator=">=", operands=(Total(weights=((cards, 1),)) as total, Constant(low=count))
            ):
                seats, sets = total.seats, [cards]
            case Chosen():  # no choice has more of a set than the seats that it is taken from
                yield from (each._replace(seats=node.seats) for each in _thresholds([node.term]))
                continue
            case _:
                continue
        if count > 1 and node.low < node.high:
            yield from (Threshold(seats, cards, count) for cards in sets)


class Cases:
    def __init__(self, roots: Sequence[Node], events: Events) -> None:
        self._roots, self.events = roots, events
        self._may_swap: dict[tuple[CardSet, CardSet], bool] = {}
        self._simplified: dict[tuple[CardSet, ...], list[Node]] = {}
        self._symmetry: Symmetry | None = None

    def questions(self, case: Sequence[CardSet]) -> list[Signed]:
        return [
            Signed(self.allowing(some), (-1) ** (len(case) - size))
            for size in range(len(case) + 1)
            for some in combinations(case, size)
        ]

    def allowing(self, possible: tuple[CardSet, ...]) -> list[Node]:
        if possible not in self._simplified:
            unmet = [
                each for key, own in self.events.items() if key not in possible for each in own
            ]
            self._simplified[possible] = simplify(self._roots, unmet)
        return self._simplified[possible]

    def by_size(self, table: Table) -> Iterator[Counter[tuple[CardSet, ...]]]:
        """The cases of one event, of two, and so on. Of those alike, one stands for all."""
        first_alike: dict[CardSet, CardSet] = {}
        for cards in self.events:
            earlier = dict.fromkeys(first_alike.values())
            first_alike[cards] = next(
                (old for old in earlier if self._alike(old, cards, table)), cards
            )
        for size in range(1, len(self.events) + 1):
            examples: dict[tuple[CardSet, ...], tuple[CardSet, ...]] = {}
            yield Counter(
                examples.setdefault(tuple(sorted(first_alike[cards] for cards in case)), case)
                for case in combinations(self.events, size)
            )

    def _alike(self, first: CardSet, second: CardSet, table: Table) -> bool:
        """Whether swapping the two sets, card for card, changes nothing."""
        pairs = dict(zip(members(first & ~second), members(second & ~first), strict=True))
        swap = pairs | {new: old for old, new in pairs.items()}
        if (
            any(cards & (first ^ second) for cards in self.events if cards not in (first, second))
            or {t.seats for t in self.events[first]} != {t.seats for t in self.events[second]}
            or any(row[a] != row[b] for row in (table.pile, *table.held) for a, b in pairs.items())
        ):
            return False
        for each in table.ranges:
            swapped = [tuple(sorted(swap.get(card, card) for card in hand)) for hand in each.hands]
            weights = dict(zip(each.hands, each.weights, strict=True))
            if tuple(map(weights.get, swapped)) != each.weights:
                return False
        if self._symmetry is None:
            self._symmetry = Symmetry(self._roots, [1 << card for card in range(len(table.pile))])
        if (first, second) not in self._may_swap:
            self._may_swap[first, second] = self._symmetry.allows(swap, {})
        return self._may_swap[first, second]
