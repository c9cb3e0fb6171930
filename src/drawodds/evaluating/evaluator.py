"""A question as a function of a hand.

The quick paths only say whether all went well. At any fault the hands are read again one by one,
which finds the first bad row and words its error.
"""

import pickle
import struct
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from operator import add
from typing import Any, Never, overload

import numpy as np
from numpy.typing import NDArray

from drawodds.asking.options import Options
from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.columns.code import Cards
from drawodds.evaluating.hands import (
    Batch,
    as_batch,
    check_copies,
    check_length,
    counts_of,
    in_row,
    plain,
    rows_of,
)
from drawodds.evaluating.question import HandQuestion
from drawodds.evaluating.runner import Runner, value_type
from drawodds.games.model import Game

OneHand = str | Mapping[str, int] | Sequence[int] | np.ndarray[tuple[int], np.dtype[Any]]
Hands = Sequence[OneHand] | np.ndarray[tuple[int, int], np.dtype[Any]]
# NumPy types most arrays with the shape `tuple[Any, ...]`, and only that fits a shape of `Never`.
OfUnknownShape = np.ndarray[tuple[Never], np.dtype[Any]]

_COUNTS_AT_ONCE = 1 << 17  # of a batch, so that they stay in the processor's cache
_SIZES = limits.DECK_CARDS + 1


