"""What it takes to split the hands of one game, and whether that is within the limits."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import comb, prod
from typing import NamedTuple

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.climbing.plays import Play, every_play, kept_apart, stood_for
from drawodds.games.model import CardSet, Game, PlayKind, copies_in

MOST_CARDS = 36
_MOST_VALUES = 60  # the bits of a mask
_MOST_PLACES = 12_000_000  # of the table


class Move(NamedTuple):
    """A play without its wings. Values go by their places in the order."""

    play: Play
    needs: tuple[int, ...]  # by value

    @property
    def wings(self) -> int:
        return self.play.kind.wings * len(self.play.body)

    @property
    def is_searched(self) -> bool:
        return len(self.play.body) != 1


@dataclass(frozen=True)
class Splitting:
    moves: tuple[Move, ...]
    copies: tuple[int, ...]  # that a hand can hold of each value, without the wild cards
    free: tuple[bool, ...]  # whether a wild card can stand for each
    apart: frozenset[int]  # values that are never all among one play's wings
    wilds: int
    size: int  # the most cards in a hand

    @cached_property
    def classes(self) -> list[list[int]]:
        """The values that wild cards and wings treat alike, such as the jokers and the rest."""
        alike: dict[tuple[bool, bool], list[int]] = {}
        for value, is_free in enumerate(self.free):
            alike.setdefault((is_free, value in self.apart), []).append(value)
        return list(alike.values())

    @cached_property
    def class_sizes(self) -> list[tuple[int, int]]:
        """For each class: how many values, and the most copies of one."""
        return [(len(each), max(self.copies[value] for value in each)) for each in self.classes]

    @property
    def places(self) -> int:
        by_class = (comb(values + most, most) for values, most in self.class_sizes)
        return prod(by_class) * (self.wilds + 1)

    @property
    def work(self) -> float:
        """Roughly the microseconds that a dealt hand takes."""
        return 0.5 + 1.45 ** (self.size - 17) * (8 if self.wilds else 1)


def splitting_of(game: Game, wild: CardSet, size: int) -> Splitting:
    by, standing = game.first_attribute, stood_for(game)
    if not game.plays:
        raise DrawoddsError(tr("this needs the game's kinds of play, and this game has no [plays]"))
    all_valued = copies_in(sum(by.cards.values()) | wild, game.copies) == sum(game.copies)
    if not (all_valued and has_plain(game.plays.values(), 1)):
        raise DrawoddsError(tr("a hand can only be split if each card is a play on its own"))
    splitting = Splitting(
        tuple(_moves(game, min(size, MOST_CARDS))) if len(by.cards) <= _MOST_VALUES else (),
        tuple(min(copies_in(cards & ~wild, game.copies), size) for cards in by.cards.values()),
        tuple(value in standing or not wild for value in by.cards),
        frozenset(map(list(by.cards).index, kept_apart(game))),
        min(copies_in(wild, game.copies), size),
        size,
    )
    most = MOST_CARDS - splitting.wilds // 3
    if size > most:
        cause = tr(
            "a hand of {size} cards is too large to split; the limit is {most}",
            size=size,
            most=most,
        )
        raise DrawoddsError(cause)
    if len(by.cards) > _MOST_VALUES or splitting.places > _MOST_PLACES:
        raise DrawoddsError(tr("the deck has too many values or copies to split such a hand"))
    return splitting


def has_plain(kinds: Iterable[PlayKind], copies: int) -> bool:
    """Whether so many cards of one value are a play."""
    return any(kind.copies == copies and not (kind.chain or kind.wings) for kind in kinds)


def _moves(game: Game, most_cards: int) -> Iterator[Move]:
    for play in every_play(game, most_cards):
        needs = play.needs()
        yield Move(play, tuple(needs[value] for value in game.first_attribute.cards))
