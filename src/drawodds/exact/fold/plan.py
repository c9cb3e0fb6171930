"""Before the fold: which seats are pooled, what the classes are, and the order to deal them in."""

from collections.abc import Mapping, Sequence
from math import log
from typing import Any, NamedTuple

from drawodds.base.budget import Budget
from drawodds.exact.fold.polynomials import ways_to_deal
from drawodds.exact.fold.readers.accumulator import Accumulator, Layout, Reader
from drawodds.exact.fold.readers.groups import Grouping
from drawodds.exact.fold.residual import Range
from drawodds.exact.fold.translate import Translator
from drawodds.games.model import CardSet, copies_in
from drawodds.games.situation import Table
from drawodds.questions.classes import ClassIndex, partition

_ORDERS_TRIED = 12
_LONG_SWEEP = 64

_Groups = list[list[int]]  # an accumulator's groups, each as its classes


class Plan(NamedTuple):
    copies: Sequence[int]  # of each class, in dealing order
    filler: int  # cards that the question never reads
    sizes: Sequence[tuple[int, ...]]  # of each pool, for each deal of a sweep
    readers: Mapping[int, Reader]

    @property
    def room(self) -> tuple[int, ...]:
        """Each pool's largest size."""
        return tuple(map(max, zip(*self.sizes, strict=True)))

    @property
    def cards(self) -> int:
        return sum(self.copies) + self.filler

    def all_deals(self, sizes: tuple[int, ...]) -> int:
        return ways_to_deal(self.cards, sizes)

    def with_filler_dealt(self) -> "Plan":
        """The same, with the unread cards as one more class."""
        return self._replace(copies=[*self.copies, self.filler], filler=0) if self.filler else self

    def readings(self, position: int) -> dict[int, tuple[Reader, Any]]:
        """The readers of a class, each with the class's role."""
        return {
            number: (reader, reader.roles[position])
            for number, reader in self.readers.items()
            if position in reader.roles
        }


def make_plan(translator: Translator, reads: int, budget: Budget) -> Plan:
    table = translator.table
    used = {n: acc for n, acc in enumerate(translator.accumulators) if reads >> n & 1}
    pool_of, sizes = _pools(list(used.values()), table)
    sets = {number: accumulator.card_sets for number, accumulator in used.items()}
    budget.spend(sum(cards.bit_count() for groups in sets.values() for cards in groups) * 4)
    classes = partition(cards for groups in sets.values() for cards in groups)
    classes = _dealing_order(classes, used, sets, translator.bounds)
    copies = [copies_in(cards, table.pile) for cards in classes]
    layout = Layout(table, ClassIndex(classes), copies, pool_of, len(sizes[0]))
    readers = {n: acc.reader(n, translator.bounds[n], layout) for n, acc in used.items()}
    plan = Plan(copies, sum(table.pile) - sum(copies), sizes, readers)
    # Dealt as one more class, the unread cards cost one product for all the sizes.
    return plan.with_filler_dealt() if len(sizes) >= _LONG_SWEEP else plan


def _pools(
    accumulators: Sequence[Accumulator], table: Table
) -> tuple[dict[int, int], list[tuple[int, ...]]]:
    """Pool the seats that every accumulator reads alike. Those never read join the undealt cards.

    The last pool's count follows from the others', so it costs nothing: it is the largest.
    """
    alike: dict[tuple[object, ...], list[int]] = {}
    for seat in range(len(table.held)):
        readings = tuple(accumulator.reading(seat) for accumulator in accumulators)
        if any(readings) and table.places(seat):
            alike.setdefault(readings, []).append(seat)
    deals = range(len(table.sizes))
    pools = [
        ([sum(table.places(seat, deal) for seat in seats) for deal in deals], seats)
        for seats in alike.values()
    ]
    rest = [sum(table.pile) - sum(sizes[deal] for sizes, _ in pools) for deal in deals]
    if any(rest) or len(pools) < 2:
        pools.append((rest, []))
    if len(pools) > 2:
        pools.sort(key=lambda pool: max(pool[0]))
    pool_of = {seat: pool for pool, (_, seats) in enumerate(pools) for seat in seats}
    return pool_of, list(zip(*(sizes for sizes, _ in pools), strict=True))


def _dealing_order(
    classes: list[CardSet],
    used: Mapping[int, Accumulator],
    sets: Mapping[int, list[CardSet]],
    bounds: Sequence[Range],
) -> list[CardSet]:
    """An order in which few groups and accumulators are open at once.

    Each candidate follows one accumulator's groups first, and breaks ties by the others'.
    """
    if len(used) == 1 and not any(getattr(each, "in_row", False) for each in used.values()):
        return classes  # its groups are the classes, so none is ever left open
    index = ClassIndex(classes)
    groups = {number: [index.within(cards) for cards in sets[number]] for number in used}
    turns: dict[tuple[int, ...], tuple[bool, int]] = {}
    for number, accumulator in used.items():
        turn = [len(classes)] * len(classes)
        for place, group in reversed(list(enumerate(groups[number]))):
            for member in group:
                turn[member] = place if isinstance(accumulator, Grouping) else 0
        in_row = isinstance(accumulator, Grouping) and accumulator.in_row
        turns.setdefault(tuple(turn), (not in_row, sum(map(len, groups[number]))))
    keys = sorted(turns, key=turns.__getitem__)
    overlapping = sum(size for _, size in turns.values()) > len(classes) + len(keys)
    orders = []
    for first in keys[: _ORDERS_TRIED if overlapping else 1]:
        ranks = list(zip(first, *keys, strict=True))
        orders.append(sorted(range(len(classes)), key=ranks.__getitem__))
    if len(orders) > 1:
        orders.sort(key=lambda order: _crowding(order, used, groups, bounds))
    return [classes[member] for member in orders[0]]


def _crowding(
    order: Sequence[int],
    used: Mapping[int, Accumulator],
    groups: Mapping[int, _Groups],
    bounds: Sequence[Range],
) -> float:
    """Roughly how many states an order needs, summed over its classes."""
    position = {member: at for at, member in enumerate(order)}
    changes = [0.0] * (len(order) + 1)  # in the logarithm of the number of states

    def keep_open(start: int, end: int, values: int) -> None:
        changes[start] += log(values)
        changes[end] -= log(values)

    for number, accumulator in used.items():
        spans = [[position[member] for member in group] for group in groups[number]]
        low, high = bounds[number]
        keep_open(min(map(min, spans)), max(map(max, spans)), min(high - low + 1, 20))
        if isinstance(accumulator, Grouping):
            ready = 0
            for span in spans:
                ready = max(ready, *span) if accumulator.in_row else max(span)
                keep_open(min(span), ready, min(accumulator.needed or high, len(span)) + 1)
    total = level = 0.0
    for change in changes:
        level += change
        total += 2 ** min(level / log(2), 1000)
    return total
