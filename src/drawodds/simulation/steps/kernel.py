"""The hot loop with steps: make a script's moves on a column's worth of deals, again and again."""

import numpy as np
from numpy.typing import NDArray

from drawodds.columns.code import LIVE, Code, Columns, Integers, Records
from drawodds.columns.kernel import run_code, tally
from drawodds.kernels.jit import kernel
from drawodds.kernels.lanes import both, load, splat, store
from drawodds.simulation.steps.choose import Search, choose
from drawodds.simulation.steps.code import Act
from drawodds.simulation.steps.draw import WANTED, draw


@kernel
def run_moves(
    columns: Columns,
    work: Columns,
    search: Search,
    state: NDArray[np.uint64],
    moves: Records,
    code: Code,
    answers: Records,
    tallies: Integers,
    deals: int,
    stop_at_hit: bool,
) -> int:
    """Play and tally, and return how many deals were made.

    `stop_at_hit` returns once the first tally is not zero, with those deals still in the columns.
    """
    lanes, classes = columns.shape[1], len(search.slots)
    lines, operands, entries, routine = code
    for done in range(0, deals, lanes):
        store(columns, LIVE, splat(columns, -1))
        for lane in range(deals - done, lanes):
            columns[LIVE, lane] = 0
        at = 0
        while at < len(moves):
            move = moves[at]
            at += 1
            part = lines[move["first_line"] : move["end_line"]], operands, entries, routine
            if move["act"] == Act.CHOOSE:
                choose(columns, move, part, search, state)
                continue
            run_code(columns, part)
            tally(columns, answers[move["first_answer"] : move["end_answer"]], tallies)
            if move["act"] != Act.NOTHING:
                store(work, WANTED, both(load(columns, move["most"]), load(columns, LIVE)))
                source = columns[move["source"] : move["source"] + classes]
                target = columns[move["target"] : move["target"] + classes]
                if draw(source, target, work, state) and move["act"] == Act.DRAW_ON:
                    at -= 1
        if stop_at_hit and tallies[0]:
            return min(done + lanes, deals)
    return deals
