"""`run`: the longest row of values, each held at least N times."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from drawodds.base.language import tr
from drawodds.games.model import CardSet
from drawodds.questions.functions.call import NOTHING, Call, Function, Holder
from drawodds.questions.functions.sets import WildSets
from drawodds.questions.tree import Caps, Grouped, Node, WithWilds, constant, operation

GAP: CardSet = 0


class Run(Grouped):
    """The groups are a row: one may repeat, and an empty one is a gap."""

    ordered = True

    def value(self, held: Sequence[int]) -> int:
        return max(sum(row) for _, row in groupby(count >= self.copies for count in held))

    def ceiling(self, most: Caps) -> int:
        return longest_within(self.groups, most(self.cards) // self.copies)


class WildRun(WithWilds):
    """A row with no gaps. A value that it repeats is paid for each time."""

    ordered = True

    def value(self, held: Sequence[int]) -> int:
        wilds, *others = held
        gaps = [max(self.copies - count, 0) for count in others]
        return max(
            sum(spent <= wilds for spent in accumulate(gaps[start:])) for start in range(len(gaps))
        )

    def ceiling(self, most: Caps) -> int:
        values = most(self.cards) // self.copies
        # Empty groups are different values, for all that we know.
        row = [cards or -place for place, cards in enumerate(self.groups[1:], 1)]
        return longest_within(row, values)


def longest_within(row: Sequence[CardSet], values: int) -> int:
    """The longest stretch of the row that has no gap, and at most so many different values."""
    longest = start = 0
    inside: dict[CardSet, int] = {}  # each value, and where it last stood
    for end, cards in enumerate(row):
        inside.pop(cards, None)
        inside[cards] = end
        if cards == GAP:
            start, inside = end + 1, {}
        elif len(inside) > values:
            start = inside.pop(next(iter(inside))) + 1
        longest = max(longest, end + 1 - start)
    return longest


def row_of(call: Call) -> tuple[CardSet, ...]:
    where, by = call.where, call.by
    if not by.rows:
        raise call.scope.error(
            tr("run needs values in a row, and {by} has no order", by=by.name), call.node
        )
    groups: list[CardSet] = []
    for row in by.rows:
        groups += [by.cards[value] & where for value in row] + [GAP]
    return call.checked(groups[:-1], tr("in the row of {by}", by=by.name))


def run_of(hand: Holder, row: tuple[CardSet, ...], needed: int) -> Node:
    if not any(row):
        return NOTHING
    return Run(0, longest_within(row, hand.size // needed), False, hand.seats, row, needed)


def _build(call: Call) -> Node:
    row = row_of(call)
    needed = call.needed(row, tr(" For {n} in a row, write run(1) >= {n}."))
    if not (any(row) and call.wild):
        return run_of(call, row, needed)
    stretches = [tuple(part) for no_gap, part in groupby(row, bool) if no_gap]
    runs = [run for stretch in stretches for run in _wild_runs(call, stretch, needed)]
    return operation("max", *runs) if len(runs) > 1 else runs[0]


def _wild_runs(call: Call, stretch: Sequence[CardSet], needed: int) -> Iterator[Node]:
    values = call.size // needed
    high = longest_within(stretch, values)
    yield WildRun(0, high, False, call.seats, call.with_wilds(stretch), needed)
    # A run that reaches round to a value's second place needs its cards only once.
    longest: dict[frozenset[CardSet], int] = {}
    for start in range(len(stretch)) if len(set(stretch)) < len(stretch) else ():
        for end in range(start + 2, min(start + high, len(stretch)) + 1):
            call.names.descend(call.node, call.scope)
            different = frozenset(stretch[start:end])
            if len(different) < end - start and len(different) <= values:
                longest[different] = max(longest.get(different, 0), end - start)
    for different, length in longest.items():
        groups = call.with_wilds([cards for cards in dict.fromkeys(stretch) if cards in different])
        held = WildSets(0, len(different), False, call.seats, groups, needed)
        yield operation("multiply", operation(">=", held, constant(held.high)), constant(length))


RUN = Function(
    "run", "run(N, WHERE, by=ATTRIBUTE, wild=WHERE)", _build, leading=1, keywords=("by", "wild")
)
