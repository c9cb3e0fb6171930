"""WHERE: a condition on one card, worked out to the set of cards that meet it."""

import ast
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from typing import Any

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import marked, tr
from drawodds.base.names import listed, nearest
from drawodds.base.text import quote
from drawodds.games.model import Attribute, CardSet, Value
from drawodds.questions.scope import AttributeValue, NamedTerm, Names, Scope, items, spelling
from drawodds.questions.slips import bare_numbers, dashed_ranges

COMPARISONS: dict[type[ast.cmpop], Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_ARITHMETIC: dict[type[ast.operator], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_NOT_A_CONDITION = marked("expected a condition on one card, such as a card's name or rank >= 'T'")
_MOST_PAIRS = 250_000

_Numbers = Mapping[int, CardSet]  # the cards for which an expression has each value


def pairs(node: ast.Compare) -> Iterator[tuple[ast.expr, ast.cmpop, ast.expr]]:
    return zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)


def listed_choices(node: ast.expr, scope: Scope) -> list[ast.expr]:
    """What follows `in`. Python reads `(x)` as plain x, so one item needs no comma."""
    listing, _ = scope.resolve(node)
    return items(listing) or [listing]


class Conditions:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.deck: CardSet = (1 << len(names.game.cards)) - 1

    def cards(self, node: ast.expr, scope: Scope) -> CardSet:
        node, scope = self.names.descend(node, scope)
        match node:
            case ast.BoolOp(op=op, values=values):
                self._check_bare_numbers(node, scope)
                combine = operator.and_ if isinstance(op, ast.And) else operator.or_
                return reduce(combine, [self.cards(value, scope) for value in values])
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return self.deck & ~self.cards(operand, scope)
            case ast.Compare():
                for slip in dashed_ranges(node):
                    self.names.refuse_slip(slip, scope)
                return reduce(operator.and_, [self._compare(*pair, scope) for pair in pairs(node)])
            case ast.IfExp(test=test, body=body, orelse=orelse):
                chosen = self.cards(test, scope)
                return chosen & self.cards(body, scope) | ~chosen & self.cards(orelse, scope)
            case ast.Constant(value=bool(value)):
                return self.deck if value else 0
            case ast.Name():
                return self._named(node, scope)
        name = spelling(node)
        if name is None:
            raise scope.error(tr(_NOT_A_CONDITION), node)
        cards = self.names.named_cards(name, node, scope)
        if cards is None:
            raise self.names.unknown(name, node, scope)
        return cards

    def _check_bare_numbers(self, node: ast.BoolOp, scope: Scope) -> None:
        """A number names cards here, so `rank == 2 or 3` is right, but `points == 2 or 3` not."""
        for slip, compared in bare_numbers(node):
            if compared is None:
                continue
            number, subject = slip[1], [compared.left, *compared.comparators][-2]
            adds = isinstance(node.op, ast.Or) and not isinstance(compared.ops[-1], ast.NotEq)
            try:
                same = self.cards(number, scope) == self._compare(subject, ast.Eq(), number, scope)
            except DrawoddsError:
                same = False
            if not (adds and same):
                self.names.refuse_slip(slip, scope)

    def _named(self, node: ast.Name, scope: Scope) -> CardSet:
        meaning = self.names.meaning(node, scope)
        if isinstance(meaning, AttributeValue):
            return meaning.attribute.cards[meaning.value]
        if isinstance(meaning, NamedTerm):
            tree, inner = self.names.enter(meaning, node, scope)
            if any(isinstance(part, ast.Call | ast.Attribute) for part in ast.walk(tree)):
                raise scope.error(
                    tr(
                        "the term {name} is about a whole hand, but a condition on one card "
                        "belongs here",
                        name=quote(meaning.name),
                    ),
                    node,
                )
            return self.cards(tree, inner)
        if isinstance(meaning, Attribute):
            example = f"{meaning.name} == {next(iter(meaning.cards), '')!r}"
            hint = tr(
                "Compare it, as in {example}, or group by it with by={name}.",
                example=example,
                name=meaning.name,
            )
            raise scope.error(
                tr("{name} is an attribute. {hint}", name=meaning.name, hint=hint), node
            )
        if meaning is None:
            raise self.names.unknown(node.id, node, scope)
        return meaning

    def _attribute(self, node: ast.expr, scope: Scope) -> Attribute | None:
        node, scope = scope.resolve(node)
        if not isinstance(node, ast.Name) or node.id in scope.variables:
            return None
        attributes = self.names.game.attributes
        if node.id not in attributes and node.id in self.names.cards.meanings:
            return None
        name = self.names.find(node.id, attributes, node, scope)
        return attributes[name] if name else None

    def _compare(self, left: ast.expr, op: ast.cmpop, right: ast.expr, scope: Scope) -> CardSet:
        if isinstance(op, ast.In | ast.NotIn):
            choices = listed_choices(right, scope)
            if isinstance(op, ast.In):
                matches = [self._compare(left, ast.Eq(), item, scope) for item in choices]
                return reduce(operator.or_, matches)
            misses = [self._compare(left, ast.NotEq(), item, scope) for item in choices]
            return reduce(operator.and_, misses)
        if type(op) not in COMPARISONS:
            raise scope.error(tr("to compare, write == or !="), right)
        self.names.descend(right, scope)
        holds = COMPARISONS[type(op)]
        for subject, other, flipped in ((left, right, False), (right, left, True)):
            attribute = self._attribute(subject, scope)
            if attribute and not attribute.numeric:
                self.check_ordered(attribute, op, subject, scope)
                place = list(attribute.cards).index(self.value(attribute, other, scope))
                return sum(
                    cards
                    for index, cards in enumerate(attribute.cards.values())
                    if (holds(place, index) if flipped else holds(index, place))
                )
        return self._combine(holds, left, right, scope).get(True, 0)

    def check_ordered(
        self, attribute: Attribute, op: ast.cmpop, node: ast.expr, scope: Scope
    ) -> None:
        if isinstance(op, ast.Eq | ast.NotEq):
            return
        if scope.is_users:
            self.names.read_order(attribute)
        if not attribute.ordered:
            words = [value for value in attribute.cards if not re.fullmatch(r"-?\d+", str(value))]
            raise scope.error(
                tr(
                    "{attribute} has no order, as not all its values are whole numbers: it has "
                    "{words}. Use ==, != or in.",
                    attribute=attribute.name,
                    words=listed(words, 5),
                ),
                node,
            )

    def value(self, attribute: Attribute, node: ast.expr, scope: Scope) -> Value:
        """The value of an attribute that a name, text or variable stands for."""
        node, scope = scope.resolve(node)
        variable = scope.variables.get(node.id) if isinstance(node, ast.Name) else None
        name = str(variable.value) if isinstance(variable, AttributeValue) else spelling(node)
        known = {str(value): value for value in attribute.cards}
        known |= {spelled: value for value, spelled in attribute.spellings.items()}
        if name is not None and (found := self.names.find(name, known, node, scope)):
            return known[found]
        if name is not None and (found := self.names.game.notation.parts.get(name)) in known:
            return known[found]
        raise scope.error(
            tr(
                "{name} is not a value of {attribute}.{hint} Its values are {known}.",
                name=tr("this") if name is None else quote(name),
                attribute=attribute.name,
                hint=nearest(name or "", known),
                known=listed(known),
            ),
            node,
        )

    def _combine(
        self, function: Callable[[int, int], int], left: ast.expr, right: ast.expr, scope: Scope
    ) -> _Numbers:
        firsts, seconds = self._numbers(left, scope), self._numbers(right, scope)
        if len(firsts) * len(seconds) > _MOST_PAIRS:
            raise scope.error(tr("both sides have too many values to be combined"), left)
        combined: dict[int, CardSet] = {}
        for first, first_cards in firsts.items():
            for second, second_cards in seconds.items():
                if cards := first_cards & second_cards:
                    try:
                        value = function(first, second)
                    except ZeroDivisionError:
                        raise scope.error(tr("this divides by zero"), right) from None
                    if abs(value) > limits.LARGEST_VALUE:
                        raise scope.error(tr("a value here passes 64 bits"), left)
                    combined[value] = combined.get(value, 0) | cards
        return combined

    def _numbers(self, node: ast.expr, scope: Scope) -> _Numbers:
        node, scope = self.names.descend(node, scope)
        if isinstance(node, ast.BinOp) and type(node.op) in _ARITHMETIC:
            return self._combine(_ARITHMETIC[type(node.op)], node.left, node.right, scope)
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            return {-value: cards for value, cards in self._numbers(node.operand, scope).items()}
        name = spelling(node)
        if name is not None and re.fullmatch(r"[+-]?\d{1,19}", name):
            return {int(name): self.deck}
        meaning = self.names.meaning(node, scope) if isinstance(node, ast.Name) else None
        meaning = self._attribute(node, scope) or meaning
        if isinstance(meaning, Attribute) and meaning.numeric:
            return {int(value): cards for value, cards in meaning.cards.items()}
        if isinstance(meaning, AttributeValue) and meaning.attribute.numeric:
            return {int(meaning.value): self.deck}
        if isinstance(meaning, NamedTerm):
            return self._numbers(*self.names.enter(meaning, node, scope))
        if isinstance(node, ast.Name) and meaning is None:
            raise self.names.unknown(node.id, node, scope)
        attributes = listed(self.names.game.attributes)
        raise scope.error(
            tr(
                "expected a whole number or a numeric attribute. A condition on one card compares "
                "an attribute ({attributes}) with a value.",
                attributes=attributes,
            ),
            node,
        )
