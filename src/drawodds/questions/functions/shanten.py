"""`shanten`: one less than the tiles that a mahjong hand lacks for its nearest form of win."""

from collections.abc import Callable, Iterator, Sequence

from drawodds.base.errors import DrawoddsError
from drawodds.base.text import counted
from drawodds.games.model import CardSet, Game, Term, copies_in
from drawodds.games.situation import Situation
from drawodds.mahjong.rules import FULL_HAND_SETS, KINDS, ORPHANS, PAIRS, TILES
from drawodds.questions.functions.sets import Sets
from drawodds.questions.functions.tabled import Tabled
from drawodds.questions.tree import Node, constant, operation

MEANING = Term(
    "",
    "tiles to change before the hand is ready, by the nearest form of win and whatever is seen: "
    "0 is ready, and -1 has won",
)

Refusal = Callable[[str], DrawoddsError]


def shanten(situation: Situation, seats: tuple[int, ...], refusal: Refusal) -> Node:
    game = situation.game
    if game.wild if situation.wild is None else situation.wild:
        raise refusal("shanten cannot honour --wild: it has no rule for wild tiles")
    tiles, sets = _tiles(game, refusal), _sets_to_make(situation, seats, refusal)
    copies = [copies_in(cards, game.copies) for cards in tiles]
    distances = list(_standard(seats, tiles, copies, sets))
    if sets == FULL_HAND_SETS:
        distances += _special_forms(seats, tiles, copies)
    if not distances:
        raise refusal("shanten has no value here: the game's tiles make no winning hand")
    return operation("sum", operation("min", *distances), constant(-1))


def _tiles(game: Game, refusal: Refusal) -> list[CardSet]:
    """The cards of each tile. A game may lack some."""
    tiles = dict.fromkeys(TILES, 0)
    for index, card in enumerate(game.cards):
        tiles[card.name] = tiles.get(card.name, 0) | 1 << index
    if len(tiles) > len(TILES) or any(copies_in(each, game.copies) > 4 for each in tiles.values()):
        raise refusal("shanten needs cards named 1m to 7z, at most four of each")
    return list(tiles.values())


def _sets_to_make(situation: Situation, seats: Sequence[int], refusal: Refusal) -> int:
    """One number serves a whole sweep, since it could only change at a size that is refused."""
    if max(seats) >= len(situation.seats):  # a game's term names a seat that a --deal may add
        return FULL_HAND_SETS
    sizes = [sum(deal[seat] for seat in seats) for deal in situation.table.sizes]
    full = 3 * FULL_HAND_SETS + 2
    for size in sizes:
        if size > full or size % 3 == 0:
            hand = " + ".join(situation.seats[seat] for seat in seats)
            raise refusal(
                f"shanten is for a hand of {full - 1} tiles about to draw or {full} about to "
                f"discard, less 3 for each meld, but {hand} would have {counted(size, 'tile')}"
            )
    return sizes[0] // 3


def _standard(
    seats: tuple[int, ...], tiles: Sequence[CardSet], copies: Sequence[int], sets: int
) -> Iterator[Node]:
    from drawodds.mahjong.distance import Suit, distance_tables  # it imports NumPy

    spans = [slice(first, first + KINDS) for first in range(0, len(tiles), KINDS)]
    suits = tuple(Suit(tuple(copies[span]), in_row=span is not spans[-1]) for span in spans)
    if tables := distance_tables(suits, sets):
        blocks = tuple(tuple(tiles[span]) for span in spans)
        yield Tabled(0, 3 * sets + 2, False, seats, blocks, tables.suits, tables.merges)


def _special_forms(
    seats: tuple[int, ...], tiles: Sequence[CardSet], copies: Sequence[int]
) -> Iterator[Node]:
    """Each is so many different tiles, of which so many are paired."""

    def distance(among: Sequence[int], different: int, pairs: int) -> Node:
        groups = tuple(tiles[tile] for tile in among)
        shared = [
            operation("min", Sets(0, len(groups), False, seats, groups, held), constant(wanted))
            for held, wanted in ((1, different), (2, pairs))
        ]
        lost = operation("negate", operation("sum", *shared))
        return operation("sum", constant(different + pairs), lost)

    pairable = [tile for tile, count in enumerate(copies) if count >= 2]
    if len(pairable) >= PAIRS:
        yield distance(pairable, PAIRS, PAIRS)
    if all(copies[tile] for tile in ORPHANS) and any(tile in pairable for tile in ORPHANS):
        yield distance(ORPHANS, len(ORPHANS), 1)
