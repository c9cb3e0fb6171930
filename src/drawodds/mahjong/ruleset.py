"""A game's winning rules in terms of the 34 tiles, once its cards are known to fit them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import option, tr
from drawodds.base.names import listed
from drawodds.games.model import CardSet, Counts, Game, Winning, members
from drawodds.mahjong.tiles import (
    KINDS,
    ORPHANS,
    PAIRS,
    RED_FIVES,
    SEVEN_PAIRS,
    SUITS,
    THIRTEEN_ORPHANS,
    TILES,
    TRIPLETS,
    is_chi,
    is_run,
)

_MOST_COPIES = 4
_FEWEST_WILD = 3  # with so many, no nearest target runs short of fifth copies


@dataclass(frozen=True)
class Ruleset:
    winning: Winning
    tile_of: tuple[int, ...]  # for each of the game's cards
    red_fives: CardSet
    copies: Counts  # of each tile
    wild: frozenset[int]  # tiles
    allowed: frozenset[int]  # the tiles that a target may have
    melded: frozenset[int] = frozenset()  # the suits of the hand's melds
    runs: bool = True  # whether a target may have them

    @cached_property
    def usable(self) -> frozenset[int]:
        """`allowed`, but unless that is limited, a wild tile may be one that the game lacks."""
        unlimited = self.wild and self.allowed == frozenset(self.tile_of)
        return frozenset(range(len(TILES))) if unlimited else self.allowed

    @property
    def limits_tiles(self) -> bool:
        """Whether a win may not take just any of the game's tiles together."""
        limits_suits = self.winning.most_suits < SUITS - 1
        return limits_suits or not self.runs or self.allowed != frozenset(self.tile_of)

    def allows_suits(self, suits: Iterable[int]) -> bool:
        return len({*suits, *self.melded} - {SUITS - 1}) <= self.winning.most_suits

    def void_suits(self) -> list[int]:
        """Where a win lacks a suit, each suit that it cannot have: the player declared it void."""
        if self.winning.most_suits == SUITS - 1 or not self.allowed:
            return []
        open_suits = {tile // KINDS for tile in self.allowed if self.allows_suits([tile // KINDS])}
        in_game = {tile // KINDS for tile in self.tile_of} - {SUITS - 1}
        return sorted(in_game - open_suits - self.melded)

    def for_goal(self, goal: str) -> "Ruleset":
        return replace(self, runs=False) if goal == TRIPLETS and self.runs else self

    def with_melds(self, melds: Sequence[Counts]) -> "Ruleset":
        """Melds, given by tile, are part of every target."""
        tiles = {tile for meld in melds for tile, copies in enumerate(meld) if copies} - self.wild
        if barred := sorted(tiles - self.allowed):
            raise DrawoddsError(
                tr(
                    "{--only} leaves no winning hand: a meld has {tile}, which fails it",
                    tile=TILES[barred[0]],
                )
            )
        if not self.runs and any(map(is_chi, melds)):
            return replace(self, allowed=frozenset())  # no target is left
        if self.winning.most_suits == SUITS - 1:
            return self
        return replace(self, melded=frozenset(tile // KINDS for tile in tiles))

    def tiles(self, cards: Sequence[int]) -> Counts:
        """From the count of each card to that of each tile."""
        counts = [0] * len(TILES)
        for tile, count in zip(self.tile_of, cards, strict=True):
            counts[tile] += count
        return tuple(counts)

    def red_suits(self, cards: Counts) -> int:
        """A bit for each suit whose red five is among the cards."""
        return sum(1 << self.tile_of[red] // KINDS for red in members(self.red_fives) if cards[red])

    def cards_of(self, tile: int) -> CardSet:
        return sum(1 << card for card, kind in enumerate(self.tile_of) if kind == tile)


_ALL = tuple(range(len(TILES)))
USUAL = Ruleset(Winning(), _ALL, 0, (_MOST_COPIES,) * len(TILES), frozenset(), frozenset(_ALL))


def ruleset(game: Game, wild: CardSet | None = None, only: CardSet | None = None) -> Ruleset:
    """`wild` replaces the game's own wild tiles, and `only` limits its targets."""
    names = [RED_FIVES.get(card.name, card.name) for card in game.cards]
    if strangers := [name for name in names if name not in TILES]:
        raise DrawoddsError(
            tr(
                "mahjong needs cards named 1m to 7z, and this has {strangers}",
                strangers=listed(strangers, 4),
            )
        )
    tile_of = tuple(map(TILES.index, names))
    copies = [0] * len(TILES)
    for tile, card in zip(tile_of, game.cards, strict=True):
        copies[tile] += card.copies
    if max(copies) > _MOST_COPIES:
        raise DrawoddsError(
            tr(
                "mahjong has at most four of each tile, not of {tile}",
                tile=TILES[copies.index(max(copies))],
            )
        )
    _check_rows(game)
    rules = Ruleset(
        game.winning or Winning(),
        tile_of,
        sum(1 << index for index, card in enumerate(game.cards) if card.name in RED_FIVES),
        tuple(copies),
        _whole_tiles(game.wild if wild is None else wild, tile_of, tr("a wild tile")),
        frozenset(tile_of) if only is None else _whole_tiles(only, tile_of, option("only")),
    )
    if rules.wild and rules.winning.scoring:
        raise DrawoddsError(tr("riichi's scores have no rule for wild tiles"))
    if rules.wild and sum(copies[tile] for tile in rules.wild) < _FEWEST_WILD:
        raise DrawoddsError(
            tr(
                "with wild tiles, the game needs {fewest} or more of them",
                fewest=_FEWEST_WILD,
            )
        )
    return rules


def _whole_tiles(cards: CardSet, tile_of: Sequence[int], what: str) -> frozenset[int]:
    tiles = frozenset(tile_of[card] for card in members(cards))
    if any(tile in tiles and not cards >> card & 1 for card, tile in enumerate(tile_of)):
        raise DrawoddsError(tr("{what} cannot tell a red five from a plain one", what=what))
    return tiles


def _check_rows(game: Game) -> None:
    """Runs are three numbers of a suit. A file whose rows say otherwise would be half obeyed."""
    for attribute in game.attributes.values():
        values = [value for value in attribute.cards if attribute.cards[value]]
        if attribute.rows == (tuple(attribute.cards),) or not set(values) <= set(TILES):
            continue
        threes = (row[at : at + 3] for row in attribute.rows for at in range(len(row) - 2))
        runs = {frozenset(three) for three in threes if set(three) <= set(values)}
        usual = {frozenset(TILES[low : low + 3]) for low in range(3 * KINDS) if is_run(low)}
        if odd := runs ^ {run for run in usual if run <= set(values)}:
            raise DrawoddsError(
                tr(
                    "attributes.{attribute}.row: a run is three numbers in a row of one suit, and "
                    "the rows disagree about {tiles}",
                    attribute=attribute.name,
                    tiles=listed(min(map(sorted, odd))),
                )
            )


def check_winning(game: Game) -> None:
    """Refuse a game whose tiles, rows or first seat do not fit its winning rules."""
    rules = ruleset(game)
    forms, copies, size = rules.winning.forms, rules.copies, 3 * rules.winning.sets + 1
    if next(iter(game.seats.values())) != size:
        raise DrawoddsError(
            tr(
                "seats: with {sets} sets, the first seat holds {size} tiles",
                sets=rules.winning.sets,
                size=size,
            )
        )
    if THIRTEEN_ORPHANS in forms and not all(copies[tile] for tile in ORPHANS):
        raise DrawoddsError(tr("winning.forms: the game lacks some of the thirteen orphans"))
    pairs = sum(min(count // 2, 1 + rules.winning.four_are_two_pairs) for count in copies)
    if SEVEN_PAIRS in forms and pairs < PAIRS:
        raise DrawoddsError(tr("winning.forms: the game's tiles cannot make seven pairs"))
