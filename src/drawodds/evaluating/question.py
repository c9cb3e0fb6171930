"""A question about one hand, checked for each size as `odds` would check it.

A checked tree holds for one size only: its ranges, and so the width of its columns, follow from
the size, and so does the number of sets that `shanten` aims for.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from drawodds.asking.options import Options
from drawodds.asking.situating import situate_question
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.names import fold
from drawodds.base.text import counted
from drawodds.games.model import Game
from drawodds.games.situation import Situation, Table
from drawodds.questions.queries import Queries
from drawodds.questions.tree import Node, leaves

_SIZES_TRIED = 40  # for a question that does not take the game's usual size


class Sized(NamedTuple):
    """The question for one size of hand. The table's first seat is the hand, and then the board."""

    tree: Node
    table: Table


class HandQuestion:
    def __init__(self, game: Game, options: Options) -> None:
        """It raises unless the question is about one hand, and takes some size."""
        self.game, self._options = game, options
        self._seat = self._players()[0]
        fault = None
        try:
            everyone = situate_question(game, options, options.question, lenient=True)
        except DrawoddsError as error:
            fault = _without_steps(error)  # it stands unless another size mends it
        else:
            self._seat = _only_player(*everyone, options.question)
        board = sum(game.seats[name] for name in game.common)
        for size in self._likely_sizes():
            try:
                situation, queries = self._check(size, board)
            except DrawoddsError as error:
                fault = fault or error
            else:
                _only_player(situation, queries, options.question)
                self.usual = _tree(queries)
                return
        assert fault
        raise fault

    def sized(self, size: int, board: int | None) -> Sized:
        """With no `board`, the cards beyond a player's usual number are taken for it."""
        usual = self.game.seats[self._seat]
        pooled = board is None and bool(self.game.common) and size > usual
        situation, queries = self._check(*((usual, size - usual) if pooled else (size, board or 0)))
        tree, table = _tree(queries), situation.table
        if not pooled:
            return Sized(tree, table)
        if any(len(seats) < len(situation.seats) for seats in _pools(tree)):
            raise DrawoddsError(
                tr(
                    "this question tells a player's own cards from the board's, but the hand has "
                    "{cards} together. Give them apart, as in (hand, board=cards).",
                    cards=counted(size, "card"),
                )
            )
        return Sized(tree, replace(table, sizes=((size, *[0] * len(self.game.common)),)))

    def _players(self) -> list[str]:
        return [name for name in self.game.seats if name not in self.game.common]

    def _likely_sizes(self) -> Iterator[int]:
        yield self.game.seats[self._seat]
        yield from range(1, min(sum(self.game.copies), _SIZES_TRIED) + 1)

    def _check(self, size: int, board: int) -> tuple[Situation, Queries]:
        seats = {self._seat: size} | dict.fromkeys(self.game.common, 0)
        if self.game.common:
            seats[self.game.common[0]] = board
        return situate_question(self.game, self._options, self._options.question, seats)


def _tree(queries: Queries) -> Node:
    return next(iter(queries.by_seat.values())).question


def _pools(tree: Node) -> set[tuple[int, ...]]:
    """Each group of seats whose cards are counted together."""
    return {seats for leaf in leaves(tree) for seats in leaf.hands}


def _only_player(situation: Situation, queries: Queries, question: str) -> str:
    """The seat that the question reads. Alone at the table it would always win, so no other may."""
    common = set(situation.common)
    pools = {pool for query in queries.by_seat.values() for pool in _pools(query.question)}
    each = [
        {seat for pool in _pools(query.question) for seat in pool} - common
        for query in queries.by_seat.values()
    ]
    splits_board = any(set() < common & {*pool} < common for pool in pools)
    if queries.usage.over_seats or splits_board or max(map(len, each)) > 1:
        raise DrawoddsError(
            tr(
                "an evaluator reads one hand, but this question is about several seats. Evaluate "
                "each hand and compare the values, or use odds."
            ),
            question,
            argument="question",
        )
    return situation.seats[min(each[0] or situation.players)]


def _without_steps(error: DrawoddsError) -> DrawoddsError:
    """The usual message asks for a step, which an evaluator cannot take."""
    if error.text and fold(error.text[error.position :]).startswith("mulligans"):
        return error.reworded(
            tr("an evaluator reads a hand as it is, with no steps. For mulligans, use odds.")
        )
    return error
