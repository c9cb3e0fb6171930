"""From checked steps to a script.

The cards set aside are not kept track of: they are those in no hand, nor in the deck.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import comb
from typing import assert_never

import numpy as np

from drawodds.base.language import tr
from drawodds.columns.code import Op, Records
from drawodds.columns.program import write_trees
from drawodds.columns.writer import Writer
from drawodds.games.model import CardSet, copies_in
from drawodds.games.situation import Table
from drawodds.questions.classes import card_sets, partition
from drawodds.questions.steps.model import (
    Discard,
    Draw,
    Given,
    Look,
    Mulligan,
    Prefer,
    Search,
    Shuffle,
    Step,
    Steps,
    picked_cards,
    trees,
    with_counter,
)
from drawodds.questions.steps.sizes import Sizes
from drawodds.questions.tree import Node, Query, leaves
from drawodds.simulation.steps.dealer import Event, SteppedShuffle
from drawodds.simulation.steps.script import Script

MOST_WAYS = 100_000  # that one choice tries
_MOST_SETS = 10**300  # of real cards, since floats weigh the ties


def plan_steps(
    queries: Sequence[Query], table: Table, steps: Steps, deal: int = 0, variant: int = 0,
    *, whole: bool = False,
) -> SteppedShuffle:  # fmt: skip
    """The script for one size and one number of draws. `whole` deals every seat, card by card."""
    chosen, counter = steps.variants[variant], 1 << len(table.pile)
    roots = [root for query in queries for root in query.roots]
    read = leaves(*roots, *(tree for step in chosen for tree in trees(step)))
    if whole:
        seats, classes = list(range(len(table.held))), [1 << at for at in range(len(table.pile))]
    else:
        others = {seat for leaf in read for seat in leaf.seats if table.places(seat, deal)}
        apart = partition([counter - 1, *picked_cards(chosen), *card_sets(read)])
        seats, classes = sorted({0} | others), [cards for cards in apart if cards != counter]
    return _Planner(queries, table, deal, steps, seats, classes).plan(chosen)


def _scores(prefer: Prefer) -> tuple[Node, ...]:
    assert isinstance(prefer, tuple), "best is never simulated"
    return prefer


class _Planner:
    def __init__(
        self, queries: Sequence[Query], table: Table, deal: int, steps: Steps,
        seats: Sequence[int], classes: Sequence[CardSet],
    ) -> None:  # fmt: skip
        self._table, self._deal, self._steps, self._classes = table, deal, steps, classes
        # The first seat can lose the cards that it holds, so its columns count them too.
        cards = tuple(map(sum, zip(table.pile, table.held[0], strict=True)))
        loose = replace(table, pile=cards, held=((0,) * len(cards), *table.held[1:]))
        self._writer = writer = Writer(with_counter(loose), seats, [*classes, 1 << len(cards)])
        self._script = Script(writer, queries)
        self._copies = [copies_in(each, cards) for each in classes]
        self._hand = writer.first_count(0)
        self._deck, self._offered, self._thrown = (writer.new_column(len(classes)) for _ in "123")
        size = table.sizes[deal][0]
        self._places = {seat: table.places(seat, deal) for seat in range(1, len(table.held))}
        self._sizes = Sizes(size, size, size, sum(cards), sum(self._places.values()))
        self._dealt: list[int] = []  # the piles of the other seats, so far
        self._at = 0  # the step being written

    def plan(self, steps: Sequence[Step]) -> SteppedShuffle:
        if isinstance(first := steps[0], Mulligan):
            openings = [self._round(first, taken) for taken in range(first.taken, first.most + 1)]
        else:
            self._open(with_holds=True)
            self._script.record(Event("kept"), self._writer.constant(1))
            openings = [self._script.cut()]
        if self._steps.others_matter:
            self._deal_others(unread_too=True)
        for self._at, step in enumerate(steps):
            match step:
                case Draw():
                    self._draw(step)
                case Discard():
                    self._discard(step)
                case Look():
                    self._look(step)
                case Search():
                    self._search(step)
                case Shuffle():
                    self._shuffle_back(self._writer.constant(1))
                case Given():
                    self._script.drop(Event("given", self._at), self._fails(step.condition))
                case Mulligan():
                    pass  # it is in the openings
                case _:
                    assert_never(step)
            self._sizes = self._sizes.after(step)
        if not self._steps.others_matter:
            self._deal_others(unread_too=False)
        return self._script.finish(openings)

    def _open(self, *, with_holds: bool) -> None:
        writer, places = self._writer, self._sizes.most
        for kind, cards in enumerate(self._classes):
            held = copies_in(cards, self._table.held[0]) if with_holds else 0
            writer.assign(self._hand + kind, held)
            writer.assign(self._deck + kind, self._copies[kind] - held)
            places -= held
        self._script.draw(self._deck, self._hand, writer.constant(places), places)

    def _round(self, step: Mulligan, taken: int) -> Records:
        assert step.keep is not None
        writer, script, size = self._writer, self._script, self._sizes.most
        writer.assign(self._hand + len(self._classes), taken)
        self._open(with_holds=taken == step.taken)
        tied = writer.constant(0)
        if aside := step.set_aside(taken, size):
            count, scores = writer.constant(aside), (step.keep, *_scores(step.prefer))
            ways = self._ways(self._copies, size, aside, aside)
            _, tied = script.choose(self._hand, -1, (count, count), scores, depth=aside, ways=ways)
        fails = self._fails(step.keep)
        if taken < step.most:
            script.drop(Event("mulligan", taken), fails)
        else:
            script.record(Event("forced"), fails)
        script.record(Event("kept", taken), writer.constant(1))
        script.record(Event("by_chance"), tied)
        return script.cut()

    def _draw(self, step: Draw) -> None:
        count, most = self._count(step.count, self._sizes.cards)
        if step.until is None:
            self._take_cards(step, count, most)
            return
        assert isinstance(step.until, Node), "best is never simulated"
        writer = self._writer
        was_short = writer.assign(writer.new_column(), 0)

        def before_each(draws: int) -> None:
            is_empty = writer.apply(Op.EQUAL, [self._total(self._deck), writer.constant(0)])
            is_short = writer.apply(Op.MIN, [draws, is_empty])
            writer.assign(was_short, 0, (writer.apply(Op.MAX, [was_short, is_short]), 1))
            if step.reshuffle:
                self._shuffle_back(is_short)

        before = before_each if step.reshuffle is not False else lambda _: None
        self._script.draw_until((self._deck, self._hand), count, most, step.until, before)
        if step.reshuffle is None:
            self._refuse_if_short(was_short)

    def _take_cards(self, step: Draw | Discard, count: int, most: int) -> None:
        writer, script = self._writer, self._script
        if step.reshuffle is False:
            script.draw(self._deck, self._hand, count, most)
            return
        lacking = writer.assign(writer.new_column(), 0, (count, 1), (self._total(self._deck), -1))
        lacking = writer.apply(Op.MAX, [lacking, writer.constant(0)])
        is_short = writer.apply(Op.SETS, [lacking], 1)
        script.draw(self._deck, self._hand, count, most)
        if step.reshuffle:
            self._shuffle_back(is_short)
            script.draw(self._deck, self._hand, lacking, most)
        else:
            self._refuse_if_short(is_short)

    def _refuse_if_short(self, is_short: int) -> None:
        writer = self._writer
        has_aside = writer.apply(Op.MAX, list(map(self._set_aside, range(len(self._classes)))))
        self._script.drop(Event("runs_out", self._at), writer.apply(Op.MIN, [is_short, has_aside]))
        if self._sizes.others:
            self._script.drop(Event("short", self._at), is_short)

    def _set_aside(self, kind: int) -> int:
        piles = self._hand, self._deck, *self._dealt
        return self._writer.sum(self._copies[kind], [(pile + kind, -1) for pile in piles])

    def _shuffle_back(self, where: int) -> None:
        """In the lanes where that column is 1."""
        writer = self._writer
        for kind in range(len(self._classes)):
            back = writer.apply(Op.CHOOSE, [where, self._set_aside(kind), writer.constant(0)])
            writer.assign(self._deck + kind, 0, (self._deck + kind, 1), (back, 1))

    def _fails(self, condition: Node) -> int:
        writer = self._writer
        return writer.apply(Op.EQUAL, [*write_trees(writer, condition), writer.constant(0)])

    def _discard(self, step: Discard) -> None:
        writer, script, size = self._writer, self._script, self._sizes.most
        count, most = self._count(step.most, size)
        least, _ = self._count(step.least, size)
        kinds = self._offer(self._hand, step.cards)
        if scores := _scores(step.prefer):
            copies = [self._copies[kind] for kind in kinds]
            least = writer.apply(Op.MIN, [least, count, self._total(self._offered)])
            ways, counts = self._ways(copies, size, 0, most), (least, count)
            thrown, tied = script.choose(self._offered, -1, counts, scores, depth=most, ways=ways)
        else:
            thrown, tied = self._pick_at_random(kinds, count, most)
            self._add(self._hand, kinds, (self._thrown, -1))
        script.record(Event("by_chance", self._at), tied)
        if step.redraws:
            self._take_cards(step, thrown, most)

    def _offer(self, pile: int, cards: CardSet) -> list[int]:
        """Copies those of the pile's cards to choose from, and returns their classes."""
        kinds = [kind for kind, own in enumerate(self._classes) if own & cards]
        self._empty(self._offered)
        self._add(self._offered, kinds, (pile, 1))
        return kinds

    def _add(self, pile: int, kinds: Sequence[int], *signed: tuple[int, int]) -> None:
        for kind in kinds:
            terms = [(other + kind, sign) for other, sign in ((pile, 1), *signed)]
            self._writer.assign(pile + kind, 0, *terms)

    def _pick_at_random(self, kinds: Sequence[int], count: int, most: int) -> tuple[int, int]:
        """From those offered to `_thrown`. The columns of how many, and of whether it mattered."""
        writer, offered = self._writer, self._total(self._offered)
        picked = writer.apply(Op.MIN, [count, offered])
        present = writer.apply(Op.SETS, [self._offered + kind for kind in kinds], 1)
        spare = [writer.sum(0, [(offered, 1), (picked, -1)]), writer.sum(-1, [(present, 1)])]
        tied = writer.apply(Op.SETS, [writer.apply(Op.MIN, [picked, *spare])], 1)
        picked = writer.assign(writer.new_column(), 0, (picked, 1))
        self._empty(self._thrown)
        self._script.draw(self._offered, self._thrown, picked, most)
        return picked, tied

    def _search(self, step: Search) -> None:
        take, most = self._count(step.take, self._sizes.cards)
        kinds = self._offer(self._deck, step.cards)
        if scores := _scores(step.prefer):
            copies = [self._copies[kind] for kind in kinds]
            take = self._writer.apply(Op.MIN, [take, self._total(self._offered)])
            ways = self._ways(copies, sum(copies), 0, most)
            self._add(self._deck, kinds, (self._hand, 1))  # the choice changes only the hand
            _, tied = self._script.choose(
                self._offered, 1, (take, take), scores, depth=most, ways=ways
            )
            self._add(self._deck, kinds, (self._hand, -1))
        else:
            _, tied = self._pick_at_random(kinds, take, most)
            self._add(self._hand, kinds, (self._thrown, 1))
            self._add(self._deck, kinds, (self._thrown, -1))
        self._script.record(Event("by_chance", self._at), tied)

    def _look(self, step: Look) -> None:
        count, size = self._count(step.count, self._sizes.cards)
        take, most = self._count(step.take, size)
        self._empty(self._offered)
        self._script.draw(self._deck, self._offered, count, size)
        take = self._writer.apply(Op.MIN, [take, self._total(self._offered)])
        ways = self._ways(self._copies, size, min(max(step.take.low, 0), most), most)
        _, tied = self._script.choose(
            self._offered, 1, (take, take), _scores(step.prefer), depth=most, ways=ways
        )
        self._script.record(Event("by_chance", self._at), tied)

    def _deal_others(self, *, unread_too: bool) -> None:
        writer = self._writer
        piles = {writer.first_count(seat): self._places[seat] for seat in writer.seats[1:]}
        if unread_too and (unread := self._sizes.others - sum(piles.values())):
            piles[writer.new_column(len(self._classes))] = unread
        for pile, count in piles.items():
            self._empty(pile)
            self._script.draw(self._deck, pile, writer.constant(count), count)
        self._dealt = list(piles)

    def _count(self, count: Node, most: int) -> tuple[int, int]:
        """The column of a number of cards, and a bound on the cards that it can move."""
        writer = self._writer
        [column] = write_trees(writer, count)
        if count.low < 0:
            negative = writer.apply(Op.AT_LEAST, [writer.constant(-1), column])
            self._script.drop(Event("negative", self._at), negative)
        return column, min(max(count.high, 0), most)

    def _empty(self, pile: int) -> None:
        for kind in range(len(self._classes)):
            self._writer.assign(pile + kind, 0)

    def _total(self, pile: int) -> int:
        return self._writer.sum(0, [(pile + kind, 1) for kind in range(len(self._classes))])

    def _ways(self, copies: Sequence[int], size: int, least: int, most: int) -> int:
        """A bound on the ways to choose `least` to `most` of `size` cards from such classes."""
        size = min(size, sum(copies))
        by_classes = np.ones(1, np.int64)
        for each in copies:
            by_classes = np.convolve(by_classes, np.ones(min(each, most) + 1, np.int64))
            by_classes = np.minimum(by_classes[: most + 1], MOST_WAYS + 1)
        sets = sum(comb(size, count) for count in range(least, most + 1))
        ways = min(int(by_classes[least:].sum()), sets)
        if ways > MOST_WAYS or sets > _MOST_SETS:
            raise self._steps.error(
                self._at,
                tr(
                    "this choice has too many ways to try in each deal; the limit is {limit:,}. "
                    "Choose fewer cards (a smaller most or take), from fewer cards, or tell fewer "
                    "cards apart.",
                    limit=MOST_WAYS,
                ),
            )
        return ways
