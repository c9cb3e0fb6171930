"""One of a hand's shortest splits: the one with the most bombs, and then the hardest to beat.

Some play of a split holds the lowest card. So only those plays are tried, and only where the rest
then needs one play fewer. A bomb is tried at any point, so that it can keep its natural cards.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from operator import add, sub
from typing import NamedTuple

from drawodds.base import progress
from drawodds.climbing.plays import Play, groups_of, picked, plays_of
from drawodds.climbing.splitting import Move, Splitting
from drawodds.climbing.tables import fewest_plays
from drawodds.games.model import CardSet, Counts, Game, copies_in

Held = tuple[int, ...]  # the wild cards, and then each value's others
Cost = tuple[Fraction | int, ...]  # the least is best, and a split's is the sum of its plays'


class Part(NamedTuple):
    play: Play
    cards: Counts


def shortest_split(
    game: Game, splitting: Splitting, hand: Counts, wild: CardSet, risk: Callable[[Part], Fraction]
) -> list[Part]:
    """`risk` is how likely a play is to be beaten."""
    groups = groups_of(game, wild)

    def part(taken: Held, cards: Counts = hand) -> Part:
        chosen = picked(cards, groups, taken)
        readings = plays_of(game, chosen, wild).values()
        return Part(max(readings, key=lambda play: play.kind.power), chosen)

    @cache
    def cost(taken: Held) -> Cost:
        played = part(taken)
        is_bomb = played.play.kind.power > 0
        return -is_bomb, risk(played), is_bomb * taken[0], -played.play.place

    @cache
    def best(held: Held, plays: int) -> tuple[Cost, tuple[Held, ...]]:
        if plays == 1:
            return cost(held), (held,)
        progress.report("searching")
        rests, ways = list(_rests(splitting, held)), []
        for rest, needed in zip(rests, fewest_plays(splitting, rests, plays), strict=True):
            if needed < plays:
                taken, (later, others) = tuple(map(sub, held, rest)), best(rest, plays - 1)
                ways.append((tuple(map(add, cost(taken), later)), (taken, *others)))
        return min(ways)

    whole, parts = tuple(copies_in(group, hand) for group in groups), []
    for taken in best(whole, int(fewest_plays(splitting, [whole])[0]))[1]:
        parts.append(part(taken, hand))
        hand = tuple(map(sub, hand, parts[-1].cards))
    return sorted(parts, key=lambda each: (each.play.kind.power, -sum(each.cards), each.play.place))


def _rests(splitting: Splitting, held: Held) -> set[Held]:
    """What the plays that are worth trying leave."""
    lowest = next((group for group in range(1, len(held)) if held[group]), 0)
    return {
        rest
        for move in splitting.moves
        for rest in _after(splitting, held, move)
        if rest[lowest] < held[lowest] or move.play.kind.power
    }


def _after(splitting: Splitting, held: Held, move: Move) -> set[Held]:
    def without(cards: Held, needs: dict[int, int]) -> Iterator[Held]:
        rest = list(cards)
        for value, copies in needs.items():
            lacking = max(copies - rest[value + 1], 0)
            rest[0], rest[value + 1] = rest[0] - lacking, rest[value + 1] - copies + lacking
            if rest[0] < 0 or (lacking and not splitting.free[value]):
                return
        yield tuple(rest)

    rests = set(without(held, {value: n for value, n in enumerate(move.needs) if n}))
    for _ in range(move.wings if rests else 0):
        wings = [{value: move.play.kind.wing_copies} for value, n in enumerate(move.needs) if not n]
        rests = {rest for cards in rests for wing in wings for rest in without(cards, wing)}

    def is_allowed(rest: Held) -> bool:
        wings = {v for v, n in enumerate(move.needs) if not n and rest[v + 1] < held[v + 1]}
        return not (splitting.apart and splitting.apart <= wings)

    return set(filter(is_allowed, rests))