class Evaluator:
    """A question as a function of a hand, or of a batch of hands. `evaluator` makes one.

    Threads may share it, and it can be pickled. `cards` names the cards, in the order of counts.
    """

    def __init__(self, game: Game, options: Options) -> None:
        self.cards: tuple[str, ...] = tuple(card.name for card in game.cards)
        self.question: str = options.question
        self._game, self._options = game, options.but({"game": game, "cards": None})
        self._asked = HandQuestion(game, self._options)
        self._runners: dict[tuple[int, int | None], Runner] = {}  # by the hand's size and board's

    @overload
    def __call__(self, hands: OfUnknownShape, /, board: OneHand | Hands | None = None) -> Any: ...

    @overload
    def __call__(self, hand: OneHand, /, board: OneHand | None = None) -> float: ...  # type: ignore[overload-overlap]

    @overload
    def __call__(self, hands: Hands, /, board: OneHand | Hands | None = None) -> NDArray[Any]: ...

    def __call__(self, hand: Any, /, board: Any = None) -> float | NDArray[Any]:
        """One hand's value, or an array with a value for each hand of a batch.

        A hand is text, a mapping of cards to copies, or a count for each of `cards`. In a game
        with common cards, `board` gives them: one for all the hands, or one for each.
        """
        if (value := self._of_integers(hand, board)) is not None:
            return value
        if board is not None and not self._game.common:
            raise DrawoddsError(tr("this game has no board. Give all the cards as the hand."))
        hand, board = plain(hand), plain(board)
        if (hands := as_batch(hand)) is not None:
            return self._of_batch(hands, board)
        if as_batch(board) is not None:
            raise DrawoddsError(tr("one hand takes one board. For several, give a hand for each."))
        return self._of_hand(hand, board)

    def __repr__(self) -> str:
        return f"<Evaluator of {self.question!r} in {self._game.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self._pickled,)

    @cached_property
    def _pickled(self) -> bytes:
        """The game travels whole, since a worker may lack its file. The programs stay behind."""
        return pickle.dumps((self._game, self._options))

    def _of_integers(self, hand: Any, board: Any) -> float | None:
        """The quick path for one hand: plain counts, of a size that has been met before."""
        if type(hand) is np.ndarray and hand.ndim == 1:
            hand = hand.tolist()
        if type(hand) not in (list, tuple) or len(hand) != len(self.cards):
            return None
        if type(board) is np.ndarray and board.ndim == 1:
            board = board.tolist()
        try:
            if type(hand[0]) is not int:
                return None
            if board is None:
                return self._runners[sum(hand), None].one(hand)
            if type(board) in (list, tuple) and type(board[0]) is int:
                return self._runners[sum(hand), sum(board)].one([*hand, *board])
        except (LookupError, TypeError, OverflowError, struct.error):
            pass
        return None

    def _of_hand(self, hand: object, board: object) -> float:
        row = together = counts_of(self._game, hand)
        size, board_size = sum(row), None
        if board is not None:
            common = counts_of(self._game, board)
            row, together, board_size = row + common, tuple(map(add, row, common)), sum(common)
            check_copies(self._game, together, self._game.copies)
        runner = self._runner(size, board_size)
        if (value := runner.one(row)) is not None:
            return value
        check_copies(self._game, together, runner.table.pile)
        raise DrawoddsError(
            tr("the question divides by zero for this hand. Divide by max(..., 1).")
        )

    def _runner(self, size: int, board: int | None) -> Runner:
        if (size, board) not in self._runners:
            sized = self._asked.sized(size, board)
            self._runners[size, board] = Runner(sized, seats=1 if board is None else 2)
        return self._runners[size, board]

    def _of_batch(self, hands: Batch, board: object) -> NDArray[Any]:
        boards = as_batch(board)
        if boards is None and board is not None:
            shared = np.array(counts_of(self._game, board), np.int16)
            boards = np.broadcast_to(shared, (len(hands), len(shared)))
        if boards is not None and len(boards) != len(hands):
            raise DrawoddsError(
                tr(
                    "the batch has {hands} and {boards}. Give one board, or one for each hand.",
                    hands=counted(len(hands), "hand"),
                    boards=counted(len(boards), "board"),
                )
            )
        if isinstance(hands, np.ndarray) and hands.ndim == 2 and not len(hands):
            check_length(self._game, hands.shape[1])
        values = [np.zeros(0, value_type(self._asked.usual))]
        step = _COUNTS_AT_ONCE // len(self.cards)
        for start in range(0, len(hands), step):
            seats = [each[start : start + step] for each in (hands, boards) if each is not None]
            values.append(self._of_part(seats, start))
        return np.concatenate(values)

    def _of_part(self, seats: Sequence[Batch], start: int) -> NDArray[Any]:
        """`seats` has some hands, and perhaps their boards."""
        with suppress(DrawoddsError):
            if (values := self._of_rows([self._rows(hands) for hands in seats])) is not None:
                return values
        one_by_one = []
        for row, (hand, *board) in enumerate(zip(*seats, strict=True), start):
            with in_row(row):
                one_by_one.append(
                    self._of_hand(hand, counts_of(self._game, *board) if board else None)
                )
        return np.array(one_by_one)

    def _rows(self, hands: Batch) -> Cards:
        if (rows := rows_of(self._game, hands)) is not None:
            return rows
        return np.array([counts_of(self._game, hand) for hand in hands], np.int16)

    def _of_rows(self, seats: Sequence[Cards]) -> NDArray[Any] | None:
        rows = seats[0] if len(seats) == 1 else np.hstack(seats)
        # Most batches have one size, and the kernel stops at once if this one has not.
        values = self._runner_of_row(seats, 0).many(rows)
        if values is not None:
            return values
        sizes = np.einsum("ij->i", seats[0]).astype(np.int64)
        if len(seats) > 1:
            sizes = sizes * _SIZES + np.einsum("ij->i", seats[1])
        groups = [np.flatnonzero(sizes == size) for size in np.unique(sizes)]
        parts = []
        for group in groups:
            part = self._runner_of_row(seats, group[0]).many(rows.take(group, axis=0))
            if part is None:
                return None
            parts.append(part)
        in_groups = np.concatenate(parts)
        values = np.empty_like(in_groups)
        values[np.concatenate(groups)] = in_groups
        return values

    def _runner_of_row(self, seats: Sequence[Cards], row: int) -> Runner:
        size, *board = (sum(counts[row].tolist()) for counts in seats)
        return self._runner(size, board[0] if board else None)


@lru_cache(maxsize=16)
def _unpickled(pickled: bytes) -> Evaluator:
    """A pool sends the evaluator with every task, and a worker builds its programs only once."""
    return Evaluator(*pickle.loads(pickled))
