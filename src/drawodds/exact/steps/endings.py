"""The question's values once the steps are over, when some cards may still be owed.

A short last draw is gone through here. Anything larger, or with other seats to deal, is an ordinary
table for the exact engines.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cache, reduce
from itertools import starmap
from math import comb
from operator import add, mul

from drawodds.base.budget import Budget
from drawodds.base.gmp import mpq
from drawodds.exact.route import Counter
from drawodds.exact.steps.states import State
from drawodds.exact.steps.view import View, selections, work_of
from drawodds.games.model import Counts
from drawodds.games.situation import Table
from drawodds.questions.classes import number_of_hands
from drawodds.questions.ratio import Ratio
from drawodds.questions.tree import Node, leaves

# The hand, the deck, the cards owed, and those of the other seats read, once they are dealt.
Ending = tuple[Counts, Counts, int, tuple[Counts, ...]]
Chances = dict[int, mpq]

_TABLE_WORK = 2_000  # about what the engines take for a small one
_TERM_WORK = 0.1
_BITS = 12  # for a class's count, in a hand packed into one number
_FIELD = (1 << _BITS) - 1
_BATCH = 4096  # hands read at once


class Endings:
    def __init__(
        self,
        roots: Sequence[Node],
        ratio: Ratio | None,
        finer: View,
        table: Table,
        counter: Counter,
        budget: Budget,
    ) -> None:
        """`best` aims to raise the first root, which is packed if it is this `ratio`."""
        self._roots, self._ratio, self._table, self._budget = roots, ratio, table, budget
        self._view, self._counter = View(roots, table), counter
        self._parts = [finer.index.within(cards) for cards in self._view.classes]
        read = {seat for leaf in leaves(*roots) for seat in leaf.seats}
        self._others = [seat for seat in sorted(read) if seat and table.places(seat)]
        self._seen_as = cache(self._project) if len(self._parts) < len(finer.classes) else tuple
        self._draws, self._ways = cache(self._all_draws), cache(self._ways_to_draw)
        self._finals, self._worths = cache(self._final_hands), cache(self._final_worths)
        self._values: list[dict[int, int]] = [{} for _ in roots]  # by packed hand
        self.mean = cache(self._mean)
        self._counted: dict[Ending, Sequence[Mapping[int, int]]] = {}

    def places_of_others(self) -> list[int]:
        """Of each seat that is read, and then of all the rest as one."""
        read = list(map(self._table.places, self._others))
        rest = sum(map(self._table.places, range(1, len(self._table.held)))) - sum(read)
        return [*read, rest] if rest else read

    def ending(self, state: State, owed: int) -> Ending:
        if self._seen_as is tuple and not state.others:
            return state.hand, state.deck, owed, ()
        others = tuple([self._seen_as(cards) for cards in state.others[: len(self._others)]])
        return self._seen_as(state.hand), self._seen_as(state.deck), owed, others

    def _table_at(self, ending: Ending) -> Table:
        (hand, deck, owed, others), cards = ending, self._view.cards
        held = [cards(hand), *self._table.held[1:]]
        for seat, dealt in zip(self._others, others, strict=False):
            held[seat] = tuple(map(add, held[seat], cards(dealt)))
        sizes = [
            self._table.sizes[0][seat] if seat in self._others else sum(own)
            for seat, own in enumerate(held)
        ]
        sizes[0] += owed
        return Table(cards(deck), tuple(held), (tuple(sizes),))

    def prepare(self, endings: Set[Ending]) -> None:
        """Read the hands that the small ones can end in, and have the engines count the large."""
        by_owed: dict[int, list[Ending]] = {}
        for ending in endings:
            if ending not in self._counted:
                by_owed.setdefault(ending[2], []).append(ending)
        large = [end for owed, own in by_owed.items() if self._is_large(owed, own) for end in own]
        small = endings - set(large) - self._counted.keys()
        self._read({(hand, owed) for hand, _, owed, _ in small})
        self._budget.foresee(len(large) * _TABLE_WORK / 2)
        start = self._budget.left
        for done, ending in enumerate(large, 1):
            by_root = self._counter.count(self._table_at(ending), len(large))
            self._counted[ending] = [ways for (ways,) in by_root]
            if done >= 20:  # by now the pace is known
                self._budget.foresee((start - self._budget.left) / done * (len(large) - done) / 2)

    def _is_large(self, owed: int, endings: Sequence[Ending]) -> bool:
        stock = self._view.stock
        draws, hands = number_of_hands(stock, owed), {hand for hand, *_ in endings}
        sizes = {sum(hand[:-1]) + owed for hand in hands}
        finals = min(len(hands) * draws, sum(number_of_hands(stock, size) for size in sizes))
        work = draws * len(stock) * (1 + len(endings) * _TERM_WORK / 2)
        work += finals * (len(stock) / 5 + sum(map(work_of, self._roots)))
        return bool(self._others) or work > len(endings) * _TABLE_WORK

    def _mean(self, ending: Ending) -> mpq:
        if self._ratio or ending in self._counted:
            ways, *_ = self._counted.get(ending) or self._by_value(ending)
            worth = self._ratio.unpack if self._ratio else int
            return mpq(sum(worth(value) * n for value, n in ways.items())) / sum(ways.values())
        hand, deck, owed, _ = ending
        usual, places, gains = self._worths(hand, owed)
        if not places:
            return usual
        drawn = map(self._ways(deck, owed).__getitem__, places)
        self._budget.spend(3 + len(places) * _TERM_WORK)
        return usual + mpq(sum(map(mul, drawn, gains)), comb(sum(deck), owed))

    def chances(self, reached: Mapping[Ending, mpq]) -> list[Chances]:
        """Each root's distribution, from the chance of each ending."""
        self.prepare(reached.keys())
        first, *others = self._roots
        if first.true_or_false and not others:
            true = sum([chance * self.mean(ending) for ending, chance in reached.items()])
            false = sum(reached.values()) - true  # a `given` leaves less than the whole
            return [{value: mpq(chance) for value, chance in enumerate((false, true)) if chance}]
        totals: list[Chances] = [{} for _ in self._roots]
        for ending, chance in reached.items():
            by_root = self._counted.get(ending) or self._by_value(ending)
            for total, ways in zip(totals, by_root, strict=True):
                each = chance / sum(ways.values())
                self._budget.spend(3 + 2 * len(ways))
                for value, count in ways.items():
                    total[value] = total.get(value, 0) + each * count
        return totals

    def _by_value(self, ending: Ending) -> Iterator[dict[int, int]]:
        hand, deck, owed, _ = ending
        drawn, finals = self._ways(deck, owed), self._finals(hand, owed)
        for values in self._values:
            self._budget.spend(len(drawn) * 2 * _TERM_WORK)
            ways: dict[int, int] = {}
            for final, count in zip(finals, drawn, strict=True):
                if count:
                    ways[values[final]] = ways.get(values[final], 0) + count
            yield ways

    def _project(self, counts: Counts) -> Counts:
        return tuple([sum([counts[kind] for kind in part]) for part in self._parts])

    def _all_draws(self, owed: int) -> tuple[list[int], list[Counts]]:
        """Each draw as a packed number, and for each class its count in each draw."""
        draws = [counts for counts, _ in selections(self._view.stock, owed)]
        self._budget.spend(len(draws) * len(self._parts))
        return list(map(_packed, draws)), list(zip(*draws, strict=True))

    def _ways_to_draw(self, deck: Counts, owed: int) -> list[int]:
        if not owed:
            return [1]
        draws, by_class = self._draws(owed)
        self._budget.spend(len(deck) * (2 + len(draws) * _TERM_WORK))
        factors = (
            map([comb(copies, n) for n in range(owed + 1)].__getitem__, counts)
            for copies, counts in zip(deck, by_class, strict=True)
        )
        return list(reduce(lambda ways, more: map(mul, ways, more), factors))

    def _final_hands(self, hand: Counts, owed: int) -> list[int]:
        start, draws = _packed(hand), self._draws(owed)[0]
        self._budget.spend(len(hand) + len(draws) * 2 * _TERM_WORK)
        return [start + draw for draw in draws]

    def _final_worths(self, hand: Counts, owed: int) -> tuple[mpq, list[int], list[int]]:
        """The value after one of the draws; then the draws that give another, and their gains."""
        worths = list(map(self._values[0].__getitem__, self._finals(hand, owed)))
        usual = worths[0]
        places = [at for at, worth in enumerate(worths) if worth != usual]
        return mpq(usual), places, [worths[at] - usual for at in places]

    def _read(self, starts: Iterable[tuple[Counts, int]]) -> None:
        finals = set[int]().union(*starmap(self._finals, starts)).difference(self._values[0])
        stock = self._view.stock
        self._budget.spend(len(finals) * (len(stock) / 5 + sum(map(work_of, self._roots))))
        hands = list(finals)
        for start in range(0, len(hands), _BATCH):
            batch = hands[start : start + _BATCH]
            # A hand with more of a class than there is has no ways, so any value will do for it.
            by_class = [
                [final >> _BITS * kind & _FIELD for final in batch] for kind in range(len(stock))
            ]
            for kind, copies in enumerate(stock[:-1]):
                if max(by_class[kind]) > copies:
                    by_class[kind] = [min(count, copies) for count in by_class[kind]]
            for values, root in zip(self._values, self._roots, strict=True):
                values.update(zip(batch, self._view.values(root, by_class), strict=True))


def _packed(counts: Counts) -> int:
    return sum([count << _BITS * kind for kind, count in enumerate(counts)])
