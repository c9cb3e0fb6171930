"""A game file's seats, wild cards and terms."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import quote
from drawodds.games.cardnames import CardNames
from drawodds.games.gamefile.fields import as_name, as_table, as_values, fault, member, typed
from drawodds.games.model import (
    CardSet,
    Game,
    HandRule,
    Term,
)


def read_seats(table: object, deck: int) -> dict[str, int]:
    seats = {
        as_name(name, "seats"): typed(size, int, f"seats.{name}")
        for name, size in as_table(table, "seats").items()
    }
    for name, size in seats.items():
        if size < 0:
            raise fault(f"seats.{name}", tr("a size cannot be negative"))
    if not 1 <= len(seats) <= limits.SEATS:
        raise fault("seats", tr("a game has from 1 to {limit} seats", limit=limits.SEATS))
    if sum(seats.values()) > deck:
        raise fault(
            "seats",
            tr(
                "they take {count} cards, but the deck has {deck}",
                count=sum(seats.values()),
                deck=deck,
            ),
        )
    return seats


def read_common(value: object, seats: Mapping[str, int]) -> tuple[str, ...]:
    names = {name: name for name in seats}
    common = tuple(str(member(name, names, "common")) for name in as_values(value, "common"))
    if set(common) == set(seats):
        raise fault("common", tr("at least one seat must be a player's"))
    return common


def read_sides(value: object, players: Sequence[str]) -> tuple[tuple[str, ...], ...]:
    names = {name: name for name in players}
    sides = tuple(
        tuple(str(member(name, names, "sides")) for name in as_values(side, "sides"))
        for side in typed(value, list, "sides")
    )
    placed = sorted(name for side in sides for name in side)
    if sides and (placed != sorted(players) or len(sides) < 2 or not all(sides)):
        raise fault("sides", tr("give two sides or more, with each player's seat on just one"))
    return sides


def read_hand(value: object, common: tuple[str, ...]) -> HandRule:
    table = as_table(value, "hand", ("own", "common", "most", "larger"))
    numbers = {key: typed(table[key], int, f"hand.{key}") for key in table if key != "larger"}
    for key, number in numbers.items():
        if number < (key != "common"):
            raise fault(f"hand.{key}", tr("{number} cards are too few", number=number))
    given = numbers.keys() & {"own", "common"}
    if given and not (len(given) == 2 and common):
        raise fault("hand", tr("own and common go together, in a game with a common seat"))
    return HandRule(**numbers, larger=typed(table.get("larger", ""), str, "hand.larger"))


def read_aliases(table: object, game: Game) -> dict[str, str]:
    known = {name: name for name in (*game.seats, *game.terms)}
    return {
        as_name(str(alias), f"aliases.{name}"): str(member(name, known, "aliases"))
        for name, aliases in as_table(table, "aliases").items()
        for alias in as_values(aliases, f"aliases.{name}")
    }


def with_wild(game: Game, value: object) -> Game:
    table, names = as_table(value, "wild", ("cards", "suit", "above")), CardNames(game)
    if table.get("cards") and any(
        "wild" in part for part in (game.terms, game.attributes, game.tags)
    ):
        raise fault("wild", tr("the game already has a term, tag or attribute of this name"))

    def cards(part: str) -> CardSet:
        key, found = f"wild.{part}", 0
        for name in map(str, as_values(table.get(part, []), key)):
            try:
                named = names.find(name)
            except DrawoddsError as error:
                raise fault(key, error.cause) from None
            if named is None:
                raise fault(key, tr("{name} is no card, value or tag", name=quote(name)))
            found |= named
        return found

    order = {str(each): each for each in game.first_attribute.cards}
    above = member(table["above"], order, "wild.above") if "above" in table else None
    return replace(game, wild=cards("cards"), wild_suit=cards("suit"), wild_above=above)


def read_terms(table: object) -> dict[str, Term]:
    terms = {}
    for name, term in as_table(table, "terms").items():
        key = f"terms.{as_name(name, 'terms')}"
        if isinstance(term, dict):
            as_table(term, key, ("is", "about", "settled_by", "values"))
            about = typed(term.get("about", ""), str, f"{key}.about")
            finer = typed(term.get("settled_by", ""), str, f"{key}.settled_by")
            if finer:
                member(finer, as_table(table, "terms"), f"{key}.settled_by")
            values = tuple(map(str, as_values(term.get("values", []), f"{key}.values")))
            terms[name] = Term(typed(term.get("is"), str, f"{key}.is"), about, finer, values)
        else:
            terms[name] = Term(typed(term, str, key))
    return terms
