"""From hands in any form to rows of counts. A count is checked before its type is narrowed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drawodds.asking import readers
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import counted, quote
from drawodds.columns.code import Cards
from drawodds.games.model import Counts, Game
from drawodds.games.notation import parse_hand
from drawodds.games.situation import take
from drawodds.mahjong.tiles import RED_FIVES, TILES

Batch = Sequence[Any] | NDArray[Any]

_MOST = np.iinfo(np.int16).max


@contextmanager
def in_row(row: int) -> Iterator[None]:
    try:
        yield
    except DrawoddsError as error:
        raise error.reworded(tr("row {row}: {cause}", row=row, cause=error.cause)) from None


def plain(hands: object) -> object:
    """Another library's table, such as a data frame or a tensor, becomes NumPy's."""
    return np.asarray(hands) if hasattr(hands, "__array__") else hands


def as_batch(hands: object) -> Batch | None:
    """None for one hand. An empty list is a batch, since a hand has a count for each card."""
    if isinstance(hands, np.ndarray):
        if hands.ndim != 1:
            return hands if hands.ndim else None
    elif isinstance(hands, str | bytes | bytearray) or not isinstance(hands, Sequence):
        return None
    is_hand = len(hands) > 0 and not hasattr(hands[0], "__len__")
    return None if is_hand else hands


def counts_of(game: Game, hand: object) -> Counts:
    """A possible hand's count of each card."""
    if isinstance(hand, str | Mapping):
        return _named(game, hand)
    hand = plain(hand)
    if isinstance(hand, np.ndarray):
        hand = hand.tolist()
    if not isinstance(hand, Sequence) or isinstance(hand, str):
        raise DrawoddsError(
            tr(
                "a hand is text, a mapping of cards to copies, or a count for each card, not "
                "{value}. A batch is a list or an array of hands.",
                value=quote(hand),
            )
        )
    check_length(game, len(hand))
    counts = tuple(_count(count, card.name) for count, card in zip(hand, game.cards, strict=True))
    check_copies(game, counts, game.copies)
    return counts


def rows_of(game: Game, hands: Batch) -> Cards | None:
    """The quick way to read many hands. None if they must be read one by one.

    The counts are whole and fit their type, but may be more than the deck has.
    """
    if not isinstance(hands, np.ndarray):
        if isinstance(hands[0], str | Mapping):
            return None
        if {*map(type, hands)} <= {list, tuple} and {*map(len, hands)} == {len(game.cards)}:
            with suppress(TypeError, ValueError):  # it takes only whole numbers from 0 to 255
                joined = b"".join(map(bytearray, hands))
                return np.frombuffer(joined, np.uint8).reshape(len(hands), -1).astype(np.int16)
        try:
            hands = np.array(hands)
        except ValueError:  # their lengths differ
            return None
    if hands.shape[1:] != (len(game.cards),) or hands.dtype.kind not in "biuf":
        return None
    if hands.dtype.kind == "f":
        if not ((hands >= 0) & (hands < _MOST // 2) & (hands == np.floor(hands))).all():
            return None
    elif hands.itemsize > 1 and not 0 <= np.bitwise_or.reduce(hands, axis=None) <= _MOST:
        return None
    return hands.astype(np.int16, order="C")


def check_length(game: Game, length: int) -> None:
    if length == len(game.cards):
        return
    cause = tr(
        "a hand needs a count for each of the evaluator's cards, which are {wanted} from {first} "
        "to {last}, but this has {length}.",
        wanted=len(game.cards),
        first=quote(game.cards[0].name),
        last=quote(game.cards[-1].name),
        length=counted(length, "number"),
    )
    if length == len(TILES) and game.printings.keys() == {*TILES, *RED_FIVES}:
        cause = tr(
            "{cause} This game counts the red fives apart. For {length} counts, use the game "
            "'mahjong'.",
            cause=cause,
            length=length,
        )
    raise DrawoddsError(cause)


def check_copies(game: Game, counts: Counts, pile: Counts) -> None:
    """The pile is the deck, less any play that the question tries to beat."""
    for card, count, left in zip(game.cards, counts, pile, strict=True):
        if count > card.copies:
            raise DrawoddsError(
                tr(
                    "too many of {card}: the cards given hold {number} in all, but the deck has "
                    "{has}",
                    card=quote(card.name),
                    number=count,
                    has=card.copies,
                )
            )
        if count > left:
            raise DrawoddsError(
                tr(
                    "too many of {card}: the hand has {number}, but the play to beat leaves {left}",
                    card=quote(card.name),
                    number=count,
                    left=left,
                )
            )


def _named(game: Game, hand: str | Mapping[Any, Any]) -> Counts:
    read = parse_hand(game, readers.cards(hand, "hand"))
    if read.melds:
        raise DrawoddsError(
            tr(
                "an evaluator takes no melds. Leave them out: shanten reads a hand that is 3 tiles "
                "shorter for each. To count their cards as held, write them with the others."
            )
        )
    if len(game.printings) < len(game.cards):
        return take(game, list(game.copies), read.cards)
    check_copies(game, read.cards, game.copies)
    return read.cards


def _count(value: object, name: str) -> int:
    if isinstance(value, Real | np.bool_):
        with suppress(ValueError, OverflowError):  # NaN and infinity
            count = int(value)  # type: ignore[arg-type]
            if count == value and 0 <= count < 1 << 64:
                return count
    raise DrawoddsError(
        tr("{copies} is not a possible number of {name}", copies=quote(value), name=quote(name))
    )
