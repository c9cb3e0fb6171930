"""Where the first seat stands between two moves, and merging states that differ by a swap."""

from collections.abc import Sequence
from itertools import pairwise
from math import factorial, prod
from typing import NamedTuple

from drawodds.exact.steps.view import View
from drawodds.games.model import Counts
from drawodds.games.situation import Table
from drawodds.questions.symmetry import Symmetry
from drawodds.questions.tree import Node


class State(NamedTuple):
    """What is in none of the hands, nor in the deck, is set aside."""

    step: int
    hand: Counts
    deck: Counts
    owed: int = 0  # cards that are drawn, but that nothing has looked at yet
    limit: int | None = (
        None  # within a step: the most still to draw, or how many to set aside or redraw
    )
    before: Counts = ()  # within `look`: the hand without the cards looked at
    others: tuple[Counts, ...] = ()  # the other seats' cards, once a shuffle has made them matter

    @property
    def order(self) -> tuple[int, int, bool, int, int]:
        """Every move leads to a later one."""
        return self.step, self.hand[-1], self.limit is not None, sum(self.hand), self.owed


class Families:
    """Classes that can swap places: nothing tells them apart, and they have as many cards."""

    def __init__(self, roots: Sequence[Node] | None, view: View, table: Table) -> None:
        """Without the `roots` that read them, none swap."""
        others = [view.counts(hand) for hand in table.held[1:]]
        alike: dict[object, list[int]] = {}
        for kind, copies in enumerate(view.stock[:-1]):
            alike.setdefault((copies, *(hand[kind] for hand in others)), []).append(kind)
        self.families: list[list[int]] = []
        if roots is not None and len(alike) < len(view.stock) - 1:
            first = Symmetry(roots, view.classes).families()
            for kinds in alike.values():
                groups = (
                    [k for k in kinds if first[k] == name] for name in {first[k] for k in kinds}
                )
                self.families += [group for group in groups if len(group) > 1]
        self.swaps = prod(factorial(len(family)) for family in self.families)
        self._previous = {b: a for own in self.families for a, b in pairwise(own)}

    def sorted(self, state: State) -> State:
        """One form for all the states that differ by a swap within families."""
        if not self.families or state.others:
            return state
        hand, deck, before = list(state.hand), list(state.deck), list(state.before or state.hand)
        for family in self.families:
            rows = sorted([(hand[k], deck[k], before[k]) for k in family], reverse=True)
            for kind, row in zip(family, rows, strict=True):
                hand[kind], deck[kind], before[kind] = row
        looked = tuple(before) if state.before else ()
        return State(state.step, tuple(hand), tuple(deck), state.owed, state.limit, looked)

    def next_cards(self, state: State) -> dict[int, int]:
        """The classes that a draw can bring, with their cards. One stands for all alike."""
        hand, deck, before = state.hand, state.deck, state.before or state.hand
        if state.others:
            return {kind: copies for kind, copies in enumerate(deck) if copies}
        cards: dict[int, int] = {}
        standing_for: dict[int, int] = {}
        for kind, copies in enumerate(deck):
            if copies:
                other = self._previous.get(kind, kind)
                same = (hand[other], deck[other], before[other]) == (
                    hand[kind],
                    copies,
                    before[kind],
                )
                first = standing_for[kind] = standing_for.get(other, kind) if same else kind
                cards[first] = cards.get(first, 0) + copies
        return cards
