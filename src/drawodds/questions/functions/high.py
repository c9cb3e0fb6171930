"""`high` and `high_run`: which values make a hand, for settling it by its kickers."""

import ast
from collections.abc import Sequence
from itertools import accumulate

from drawodds.base import limits
from drawodds.base.language import tr
from drawodds.games.model import CardSet
from drawodds.questions.functions.call import NOTHING, Call, Function
from drawodds.questions.functions.run import longest_within, row_of
from drawodds.questions.tree import Caps, Grouped, Node, frozen

_MOST_VALUES = 62  # one bit of a machine word for each


@frozen
class High(Grouped):
    """The groups rise. Each part of the pattern takes the highest one left with so many copies.

    The value has a digit for each part: the group's place, from 1, or 0 if none is left.
    """

    ordered = True

    pattern: tuple[int, ...] = ()

    @property
    def base(self) -> int:
        return len(self.groups) + 1

    def value(self, held: Sequence[int]) -> int:
        value, left = 0, dict(enumerate(held, 1))
        for copies in self.pattern:
            place = max((place for place, count in left.items() if count >= copies), default=0)
            left.pop(place, None)
            value = value * self.base + place
        return value

    def signature(self, labels: Sequence[int]) -> tuple[object, ...]:
        return self.pattern, tuple(labels)


class HighRun(Grouped):
    """The place in the row, from 1, at which the last run of `copies` values ends."""

    ordered = True

    def value(self, held: Sequence[int]) -> int:
        runs = accumulate(held, lambda run, count: run + 1 if count else 0, initial=0)
        return max(place if run >= self.copies else 0 for place, run in enumerate(runs))

    def ceiling(self, most: Caps) -> int:
        reachable = longest_within(self.groups, most(self.cards)) >= self.copies
        return self.high if reachable else 0


def _pattern(call: Call) -> tuple[int, ...]:
    written: ast.expr = call.node.args[0]
    digits = call.text(written) or ""
    if not digits or digits.strip("123456789") or list(digits) != sorted(digits, reverse=True):
        cause = tr("PATTERN is the copies of each value, the most first, as in high('311')")
        raise call.scope.error(cause, written)
    return tuple(map(int, digits))


def _high(call: Call) -> Node:
    where, by, pattern = call.where, call.by, _pattern(call)
    if not by.ordered or len(by.cards) > _MOST_VALUES:
        cause = tr(
            "high needs up to {limit} values in an order, which {by} is not",
            limit=_MOST_VALUES,
            by=by.name,
        )
        raise call.scope.error(cause, call.node)
    call.names.read_order(by)
    groups: Sequence[CardSet] = [having & where for having in by.cards.values()]
    groups = call.checked(groups, tr("with a {by}", by=by.name))
    if not any(groups):
        return NOTHING
    high = min((len(groups) + 1) ** len(pattern) - 1, limits.LARGEST_VALUE + 1)
    return High(0, high, False, call.seats, groups, pattern=pattern)


def _high_run(call: Call) -> Node:
    row, length = row_of(call), call.number("LENGTH")
    if length > len(row) or not any(row):
        return NOTHING
    return HighRun(0, len(row), False, call.seats, row, length)


HIGH = Function("high", "high(PATTERN, WHERE, by=ATTRIBUTE)", _high, leading=1, keywords=("by",))
HIGH_RUN = Function(
    "high_run", "high_run(LENGTH, WHERE, by=ATTRIBUTE)", _high_run, leading=1, keywords=("by",)
)
