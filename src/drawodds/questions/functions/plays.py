"""`plays`: the fewest of the game's plays that empty the hand."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from drawodds.base.errors import DrawoddsError
from drawodds.climbing.plays import groups_of
from drawodds.games.model import CardSet
from drawodds.questions.functions.call import Call, Function
from drawodds.questions.tree import Leaf, Node, frozen

if TYPE_CHECKING:
    from drawodds.climbing.splitting import Splitting


@frozen
class Plays(Leaf):
    groups: tuple[CardSet, ...]  # the wild cards, and then each value's others
    splitting: "Splitting"

    @property
    def card_sets(self) -> Sequence[CardSet]:
        return self.groups

    @property
    def work(self) -> float:
        return self.splitting.work

    def value(self, held: Sequence[int]) -> int:
        return self.values([[count] for count in held])[0]

    def values(self, held: Sequence[list[int]]) -> list[int]:
        from drawodds.climbing.tables import fewest_plays  # it imports Numba

        return list(map(int, fewest_plays(self.splitting, list(zip(*held, strict=True)))))

    def signature(self, labels: Sequence[int]) -> Hashable:
        return tuple(labels)


def _build(call: Call) -> Node:
    from drawodds.climbing.splitting import splitting_of  # few questions need it

    game, wild = call.names.game, call.wild_in_play()
    try:
        splitting = splitting_of(game, wild, max(call.size, 1))
    except DrawoddsError as error:
        raise call.scope.error(f"plays: {error.cause}", call.node) from None
    return Plays(0, call.size, False, call.seats, groups_of(game, wild), splitting)


PLAYS = Function("plays", "plays()", _build, optional=0)
