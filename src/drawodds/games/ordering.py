"""Orders that no file spells out: of cards' names, a spreadsheet's columns, and a level card."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from drawodds.base.language import tr
from drawodds.base.names import NUMBER, listed
from drawodds.games.model import Attribute, Card, CardSet, Game, Value, cards_by_value


def numeric_attribute(name: str, cards: Mapping[Value, CardSet]) -> Attribute:
    """Whole numbers go by value, and a missing one is a gap that no run crosses."""
    order = sorted(cards, key=int)
    return Attribute(name, {number: cards[number] for number in order}, _rows(order))


def name_attribute(cards: Sequence[Card]) -> tuple[Attribute, tuple[str, ...]]:
    """The attribute `name`, and a note if its order may not be the one that was meant."""
    typed = cards_by_value("name", (card.name for card in cards), cards)
    whole: dict[Value, str] = {n: str(name) for name in typed if (n := _whole(name)) is not None}
    if len(whole) == len(typed):
        by_number = numeric_attribute("name", {n: typed[name] for n, name in whole.items()})
        return replace(by_number, spellings=whole), ()
    numbers = [Decimal(name) for name in typed if NUMBER.fullmatch(str(name))]
    rising = all(a < b for a, b in pairwise(numbers))
    if not rising and not all(a > b for a, b in pairwise(numbers)):
        return Attribute("name", typed, (), ordered=False), ()
    # Nothing tells 9, 10, J from 8, 9, skip, so the typed order stands, and the output shows it.
    note = tr(
        "Not every name is a whole number, so they are in the order typed: {typed}",
        typed=listed(typed),
    )
    return Attribute("name", typed, _rows(typed), ordered=rising), (note,) * (len(numbers) > 1)


def _whole(value: Value) -> int | None:
    match = NUMBER.fullmatch(str(value))
    return int(value) if match and not match[1] else None


def _rows(order: Iterable[Value]) -> tuple[tuple[Value, ...], ...]:
    rows: list[list[Value]] = [[]]
    last = None
    for value in order:
        number = _whole(value)
        if last is not None and number is not None and abs(number - last) != 1:
            rows.append([])
        rows[-1].append(value)
        last = number
    return tuple(map(tuple, rows))


def with_level(game: Game, wild: CardSet) -> Game:
    """The wild cards' values move up in the order. The rows stay, and so do runs."""
    if game.wild_above is None:
        return game
    by = game.first_attribute
    order = list(by.cards)
    end = order.index(game.wild_above) + 1
    order[:end] = sorted(order[:end], key=lambda value: bool(by.cards[value] & wild))
    moved = replace(by, cards={value: by.cards[value] for value in order})
    return replace(game, attributes={**game.attributes, by.name: moved})
