"""The plays of a climbing game such as Dou Dizhu: all there are, their order, and those that
some cards make."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from drawodds.base.language import tr
from drawodds.games.model import (
    Attribute,
    CardSet,
    Counts,
    Game,
    PlayKind,
    Value,
    copies_in,
    members,
)

Ladder = Sequence[Value | None]  # values from low to high; no body crosses a None


class Play(NamedTuple):
    """One reading of some cards."""

    name: str
    kind: PlayKind
    body: tuple[Value, ...] = ()
    place: int = 0  # where the body starts on its ladder

    def needs(self) -> Counter[Value]:
        """Its cards, without the wings."""
        return Counter(self.kind.values or self.body * self.kind.copies)

    def beats(self, other: "Play") -> bool:
        """A more powerful kind does, and so does a higher play of the same kind and length."""
        if (self.name, len(self.body)) == (other.name, len(other.body)):
            return self.place > other.place
        return self.kind.power > other.kind.power

    def __str__(self) -> str:
        if not self.body:
            return self.name
        low, high = self.body[0], self.body[-1]
        return f"{self.name} ({low if low == high else tr('{low} to {high}', low=low, high=high)})"


def ladder(kind: PlayKind, by: Attribute) -> Ladder:
    """A chain follows the attribute's row, and any other play its order."""
    return [value for row in by.rows for value in (*row, None)] if kind.chain else list(by.cards)


def bodies(values: Ladder, length: int) -> Iterator[tuple[int, tuple[Value, ...]]]:
    """Each stretch of so many values, with its place."""
    for place in range(len(values) - length + 1):
        body = tuple(value for value in values[place : place + length] if value is not None)
        if len(set(body)) == length:
            yield place, body


def stood_for(game: Game) -> list[Value]:
    """What a wild card may be: a value of the row, or one that is as common. So it is no joker."""
    by = game.first_attribute
    copies = {value: copies_in(cards, game.copies) for value, cards in by.cards.items()}
    fewest = min((copies[value] for row in by.rows for value in row), default=0)
    return [value for value in by.cards if copies[value] >= fewest]


def kept_apart(game: Game) -> frozenset[Value]:
    """The values, such as both jokers, that are never all among one play's wings. Or none."""
    return frozenset(v for kind in game.plays.values() if not kind.as_wings for v in kind.values)


def shapes(kind: PlayKind, by: Attribute, size: int) -> Iterator[tuple[int, tuple[Value, ...]]]:
    """The bodies of a kind's plays that have this many cards, from low to high."""
    length, spare = divmod(size, kind.copies + kind.wings * kind.wing_copies)
    if not spare and (length >= kind.chain if kind.chain else length == 1):
        yield from bodies(ladder(kind, by), length)


def every_play(game: Game, most_cards: int) -> Iterator[Play]:
    """Without their wings: kind by kind, from short to long, and then from low to high."""
    for name, kind in game.plays.items():
        if 0 < len(kind.values) <= most_cards:
            yield Play(name, kind)
        for size in range(1, most_cards + 1) if kind.copies else ():
            for place, body in shapes(kind, game.first_attribute, size):
                yield Play(name, kind, body, place)


def is_ranked(play: Play, wild: CardSet) -> bool:
    """With wild cards, apps differ on what beats a bomb."""
    return not (wild and play.kind.power and play.body)


def least_replies(game: Game, play: Play) -> Iterator[Play]:
    """Of each kind, the shortest and lowest play that beats this one. Higher ones beat it too."""
    for name, kind in game.plays.items():
        length = len(play.body) if name == play.name else kind.chain or 1
        fitting = [(0, ())] if kind.values else bodies(ladder(kind, game.first_attribute), length)
        replies = (Play(name, kind, body, place) for place, body in fitting)
        yield from islice((reply for reply in replies if reply.beats(play)), 1)


def _readings(
    game: Game, held: Counter[Value], wilds: int = 0, standing: Collection[Value] = ()
) -> Iterator[Play]:
    """Each play that these values and wild cards make: by the game's kinds, from the highest."""
    size, apart = held.total() + wilds, kept_apart(game)
    for name, kind in game.plays.items():
        if kind.values:
            wanted = Counter(kind.values)
            if wanted.total() == size and held <= wanted and {*(wanted - held)} <= {*standing}:
                yield Play(name, kind)
            continue
        for place, body in reversed([*shapes(kind, game.first_attribute, size)]):
            wings = held.keys() - body
            if _fits(kind, body, held, wilds, standing) and not (apart and apart <= wings):
                yield Play(name, kind, body, place)


def _fits(
    kind: PlayKind,
    body: Sequence[Value],
    held: Counter[Value],
    wilds: int,
    standing: Collection[Value],
) -> bool:
    """The cards are as many as the play needs, so any wild ones left over make whole wings."""
    lacking = {value: -held[value] % kind.wing_copies for value in held}
    lacking |= {value: kind.copies - held[value] for value in body}
    is_filled = all(n == 0 or (n > 0 and value in standing) for value, n in lacking.items())
    return is_filled and sum(lacking.values()) <= wilds


def groups_of(game: Game, wild: CardSet) -> tuple[CardSet, ...]:
    """The wild cards, and then each value's others."""
    return wild, *(cards & ~wild for cards in game.first_attribute.cards.values())


def picked(hand: Counts, groups: Iterable[CardSet], counts: Iterable[int]) -> Counts:
    """So many of the hand's cards from each group, the first ones first."""
    taken = [0] * len(hand)
    for group, count in zip(groups, counts, strict=True):
        wanted = count
        for card in members(group):
            taken[card] = min(hand[card], wanted)
            wanted -= taken[card]
    return tuple(taken)


def values_held(game: Game, cards: Counts, wild: CardSet = 0) -> Counter[Value]:
    by_value = game.first_attribute.cards.items()
    return +Counter({value: copies_in(having & ~wild, cards) for value, having in by_value})


def readings_of(game: Game, cards: Counts, wild: CardSet = 0) -> list[Play]:
    """Every play that these cards can be. Those at face value come first.

    Wild cards alone keep their own value: a wild 7 is a single 7, and two are a pair of 7s.
    """
    faces, held = values_held(game, cards), values_held(game, cards, wild)
    found = [*_readings(game, faces)] if faces.total() == sum(cards) else []
    wilds = copies_in(wild, cards)
    if wilds and held.total() + wilds == sum(cards):
        standing_in = [*_readings(game, held, wilds, stood_for(game))]
        if not held and faces:
            found += [play for play in standing_in if play.body and {*play.body} <= faces.keys()]
        found += standing_in if held or not found else []
    return list(dict.fromkeys(found))


def plays_of(game: Game, cards: Counts, wild: CardSet = 0) -> dict[str, Play]:
    """The first reading of each kind, by its name."""
    found: dict[str, Play] = {}
    for play in readings_of(game, cards, wild):
        found.setdefault(play.name, play)
    return found
