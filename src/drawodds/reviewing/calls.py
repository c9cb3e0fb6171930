"""The hands that a player might be calling for. Best play knows no calls, so it cannot see them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from drawodds.games.model import Counts
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.scoring.conditions import DRAGONS, EAST
from drawodds.mahjong.shapes import goal_for
from drawodds.mahjong.tiles import KINDS, ORPHANS, STANDARD, TILES
from drawodds.reviewing.positions import Position
from drawodds.strategy.mahjong.outlook import distances

_ALL = frozenset(range(len(TILES)))
# The tiles of an open yaku, and how much farther than the nearest win a player will go for it.
_YAKU = {
    _ALL.difference(ORPHANS): 1,
    **{frozenset(t for t in _ALL if t >= EAST or t // KINDS == suit): 2 for suit in range(3)},
}
_FARTHER_TRIPLETS = 1


def open_plans(
    position: Position, rules: Ruleset, kept: Mapping[int | None, Counts], nearest: int
) -> Iterator[dict[int | None, float]]:
    """For each likely plan, how far from it each discard leaves the hand."""
    hands, wall = list(kept.values()), rules.tiles(position.unseen)
    melds, sets = list(map(rules.tiles, position.hand.melds)), sum(hands[0]) // 3
    melded = {tile for meld in melds for tile, copies in enumerate(meld) if copies}
    for allowed, farther in _YAKU.items():
        goal = goal_for((STANDARD,), sets, rules=replace(rules, allowed=allowed))
        each = [own.distance or len(TILES) for (own,) in distances([goal], hands, wall)]
        if melded <= allowed and min(each) <= nearest + farther:
            # At one distance, the hand that has more of the plan's tiles is the nearer.
            suited = (sum(hand[tile] for tile in allowed) / len(TILES) for hand in hands)
            yield {card: far - own for card, far, own in zip(kept, each, suited, strict=True)}
    each = [_from_triplets(hand, sets) for hand in hands]
    if all(max(meld) > 1 for meld in melds) and min(each) <= nearest + _FARTHER_TRIPLETS:
        yield dict(zip(kept, each, strict=True))
    whole = rules.tiles(position.hand.cards)
    for tile in {*DRAGONS, position.playing.seat_wind or EAST, position.playing.round_wind or EAST}:
        if whole[tile] == 2 and wall[tile]:
            yield {card: 3 - hand[tile] for card, hand in kept.items()}


def _from_triplets(hand: Counts, sets: int) -> int:
    *triplets, pair = sorted(hand, reverse=True)[: sets + 1]
    return sum(max(3 - held, 0) for held in triplets) + max(2 - pair, 0)
