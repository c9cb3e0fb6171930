"""What the functions of groups share: each group is counted in a slot until its last class."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from drawodds.exact.fold.readers.accumulator import Accumulator, Layout, Memory, Reader
from drawodds.exact.fold.residual import Algebra, Range, Residual
from drawodds.games.model import CardSet, copies_in

_GAP = -1  # the slot of an empty group

Unread = Sequence[tuple[CardSet, int, int]]  # each group, the least it can come to, and the most


@dataclass(frozen=True)
class Grouping(Accumulator):
    """Reads the pooled seats' count of each group. A subclass says what it makes of them."""

    in_row: ClassVar[bool] = False  # whether the groups must be read in their own order
    has_many_states: ClassVar[bool] = False  # so that a list of the deals is usually quicker

    seats: tuple[int, ...]
    groups: tuple[CardSet, ...]
    needed: int  # if not 0, all that matters of a count is whether it reaches this

    @classmethod
    def of(cls, leaf: Any) -> "Grouping":
        return cls(leaf.seats, leaf.groups, leaf.copies)

    @abstractmethod
    def take(self, carried: Any, counts: Sequence[int]) -> tuple[Any, int]:
        """Read some finished groups: what to carry on to the next, and their own value."""

    @abstractmethod
    def join(self, algebra: Algebra, known: int, rest: Residual) -> Residual:
        """The whole value, from that of the groups just read and that of the rest."""

    @abstractmethod
    def reach(self, carried: Any, unread: Unread, free: int) -> Range:
        """Bounds on the value of the unread groups, with `free` more cards to come."""

    @property
    def card_sets(self) -> list[CardSet]:
        return [cards for cards in self.groups if cards]

    def reading(self, seat: int) -> Hashable:
        return seat in self.seats

    def reader(self, number: int, bounds: Range, layout: Layout) -> Reader:
        return _GroupReader(number, self, bounds, layout)


class _Role(NamedTuple):
    factors: tuple[int, ...]  # 1 for the pools that are read
    last: bool
    slot: int  # where the group's count is kept
    held: int  # cards of the group placed before the shuffle, added with its first class
    hopeless_below: int  # a count under this cannot reach N with the group's other classes
    finished: tuple[tuple[int, bool], ...]  # slots to read now, and whether each is then free


class _GroupReader:
    def __init__(self, number: int, grouping: Grouping, bounds: Range, layout: Layout) -> None:
        self.number, self.bounds, self.layout = number, bounds, layout
        self.grouping, self.needed = grouping, grouping.needed
        pools = {layout.pool_of.get(seat) for seat in grouping.seats}
        self.factors = tuple(int(pool in pools) for pool in range(layout.pools))
        self.classes = {cards: layout.classes.within(cards) for cards in grouping.groups}
        hands = [layout.table.held[seat] for seat in grouping.seats if any(layout.table.held[seat])]
        self.held = {cards: sum(copies_in(cards, h) for h in hands) for cards in self.classes}
        self.queue = self._reading_order(grouping.groups)
        self.slots: dict[int, int] = {}
        self.roles = self._assign_roles()

    def _reading_order(self, groups: Sequence[int]) -> list[tuple[int, int]]:
        """Each group, with the position after which it is read."""
        if not self.grouping.in_row:
            return sorted((self.classes[cards][-1], cards) for cards in groups)
        ready = min(classes[0] for classes in self.classes.values() if classes)
        queue = []
        for cards in groups:
            ready = max(ready, self.classes[cards][-1]) if cards else ready
            queue.append((ready, cards))
        return queue

    def _assign_roles(self) -> dict[int, _Role]:
        group_at = {at: cards for cards, classes in self.classes.items() for at in classes}
        last_reading = {cards: turn for turn, (_, cards) in enumerate(self.queue)}
        roles: dict[int, _Role] = {}
        busy: set[int] = set()
        to_come: dict[int, int] = {}
        turn, copies, queue = 0, self.layout.copies, self.queue
        for at, cards in sorted(group_at.items()):
            held = 0
            if cards not in self.slots:
                slot = 0
                while slot in busy:
                    slot += 1
                busy.add(slot)
                self.slots[cards], held = slot, self.held[cards]
                to_come[cards] = sum([copies[other] for other in self.classes[cards]])
            to_come[cards] -= copies[at]
            finished = []
            while turn < len(queue) and queue[turn][0] <= at:
                read = queue[turn][1]
                frees = last_reading[read] == turn
                finished.append((self.slots[read], frees) if read else (_GAP, False))
                if read and frees:
                    busy.remove(self.slots[read])
                turn += 1
            hopeless_below = max(self.needed - to_come[cards], 0)
            last = turn == len(queue)
            roles[at] = _Role(
                self.factors, last, self.slots[cards], held, hopeless_below, tuple(finished)
            )
        return roles

    def read(self, algebra: Algebra, memory: Memory, role: _Role, added: int) -> Residual:
        carried, counts = memory[0], list(memory[1])
        counts += [0] * (role.slot + 1 - len(counts))
        count = counts[role.slot] + role.held + added
        if self.needed:
            count = 0 if count < role.hopeless_below else min(count, self.needed)
        counts[role.slot] = count
        finished = []
        for slot, frees in role.finished:
            count = counts[slot] if 0 <= slot < len(counts) else 0
            finished.append(count)
            if frees and count:
                counts[slot] = 0
        while counts and not counts[-1]:
            counts.pop()
        if not finished:
            return algebra.leaf(self.number, (carried, tuple(counts)), self.bounds)
        carried, known = self.grouping.take(carried, finished)
        if role.last:
            return algebra.constant(known)
        rest = algebra.leaf(self.number, (carried, tuple(counts)), self.bounds)
        return self.grouping.join(algebra, known, rest)

    def reach(self, memory: Memory, position: int, places: Sequence[int]) -> Range:
        free = sum([count for count, read in zip(places, self.factors, strict=True) if read])
        (carried, counts), copies = memory, self.layout.copies
        unread = []
        for ready, cards in self.queue:
            if ready > position:
                classes, count = self.classes[cards], self.held[cards]
                if classes and classes[0] <= position:
                    slot = self.slots[cards]
                    count = counts[slot] if slot < len(counts) else 0
                later = sum([copies[at] for at in classes if at > position])
                unread.append((cards, count, count + min(later, free)))
        return self.grouping.reach(carried, unread, free)
