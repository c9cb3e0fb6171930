"""`has`: whether a different card can be found for each condition.

By Hall's theorem it can, unless some of the conditions need more cards than meet any of them.
Only the union of their cards matters, and it may as well answer for every condition inside it.
A union in two parts that share no card falls short only if a part does, so it is left out.
"""

import ast
from collections import Counter
from collections.abc import Mapping

from drawodds.base import limits
from drawodds.base.language import tr
from drawodds.games.model import CardSet
from drawodds.questions.functions.call import Call, Function
from drawodds.questions.functions.logic import all_of, at_least
from drawodds.questions.functions.total import count_of
from drawodds.questions.slips import written_number
from drawodds.questions.tree import Node

_ALWAYS_FIT = 10  # conditions, however they overlap
_MOST_UNIONS = 2**_ALWAYS_FIT - 1


def _build(call: Call) -> Node:
    needs: Counter[CardSet] = Counter()
    for written in call.node.args:
        condition, copies = _repeated(call, written)
        needs[call.matching(condition)] += copies
    return all_of(
        at_least(count_of(call, union), sum(n for cards, n in needs.items() if not cards & ~union))
        for union in connected_unions(call, {cards: cards for cards in needs})
    )


def _repeated(call: Call, written: ast.expr) -> tuple[ast.expr, int]:
    if isinstance(written, ast.BinOp) and isinstance(written.op, ast.Mult):
        copies, condition = written.left, written.right
        is_count = written_number(copies) is not None or call.scope.uses_variable(copies)
        if not is_count and written_number(condition) is not None:
            copies, condition = condition, copies
        return condition, min(call.number("N", copies), limits.DECK_CARDS + 1)
    first = written
    while isinstance(first, ast.Compare | ast.BoolOp):
        first = first.left if isinstance(first, ast.Compare) else first.values[0]
    match first:
        case ast.BinOp(left=ast.Constant(value=int(n)), op=ast.Mult()):
            cause = tr("to repeat a whole condition, put it in brackets: {n}*(...)", n=n)
            call.names.refuse_slip((cause, written), call.scope)
    return written, 1


def connected_unions(call: Call, conditions: Mapping[CardSet, CardSet]) -> list[CardSet]:
    """Each condition comes with the cards that it competes for."""
    unions, known = list(conditions), dict(conditions)
    for union in unions:  # it grows as it is read
        wider = {
            union | cards: known[union] | rivals
            for cards, rivals in conditions.items()
            if known[union] & rivals and union | cards not in known
        }
        unions += sorted(wider)
        known |= wider
        if len(unions) > _MOST_UNIONS:
            raise call.scope.error(
                tr(
                    "these conditions overlap in over {limit:,} ways. Any {always_fit} different "
                    "ones fit, and more if they overlap less.",
                    limit=_MOST_UNIONS,
                    always_fit=_ALWAYS_FIT,
                ),
                call.node,
            )
    return unions


HAS = Function(
    "has", "has(WHERE, N*WHERE, ...)", _build, leading=1, optional=limits.QUESTION_CHARACTERS
)
