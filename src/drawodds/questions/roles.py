"""`count(a or both) >= 1 and count(b or both) >= 1` lets one card fill two roles.

This writes the question's other reading, in which each role takes its own cards.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from drawodds.base.errors import DrawoddsError
from drawodds.games.model import CardSet, copies_in
from drawodds.games.situation import Situation
from drawodds.questions.conditions import Conditions
from drawodds.questions.scope import Names, Scope
from drawodds.questions.syntax import parse


class _Role(NamedTuple):
    written: ast.expr
    seat: str  # as written before `count`, with its dot
    needs: str  # as an argument of `has`
    cards: CardSet


def with_distinct_cards(situation: Situation, question: str) -> str | None:
    """None unless a list's groups partly overlap. The question has been checked."""
    if not situation.game.is_list or not ("and" in question or situation.terms):
        return None
    rewriter = _Rewriter(situation, question)
    tree = rewriter.visit(_fresh(question))
    return ast.unparse(tree) if rewriter.changed else None


def _fresh(text: str) -> ast.expr:
    return ast.parse(ast.unparse(parse(text).tree), mode="eval").body


class _Rewriter(ast.NodeTransformer):
    def __init__(self, situation: Situation, question: str) -> None:
        self._situation, self._scope = situation, Scope(parse(question))
        self._conditions = Conditions(Names(situation))
        self.changed = False

    def visit_Name(self, node: ast.Name) -> ast.expr:
        parts = list(self._conjuncts(node))
        return self.visit(ast.BoolOp(ast.And(), parts)) if len(parts) > 1 else node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        return self.generic_visit(node) if ast.unparse(node.func) in ("any", "all", "sum") else node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        if isinstance(node.op, ast.Or):
            return self.generic_visit(node)
        parts = list(self._conjuncts(node))
        roles = [role for part in parts if (role := self._role(part))]
        shared = [role for role in roles if any(self._overlap(role, other) for other in roles)]
        self.changed |= bool(shared)
        calls = [
            _fresh(f"{seat}has({', '.join(role.needs for role in shared if role.seat == seat)})")
            for seat in dict.fromkeys(role.seat for role in shared)
        ]
        taken = [role.written for role in shared]
        values = calls + [self.visit(part) for part in parts if part not in taken]
        return ast.BoolOp(ast.And(), values) if len(values) > 1 else values[0]

    def _conjuncts(self, node: ast.expr) -> Iterator[ast.expr]:
        term = self._situation.terms.get(node.id) if isinstance(node, ast.Name) else None
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
            for value in node.values:
                yield from self._conjuncts(value)
        elif term and "(" in term.text:
            yield from self._conjuncts(_fresh(term.text))
        else:
            yield node

    def _role(self, part: ast.expr) -> _Role | None:
        match part:
            case ast.Compare(call, [ast.GtE() | ast.Gt() as op], [ast.Constant(int(least))]):
                least += isinstance(op, ast.Gt)
            case ast.Compare(ast.Constant(int(least)), [ast.LtE() | ast.Lt() as op], [call]):
                least += isinstance(op, ast.Lt)
            case _:
                call, least = part, 1
        if not isinstance(call, ast.Call) or len(call.args) != 1 or least < 1:
            return None
        seat, dot, function = ast.unparse(call.func).rpartition(".")
        if function not in ("count", "has"):
            return None
        try:
            cards = self._conditions.cards(call.args[0], self._scope)
        except DrawoddsError:  # it reads a generator's variable
            return None
        where = ast.unparse(call.args[0])
        return _Role(part, seat + dot, where if least == 1 else f"{least}*({where})", cards)

    def _overlap(self, first: _Role, second: _Role) -> bool:
        pieces = (
            first.cards & second.cards,
            first.cards & ~second.cards,
            second.cards & ~first.cards,
        )
        copies = self._situation.game.copies
        return first.seat == second.seat and all(copies_in(cards, copies) for cards in pieces)
