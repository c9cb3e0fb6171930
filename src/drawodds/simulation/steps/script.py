"""Writing a script's moves, and adding up their work."""

from collections.abc import Callable, Sequence

import numpy as np

from drawodds.columns.code import LIVE, Answer, Op, Records, lane_passes
from drawodds.columns.program import finish_program, write_answers, write_trees
from drawodds.columns.writer import Writer
from drawodds.kernels.lanes import COLUMN_BYTES
from drawodds.questions.tree import Node, Query
from drawodds.simulation.steps.choose import AFTER_SCORES, FEWER, TIED
from drawodds.simulation.steps.code import MOVE, Act
from drawodds.simulation.steps.dealer import Event, SteppedShuffle

# In passes over a column.
_PICK_PASSES = 20
_CLASS_PASSES = 3  # to move a card, for each class
_WAY_PASSES = 100  # comparing scores and breaking ties


class Script:
    """Each move takes up the lines that the writer has got since the one before."""

    def __init__(self, writer: Writer, queries: Sequence[Query]) -> None:
        self._writer, self._queries = writer, queries
        self._moves: list[tuple[int, ...]] = []
        self._events: list[Event] = []
        self._event_answers: list[Answer] = []
        self._lines = self._depth = self._scores = self._passes = 0
        self._card_passes = _CLASS_PASSES * len(writer.classes)

    def _move(self, act: Act, times: int = 1, passes: int = 0, **fields: int) -> None:
        """It is made so many `times` at most, and each takes `passes` on top of its lines."""
        code = self._writer.code
        for op, _, number, start, end in code[self._lines :]:
            passes += end - start + 2 + lane_passes(op, number, COLUMN_BYTES)
        self._passes += times * passes
        fields |= {"act": act, "first_line": self._lines, "end_line": len(code)}
        self._moves.append(tuple(fields.get(name, 0) for name in MOVE.names or ()))
        self._lines = len(code)
        self._writer.forget()

    def record(self, event: Event, happens: int) -> None:
        """Count the live lanes where the column `happens` is 1."""
        at = len(self._queries) + len(self._events)
        self._events.append(event)
        self._event_answers.append(Answer(self._writer.constant(0), happens, 0, 1))
        self._move(Act.NOTHING, first_answer=at, end_answer=at + 1)

    def drop(self, event: Event, happens: int) -> None:
        """Count those lanes, and go on without them."""
        self.record(event, happens)
        live = self._writer.apply(Op.CHOOSE, [happens, self._writer.constant(0), LIVE])
        self._writer.assign(LIVE, 0, (live, 1))

    def draw(self, source: int, target: int, count: int, most: int) -> None:
        """`most` bounds the column `count`."""
        passes = most * (_PICK_PASSES + self._card_passes)
        self._move(Act.DRAW, 1, passes, source=source, target=target, most=count)

    def draw_until(
        self,
        piles: tuple[int, int],
        count: int,
        most: int,
        until: Node,
        before: Callable[[int], None],
    ) -> None:
        """`before` writes lines for each round, given the column of the lanes that draw in it."""
        source, target = piles
        writer = self._writer
        left = writer.assign(writer.new_column(), 0, (count, 1))
        self._move(Act.NOTHING)
        goes_on = writer.apply(Op.EQUAL, [*write_trees(writer, until), writer.constant(0)])
        one = writer.apply(Op.MIN, [left, goes_on])
        writer.assign(left, 0, (left, 1), (one, -1))
        before(one)
        passes = _PICK_PASSES + self._card_passes
        self._move(Act.DRAW_ON, most + 1, passes, source=source, target=target, most=one)

    def choose(
        self, source: int, sign: int, counts: tuple[int, int], scores: Sequence[Node],
        *, depth: int, ways: int,
    ) -> tuple[int, int]:  # fmt: skip
        """The first seat gains or loses cards of a pile, as many as lie between two columns.

        The result is the columns of how many, and of whether chance decided.
        """
        writer = self._writer
        least, most = (writer.assign(writer.new_column(), 0, (count, 1)) for count in counts)
        self._move(Act.NOTHING)
        first = writer.new_column(len(scores) + AFTER_SCORES)
        end = first + len(scores)
        for column, score in enumerate(write_trees(writer, *scores), first):
            writer.assign(column, 0, (score, 1))
        self._move(
            Act.CHOOSE, ways, _WAY_PASSES + self._card_passes, source=source, sign=sign,
            target=writer.first_count(0), least=least, most=most, first_score=first, end_score=end,
        )  # fmt: skip
        self._depth, self._scores = max(self._depth, depth), max(self._scores, len(scores))
        return writer.sum(0, [(end + FEWER, -1)]), writer.sum(0, [(end + TIED, -1)])

    def cut(self) -> Records:
        """The moves since the last cut."""
        self._move(Act.NOTHING)
        moves, self._moves = self._moves, []
        return np.array(moves, MOVE)

    def finish(self, openings: Sequence[Records]) -> SteppedShuffle:
        """The moves since the last cut follow each opening, and then the questions are asked."""
        writer, answers = self._writer, []
        for answer in write_answers(writer, self._queries):
            # A dropped lane's value may be out of range, and so have no cell.
            value = writer.apply(Op.CHOOSE, [LIVE, answer.column, writer.constant(answer.low)])
            answers.append(answer._replace(column=value))
        tallying = sum(min(answer.values, COLUMN_BYTES) for answer in answers)
        self._move(Act.NOTHING, 1, tallying, end_answer=len(answers))
        program, rest = finish_program(writer, answers + self._event_answers), self.cut()
        rounds = tuple(np.concatenate([opening, rest], dtype=MOVE) for opening in openings)
        work = self._passes / program.lanes
        return SteppedShuffle(program, rounds, tuple(self._events), self._depth, self._scores, work)
