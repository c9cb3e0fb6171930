"""A game's plays as arrays, for hands that are packed into one integer.

Each value has a field of a few bits, which holds its count. With 4 bits, 33555 is 0x302. A *mask*
has a 1 in the field of each of its values.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.base.errors import TooLargeError
from drawodds.base.language import tr
from drawodds.climbing.plays import Play, every_play, kept_apart, picked
from drawodds.games.model import Counts, Game, Value, copies_in

_BITS = 60

Records = NDArray[np.void]


def _records(names: str, rows: Iterable[tuple[int, ...]]) -> Records:
    return np.array(list(rows), [(name, np.int64) for name in names.split()])


class Book(NamedTuple):
    """A *shape* is the plays of one kind and length. They stand together, from low to high."""

    width: int  # of a field
    values: int
    evens: int  # a mask of every other value, which leaves each one room for a carry
    apart: int  # a mask of the values that are never all among one play's wings
    plays: Records  # `cards` and `body` are without the wings; `top` is the highest value
    shapes: Records  # the plays from `first` to `end`; all shapes from `stronger` on beat them
    anchors: Records  # the least that each chain or named play needs: `copies` of a `body`


class Packing:
    """Between a game's cards and plays, and their numbers."""

    def __init__(self, game: Game, most_cards: int, banned: Sequence[str] = ()) -> None:
        self.game, by = game, game.first_attribute
        copies = max(copies_in(cards, game.copies) for cards in by.cards.values())
        self.width = copies.bit_length()
        if len(by.cards) * self.width > _BITS:
            cause = tr(
                "with {copies} copies of a value, at most {limit} values can be searched",
                copies=copies,
                limit=_BITS // self.width,
            )
            raise TooLargeError(cause, argument="game")
        self._ones = {value: 1 << self.width * at for at, value in enumerate(by.cards)}
        self.weights = [self._ones[card.values[by.name]] for card in game.cards]
        self.plays = [
            play
            for play in every_play(game, most_cards)
            if play.name not in banned and max(play.needs().values()) <= copies
        ]
        self.plays.sort(key=lambda play: play.kind.power)
        self.book = self._book()

    def pack(self, cards: Counts) -> int:
        return sum(count * one for count, one in zip(cards, self.weights, strict=True))

    def unpack(self, packed: int, hand: Counts) -> Counts:
        """Some of the hand's cards that have these values."""
        counts = (packed // one % (1 << self.width) for one in self._ones.values())
        return picked(hand, self.game.first_attribute.cards.values(), counts)

    def _sum(self, values: Iterable[Value]) -> int:
        return sum(map(self._ones.__getitem__, values))

    def _book(self) -> Book:
        order = list(self._ones)
        groups = [list(g) for _, g in groupby(self.plays, lambda play: (play.name, len(play.body)))]
        plays: list[tuple[int, ...]] = []
        shapes, anchors = [], {(1, self._sum(kept_apart(self.game)))}
        for shape, group in enumerate(groups):
            kind, length, first = group[0].kind, len(group[0].body), len(plays)
            for needs in map(Play.needs, group):
                top = max(map(order.index, needs))
                plays.append((self._sum(needs.elements()), self._sum(needs), top, shape))
            if is_anchored := length != 1:
                bodies = (self._sum(play.needs()) for play in group if length == kind.chain)
                anchors |= {(kind.copies or 1, body) for body in bodies}
            size = len(kind.values) + length * (kind.copies + kind.wings * kind.wing_copies)
            stronger = sum(not other[0].beats(group[0]) for other in groups)
            wings = kind.wings * length, kind.wing_copies
            span = first, len(plays), stronger
            shapes.append((kind.copies, length, *wings, size, kind.power, is_anchored, *span))
        return Book(
            self.width,
            len(order),
            self._sum(order[::2]),
            self._sum(kept_apart(self.game)),
            _records("cards body top shape", plays),
            _records(
                "copies length wings wing_copies size power anchored first end stronger", shapes
            ),
            _records("copies body", sorted(anchors)),
        )
