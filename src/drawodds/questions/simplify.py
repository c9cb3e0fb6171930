"""A question made simpler for the deals in which hands hold few of some cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from drawodds.base import limits
from drawodds.games.model import CardSet
from drawodds.questions.chosen import ONE_HAND, Chosen
from drawodds.questions.functions.most import Most
from drawodds.questions.tree import Caps, Constant, Leaf, Node, Operation, operation, walk


class Threshold(NamedTuple):
    """Whether some pooled seats hold `least` or more of `cards`."""

    seats: tuple[int, ...]
    cards: CardSet
    least: int


def simplify(roots: Sequence[Node], unmet: Sequence[Threshold] = ()) -> list[Node]:
    """Trees that agree with these on every deal that meets none of the thresholds."""
    made: dict[Node, Node] = {}
    for node in walk(*roots):
        new = node
        if isinstance(node, Operation):
            new = _operation(node, [made[part] for part in node.operands], unmet)
        elif unmet and isinstance(node, Chosen):
            own = (each._replace(seats=ONE_HAND) for each in unmet if each.seats == node.seats)
            new = node.with_term(_simpler_term(node.term, frozenset(own)))
        elif unmet and isinstance(node, Leaf):
            high = node.ceiling(_caps(unmet, node.seats))
            new = replace(node, high=max(high, node.low)) if high < node.high else node
        settles = new.low == new.high and not isinstance(new, Constant)
        made[node] = Constant(new.low, new.low, new.true_or_false) if settles else new
    return [made[root] for root in roots]


@lru_cache(maxsize=64)  # players then share the term, and so its table
def _simpler_term(term: Node, unmet: frozenset[Threshold]) -> Node:
    return simplify([term], [*unmet])[0]


def _caps(unmet: Sequence[Threshold], seats: tuple[int, ...]) -> Caps:
    own = [each for each in unmet if each.seats == seats]

    def most(cards: CardSet) -> int:
        caps = [each.least - 1 for each in own if not cards & ~each.cards]
        return min(caps, default=limits.DECK_CARDS)

    return most


def _reaching(leaf: Most, count: int, most: Caps) -> Most:
    """Without the groups that cannot reach the count."""
    shared = len(leaf.groups) - len(leaf.candidates)
    pairs = zip(leaf.groups[shared:], leaf.candidates, strict=True)
    groups = (*leaf.groups[:shared], *(own for own, cards in pairs if most(cards) >= count))
    return leaf if groups == leaf.groups else replace(leaf, groups=groups)


def _operation(node: Operation, parts: list[Node], unmet: Sequence[Threshold]) -> Node:
    match node.operator, parts:
        case "if", [Constant(low=test), then, otherwise]:
            return then if test else otherwise
        case "max", _:
            floor = max(parts, key=lambda part: part.low)
            parts = [part for part in parts if part is floor or part.high > floor.low]
        case "min", _:
            roof = min(parts, key=lambda part: part.high)
            parts = [part for part in parts if part is roof or part.low < roof.high]
        case ">=", [Most() as leaf, Constant() as count] if leaf.high >= count.low:
            parts = [_reaching(leaf, count.low, _caps(unmet, leaf.seats)), count]
    if len(parts) == 1 and node.operator in ("max", "min"):
        return parts[0]
    return node if tuple(parts) == node.operands else operation(node.operator, *parts)
