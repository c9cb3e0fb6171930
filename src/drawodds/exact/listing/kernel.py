"""The hot loop: go through every deal, fill a lane with each, and add up the ways of each value.

A deal is a sequence of picks. A seat's picks from one part of the deck never go down in class, so
each set of counts comes once. Taking the k-th copy of a class that has n left multiplies the ways
by n / k, which builds up its binomial coefficient.
"""

import numpy as np
from numpy.typing import NDArray

from drawodds.columns.code import FIRST_COUNT, Code, Columns, Integers, Records, record
from drawodds.columns.kernel import run_code
from drawodds.kernels.jit import inlined, kernel
from drawodds.kernels.lanes import splat, store

# `seat` is the offset of the seat's columns; `left` counts this pick and the rest from its part.
PICK = record("seat", "start", "end", "is_first", "left")
CLASS = record("column", "copies")
OUTPUT = record("column", "given", "answer", "factor")
CELL = record("is_used", "value", "ways")
STATUS = record("rows", "must_stop", "overflowed")

_LEVEL = record("kind", "room", "repeats", "ways")
_SCATTER = 0x2545F4914F6CDD1D
_LONGEST_PROBE = 200

Work = tuple[Columns, Code, Records, Records, Records]  # columns, code, outputs, cells, status


@inlined
def _add(cells: Records, value: np.int64, ways: int) -> bool:
    """Add to a hash table, unless it is too full."""
    slot = value * _SCATTER >> 32
    for probe in range(_LONGEST_PROBE):
        cell = cells[slot + probe & len(cells) - 1]
        if not cell["is_used"] or cell["value"] == value:
            cell["is_used"], cell["value"] = 1, value
            cell["ways"] += ways
            return True
    return False


@inlined
def _start_afresh(columns: Columns, held: Integers) -> None:
    for count in range(len(held)):
        store(columns, FIRST_COUNT + count, splat(columns, held[count]))


@inlined
def _run_lanes(work: Work, ways: Integers, lanes: int, held: Integers) -> None:
    columns, code, outputs, cells, status = work
    run_code(columns, code)
    for output in outputs:
        values, given, total = columns[output["column"]], columns[output["given"]], 0
        for lane in range(lanes):
            total += ways[lane] * given[lane]
            if total and (lane + 1 == lanes or values[lane + 1] != values[lane]):
                if not _add(
                    cells[output["answer"]], np.int64(values[lane]), total * output["factor"]
                ):
                    status[0]["overflowed"] = status[0]["must_stop"] = 1
                total = 0
    _start_afresh(columns, held)
    status[0]["rows"] += lanes


def list_deals(
    work: Work,
    classes: Records,
    matchups: tuple[Integers, Integers, Integers],
    splits: NDArray[np.void],
    held: Integers,
) -> None:
    """`matchups` has each card's seat, each matchup's classes, and its ways.

    `held` is what each column of counts starts from.
    """
    picks, lanes = splits.shape[1], work[0].shape[1]
    left, taken, ways = (
        np.zeros(n, np.int64) for n in (len(classes), len(matchups[0]) + picks, lanes)
    )
    _list_deals(
        work, classes, matchups, splits, held, (np.zeros(picks + 1, _LEVEL), left, taken, ways)
    )


@kernel
def _list_deals(
    work: Work,
    classes: Records,
    matchups: tuple[Integers, Integers, Integers],
    splits: NDArray[np.void],
    held: Integers,
    scratch: tuple[Records, Integers, Integers, Integers],
) -> None:
    columns, status = work[0], work[4][0]
    known_seats, known_kinds, known_ways = matchups
    picks, known = splits.shape[1], len(known_seats)
    (levels, left, taken, ways), lane = scratch, 0
    _start_afresh(columns, held)
    for matchup in range(len(known_ways)):
        for kind in range(len(classes)):
            left[kind] = classes[kind]["copies"]
        for card in range(known):
            left[known_kinds[matchup, card]] -= 1
            taken[card] = known_seats[card] + classes[known_kinds[matchup, card]]["column"]
        levels[0]["ways"] = known_ways[matchup]
        for split in range(len(splits)):
            depth, descending = 0, True
            while depth >= 0:
                if depth == picks:
                    for card in range(known + picks):
                        columns[taken[card], lane] += 1
                    ways[lane], lane = levels[depth]["ways"], lane + 1
                    if lane == len(ways):
                        _run_lanes(work, ways, lane, held)
                        lane = 0
                        if status["must_stop"]:
                            return
                    depth, descending = depth - 1, False
                    continue
                pick, before, level = splits[split, depth], levels[depth], levels[depth + 1]
                # `room` is the cards left in this class and the later ones of the part.
                if not descending:
                    left[level["kind"]] += 1
                    kind, room = level["kind"] + 1, level["room"] - left[level["kind"]]
                elif pick["is_first"]:
                    kind, room = pick["start"], 0
                    for other in range(kind, pick["end"]):
                        room += left[other]
                else:
                    kind, room = before["kind"], before["room"] - 1
                if room < pick["left"]:
                    depth, descending = depth - 1, False
                    continue
                while not left[kind]:
                    kind += 1
                level["kind"], level["room"], level["repeats"] = kind, room, 1
                level["ways"] = before["ways"] * left[kind]
                if kind == before["kind"] and not pick["is_first"]:
                    level["repeats"] += before["repeats"]
                    level["ways"] //= level["repeats"]
                left[kind] -= 1
                taken[known + depth] = pick["seat"] + classes[kind]["column"]
                depth, descending = depth + 1, True
    _run_lanes(work, ways, lane, held)
