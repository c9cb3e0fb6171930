"""One call of a function in a question, and the arguments that several functions have."""

import ast
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from drawodds.base.language import tr
from drawodds.games.model import Attribute, CardSet
from drawodds.questions.conditions import Conditions
from drawodds.questions.scope import AttributeValue, Names, Reading, Scope, spelling
from drawodds.questions.tree import Constant, Node
from drawodds.questions.wilds import WILD

_GROUPS_PER_NODE = 100  # a function over very many values counts as several nodes

NOTHING = Constant(0, 0, true_or_false=False)  # a generator may ask about cards that are not there


class Function(NamedTuple):
    name: str
    form: str
    build: Callable[["Call"], Node]
    leading: int = 0  # the arguments before WHERE
    keywords: tuple[str, ...] = ()
    optional: int = 1  # the arguments that may follow: most often, one WHERE
    by: str = ""  # the attribute that it prefers to the first, if the game has it


class Holder:
    """The seats whose cards a function reads, as one hand."""

    def __init__(self, names: Names, seats: tuple[int, ...]) -> None:
        self.names, self.seats = names, seats

    @property
    def size(self) -> int:
        """The most cards that the hand has."""
        sizes = self.names.situation.table.sizes[-1]
        return sum(size for seat, size in enumerate(sizes) if seat in self.seats)

    def most_copies(self, groups: Sequence[CardSet]) -> int:
        return max(map(self.names.copies, groups), default=0)

    def add_part(self) -> None:
        """Only a question that a user typed has a limit of parts."""


class Call(Holder):
    def __init__(
        self,
        function: Function,
        node: ast.Call,
        scope: Scope,
        seats: tuple[int, ...],
        conditions: Conditions,
        value: Reading,
    ) -> None:
        super().__init__(conditions.names, seats)
        self.function, self.node, self.scope = function, node, scope
        self._conditions, self._value = conditions, value
        self._may_be_empty = False  # with `wild`, that depends on the rules in play
        self.keywords = {keyword.arg: keyword.value for keyword in node.keywords}
        if (
            not function.leading <= len(node.args) <= function.leading + function.optional
            or not self.keywords.keys() <= set(function.keywords)
            or len(self.keywords) < len(node.keywords)
        ):
            where = tr(", and WHERE is optional") if function.optional == 1 else ""
            raise scope.error(
                tr("the form is {form}{where}", form=function.form, where=where), node
            )

    def add_part(self) -> None:
        self.names.descend(self.node, self.scope)

    @cached_property
    def where(self) -> CardSet:
        if len(self.node.args) == self.function.leading:
            return self._conditions.deck
        return self.matching(self.node.args[-1])

    def any_matching(self, written: ast.expr) -> CardSet:
        """It may be no card."""
        return self._conditions.cards(written, self.scope)

    def matching(self, written: ast.expr) -> CardSet:
        readings = self.names.wild_readings + self.names.empty_readings
        cards = self._conditions.cards(written, self.scope)
        self._may_be_empty |= self.names.wild_readings + self.names.empty_readings > readings
        if not cards and not (self._may_be_empty or self.scope.uses_variable(written)):
            raise self.scope.error(
                tr(
                    "no card of the game meets this condition. It is about one card at a time: "
                    "for either of two cards write count(A or K), and for both, count(A) >= 1 and "
                    "count(K) >= 1."
                ),
                written,
            )
        return cards

    @cached_property
    def by(self) -> Attribute:
        if "by" in self.keywords:
            return self.names.attribute(self.keywords["by"], self.scope)
        game = self.names.game
        attribute = game.attributes.get(self.function.by, game.first_attribute)
        if game.facts and game.facts.default and self.function.by in game.facts.names:
            attribute = game.first_attribute
        self.names.by_default.setdefault(attribute.name, {})[self.function.name] = None
        return attribute

    @cached_property
    def wild(self) -> CardSet:
        written = self.keywords.get("wild")
        if written is None:
            return 0
        readings = self.names.wild_readings
        cards = self._conditions.cards(written, self.scope)
        if not cards and self.names.wild_readings == readings:
            raise self.scope.error(tr("no card of the game meets this condition"), written)
        return cards

    def wild_in_play(self) -> CardSet:
        """What `wild` means in the game's own terms."""
        name = ast.copy_location(ast.Name(WILD), self.node)
        return self._conditions.cards(name, self.scope._replace(is_users=False, variables={}))

    def with_wilds(self, groups: Sequence[CardSet]) -> tuple[CardSet, ...]:
        """The wild cards, then each group without them. A group may be left empty."""
        return self.wild, *(cards & ~self.wild for cards in groups)

    def groups(self) -> tuple[CardSet, ...]:
        """The matching cards of each value that has any."""
        where = self.where
        groups = [having & where for having in self.by.cards.values() if having & where]
        return self.checked(groups, tr("with a {by}", by=self.by.name))

    def checked(self, groups: Sequence[CardSet], which: str) -> tuple[CardSet, ...]:
        self.names.nodes += len(groups) // _GROUPS_PER_NODE
        if not any(groups) and not (self._may_be_empty or self.scope.uses_variable(self.node)):
            raise self.scope.error(
                tr("no card {which} meets this condition", which=which), self.node
            )
        return tuple(groups)

    def text(self, written: ast.expr) -> str | None:
        """An argument that is spelled out, such as a pattern."""
        written, scope = self.scope.resolve(written)
        variable = scope.variables.get(written.id) if isinstance(written, ast.Name) else None
        return str(variable.value) if isinstance(variable, AttributeValue) else spelling(written)

    def number(self, name: str, written: ast.expr | None = None) -> int:
        """By default, the first argument."""
        written = written or self.node.args[0]
        number = self._value(written, self.scope)
        if not isinstance(number, Constant) or number.low < 1:
            cause = tr(
                "{name} in {form} is a fixed number, at least 1", name=name, form=self.function.form
            )
            raise self.scope.error(cause, written)
        return number.low

    def needed(self, groups: Sequence[CardSet], hint: str = "") -> int:
        """N, the copies to hold of each value. `hint` may mention it as {n}."""
        needed = self.number("N")
        most = self.most_copies([cards | self.wild for cards in groups])
        waits_for_wilds = "wild" in self.keywords and not self.scope.is_users
        if 0 < most < needed and not (
            waits_for_wilds or self.names.lenient or self.scope.uses_variable(self.node)
        ):
            cause = tr(
                "N is the copies held of each value, and no value here has over {most}.", most=most
            )
            raise self.scope.error(cause + hint.format(n=needed), self.node.args[0])
        return needed
