"""What `play` cannot see, and so what may excuse a choice that it values low.

It sees no danger from an open hand, and counts on no later call.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from drawodds.base.language import marked, tr
from drawodds.games.model import Counts, Hand
from drawodds.mahjong.calls import legal_melds, with_one
from drawodds.mahjong.danger import danger
from drawodds.mahjong.ruleset import ruleset
from drawodds.mahjong.scoring.conditions import DRAGONS, EAST
from drawodds.mahjong.shapes import goal_for
from drawodds.mahjong.tiles import KINDS, ORPHANS, STANDARD, TILES
from drawodds.results.types.review import Excuse
from drawodds.reviewing.positions import Position
from drawodds.strategy.mahjong.outlook import distances

_CLEARLY_SAFER, _LEAST_DANGER_SAVED = 0.8, 0.01  # against an open hand, which may not be ready


class _Yaku(NamedTuple):
    name: str
    tiles: frozenset[int]
    farther: int  # than the nearest win, that a player will go for it


_ALL = frozenset(range(len(TILES)))
_OPEN_YAKU = [
    _Yaku(marked("all simples"), _ALL.difference(ORPHANS), 1),
    *(
        _Yaku(marked("a flush"), frozenset(t for t in _ALL if t >= EAST or t // KINDS == suit), 2)
        for suit in range(3)
    ),
]
_FARTHER_TRIPLETS = 1


class Reason(NamedTuple):
    excuse: Excuse
    words: str


class _Plan(NamedTuple):
    """A yaku that calls could make."""

    name: str
    lacking: Sequence[float]  # how far each hand is from it


class Excuses:
    def __init__(self, position: Position, nearest: int) -> None:
        """`nearest` is the least distance that a discard leaves."""
        self._position, self._nearest, self._rules = position, nearest, ruleset(position.game)
        self._wall = self._rules.tiles(position.unseen)
        self._held = [card for card, copies in enumerate(position.hand.cards) if copies]

    def for_discard(self, thrown: str, better: str) -> Reason | None:
        this, other = (self._held.index(self._position.card(name)) for name in (thrown, better))
        if risk := self._against_open_hands:
            most = min(_CLEARLY_SAFER * risk[other], risk[other] - _LEAST_DANGER_SAVED)
            if risk[this] <= most:
                words = tr(
                    "if an open hand is ready, {card} deals in to it ~{danger} of the time, and "
                    "{better} ~{more}",
                    card=thrown,
                    danger=f"{risk[this]:.1%}",
                    better=better,
                    more=f"{risk[other]:.1%}",
                )
                return Reason("open hand", words)
        for plan in self._after_discards:
            if plan.lacking[this] < plan.lacking[other]:
                words = tr(
                    "{card} keeps more for {plan}, which calls could make",
                    card=thrown,
                    plan=plan.name,
                )
                return Reason("call", words)
        return None

    def for_call(self, meld: Counts) -> Reason | None:
        """For one that was taken. A player who opens the hand has the yaku nearly in sight."""
        position, seen = self._position, self._position.scene
        if self._nearest <= 1 or not (seen.offered and seen.by):
            return None
        calls = legal_melds(position.hand, position.card(seen.offered), seen.by, self._rules)
        called = next(call.hand for call in calls if call.hand.melds[-1] == meld)
        for plan in self._plans(called, self._nearest - 1):
            words = tr("more calls could make {plan}", plan=plan.name)
            return Reason("call", words)
        return None

    @cached_property
    def _against_open_hands(self) -> list[float] | None:
        threats, tiles = self._position.open_hands, [self._rules.tile_of[c] for c in self._held]
        return danger(self._wall, threats, tiles) if threats else None

    @cached_property
    def _after_discards(self) -> list[_Plan]:
        return list(self._plans(self._position.hand, self._nearest))

    def _plans(self, hand: Hand, nearest: int) -> Iterator[_Plan]:
        """The likely ones, after each discard from this hand. A riichi leaves no time for any."""
        rules, seen = self._rules, self._position.scene
        if seen.riichi or not seen.draws:
            return
        held = [card for card, copies in enumerate(hand.cards) if copies]
        kept = [rules.tiles(with_one(hand.cards, card, -1)) for card in held]
        melds, sets = list(map(rules.tiles, hand.melds)), sum(hand.cards) // 3
        melded = {tile for meld in melds for tile, copies in enumerate(meld) if copies}
        for name, allowed, farther in _OPEN_YAKU:
            goal = goal_for((STANDARD,), sets, rules=replace(rules, allowed=allowed))
            far = [each.distance or len(TILES) for (each,) in distances([goal], kept, self._wall)]
            if melded <= allowed and min(far) <= nearest + farther:
                # At one distance, the hand that has more of the plan's tiles is the nearer.
                suited = (sum(tiles[tile] for tile in allowed) / len(TILES) for tiles in kept)
                yield _Plan(tr(name), [a - b for a, b in zip(far, suited, strict=True)])
        far = [_from_triplets(tiles, sets) for tiles in kept]
        if all(max(meld) > 1 for meld in melds) and min(far) <= nearest + _FARTHER_TRIPLETS:
            yield _Plan(tr("all triplets"), far)
        whole = rules.tiles(hand.cards)
        for tile in sorted({*DRAGONS, *map(TILES.index, (seen.seat_wind, seen.round_wind))}):
            if whole[tile] == 2 and self._wall[tile]:
                name = tr("a triplet of {tile}", tile=TILES[tile])
                yield _Plan(name, [3 - tiles[tile] for tiles in kept])


def _from_triplets(hand: Counts, sets: int) -> int:
    *triplets, pair = sorted(hand, reverse=True)[: sets + 1]
    return sum(max(3 - held, 0) for held in triplets) + max(2 - pair, 0)
