"""Accumulators as automata that read one class at a time.

A reader gives each class a role: all that it needs to know of that class. Roles mention no
position, so classes that play the same part share their transitions.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from drawodds.counting.residual import MAX, MIN, Algebra, Range, Residual
from drawodds.counting.translate import FRESH, Grouping, Weighing
from drawodds.games.model import copies_in
from drawodds.games.situation import Table
from drawodds.questions.classes import ClassIndex
from drawodds.questions.functions.total import total_range

Memory = tuple[int, tuple[int, ...]]  # the run so far, and a count for each open group
_GAP = -1


class Layout(NamedTuple):
    """The classes in the order that they are dealt, and the pools that they are dealt to."""

    table: Table
    classes: ClassIndex
    copies: Sequence[int]
    pool_of: Mapping[int, int]  # by seat
    pools: int


class WeighingRole(NamedTuple):
    factors: tuple[int, ...]  # what one card adds, by the pool that gets it
    last: bool


class GroupingRole(NamedTuple):
    factors: tuple[int, ...]  # 1 for the pools that are read
    last: bool
    slot: int  # where the group's count is kept
    held: int  # cards of the group placed before the shuffle, added with its first class
    hopeless_below: int  # a count under this cannot reach N with the group's other classes
    finished: tuple[tuple[int, bool], ...]  # slots to read now, and whether each is then free


class WeighingReader:
    def __init__(self, number: int, weighing: Weighing, bounds: Range, layout: Layout) -> None:
        self.number, self.bounds, self.layout = number, bounds, layout
        factors: dict[int, list[int]] = {}
        for seat, weights in weighing.by_seat:
            for cards, weight in weights:
                for position in layout.classes.within(cards):
                    factors.setdefault(position, [0] * layout.pools)[layout.pool_of[seat]] = weight
        last = max(factors)
        self.roles = {at: WeighingRole(tuple(row), at == last) for at, row in factors.items()}

    def read(self, algebra: Algebra, memory: Memory, role: WeighingRole, added: int) -> Residual:
        if role.last:
            return algebra.constant(added)
        return algebra.sum(added, [(algebra.leaf(self.number, memory, self.bounds), 1)])

    def reach(self, _memory: Memory, position: int, places: Sequence[int]) -> Range:
        """Bounds on what the classes after `position` can add."""
        low = high = 0
        later = [(role, self.layout.copies[at]) for at, role in self.roles.items() if at > position]
        for pool, free in enumerate(places):
            stock = [(role.factors[pool], copies) for role, copies in later]
            least, most = total_range(stock, free)
            low, high = low + least, high + most
        return low, high


class GroupingReader:
    """Counts each group in a slot until its last class, then reads it. A run reads in row order."""

    def __init__(self, number: int, grouping: Grouping, bounds: Range, layout: Layout) -> None:
        self.number, self.bounds, self.layout = number, bounds, layout
        self.function, self.needed = grouping.function, grouping.copies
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
        if self.function != "run":
            return sorted((self.classes[cards][-1], cards) for cards in groups)
        ready = min(classes[0] for classes in self.classes.values() if classes)
        queue = []
        for cards in groups:
            ready = max(ready, self.classes[cards][-1]) if cards else ready
            queue.append((ready, cards))
        return queue

    def _assign_roles(self) -> dict[int, GroupingRole]:
        group_at = {at: cards for cards, classes in self.classes.items() for at in classes}
        last_reading = {cards: turn for turn, (_, cards) in enumerate(self.queue)}
        roles: dict[int, GroupingRole] = {}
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
            roles[at] = GroupingRole(
                self.factors, last, self.slots[cards], held, hopeless_below, tuple(finished)
            )
        return roles

    def read(self, algebra: Algebra, memory: Memory, role: GroupingRole, added: int) -> Residual:
        run, counts = memory[0], list(memory[1])
        counts += [0] * (role.slot + 1 - len(counts))
        count = counts[role.slot] + role.held + added
        if self.needed:
            count = 0 if count < role.hopeless_below else min(count, self.needed)
        counts[role.slot] = count
        values = []
        for slot, frees in role.finished:
            count = counts[slot] if 0 <= slot < len(counts) else 0
            if self.function == "run":
                run = run + 1 if count >= self.needed else 0
                values.append(run)
            elif self.needed:
                values.append(int((count >= self.needed) == (self.function == "sets")))
            else:
                values.append(count)
            if frees and count:
                counts[slot] = 0
        while counts and not counts[-1]:
            counts.pop()
        memory = (run, tuple(counts)) if run or counts else FRESH
        rest = [] if role.last else [algebra.leaf(self.number, memory, self.bounds)]
        if not values:
            return rest[0]
        if self.function in ("sets", "lacks"):
            return algebra.sum(sum(values), [(leaf, 1) for leaf in rest])
        if self.function == "fewest":
            return algebra.extreme(MIN, rest, min(values))
        return algebra.extreme(MAX, rest, max(values))

    def reach(self, memory: Memory, position: int, places: Sequence[int]) -> Range:
        """Bounds on what the groups read after `position` can give."""
        free = sum([count for count, read in zip(places, self.factors, strict=True) if read])
        counts, copies = memory[1], self.layout.copies
        unread = []  # each group, the least that it can come to, and the most
        for ready, cards in self.queue:
            if ready > position:
                classes, count = self.classes[cards], self.held[cards]
                if classes and classes[0] <= position:
                    slot = self.slots[cards]
                    count = counts[slot] if slot < len(counts) else 0
                later = sum([copies[at] for at in classes if at > position])
                unread.append((cards, count, count + min(later, free)))
        _, lows, highs = zip(*unread, strict=True)
        if self.function == "run":
            return 0, self._longest_run(unread, memory[0], free)
        if self.function in ("most", "fewest"):
            pick = max if self.function == "most" else min
            return pick(lows), pick(highs)
        surely = possibly = 0
        for missing in sorted(self.needed - low for _, low, high in unread if high >= self.needed):
            free -= max(missing, 0)
            surely += missing <= 0
            possibly += free >= 0
        if self.function == "sets":
            return surely, possibly
        return len(unread) - possibly, len(unread) - surely

    def _longest_run(self, unread: Sequence[tuple[int, int, int]], run: int, free: int) -> int:
        costs, seen = [], set()
        for cards, low, high in unread:
            # A group that the row repeats is paid for once.
            missing = 0 if cards in seen else max(self.needed - low, 0)
            costs.append(missing if high >= self.needed else free + 1)
            seen.add(cards)
        longest = start = spent = 0
        for end, cost in enumerate(costs):
            spent += cost
            while spent > free:
                spent -= costs[start]
                start += 1
            longest = max(longest, end + 1 - start + (run if start == 0 else 0))
        return longest


Reader = WeighingReader | GroupingReader
