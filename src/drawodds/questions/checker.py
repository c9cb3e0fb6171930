"""From a question's syntax to its checked tree, for one seat."""

import ast
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import marked, tr
from drawodds.base.names import fold, listed, nearest
from drawodds.base.text import quote
from drawodds.games.model import Attribute
from drawodds.games.situation import Table, check_own_cards, unknown_seat
from drawodds.questions.aggregates import AGGREGATES, Aggregates
from drawodds.questions.chosen import ONE_HAND, Chosen, chosen, one_hand, why_too_large
from drawodds.questions.comparisons import Comparisons
from drawodds.questions.conditions import Conditions
from drawodds.questions.functions import FUNCTIONS
from drawodds.questions.functions.call import Call, Function
from drawodds.questions.functions.shanten import shanten, shanten_term
from drawodds.questions.functions.total import Total
from drawodds.questions.ratio import Ratio, ratio
from drawodds.questions.scope import (
    SHANTEN,
    AttributeValue,
    NamedTerm,
    Names,
    Scope,
    spelling,
)
from drawodds.questions.slips import bare_numbers
from drawodds.questions.syntax import Source, addends
from drawodds.questions.tree import Constant, Node, constant, operation, opposite, truth
from drawodds.questions.wilds import NATURAL

_CALLABLE = dict.fromkeys((*FUNCTIONS, *AGGREGATES, "abs"))
_REFUSED_OPERATORS = {
    ast.BitAnd: marked("write 'and' for &"),
    ast.BitOr: marked("write 'or' for |"),
}


class _CheckedTerm(NamedTuple):
    value: Node
    reads_hand: bool
    wild_readings: int
    wilds_spent: int
    levels: int


class OwnCards(NamedTuple):
    """A comparison that reads a player without the common seats."""

    written: ast.Compare
    scope: Scope
    alone: Node
    with_common: Node


