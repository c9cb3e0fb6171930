"""A final `/`. The engines count whole numbers, so the two sides travel packed into one."""

from fractions import Fraction

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.questions.tree import Node, Operation, constant, frozen, operation


@frozen
class Ratio(Operation):
    numerator: Node
    denominator: Node

    @property
    def is_share(self) -> bool:
        """Whether it is all, a part or none of something, as a player's share of a pot is."""
        return self.numerator.true_or_false and self.denominator.low >= 0

    @property
    def possible(self) -> tuple[Fraction, Fraction]:
        low, high = self.denominator.low, self.denominator.high
        divisors = [n for n in (low, high, -1, 1) if n and low <= n <= high]
        ends = self.numerator.low, self.numerator.high
        values = [Fraction(top, bottom) for top in ends for bottom in divisors]
        return min(values), max(values)

    def unpack(self, packed: int) -> Fraction:
        top, offset = divmod(packed, _span(self.denominator))
        if offset + self.denominator.low == 0:
            raise divides_by_zero()
        return Fraction(top, offset + self.denominator.low)


def ratio(numerator: Node, denominator: Node) -> Ratio:
    scaled = operation("multiply", numerator, constant(_span(denominator)))
    parts = scaled, denominator, constant(-denominator.low)
    packed = operation("sum", *parts)
    return Ratio(packed.low, packed.high, False, "sum", parts, numerator, denominator)


def divides_by_zero() -> DrawoddsError:
    return DrawoddsError(
        tr(
            "the question divides by zero in some deals. Leave them out with {--given}, "
            "or divide by max(..., 1)."
        )
    )


def _span(node: Node) -> int:
    return node.high - node.low + 1
