"""The ways to read a winning hand: its form, its sets and pair, and the wait that it had."""

from collections.abc import Iterator
from dataclasses import dataclass

from drawodds.games.model import Counts
from drawodds.mahjong.scoring.conditions import Conditions, Meld
from drawodds.mahjong.tiles import (
    FULL_HAND_SETS,
    ORPHANS,
    PAIRS,
    SEVEN_PAIRS,
    STANDARD,
    THIRTEEN_ORPHANS,
    is_run,
)

TWO_SIDED, TWO_PAIRS, ONE_TILE = "two-sided", "two pairs", "edge, middle or pair"


@dataclass(frozen=True)
class Set:
    tiles: tuple[int, ...]  # in order, with repeats
    concealed: bool = True

    @property
    def low(self) -> int:
        return self.tiles[0]

    @property
    def run(self) -> bool:
        return self.tiles[0] != self.tiles[1]

    @property
    def kan(self) -> bool:
        return len(self.tiles) == 4


@dataclass(frozen=True)
class Reading:
    form: str
    tiles: tuple[int, ...]  # in order, with repeats, and with the melds
    sets: tuple[Set, ...] = ()
    pair: int | None = None
    wait: str = ONE_TILE

    @property
    def runs(self) -> list[int]:
        """The lowest tile of each."""
        return [each.low for each in self.sets if each.run]

    @property
    def triplets(self) -> set[int]:
        """Their tiles. A kan is a triplet too."""
        return {each.low for each in self.sets if not each.run}

    @property
    def concealed_triplets(self) -> int:
        return sum(each.concealed and not each.run for each in self.sets)

    @property
    def kans(self) -> int:
        return sum(each.kan for each in self.sets)


def set_of(meld: Meld) -> Set:
    return Set(_listed(meld.tiles), meld.closed)


def readings(tiles: Counts, winning_tile: int, conditions: Conditions) -> Iterator[Reading]:
    """Every reading of the concealed `tiles`, which include the winning tile."""
    melds = conditions.melds
    if sum(tiles) != 3 * (FULL_HAND_SETS - len(melds)) + 2 or not tiles[winning_tile]:
        return
    concealed, melded = _listed(tiles), tuple(map(set_of, melds))
    whole = tuple(sorted(concealed + tuple(tile for each in melded for tile in each.tiles)))
    if tiles.count(2) == PAIRS:
        yield Reading(SEVEN_PAIRS, whole)
    if set(concealed) == set(ORPHANS):
        yield Reading(THIRTEEN_ORPHANS, whole)
    for pair in (tile for tile, copies in enumerate(tiles) if copies >= 2):
        for sets in _splits(_without(concealed, (pair, pair))):
            for wait in _waits(sets, pair, winning_tile):
                # A triplet that another player's tile completes is not concealed.
                claimed = (winning_tile,) * 3 if conditions.on_discard and wait == TWO_PAIRS else ()
                held = tuple(Set(each.tiles, each.tiles != claimed) for each in sets)
                yield Reading(STANDARD, whole, held + melded, pair, wait)


def _listed(tiles: Counts) -> tuple[int, ...]:
    return tuple(tile for tile, copies in enumerate(tiles) for _ in range(copies))


def _without(tiles: tuple[int, ...], taken: tuple[int, ...]) -> tuple[int, ...]:
    left = list(tiles)
    for tile in taken:
        left.remove(tile)
    return tuple(left)


def _splits(tiles: tuple[int, ...]) -> Iterator[tuple[Set, ...]]:
    if not tiles:
        yield ()
        return
    low = tiles[0]
    for first in [(low, low, low), *([(low, low + 1, low + 2)] if is_run(low) else [])]:
        if all(tiles.count(tile) >= first.count(tile) for tile in first):
            for rest in _splits(_without(tiles, first)):
                yield (Set(first), *rest)


def _waits(sets: tuple[Set, ...], pair: int, winning_tile: int) -> Iterator[str]:
    if winning_tile == pair:
        yield ONE_TILE
    for each in sets:
        if winning_tile not in each.tiles:
            continue
        if not each.run:
            yield TWO_PAIRS
            continue
        low, _, high = each.tiles
        far_end = {low: high, high: low}.get(winning_tile)
        yield ONE_TILE if far_end is None or far_end in ORPHANS else TWO_SIDED
