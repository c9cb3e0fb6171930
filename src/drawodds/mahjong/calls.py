"""The plain rules of taking another player's discard, for a set or for a win."""

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement
from typing import Literal, NamedTuple

from drawodds.games.model import Counts, Hand
from drawodds.mahjong.rules import meets_goal
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.tiles import ANY, KINDS, is_run

LEFT, ACROSS, RIGHT = "left", "across", "right"


class Meld(NamedTuple):
    call: Literal["pon", "chi"]
    hand: Hand  # about to discard, with the new meld last


def with_one(counts: Counts, place: int, more: int = 1) -> Counts:
    return (*counts[:place], counts[place] + more, *counts[place + 1 :])


def completing(low: int, high: int) -> set[int]:
    """The tiles that make a set with these two. One who has called with them may throw none."""
    if high - low != 1:
        return {(low + high) // 2}
    return {tile for tile in (low - 1, high + 1) if tile // KINDS == low // KINDS}


def legal_melds(hand: Hand, offered: int, by: str, rules: Ruleset) -> Iterator[Meld]:
    """Each that a card can be called for. A wild tile is in none, and a discard must be left."""
    held = [card for card, copies in enumerate(hand.cards) if copies]
    for two in combinations_with_replacement(held, 2):
        cards = with_one(with_one(hand.cards, two[0], -1), two[1], -1)
        low, _, high = tiles = sorted(rules.tile_of[card] for card in (*two, offered))
        is_chi = is_run(low) and tiles == [low, low + 1, low + 2]
        if min(cards) < 0 or not (low == high or (is_chi and rules.winning.chi and by == LEFT)):
            continue
        barred = completing(*sorted(rules.tile_of[card] for card in two))
        can_discard = any(cards[card] and rules.tile_of[card] not in barred for card in held)
        if can_discard and rules.wild.isdisjoint(tiles) and rules.allowed.issuperset(tiles):
            meld = tuple((*two, offered).count(card) for card in range(len(cards)))
            yield Meld("chi" if is_chi else "pon", Hand(cards, (*hand.melds, meld), hand.closed))


def barred_after(hand: Hand, called: int, rules: Ruleset) -> set[int] | None:
    """What may not be thrown after calling a card for the last meld that has it, if one does."""
    tile = rules.tile_of[called]
    for meld in map(rules.tiles, reversed(hand.melds)):
        if meld[tile] and sum(meld) == 3:
            rest = with_one(meld, tile, -1)
            return completing(*(kind for kind, copies in enumerate(rest) for _ in range(copies)))
    return None


def waits_among(hand: Counts, tiles: Iterable[int]) -> list[int]:
    """Those that complete a riichi hand's shape, with or without a yaku or a copy left.

    A hand that has thrown one of its waits is in furiten, and cannot win on any discard.
    """
    return [t for t in tiles if hand[t] < 4 and meets_goal(ANY, with_one(hand, t), ())]
