"""Many classes at once, when each only adds to the answer a number that depends on its own split.

Such a class is a polynomial P, with a variable for each pool but the last and one for the number
added, and n of them are Q = P ** n. Let D multiply each term by its degree in the pools. Then
P * D(Q) = n * D(P) * Q, which gives each coefficient of Q from earlier ones (J. C. P. Miller's
recurrence), for the cost of one product. The number added is the place of a field in a big integer.
"""

from collections.abc import Iterable, Mapping
from itertools import product
from math import factorial, prod
from operator import mul

from drawodds.base.budget import Budget
from drawodds.base.numbers import integers_for, unpacked
from drawodds.exact.fold.plan import Plan
from drawodds.exact.fold.polynomials import Degrees, Terms
from drawodds.exact.fold.residual import SUM, Residual, span
from drawodds.exact.fold.transitions import Transitions

Gains = Mapping[int, Terms]  # a class's splits, by the number that they add

_TERM_WORK = 0.2
_BIT_WORK = 0.00004


def innermost(node: Residual, done: dict[Residual, Residual]) -> Residual:
    """The smallest part that the whole is a function of, as the sum is in `sum(bombs) == 3`."""
    if node not in done:
        inner = {innermost(part, done) for part in node.parts if part.reads}
        done[node] = inner.pop() if len(inner) == 1 else node
    return done[node]


def value_with(node: Residual, known: dict[Residual, int]) -> int:
    """The whole's value, once that of its innermost part is known."""
    if node.reads and node not in known:
        values = [value_with(part, known) for part in node.parts]
        known[node] = span(node.kind, node.number, node.detail, [(n, n) for n in values])[0]
    return known.get(node, node.number)


def gains_of(transitions: Transitions, state: Residual) -> Gains | None:
    """What the class adds to a state, if it changes nothing else."""
    known, unknown = _apart(state)
    gains = {}
    for after, move in transitions.of(state):
        now_known, still_unknown = _apart(after)
        if still_unknown != unknown:
            return None
        gains[now_known - known] = move.terms
    return gains


def _apart(state: Residual) -> tuple[int, object]:
    if state.kind == SUM:
        return state.number, (state.parts, state.detail)
    return (0, ((state,), (1,))) if state.reads else (state.number, None)


class Power:
    """The product of some classes with the same gains. The last pool must have room for one."""

    def __init__(self, gains: Gains, classes: int, plan: Plan, budget: Budget) -> None:
        self._classes, self._budget, self._tops = classes, budget, plan.room[:-1]
        self._least = min(gains)
        self._gains = {gain - self._least: terms for gain, terms in gains.items()}
        self._bits = max(map(plan.all_deals, plan.sizes)).bit_length()
        self._length = (max(self._gains) * classes + 1) * self._bits
        self._term_work = _TERM_WORK + self._length * _BIT_WORK
        self._families = self._alike_pools()
        # Each row starts with zeros, which a term reaches when it has more cards than there are.
        splits = [degrees for terms in gains.values() for degrees, _ in terms]
        margins = list(map(max, zip(*splits, strict=True)))
        sides = [top + margin + 1 for top, margin in zip(self._tops, margins, strict=True)]
        self._strides = [prod(sides[:pool]) for pool in range(len(sides))]
        self._origin, self._cells = self._offset(margins), prod(sides)
        points = prod(top + 1 for top in self._tops)
        distinct = points / prod(factorial(len(family)) for family in self._families)
        self._bytes = int(8 * self._cells + distinct * self._length / 8)
        self.work = 3 * points + 1.2 * distinct * (len(splits) + 10 * len(gains)) * self._term_work
        self._coefficients: list[int] = []

    def _offset(self, degrees: Iterable[int]) -> int:
        return int(sum(map(mul, degrees, self._strides)))

    def _alike_pools(self) -> list[list[int]]:
        """Pools that may swap in P may swap in Q, so one order of their degrees is enough."""
        gain_of = {split: gain for gain, terms in self._gains.items() for split, _ in terms}
        families: list[list[int]] = []
        for pool, top in enumerate(self._tops):
            for family in families:
                order = list(range(len(self._tops)))
                order[pool], order[family[0]] = family[0], pool
                if top == self._tops[family[0]] and all(
                    gain_of.get(tuple([split[at] for at in order])) == gain
                    for split, gain in gain_of.items()
                ):
                    family.append(pool)
                    break
            else:
                families.append([pool])
        return families

    def _sorted(self, degrees: Degrees) -> Degrees:
        ordered = list(degrees)
        for family in self._families:
            for pool, degree in zip(family, sorted([degrees[p] for p in family]), strict=True):
                ordered[pool] = degree
        return tuple(ordered)

    def expand(self) -> None:
        self._budget.hold(self._bytes)
        self._budget.spend(self.work)
        found = self._coefficients = [0] * self._cells
        integer, rows = integers_for(self._length), []
        for gain, terms in self._gains.items():
            dealt = [(degrees, ways) for degrees, ways in terms if any(degrees)]
            rows.append((gain * self._bits, [self._offset(split) for split, _ in dealt], dealt))
            if len(dealt) < len(terms):
                constant = gain * self._bits  # P's constant term is 1 << constant
        factors = [
            [
                [
                    integer(((self._classes + 1) * sum(split) - degree) * ways)
                    for split, ways in dealt
                ]
                for _, _, dealt in rows
            ]
            for degree in range(sum(self._tops) + 1)
        ]
        for degrees in product(*(range(top + 1) for top in self._tops)):
            at, degree = self._origin + self._offset(degrees), sum(degrees)
            if not degree:
                found[at] = integer(1) << constant * self._classes
            elif (earlier := self._sorted(degrees)) != degrees:
                found[at] = found[self._origin + self._offset(earlier)]
            else:
                total = 0
                for (shift, offsets, _), row in zip(rows, factors[degree], strict=True):
                    total += sum(map(mul, row, [found[at - back] for back in offsets])) << shift
                found[at] = (total >> constant) // degree

    def complete(self, terms: Terms, sizes: Degrees) -> dict[int, int]:
        """The ways to fill the pools from these terms on, by the number that the classes add."""
        self._budget.spend(len(terms) * (2 + self._term_work) + self._length / self._bits)
        total = 0
        for degrees, ways in terms:
            missing = [size - had for size, had in zip(sizes, degrees, strict=False)]
            if all(count >= 0 for count in missing):
                total += self._coefficients[self._origin + self._offset(missing)] * ways
        gains = enumerate(unpacked(total, self._bits), self._least * self._classes)
        return {gain: ways for gain, ways in gains if ways}
