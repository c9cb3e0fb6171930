"""`shanten`: one less than the tiles that a mahjong hand lacks for its nearest form of win."""

from collections.abc import Callable, Iterator, Sequence

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.games.model import CardSet, Term
from drawodds.games.situation import Situation
from drawodds.mahjong.ruleset import Ruleset, ruleset
from drawodds.mahjong.tiles import (
    KINDS,
    ORPHANS,
    PAIRS,
    SEVEN_PAIRS,
    STANDARD,
    THIRTEEN_ORPHANS,
    TILES,
)
from drawodds.questions.functions.sets import Sets
from drawodds.questions.functions.tabled import Tabled
from drawodds.questions.functions.total import Total
from drawodds.questions.tree import Node, constant, operation

_ANY_COPIES = 8  # that wild tiles could bring a tile to, for all that a nearest target cares


def shanten_term() -> Term:
    return Term(
        "",
        tr(
            "tiles to change before the hand is ready, by the nearest form of win and whatever is "
            "seen: 0 is ready, and -1 has won"
        ),
    )


Refusal = Callable[[str], DrawoddsError]


def shanten(situation: Situation, seats: tuple[int, ...], refusal: Refusal) -> Node:
    try:
        rules = ruleset(situation.game, situation.wild)
    except DrawoddsError as error:
        raise refusal(f"shanten: {error.cause}") from None
    sets = _sets_to_make(situation, seats, rules.winning.sets, refusal)
    distances = list(_Forms(rules, seats).distances(sets))
    if not distances:
        raise refusal(tr("shanten has no value here: the game's tiles make no winning hand"))
    distance = operation("min", *distances)
    if rules.wild:  # each fills a place that the other tiles leave open
        cards, copies = (
            sum(map(rules.cards_of, rules.wild)),
            sum(rules.copies[t] for t in rules.wild),
        )
        filled = operation("negate", Total(0, copies, False, seats, ((cards, 1),)))
        distance = operation("max", operation("sum", distance, filled), constant(0))
    return operation("sum", distance, constant(-1))


def _sets_to_make(situation: Situation, seats: Sequence[int], most: int, refusal: Refusal) -> int:
    """One number serves a whole sweep, since it could only change at a size that is refused."""
    if max(seats) >= len(situation.seats):  # a game's term names a seat that a --deal may add
        return most
    sizes = [sum(deal[seat] for seat in seats) for deal in situation.table.sizes]
    full = 3 * most + 2
    for size in sizes:
        if size > full or size % 3 == 0:
            hand = " + ".join(situation.seats[seat] for seat in seats)
            raise refusal(
                tr(
                    "shanten is for a hand of {number} tiles about to draw or {full} about to "
                    "discard, less 3 for each meld, but {hand} would have {tiles}",
                    number=full - 1,
                    full=full,
                    hand=hand,
                    tiles=counted(size, "tile"),
                )
            )
    return sizes[0] // 3


class _Forms:
    """The tiles that a hand lacks for each form, before any wild tile is used."""

    def __init__(self, rules: Ruleset, seats: tuple[int, ...]) -> None:
        self._rules, self._seats = rules, seats
        self._cards = list(map(rules.cards_of, range(len(TILES))))
        self._stock = [_ANY_COPIES] * len(TILES) if rules.wild else rules.copies

    def distances(self, sets: int) -> Iterator[Node]:
        winning, stock = self._rules.winning, self._stock
        forms = winning.forms if sets == winning.sets else {STANDARD} & set(winning.forms)
        pairable = [tile for tile, count in enumerate(stock) if count >= 2]
        if STANDARD in forms:
            yield from self._tabled(sets, 0)
        if SEVEN_PAIRS in forms and (winning.four_are_two_pairs or winning.most_suits < 3):
            yield from self._tabled(PAIRS, 1 + winning.four_are_two_pairs)
        elif SEVEN_PAIRS in forms and len(pairable) >= PAIRS:
            yield self._of_different(pairable, PAIRS, PAIRS)
        if (
            THIRTEEN_ORPHANS in forms
            and all(stock[t] for t in ORPHANS)
            and {*ORPHANS} & {*pairable}
        ):
            yield self._of_different(ORPHANS, len(ORPHANS), 1)

    def _tabled(self, sets: int, pairs_of_a_tile: int) -> Iterator[Node]:
        from drawodds.mahjong.distance import Form, Suit, Tile, distance_tables  # it imports NumPy

        rules = self._rules
        tiles = [Tile(n, self._stock[t], t in rules.wild) for t, n in enumerate(rules.copies)]
        spans = [slice(first, first + KINDS) for first in range(0, len(tiles), KINDS)]
        suits = tuple(Suit(tuple(tiles[span]), in_row=span is not spans[-1]) for span in spans)
        form = Form(sets, pairs_of_a_tile, rules.winning.most_suits)
        if tables := distance_tables(suits, form):
            blocks = tuple(tuple(self._cards[span]) for span in spans)
            yield Tabled(0, form.size, False, self._seats, blocks, tables.suits, tables.merges)

    def _of_different(self, among: Sequence[int], different: int, pairs: int) -> Node:
        """So many different tiles, of which so many are paired."""
        natural = (self._cards[tile] for tile in among if tile not in self._rules.wild)
        groups: tuple[CardSet, ...] = tuple(filter(None, natural))
        shared = [
            operation(
                "min", Sets(0, len(groups), False, self._seats, groups, held), constant(wanted)
            )
            for held, wanted in ((1, different), (2, pairs))
            if groups
        ]
        return operation(
            "sum", constant(different + pairs), *(operation("negate", n) for n in shared)
        )
