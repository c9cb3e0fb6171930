"""What the fold asks of every function of a hand.

An accumulator says what is to be gathered from the cards dealt. Once the order of the classes is
fixed, its reader gives each class a role: all that it needs to know of that class. Roles mention
no position, so classes that play the same part share their transitions.
"""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from drawodds.exact.fold.residual import Algebra, Range, Residual
from drawodds.games.model import CardSet
from drawodds.games.situation import Table
from drawodds.questions.classes import ClassIndex

Memory = tuple[Any, tuple[int, ...]]  # what the function carries along, and its open counts
FRESH: Memory = (0, ())


class Layout(NamedTuple):
    """The classes in the order that they are dealt, and the pools that they are dealt to."""

    table: Table
    classes: ClassIndex
    copies: Sequence[int]
    pool_of: Mapping[int, int]  # by seat
    pools: int


class Reader(Protocol):
    @property
    def roles(self) -> Mapping[int, Any]:
        """By position. A role's `factors` say what one card adds, by the pool that gets it."""

    def read(self, algebra: Algebra, memory: Memory, role: Any, added: int) -> Residual:
        """What is left to gather after a class."""

    def reach(self, memory: Memory, position: int, places: Sequence[int]) -> Range:
        """Bounds on what the classes after `position` can give, with these places free."""


class Accumulator:
    @property
    @abstractmethod
    def card_sets(self) -> list[CardSet]: ...

    @abstractmethod
    def reading(self, seat: int) -> Hashable:
        """Equal for seats that it reads alike, and false for one that it does not read."""

    @abstractmethod
    def reader(self, number: int, bounds: Range, layout: Layout) -> Reader: ...

    def at_least(self, algebra: Algebra, threshold: int, start: "Start") -> Residual | None:  # noqa: ARG002
        """A cheaper way to ask whether its value reaches the threshold, if there is one."""
        return None


Start = Callable[[Accumulator, Range], Residual]  # the leaf of one that has read nothing
