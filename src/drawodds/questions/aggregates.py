"""`any`, `all`, `sum`, `min` and `max`: over listed values, a generator, or the seats."""

import ast
from collections.abc import Iterator, Sequence

from drawodds.base.language import tr
from drawodds.questions.scope import AttributeValue, Names, Reading, Scope, Written, items
from drawodds.questions.tree import Constant, Node, constant, operation, truth

AGGREGATES = ("any", "all", "sum", "min", "max")


class Aggregates:
    def __init__(self, names: Names, value: Reading) -> None:
        self.names, self.value = names, value
        self.ranged_over_seats = False

    def call(self, name: str, node: ast.Call, scope: Scope) -> Node:
        values = [self.value(*item) for item in self._aggregated(node, scope)]
        return self._aggregate(name, values, node, scope)

    def _aggregated(self, node: ast.Call, scope: Scope) -> Iterator[tuple[ast.expr, Scope]]:
        first = node.args[0]
        written = node.args if len(node.args) > 1 else items(first)
        if written is not None:
            yield from ((item, scope) for item in written)
        elif isinstance(first, ast.GeneratorExp | ast.ListComp):
            yield from ((first.elt, inner) for inner in self._bindings(first.generators, scope))
        else:
            self.ranged_over_seats |= scope.is_users or not self.names.game.common
            yield from (
                (first, scope._replace(hand=(seat,))) for seat in self.names.situation.players
            )

    def _bindings(self, loops: Sequence[ast.comprehension], scope: Scope) -> Iterator[Scope]:
        if not loops:
            yield scope
            return
        loop = loops[0]
        if not isinstance(loop.target, ast.Name) or loop.is_async:
            raise scope.error(tr("write a generator as: X for name in attribute"), loop.target)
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
            cause = tr("a generator's 'if' cannot depend on the deal. Write: X if C else 0 for ...")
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
            raise scope.error(tr("{name} has no values to choose from", name=name), node)
        return operation("max" if name == "max" else "min", *values)
