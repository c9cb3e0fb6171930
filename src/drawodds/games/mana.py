"""Magic's mana: the ways to pay a cost, and the colours of a land that fetches another."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import quote
from drawodds.games.lands import COLOURS
from drawodds.games.model import Game, copies_in

MANA_COST = "mana_cost"
MAKES = {colour: f"makes_{colour.lower()}" for colour in COLOURS}
ANY = frozenset[str]()

Needs = Counter[frozenset[str]]  # how many lands must have one of these tags

_SYMBOL = re.compile(r"\{[^{}]*\}|\d+|\S")
_FREE = re.compile(r"[XYZ]|([WUBRGC]/){1,2}P")  # life can pay a Phyrexian symbol
_COLOURED = re.compile(r"(2/)?([WUBRGC](?:/[WUBRGC])?)")
_MOST_HALVES, _MOST_CHOICES = 5, 8


def ways_to_pay(cost: str) -> list[Needs]:
    """Of a cost such as `{1}{W}{W}` or `1WW`. Either side of `//` will do."""
    halves = cost.upper().split("//")
    if len(halves) > _MOST_HALVES or cost.count("2/") > _MOST_CHOICES:
        raise DrawoddsError(tr("this cost can be paid in too many ways"))
    ways = []
    for half in halves:
        if not (symbols := _SYMBOL.findall(half)):
            raise DrawoddsError(tr("the cost is empty. For one that is free, write '0'."))
        for choice in product(*map(_ways_for, symbols)):
            if (needs := sum(choice, Needs())) not in ways:
                ways.append(needs)
    return ways


def _ways_for(written: str) -> list[Needs]:
    symbol = written.removeprefix("{").removesuffix("}").strip()
    if symbol.isascii() and symbol.isdecimal() and len(symbol) < 9:
        return [Counter({ANY: int(symbol)})]
    if _FREE.fullmatch(symbol):
        return [Counter()]
    if symbol == "S":
        return [Counter([frozenset(["snow"])])]
    if found := _COLOURED.fullmatch(symbol):
        by_colour = Counter([frozenset(map(MAKES.__getitem__, found[2].split("/")))])
        return [by_colour, Counter({ANY: 2})] if found[1] else [by_colour]
    raise DrawoddsError(
        tr(
            "{symbol} is not a mana symbol. Those are numbers, W, U, B, R, G, C, S and X; in "
            "braces, also {others}.",
            symbol=quote(written),
            others="{W/U}, {2/W}, {W/P}",
        )
    )


def with_fetched_mana(game: Game) -> Game:
    """A fetch land makes the colours of the lands that it can find in this deck."""
    if not (game.facts and game.facts.finds) or game.facts.findable:
        return game
    tags = dict(game.tags)
    for tag, makers in game.facts.makers.items():
        if tag in tags:
            finds = game.facts.finds.items()
            fetchers = (
                1 << card for card, found in finds if copies_in(found & makers, game.copies)
            )
            tags[tag] = makers | sum(fetchers)
    return replace(game, tags=tags)
