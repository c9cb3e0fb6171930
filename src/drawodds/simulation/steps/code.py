"""The form of a script. A *pile* is a column for each class, and is known by its first column."""

from enum import IntEnum

from drawodds.columns.code import record


class Act(IntEnum):
    NOTHING = 0
    DRAW = 1  # moves `most` random cards, or all there are, from the source to the target
    DRAW_ON = 2  # the same, and the whole move is made again until no lane draws
    CHOOSE = 3  # adds `sign` times the best `least` to `most` cards of the source to the target


# A move runs its lines of the program, tallies its answers, and acts. A choice instead runs its
# lines on each way to choose, and they fill the columns from `first_score` to `end_score`.
MOVE = record(
    "act", "first_line", "end_line", "first_answer", "end_answer",
    "source", "target", "most", "least", "sign", "first_score", "end_score",
)  # fmt: skip
