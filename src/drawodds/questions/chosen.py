"""A game's term where a hand is so many of a player's own cards, and so many common ones."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations, product
from math import comb, prod

from drawodds.base.language import tr
from drawodds.games.model import CardSet
from drawodds.games.situation import Situation, Table
from drawodds.questions.classes import card_sets, partition
from drawodds.questions.evaluate import evaluate_all
from drawodds.questions.tree import Leaf, Node, frozen, leaves

ONE_HAND = (0,)  # the seats that the term reads

_MOST_CHOICES = 1_000
_MOST_ENTRIES = 6_000_000
_CHOICE_WORK = 0.002
_ENTRY_WORK = 0.2


@frozen
class Chosen(Leaf):
    """The term's greatest value over the ways to take cards. A hand that is short gives all."""

    term: Node
    deck: CardSet
    common: tuple[int, ...]
    taken: tuple[int, int]  # from each of `hands`
    sizes: tuple[int, int]  # the most that each has

    @property
    def hands(self) -> Sequence[tuple[int, ...]]:
        return self.common, tuple(seat for seat in self.seats if seat not in self.common)

    @cached_property
    def card_sets(self) -> Sequence[CardSet]:
        return partition([*card_sets(leaves(self.term)), self.deck])

    @property
    def choices(self) -> int:
        return prod(map(comb, self.sizes, self.taken))

    @property
    def entries(self) -> int:
        """Of its table, which has two symbols beside the sets."""
        return comb(len(self.card_sets) + 1 + sum(self.taken), sum(self.taken))

    @property
    def work(self) -> float:
        return self.choices * _CHOICE_WORK

    @property
    def table_work(self) -> float:
        return self.entries * _ENTRY_WORK

    def value(self, held: Sequence[int]) -> int:
        sets, ways = self.card_sets, []
        for at, taken in enumerate(self.taken):
            counts = zip(sets, held[at * len(sets) :], strict=False)
            hand = [cards for cards, count in counts for _ in range(count)]
            ways.append(set(combinations(hand, min(taken, len(hand)))))
        choices = [common + own for common, own in product(*ways)]

        def counted(leaf: Leaf) -> list[list[int]]:
            return [
                [sum(bool(card & cards) for card in choice) for choice in choices]
                for cards in leaf.card_sets
            ]

        return max(evaluate_all(self.term, counted, len(choices)))

    def signature(self, labels: Sequence[int]) -> Hashable:  # noqa: ARG002
        return self.taken  # the term has a signature of its own

    def with_term(self, term: Node) -> "Chosen":
        return replace(self, low=term.low, high=term.high, term=term)


def _sizes(situation: Situation, own: Sequence[int]) -> list[tuple[int, int]]:
    """The common cards and the player's own, in each deal of a sweep."""
    return [
        (sum(deal[seat] for seat in situation.common), sum(deal[seat] for seat in own))
        for deal in situation.table.sizes
    ]


def one_hand(situation: Situation, own: Sequence[int], taken: tuple[int, int]) -> Situation:
    """As the term sees it: the chosen cards are the only seat."""
    sizes = sorted({(sum(map(min, deal, taken)),) for deal in _sizes(situation, own)})
    copies = situation.game.copies
    return replace(situation, seats=("",), table=Table(copies, ((0,) * len(copies),), (*sizes,)))


def chosen(term: Node, situation: Situation, own: Sequence[int], taken: tuple[int, int]) -> Chosen:
    common, most = map(max, zip(*_sizes(situation, own), strict=True))
    return Chosen(
        term.low,
        term.high,
        term.true_or_false,
        tuple(sorted({*own, *situation.common})),
        term,
        (1 << len(situation.game.cards)) - 1,
        situation.common,
        (min(taken[0], common), min(taken[1], most)),
        (common, most),
    )


def why_too_large(leaf: Chosen) -> str | None:
    if leaf.choices > _MOST_CHOICES:
        return tr(
            "there are {count:,} ways to choose this hand's cards; the limit is {limit:,}",
            count=leaf.choices,
            limit=_MOST_CHOICES,
        )
    if leaf.entries > _MOST_ENTRIES:
        return tr("this term tells too many of the chosen hands apart")
    return None
