"""The plain rules of a hand and of a win, with no search."""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.games.model import Counts
from drawodds.mahjong.ruleset import USUAL, Ruleset
from drawodds.mahjong.tiles import (
    FORMS,
    FULL_HAND_SETS,
    KINDS,
    ORPHANS,
    PAIRS,
    READY,
    SEVEN_PAIRS,
    STANDARD,
    SUITS,
    TRIPLETS,
    is_run,
)

_NEVER = 99
_SHAPES = 12  # a shape is 2 * sets + pair

_Lacking = tuple[int, ...]  # the fewest tiles lacking for each shape
_Groups = tuple[tuple[int, ...], ...]  # the kinds of each set and pair of a suit


def check_hand(
    hand: Counts, melds: Sequence[Counts], sets: int = FULL_HAND_SETS, *, chi: bool = True
) -> None:
    tiles, full = sum(hand) + 3 * len(melds), 3 * sets + 2
    if tiles > full or sum(hand) % 3 == 0:
        raise DrawoddsError(
            tr(
                "the hand has {tiles}. It needs {number} to draw or {full} to discard, where a "
                "meld in brackets counts as 3; it may be 3 short for each meld left unwritten.",
                tiles=counted(tiles, "tile"),
                number=full - 1,
                full=full,
            )
        )
    for number, meld in enumerate(melds, 1):
        kinds = [tile for tile, copies in enumerate(meld) for _ in range(copies)]
        first = kinds[0] if kinds else 0
        in_row = kinds == [first, first + 1, first + 2] and is_run(first)
        if not in_row and kinds not in ([first] * 3, [first] * 4):
            raise DrawoddsError(
                tr(
                    "meld {number} is not three or four alike, nor three in a row of one suit",
                    number=number,
                )
            )
        if in_row and not chi:
            raise DrawoddsError(
                tr(
                    "meld {number} is a run, but this game has no chi. Write a run that you drew "
                    "without brackets.",
                    number=number,
                )
            )


def forms_of(goal: str, rules: Ruleset = USUAL) -> tuple[str, ...]:
    if goal == TRIPLETS:
        return (STANDARD,)
    return (goal,) if goal in FORMS else rules.winning.forms


def meets_goal(goal: str, hand: Counts, wall: Counts, rules: Ruleset = USUAL) -> bool:
    """Whether a hand that has just drawn meets a goal. This is the plain rule, with no search."""
    sets, forms, rules = sum(hand) // 3, forms_of(goal, rules), rules.for_goal(goal)
    if goal != READY:
        return any(_holds(form, hand, sets, rules) for form in forms)
    drawn = ((*hand[:t], hand[t] + 1, *hand[t + 1 :]) for t, left in enumerate(wall) if left)
    return any(_holds(form, tiles, sets, rules) for tiles in drawn for form in forms)


def _holds(form: str, tiles: Counts, sets: int, rules: Ruleset) -> bool:
    """Whether a win of this form is among the tiles, with wild ones for any that it lacks."""
    wilds = sum(tiles[tile] for tile in rules.wild)
    if wilds:
        tiles = tuple(0 if tile in rules.wild else held for tile, held in enumerate(tiles))
    if form != STANDARD and sets != FULL_HAND_SETS:
        return False
    for numbered in combinations(range(SUITS - 1), rules.winning.most_suits):
        suits = (*numbered, SUITS - 1)
        if rules.allows_suits(suits) and _lacking(form, tiles, sets, suits, rules, wilds) <= wilds:
            return True
    return False


def _lacking(
    form: str, tiles: Counts, sets: int, suits: Sequence[int], rules: Ruleset, wilds: int
) -> int:
    """The tiles lacking for a win in these suits. Any number past `wilds` may stand for another."""
    if form == STANDARD:
        groups = {suit: _groups(suit, rules.usable, rules.runs) for suit in suits}
        each = (_in_suit(tiles[s * KINDS : (s + 1) * KINDS], groups[s], wilds) for s in suits)
        return reduce(_together, each)[2 * sets + 1]
    if form == SEVEN_PAIRS:
        held = [tiles[tile] for tile in rules.usable if tile // KINDS in suits]
        held += [max(copies - 2, 0) for copies in held if rules.winning.four_are_two_pairs]
        halves = sorted(max(2 - copies, 0) for copies in held)
        return sum(halves[:PAIRS]) if len(halves) >= PAIRS else _NEVER
    held = [tiles[tile] for tile in ORPHANS]
    return held.count(0) + (max(held) < 2) if rules.usable.issuperset(ORPHANS) else _NEVER


@cache
def _groups(suit: int, usable: frozenset[int], runs: bool) -> _Groups:
    tiles = [tile for tile in sorted(usable) if tile // KINDS == suit]
    groups = [(tile,) * size for tile in tiles for size in (2, 3)]
    if runs:
        groups += [(t, t + 1, t + 2) for t in tiles if is_run(t) and {t + 1, t + 2} <= usable]
    return tuple(tuple(tile % KINDS for tile in group) for group in groups)


@lru_cache(1 << 16)
def _in_suit(suit: Counts, groups: _Groups, wilds: int) -> _Lacking:
    """The lowest tile is either left out, or in one of the groups."""
    if not any(suit):
        sizes = (3 * (shape // 2) + 2 * (shape % 2) for shape in range(_SHAPES))
        return tuple(size if size <= wilds * bool(groups) else _NEVER for size in sizes)

    def without(*kinds: int) -> Counts:
        return tuple(max(held - kinds.count(kind), 0) for kind, held in enumerate(suit))

    low = next(kind for kind, held in enumerate(suit) if held)
    best = list(_in_suit(without(low), groups, wilds))
    for group in (group for group in groups if low in group):
        rest, step = without(*group), len(group) - 1  # a pair adds 1 to the shape, and a set 2
        if (missing := len(group) - sum(suit) + sum(rest)) <= wilds:
            for shape, lacking in enumerate(_in_suit(rest, groups, wilds)[:-step]):
                if not shape & step & 1:
                    best[shape + step] = min(best[shape + step], lacking + missing)
    return tuple(lacking if lacking <= wilds else _NEVER for lacking in best)


@lru_cache(1 << 16)
def _together(first: _Lacking, second: _Lacking) -> _Lacking:
    return tuple(
        min(
            first[share] + second[shape - share]
            for share in range(shape + 1)
            if share % 2 <= shape % 2
        )
        for shape in range(_SHAPES)
    )
