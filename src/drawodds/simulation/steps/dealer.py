"""A script, and the memory that it runs in.

A mulligan forgets the hand. So a lane that takes one is only counted, and that many fresh deals
start the next *round*. Every round then runs on full columns.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import sub
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from drawodds.columns.code import Program, Records
from drawodds.columns.memory import Memory, new_columns
from drawodds.columns.tally import Tally
from drawodds.questions.steps.model import Mulligan, Steps
from drawodds.results.types.odds import History
from drawodds.simulation.steps.choose import MASKS, Search
from drawodds.simulation.steps.draw import DRAW_COLUMNS
from drawodds.simulation.steps.kernel import run_moves


class Event(NamedTuple):
    kind: Literal[
        "kept", "mulligan", "forced", "by_chance", "given", "negative", "short", "runs_out"
    ]
    number: int = 0  # of mulligans so far for the first two, or else the step


class SteppedShuffle(NamedTuple):
    program: Program  # its answers are the questions', then one for each event
    rounds: tuple[Records, ...]  # the moves of each, to the end of the steps
    events: tuple[Event, ...]
    depth: int  # the most cards that a choice takes
    scores: int  # the most that a choice compares
    work_per_deal: float  # in passes over a column

    def dealer(self, most_deals: int) -> "SteppedDealer":
        return SteppedDealer(self, most_deals)

    def history(self, steps: Steps, tallies: Sequence[Tally]) -> History | None:
        """From the tally of each event. Raises if a step could not be taken."""
        seen: Counter[Event] = Counter()
        for event, tally in zip(self.events, tallies, strict=True):
            seen[event] += int(tally.hits.sum())
        faults = {
            "negative": steps.negative,
            "runs_out": steps.runs_out,
            "short": steps.short_of_cards,
        }
        for event in +seen:
            if event.kind in faults:
                raise faults[event.kind](event.number)
        deals = sum(count for event, count in seen.items() if event.kind == "kept")
        if not deals:
            return None
        first, places = steps.variants[0][0], range(len(steps.sources))
        mulligans = range(first.most + 1 if isinstance(first, Mulligan) else 0)
        reaching = accumulate((seen[Event("given", step)] for step in places), sub, initial=deals)
        ties = (seen[Event("by_chance", step)] for step in places)
        return History(
            mulligans=tuple(seen[Event("kept", taken)] / deals for taken in mulligans),
            forced=seen[Event("forced")] / deals,
            by_chance=tuple(
                tied / max(games, 1) for tied, games in zip(ties, reaching, strict=False)
            ),
        )


class SteppedDealer(Memory):
    def __init__(self, shuffle: SteppedShuffle, most_deals: int) -> None:
        program = shuffle.program
        super().__init__(program, most_deals)
        classes = len(program.classes) - 1  # the counter is no card
        self._rounds, self._work = shuffle.rounds, new_columns(DRAW_COLUMNS, program)
        self._search = Search(
            slots=new_columns(classes, program),
            onward=new_columns(classes + 1, program),
            chosen=new_columns(classes, program),
            able=new_columns(shuffle.depth + 1, program),
            best=new_columns(shuffle.scores + 1, program),
            masks=new_columns(MASKS, program),
            taken=np.zeros(classes, np.int64),
            path=np.zeros(shuffle.depth, np.int64),
            sets=np.zeros(program.lanes),
        )
        cells = zip(shuffle.events, self.answers["start"][-len(shuffle.events) :], strict=True)
        self._mulligan_cells = [cell for event, cell in cells if event.kind == "mulligan"]

    def deal(self, state: NDArray[np.uint64], deals: int) -> None:
        for moves, waiting in self.rounds(deals):
            self.play(state, moves, waiting)

    def rounds(self, deals: int) -> Iterator[tuple[Records, int]]:
        """Each round's moves and its number of deals. Play them all before asking for the next."""
        self.cells[:] = 0
        yield self._rounds[0], deals
        for moves, cell in zip(self._rounds[1:], self._mulligan_cells, strict=True):
            yield moves, int(self.cells[cell])

    def play(
        self, state: NDArray[np.uint64], moves: Records, deals: int, *, stop_at_hit: bool = False
    ) -> int:
        return run_moves(
            self.columns, self._work, self._search, state, moves, self.code, self.answers,
            self.cells, deals, stop_at_hit,
        )  # fmt: skip
