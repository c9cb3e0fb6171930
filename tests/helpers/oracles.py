"""Best play by the plainest search. Hands and walls are tuples of copies."""

from functools import cache
from itertools import product

from gmpy2 import mpq
from mahjong.agari import Agari

from drawodds.mahjong.tiles import TILES


def moved(counts, kind, change):
    return (*counts[:kind], counts[kind] + change, *counts[kind + 1 :])


def kinds(counts):
    return [kind for kind, copies in enumerate(counts) if copies]


def named(counts):
    return {TILES[kind]: counts[kind] for kind in kinds(counts)}


def position(hand, wall):
    """The arguments of `play` that leave just this wall."""
    seen = [4 - held - left for held, left in zip(hand, wall, strict=True)]
    return {
        "game": "mahjong",
        "hand": named(hand),
        "seen": named(seen),
        "draws": min(18, sum(wall)),
    }


def is_seven_pairs(hand):
    return hand.count(2) == 7


def is_thirteen_orphans(hand):
    orphans = [hand[kind] for kind in (0, 8, 9, 17, 18, 26, *range(27, 34))]
    return all(orphans) and sum(orphans) == 14


@cache
def is_any_win(hand):
    return Agari().is_agari(list(hand))


def best_play(hand, wall, wins, options=None, hopeless=lambda _hand, _wall: False):
    """The least expected draws (None if no win is left), and the best chance by each draw."""
    wins = cache(wins)
    options = options or (lambda _hand, drawn, _wall: [moved(drawn, k, -1) for k in kinds(drawn)])

    def outcomes(hand, wall):
        for kind in kinds(wall):
            drawn, rest = moved(hand, kind, 1), moved(wall, kind, -1)
            yield mpq(wall[kind], sum(wall)), wins(drawn) or options(hand, drawn, rest), rest

    @cache
    def values(hand, wall):
        if hopeless(hand, wall):
            return float("inf"), [0.0] * sum(wall)
        draws, chances = 1 if any(wall) else float("inf"), [0.0] * sum(wall)
        for share, kept, rest in outcomes(hand, wall):
            later = [(0, [1.0] * sum(rest))] if kept is True else [values(h, rest) for h in kept]
            draws += share * min(expected for expected, _ in later)
            best = [float(kept is True), *map(max, zip(*(by for _, by in later), strict=True))]
            chances = [so_far + float(share) * c for so_far, c in zip(chances, best, strict=True)]
        return draws, chances

    draws, chances = values(hand, wall)
    return None if draws == float("inf") else draws, chances


def best_seven_pairs(hand, wall):
    def hopeless(hand, wall):
        return sum(held + left >= 2 for held, left in zip(hand, wall, strict=True)) < 7

    return best_play(hand, wall, is_seven_pairs, hopeless=hopeless)


def targets(hand, wall, wins):
    """Every winning hand that hand and wall can make."""
    stock = [held + left for held, left in zip(hand, wall, strict=True)]
    choices = product(*(range(copies + 1) for copies in stock))
    return [target for target in choices if sum(target) == sum(hand) + 1 and wins(target)]


def direct_play(hand, wall, wins):
    """The same values, for a player who keeps just the draws that shorten the distance."""
    possible = targets(hand, wall, wins)

    @cache
    def distance(hand, wall):
        missing = (
            [max(t - h, 0) for t, h in zip(target, hand, strict=True)] for target in possible
        )
        makeable = (m for m in missing if all(n <= left for n, left in zip(m, wall, strict=True)))
        return min(map(sum, makeable), default=99)

    def options(hand, drawn, wall):
        before = tuple(left + new - old for left, new, old in zip(wall, drawn, hand, strict=True))
        if distance(drawn, wall) >= distance(hand, before):
            return [hand]
        kept = (moved(drawn, kind, -1) for kind in kinds(drawn))
        return [after for after in kept if distance(after, wall) == distance(drawn, wall)]

    return best_play(hand, wall, wins, options)
