"""`run`: the longest row of values, each held at least N times."""

from collections.abc import Sequence
from itertools import groupby

from drawodds.games.model import CardSet
from drawodds.questions.functions.call import NOTHING, Call, Function
from drawodds.questions.tree import Grouped, Node

GAP: CardSet = 0


class Run(Grouped):
    """The groups are a row: one may repeat, and an empty one is a gap."""

    ordered = True

    def value(self, held: Sequence[int]) -> int:
        return max(sum(row) for _, row in groupby(count >= self.copies for count in held))


def _row(call: Call) -> tuple[CardSet, ...]:
    where, by = call.where, call.by
    if not by.rows:
        raise call.scope.error(f"run needs values in a row, and {by.name} has no order", call.node)
    groups: list[CardSet] = []
    for row in by.rows:
        groups += [by.cards[value] & where for value in row] + [GAP]
    return call.checked(groups[:-1], f"in the row of {by.name}")


def _build(call: Call) -> Node:
    row = _row(call)
    needed = call.needed(row, " For {n} in a row, write run(1) >= {n}.")
    if not any(row):
        return NOTHING
    repeats = len(row) - len(set(row))
    return Run(0, min(len(row), call.size // needed + repeats), False, call.seats, row, needed)


RUN = Function("run", "run(N, WHERE, by=ATTRIBUTE)", _build, leading=1, keywords=("by",))