class Checker:
    """Checks questions against one situation, and notes how they use its seats."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.conditions = Conditions(names)
        self.aggregates = Aggregates(names, self.value)
        self.comparisons = Comparisons(self.conditions, self.value)
        self.seats = {name: index for index, name in enumerate(names.situation.seats)}
        self.seats_named: set[int] = set()
        self.seat_left_unsaid = False
        self._unsaid: tuple[int, ...] = (0,)
        self.spenders: dict[Node, tuple[int, ...]] = {}
        self.game_terms: dict[Node, tuple[NamedTerm, tuple[int, ...]]] = {}  # each with its seats
        self._own_cards: dict[ast.Compare, list[OwnCards]] = {}
        self._without_common = 0  # the calls so far that left the common seats out
        self._adds_common = False
        self.mulligans: int | None = None  # the most that can be taken, with a mulligan step
        self._table = names.situation.table
        self.wilds_spent = 0
        self._terms: dict[tuple[str, tuple[int, ...]], _CheckedTerm] = {}
        self._calls: dict[object, Node] = {}
        self._choosers: dict[Table, _OneHandChecker] = {}

    def resize_first_seat(self, sizes: range) -> None:
        """From now on, the first seat may have any of these sizes, as steps have left it."""
        others = dict.fromkeys(deal[1:] for deal in self._table.sizes)
        table = replace(
            self._table, sizes=tuple((size, *rest) for rest in others for size in sizes)
        )
        self.names.situation = replace(self.names.situation, table=table)
        self._terms.clear()
        self._calls.clear()

    def check(self, source: Source, unsaid_seat: int, *, fraction: bool = False) -> Node:
        """The tree, with `unsaid_seat` standing wherever no seat is said."""
        self._unsaid, self.seat_left_unsaid, self.names.nodes = (unsaid_seat,), False, 0
        return (self.whole_or_fraction if fraction else self.value)(source.tree, Scope(source))

    def take_own_cards(self) -> list[list[OwnCards]]:
        """Those since the last call. A generator or an aggregate reads a comparison many times."""
        found, self._own_cards = self._own_cards, {}
        return list(found.values())

    def value(self, node: ast.expr, scope: Scope) -> Node:
        value = self.whole_or_fraction(node, scope)
        if isinstance(value, Ratio):
            cause = tr(
                "this is a fraction, and / can only be a question's last operation. Multiply the "
                "other side instead, or write // to round down."
            )
            raise scope.error(cause, node)
        return value

    def whole_or_fraction(self, node: ast.expr, scope: Scope) -> Node:
        node, scope = self.names.descend(node, scope)
        value = self._value(node, scope)
        if max(value.high, -value.low) > limits.LARGEST_VALUE:
            raise scope.error(tr("a value here could pass 64 bits"), node)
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
                raise scope.error(
                    tr("for how many cards match, write count({text})", text=quote(text)), node
                )
            case ast.Constant(value=float()):
                raise scope.error(tr("numbers in a question are whole"), node)
        raise scope.error(tr("this is not part of the question language"), node)

    def _comparison(self, node: ast.Compare, scope: Scope) -> Node:
        calls = self._without_common
        alone = self.comparisons.check(node, scope)
        if self._without_common > calls:
            nodes, self._adds_common = self.names.nodes, True
            with suppress(DrawoddsError):  # then it has no such reading
                pooled = self.comparisons.check(node, scope)
                self._own_cards.setdefault(node, []).append(OwnCards(node, scope, alone, pooled))
            self.names.nodes, self._adds_common = nodes, False
        return alone

    def _named(self, node: ast.Name, scope: Scope) -> Node:
        meaning = self.names.meaning(node, scope)
        if isinstance(meaning, NamedTerm):
            return self._term(meaning, node, scope)
        if isinstance(meaning, AttributeValue) and meaning.attribute.numeric:
            return constant(int(meaning.value))
        if meaning is None and fold(node.id) in self.names.built_in:
            return self._shanten(node, scope)
        if meaning is None and fold(node.id) == "mulligans":
            if self.mulligans is None:
                raise scope.error(tr("mulligans needs a step: {--then:mulligan(...)}"), node)
            counter = 1 << len(self.names.game.cards)
            return Total(0, self.mulligans, False, (0,), ((counter, 1),))
        if meaning is None and node.id in FUNCTIONS:
            raise scope.error(
                tr(
                    "{name} is a function: write {form}", name=node.id, form=FUNCTIONS[node.id].form
                ),
                node,
            )
        if meaning is None:
            raise self.names.unknown(node.id, node, scope)
        if scope.terms:
            example = f"count({scope.terms[-1].name})"
        else:
            example = "count(...)" if isinstance(meaning, Attribute) else f"count({node.id})"
        cause = tr(
            "{name} is about one card. To ask about a hand, write {example}.",
            name=quote(node.id),
            example=example,
        )
        raise scope.error(cause, node)

    def _shanten(self, node: ast.Name, scope: Scope) -> Node:
        situation = self.names.situation
        self.seat_left_unsaid |= scope.hand is None
        seats = tuple(sorted({*self._whose(scope), *situation.common}))
        if scope.is_users:
            self.names.terms_used.setdefault(SHANTEN, shanten_term())
        self.names.wild_readings += 1
        self.names.wild = situation.game.wild if situation.wild is None else situation.wild
        if (key := (SHANTEN, seats)) not in self._calls:
            self._calls[key] = shanten(situation, seats, lambda cause: scope.error(cause, node))
        return self._calls[key]

    def _term(self, term: NamedTerm, node: ast.Name, scope: Scope) -> Node:
        names = self.names
        tree, inner = names.enter(term, node, scope)
        if term.is_users:
            return self.whole_or_fraction(tree, inner)
        hand = self._whose(scope)
        checked = self._chosen_term(term.name, tree, inner, hand)
        checked = checked or self._game_term(term.name, tree, inner, hand)
        self.seat_left_unsaid |= checked.reads_hand and scope.hand is None
        if not scope.is_users:
            return checked.value
        sizes = map(max, zip(*names.situation.table.sizes, strict=True))  # steps can add cards
        check_own_cards(names.game, dict(zip(names.situation.seats, sizes, strict=True)))
        self.game_terms[checked.value] = term, hand
        if checked.wilds_spent:
            self.spenders[checked.value] = hand
        if names.situation.wild and not (checked.wild_readings or term.name.startswith(NATURAL)):
            cause = tr(
                "the term {term} cannot honour {--wild}: it has no rule for wild cards",
                term=term.name,
            )
            raise scope.error(cause, node)
        return checked.value

    def _game_term(
        self, name: str, tree: ast.expr, scope: Scope, hand: tuple[int, ...]
    ) -> _CheckedTerm:
        """A game's terms may compare every seat with every other, so each is checked only once."""
        names = self.names
        if known := self._terms.get((name, hand)):
            names.wild_readings += known.wild_readings
            self.wilds_spent += known.wilds_spent
            names.descend(tree, scope._replace(level=scope.level + known.levels))
            return known
        readings, spent = names.wild_readings, self.wilds_spent
        outer = self._unsaid, self.seat_left_unsaid, names.deepest
        self._unsaid, self.seat_left_unsaid, names.deepest = hand, False, scope.level
        checked = self._terms[name, hand] = _CheckedTerm(
            self.whole_or_fraction(tree, scope._replace(hand=None)),
            self.seat_left_unsaid,
            names.wild_readings - readings,
            self.wilds_spent - spent,
            names.deepest - scope.level,
        )
        self._unsaid, self.seat_left_unsaid, names.deepest = (
            *outer[:2],
            max(outer[2], names.deepest),
        )
        return checked

    def _chosen_term(
        self, name: str, tree: ast.expr, scope: Scope, hand: tuple[int, ...]
    ) -> _CheckedTerm | None:
        """None unless the game chooses a player's cards, and the term is about one hand."""
        names, situation, taken = self.names, self.names.situation, self.names.game.hand.taken
        players = [seat for seat in hand if seat not in situation.common]
        if not (taken and players and situation.common):
            return None
        names.situation = alone = one_hand(situation, players, taken)
        if alone.table not in self._choosers:
            self._choosers[alone.table] = _OneHandChecker(names)
        try:
            checked = self._choosers[alone.table]._game_term(name, tree, scope, ONE_HAND)
        except _ReadsSeatsError:
            return None
        finally:
            names.situation = situation
        if isinstance(checked.value, Ratio):
            raise scope.error(tr("with hand.own, a term about one hand cannot be a fraction"), tree)
        leaf = chosen(checked.value, situation, players, taken)
        if cause := why_too_large(leaf):
            raise DrawoddsError(f"{name}: {cause}")
        self.wilds_spent += checked.wilds_spent
        made = self._calls.setdefault((Chosen, leaf.term, leaf.seats), leaf)
        return checked._replace(value=made) if leaf.low < leaf.high else checked

    def _whose(self, scope: Scope) -> tuple[int, ...]:
        return scope.hand or self._unsaid

    def _hand(self, node: ast.expr, scope: Scope) -> tuple[int, ...]:
        seats: list[int] = []
        for sign, part in addends(node):
            if sign < 0:
                raise scope.error(tr("seats are pooled with +"), part)
            is_seat = isinstance(part, ast.Name) and part.id in self.seats
            written, inner = (part, scope) if is_seat else scope.resolve(part)
            if isinstance(written, ast.BinOp) and isinstance(written.op, ast.Add):
                seats += self._hand(written, inner)
            elif isinstance(written, ast.Name):
                seats.append(self.seat(written, inner))
            else:
                raise scope.error(
                    tr("expected a seat before the dot: {seats}", seats=listed(self.seats)), part
                )
        if len(set(seats)) < len(seats):
            raise scope.error(tr("a seat is pooled with itself"), node)
        self.seats_named.update(seats)
        return tuple(sorted(seats))

    def seat(self, node: ast.Name, scope: Scope) -> int:
        alias = self.names.game.aliases.get(node.id)
        name = self.names.find(node.id, self.seats, node, scope) or alias
        if name not in self.seats:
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
            raise scope.error(tr("{name} takes one value here, as in {name}(X)", name=name), node)
        if name == "abs":
            value = self.value(node.args[0], scope)
            return operation("max", value, operation("negate", value), constant(0))
        return self.aggregates.call(name, node, scope)

    def _read_hand(self, function: Function, node: ast.Call, scope: Scope) -> Node:
        self.seat_left_unsaid |= scope.hand is None
        seats = self._whose(scope)
        common = self.names.situation.common
        if self._adds_common or not scope.is_users:
            seats = tuple(sorted({*seats, *common}))
        self._without_common += bool(common) and set(common).isdisjoint(seats)
        call = Call(function, node, scope, seats, self.conditions, self.value)
        made = function.build(call)
        # Equal calls share a node, which the engines then work out once.
        made = self._calls.setdefault((type(made), *vars(made).values()), made)
        if call.wild:
            self.wilds_spent += 1
            if scope.is_users:
                self.spenders[made] = seats
        return made

    def _unknown_function(self, node: ast.Call, name: str, scope: Scope) -> Exception:
        inner = node.func.value if isinstance(node.func, ast.Attribute) else None
        if isinstance(inner, ast.Call):
            self.value(inner, scope)  # its fault comes first in the text
        if name in (*self.names.game.terms, *self.names.situation.terms, *self.names.built_in):
            return scope.error(tr("{name} is a term, so it takes no brackets", name=name), node)
        return scope.error(
            tr(
                "unknown function {name}.{hint} The functions are {functions}.",
                name=quote(name),
                hint=nearest(name, _CALLABLE),
                functions=listed(_CALLABLE),
            ),
            node,
        )

    def _arithmetic(self, node: ast.BinOp, scope: Scope) -> Node:
        if isinstance(node.op, ast.Add | ast.Sub):
            terms = [(sign, self.value(term, scope)) for sign, term in addends(node)]
            signed = [term if sign > 0 else operation("negate", term) for sign, term in terms]
            return operation("sum", *signed)
        if not isinstance(node.op, ast.Mult | ast.Div | ast.FloorDiv | ast.Mod):
            cause = tr(
                _REFUSED_OPERATORS.get(type(node.op), marked("the operators are + - * / // and %"))
            )
            raise scope.error(cause, node)
        left, right = self.value(node.left, scope), self.value(node.right, scope)
        if isinstance(node.op, ast.Mult):
            return operation("multiply", left, right)
        if isinstance(node.op, ast.Div):
            if right.low == right.high == 0:
                raise scope.error(tr("this divides by zero"), node.right)
            return ratio(left, right)
        if not isinstance(right, Constant) or right.low == 0:
            raise scope.error(tr("// and % take a fixed number other than zero"), node.right)
        return operation("divide" if isinstance(node.op, ast.FloorDiv) else "modulo", left, right)


class _ReadsSeatsError(Exception):
    """The term is about several hands."""


class _OneHandChecker(Checker):
    def _whose(self, scope: Scope) -> tuple[int, ...]:
        if scope.hand is not None:
            raise _ReadsSeatsError
        return ONE_HAND

    def seat(self, node: ast.Name, scope: Scope) -> int:  # noqa: ARG002
        raise _ReadsSeatsError
