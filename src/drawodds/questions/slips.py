"""Wordings that Python's grammar accepts, but that never mean what the player meant."""

import ast
from collections.abc import Iterator

from drawodds.base.language import tr

Slip = tuple[str, ast.expr]  # what to say, and where


def written_number(node: ast.expr) -> int | None:
    match node:
        case ast.Constant(value=int(number)) if not isinstance(number, bool):
            return number if number.bit_length() <= 64 else None
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant() as inner):
            number_inside = written_number(inner)
            return None if number_inside is None else -number_inside
    return None


def bare_numbers(node: ast.BoolOp) -> Iterator[tuple[Slip, ast.Compare | None]]:
    """Each number that stands alone beside `or` or `and`, and the comparison that it trails."""
    word = "and" if isinstance(node.op, ast.And) else "or"
    compared: ast.Compare | None = None
    for place, operand in enumerate(node.values):
        if isinstance(operand, ast.Compare):
            is_with_number = written_number(operand.comparators[-1]) is not None
            compared = operand if is_with_number else None
        elif (number := written_number(operand)) is None:
            compared = None
        else:
            numbers = [*(compared.comparators[-1:] if compared else []), *node.values[place:]]
            hint = _hint(compared, [n for n in map(written_number, numbers) if n is not None])
            yield (
                (
                    tr(
                        "{number} stands alone beside '{word}'. {hint}",
                        number=number,
                        word=word,
                        hint=hint,
                    ),
                    operand,
                ),
                compared,
            )


def _hint(compared: ast.Compare | None, numbers: list[int]) -> str:
    if len(numbers) < 2 or (compared and not isinstance(compared.ops[-1], ast.Eq | ast.NotEq)):
        return tr("Write a whole comparison on each side, or a choice such as X in (2, 3).")
    word = "not in" if compared and isinstance(compared.ops[-1], ast.NotEq) else "in"
    subject = ast.unparse(compared.left) if compared and len(compared.ops) == 1 else "X"
    return tr(
        "For a choice of values, write {subject} {word} {numbers}.",
        subject=subject,
        word=word,
        numbers=tuple(numbers),
    )


def dashed_ranges(node: ast.Compare) -> Iterator[Slip]:
    """`hcp == 15-17` would compare with -2."""
    sides = [node.left, *node.comparators]
    for place, side in enumerate(sides):
        for item in side.elts if isinstance(side, ast.Tuple | ast.List | ast.Set) else [side]:
            if isinstance(item, ast.BinOp) and isinstance(item.op, ast.Sub):
                low, high = written_number(item.left), written_number(item.right)
                if low is not None and high is not None and 0 <= low <= high:
                    subject = ast.unparse(sides[place - 1 if place else 1])
                    cause = tr(
                        "{low}-{high} is a subtraction, which gives {number}.",
                        low=low,
                        high=high,
                        number=low - high,
                    )
                    yield (
                        tr(
                            "{cause} For a range, write {low} <= {subject} <= {high}.",
                            cause=cause,
                            low=low,
                            subject=subject,
                            high=high,
                        ),
                        item,
                    )
