"""From a question's syntax to its checked tree, for one seat."""

import ast
from collections.abc import Iterator, Sequence

from drawodds.base import limits
from drawodds.base.names import listed, nearest
from drawodds.base.text import quote
from drawodds.games.model import Attribute
from drawodds.games.situation import unknown_seat
from drawodds.questions.conditions import COMPARISONS, Conditions, listed_choices, pairs
from drawodds.questions.functions import FUNCTIONS
from drawodds.questions.functions.call import Call, Function
from drawodds.questions.scope import (
    AttributeValue,
    NamedTerm,
    Names,
    Scope,
    Written,
    items,
    spelling,
)
from drawodds.questions.slips import bare_numbers, dashed_ranges
from drawodds.questions.syntax import Source, addends
from drawodds.questions.tree import Constant, Node, constant, operation, opposite, truth

_AGGREGATES = ("any", "all", "sum", "min", "max")
_CALLABLE = dict.fromkeys((*FUNCTIONS, *_AGGREGATES, "abs"))
_REFUSED_OPERATORS = {
    ast.Div: "values are whole numbers: write // to divide, or multiply the other side",
    ast.BitAnd: "write 'and' for &",
    ast.BitOr: "write 'or' for |",
}


class Checker:
    """Checks questions against one situation, and notes how they use its seats."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.conditions = Conditions(names)
        self.seats = {name: index for index, name in enumerate(names.situation.seats)}
        self.seats_named: set[int] = set()
        self.ranged_over_seats = False
        self.seat_left_unsaid = False
        self._unsaid = 0
        self._calls: dict[object, Node] = {}

    def check(self, source: Source, unsaid_seat: int) -> Node:
        """The tree, with `unsaid_seat` standing wherever no seat is said."""
        self._unsaid, self.seat_left_unsaid, self.names.nodes = unsaid_seat, False, 0
        return self.value(source.tree, Scope(source))

    def value(self, node: ast.expr, scope: Scope) -> Node:
        node, scope = self.names.descend(node, scope)
        value = self._value(node, scope)
        if max(value.high, -value.low) > limits.LARGEST_VALUE:
            raise scope.error("a value here could pass 64 bits", node)
        return value

    def _value(self, node: ast.expr, scope: Scope) -> Node:
        match node:
            case ast.Constant(value=int(number)):
                return constant(number)
            case ast.Name():
                return self._named(node, scope)
            case ast.Call():
                return self._call(node, scope)
            case ast.Compare():
                return self._comparison(node, scope)
            case ast.Attribute(value=seats, attr=name):
                end = (node.end_col_offset or 0) - len(name.encode())
                inner = scope._replace(hand=self._hand(seats, scope), variables={})
                return self._named(ast.Name(name, lineno=1, col_offset=end), inner)
            case ast.BoolOp(op=op, values=values):
                for slip, _ in bare_numbers(node):
                    self.names.refuse_slip(slip, scope)
                operands = [truth(self.value(value, scope)) for value in values]
                return operation("min" if isinstance(op, ast.And) else "max", *operands)
            case ast.BinOp():
                return self._arithmetic(node, scope)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return opposite(self.value(operand, scope))
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as op, operand=operand):
                sign = isinstance(op, ast.USub)
                return operation("negate" if sign else "sum", self.value(operand, scope))
            case ast.IfExp(test=test, body=body, orelse=orelse):
                branches = self.value(body, scope), self.value(orelse, scope)
                return operation("if", truth(self.value(test, scope)), *branches)
            case ast.Constant(value=str(text)):
                raise scope.error(f"for how many cards match, write count({quote(text)})", node)
            case ast.Constant(value=float()):
                raise scope.error("numbers in a question are whole", node)
        raise scope.error("this is not part of the question language", node)

    def _named(self, node: ast.Name, scope: Scope) -> Node:
        meaning = self.names.meaning(node, scope)
        if isinstance(meaning, NamedTerm):
            return self.value(*self.names.enter(meaning, node, scope))
        if isinstance(meaning, AttributeValue) and meaning.attribute.numeric:
            return constant(int(meaning.value))
        if meaning is None and node.id in FUNCTIONS:
            raise scope.error(f"{node.id} is a function: write {FUNCTIONS[node.id].form}", node)
        if meaning is None:
            raise self.names.unknown(node.id, node, scope)
        if scope.terms:
            example = f"count({scope.terms[-1].name})"
        else:
            example = "count(...)" if isinstance(meaning, Attribute) else f"count({node.id})"
        cause = f"{quote(node.id)} is about one card. To ask about a hand, write {example}."
        raise scope.error(cause, node)

    def _hand(self, node: ast.expr, scope: Scope) -> tuple[int, ...]:
        seats: list[int] = []
        for sign, part in addends(node):
            if sign < 0:
                raise scope.error("seats are pooled with +", part)
            is_seat = isinstance(part, ast.Name) and part.id in self.seats
            written, inner = (part, scope) if is_seat else scope.resolve(part)
            if isinstance(written, ast.BinOp) and isinstance(written.op, ast.Add):
                seats += self._hand(written, inner)
            elif isinstance(written, ast.Name):
                seats.append(self.seat(written, inner))
            else:
                raise scope.error(f"expected a seat before the dot: {listed(self.seats)}", part)
        if len(set(seats)) < len(seats):
            raise scope.error("a seat is pooled with itself", node)
        self.seats_named.update(seats)
        return tuple(sorted(seats))

    def seat(self, node: ast.Name, scope: Scope) -> int:
        name = self.names.find(node.id, self.seats, node, scope)
        if name is None:
            raise scope.error(unknown_seat(node.id, self.seats), node)
        return self.seats[name]

    def _call(self, node: ast.Call, scope: Scope) -> Node:
        function = node.func
        written = function.attr if isinstance(function, ast.Attribute) else spelling(function)
        name = self.names.find(written or "?", _CALLABLE, node, scope)
        if name is None:
            raise self._unknown_function(node, written or "this", scope)
        if isinstance(function, ast.Attribute):
            scope = scope._replace(hand=self._hand(function.value, scope))
        if name in FUNCTIONS:
            return self._read_hand(FUNCTIONS[name], node, scope)
        several = len(node.args) > 1 and name in ("min", "max")
        if node.keywords or not (several or len(node.args) == 1):
            raise scope.error(f"{name} takes one value here, as in {name}(X)", node)
        if name == "abs":
            value = self.value(node.args[0], scope)
            return operation("max", value, operation("negate", value), constant(0))
        values = [self.value(*item) for item in self._aggregated(node, scope)]
        return self._aggregate(name, values, node, scope)

    def _read_hand(self, function: Function, node: ast.Call, scope: Scope) -> Node:
        self.seat_left_unsaid |= scope.hand is None
        seats = scope.hand or (self._unsaid,)
        made = function.build(Call(function, node, scope, seats, self.conditions, self.value))
        # Equal calls share a node, which the engines then work out once.
        return self._calls.setdefault((type(made), *vars(made).values()), made)

    def _unknown_function(self, node: ast.Call, name: str, scope: Scope) -> Exception:
        inner = node.func.value if isinstance(node.func, ast.Attribute) else None
        if isinstance(inner, ast.Call):
            self.value(inner, scope)  # its fault comes first in the text
        if name in self.names.game.terms or name in self.names.situation.terms:
            return scope.error(f"{name} is a term, so it takes no brackets", node)
        return scope.error(
            f"unknown function {quote(name)}.{nearest(name, _CALLABLE)} "
            f"The functions are {listed(_CALLABLE)}.",
            node,
        )

    def _aggregated(self, node: ast.Call, scope: Scope) -> Iterator[tuple[ast.expr, Scope]]:
        first = node.args[0]
        written = node.args if len(node.args) > 1 else items(first)
        if written is not None:
            yield from ((item, scope) for item in written)
        elif isinstance(first, ast.GeneratorExp | ast.ListComp):
            yield from ((first.elt, inner) for inner in self._bindings(first.generators, scope))
        else:
            self.ranged_over_seats = True
            yield from ((first, scope._replace(hand=(seat,))) for seat in self.seats.values())

    def _bindings(self, loops: Sequence[ast.comprehension], scope: Scope) -> Iterator[Scope]:
        if not loops:
            yield scope
            return
        loop = loops[0]
        if not isinstance(loop.target, ast.Name) or loop.is_async:
            raise scope.error("write a generator as: X for name in attribute", loop.target)
        listing, written_in = scope.resolve(loop.iter)
        choices: list[AttributeValue | Written]
        if (written := items(listing)) is not None:
            choices = [Written(item, written_in) for item in written]
        else:
            attribute = self.names.attribute(listing, written_in)
            choices = [AttributeValue(attribute, value) for value in attribute.cards]
        for choice in choices:
            _, inner = self.names.descend(loop.iter, scope)
            inner = scope._replace(
                variables={**scope.variables, loop.target.id: choice}, level=inner.level
            )
            if all(self._passes(test, inner) for test in loop.ifs):
                yield from self._bindings(loops[1:], inner)

    def _passes(self, test: ast.expr, scope: Scope) -> bool:
        value = self.value(test, scope)
        if not isinstance(value, Constant):
            cause = "a generator's 'if' cannot depend on the deal. Write: X if C else 0 for ..."
            raise scope.error(cause, test)
        return bool(value.low)

    @staticmethod
    def _aggregate(name: str, values: list[Node], node: ast.Call, scope: Scope) -> Node:
        if name == "sum":
            return operation("sum", *(values or [constant(0)]))
        if name in ("any", "all"):
            truths = [truth(value) for value in values] or [constant(name == "all")]
            return operation("max" if name == "any" else "min", *truths)
        if not values:
            raise scope.error(f"{name} has no values to choose from", node)
        return operation("max" if name == "max" else "min", *values)

    def _arithmetic(self, node: ast.BinOp, scope: Scope) -> Node:
        if isinstance(node.op, ast.Add | ast.Sub):
            terms = [(sign, self.value(term, scope)) for sign, term in addends(node)]
            signed = [term if sign > 0 else operation("negate", term) for sign, term in terms]
            return operation("sum", *signed)
        if not isinstance(node.op, ast.Mult | ast.FloorDiv | ast.Mod):
            cause = _REFUSED_OPERATORS.get(type(node.op), "the operators are + - * // and %")
            raise scope.error(cause, node)
        left, right = self.value(node.left, scope), self.value(node.right, scope)
        if isinstance(node.op, ast.Mult):
            return operation("multiply", left, right)
        if not isinstance(right, Constant) or right.low == 0:
            raise scope.error("// and % take a fixed number other than zero", node.right)
        return operation("divide" if isinstance(node.op, ast.FloorDiv) else "modulo", left, right)

    def _comparison(self, node: ast.Compare, scope: Scope) -> Node:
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
                raise scope.error("to compare, write == or !=", right)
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
