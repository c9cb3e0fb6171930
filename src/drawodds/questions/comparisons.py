"""Comparisons of a hand's values, and of a generator's variables."""

import ast

from drawodds.base.language import tr
from drawodds.questions.conditions import COMPARISONS, Conditions, listed_choices, pairs
from drawodds.questions.scope import AttributeValue, Reading, Scope
from drawodds.questions.slips import dashed_ranges
from drawodds.questions.tree import Node, constant, operation, opposite


class Comparisons:
    def __init__(self, conditions: Conditions, value: Reading) -> None:
        self.names, self.conditions, self.value = conditions.names, conditions, value

    def check(self, node: ast.Compare, scope: Scope) -> Node:
        for slip in dashed_ranges(node):
            self.names.refuse_slip(slip, scope)
        known: dict[ast.expr, Node] = {}

        def value(side: ast.expr) -> Node:
            if side not in known:
                known[side] = self.value(side, scope)
            return known[side]

        def compare(left: ast.expr, op: ast.cmpop, right: ast.expr) -> Node:
            if isinstance(op, ast.In | ast.NotIn):
                choices = listed_choices(right, scope)
                found = operation("max", *(compare(left, ast.Eq(), item) for item in choices))
                return found if isinstance(op, ast.In) else opposite(found)
            if type(op) not in COMPARISONS:
                raise scope.error(tr("to compare, write == or !="), right)
            if (fixed := self._compare_values(left, op, right, scope)) is not None:
                return constant(fixed)
            first, second = value(left), value(right)
            if isinstance(op, ast.LtE | ast.Gt):
                first, second = second, first
            test = operation("==" if isinstance(op, ast.Eq | ast.NotEq) else ">=", first, second)
            return opposite(test) if isinstance(op, ast.NotEq | ast.Lt | ast.Gt) else test

        tests = [compare(*pair) for pair in pairs(node)]
        return tests[0] if len(tests) == 1 else operation("min", *tests)

    def _compare_values(
        self, left: ast.expr, op: ast.cmpop, right: ast.expr, scope: Scope
    ) -> bool | None:
        """A comparison such as `s != 'h'` on a generator's variable; None if it is not one."""
        if not scope.variables:
            return None
        sides = [scope.resolve(side) for side in (left, right)]
        texts = [side.value for side, _ in sides if isinstance(side, ast.Constant)]
        quoted = str in map(type, texts)
        for side, inner in sides:
            variable = inner.variables.get(side.id) if isinstance(side, ast.Name) else None
            if isinstance(variable, AttributeValue) and (quoted or not variable.attribute.numeric):
                attribute = variable.attribute
                self.conditions.check_ordered(attribute, op, side, inner)
                values = [self.conditions.value(attribute, *side) for side in sides]
                return COMPARISONS[type(op)](*map(list(attribute.cards).index, values))
        if [type(text) for text in texts] == [str, str] and isinstance(op, ast.Eq | ast.NotEq):
            named = [self.conditions.cards(*side) for side in sides]
            return COMPARISONS[type(op)](*named)
        return None
