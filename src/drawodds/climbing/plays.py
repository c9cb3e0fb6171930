"""Which kinds of play some cards make, in a climbing game such as Dou Dizhu."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from drawodds.base.language import tr
from drawodds.games.model import Attribute, Counts, Game, PlayKind, Value, copies_in

Ladder = Sequence[Value | None]  # values from low to high; no body crosses a None


class Play(NamedTuple):
    """One reading of some cards."""

    name: str
    kind: PlayKind
    body: tuple[Value, ...] = ()
    place: int = 0  # where the body starts on its ladder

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


def readings(game: Game, held: Counter[Value]) -> Iterator[Play]:
    """Each kind that these values make, in the game's order, and each at its highest."""
    for name, kind in game.plays.items():
        if kind.values:
            if Counter(kind.values) == held:
                yield Play(name, kind)
            continue
        length, spare = divmod(held.total(), kind.copies + kind.wings * kind.wing_copies)
        if spare or not (length >= kind.chain if kind.chain else length == 1):
            continue
        fitting = [
            Play(name, kind, body, place)
            for place, body in bodies(ladder(kind, game.first_attribute), length)
            if all(held[value] == kind.copies for value in body)
            and all(held[value] % kind.wing_copies == 0 for value in held.keys() - body)
        ]
        yield from fitting[-1:]


def plays_of(game: Game, cards: Counts) -> dict[str, Play]:
    """Each kind of play that these cards make, by its name."""
    by_value = game.first_attribute.cards.items()
    held = +Counter({value: copies_in(having, cards) for value, having in by_value})
    return {play.name: play for play in readings(game, held) if held.total() == sum(cards)}
