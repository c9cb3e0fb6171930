"""The functions that read a hand. Each has one file here, with its form, range and plain value.

A new kind of leaf also needs its piece in `exact/fold/readers` and in `columns/functions.py`.
"""

from drawodds.questions.functions.beats import BEATS
from drawodds.questions.functions.fewest import FEWEST
from drawodds.questions.functions.has import HAS
from drawodds.questions.functions.high import HIGH, HIGH_RUN
from drawodds.questions.functions.most import MOST
from drawodds.questions.functions.pays import PAYS
from drawodds.questions.functions.plays import PLAYS
from drawodds.questions.functions.run import RUN
from drawodds.questions.functions.sets import SETS
from drawodds.questions.functions.shape import SHAPE
from drawodds.questions.functions.total import COUNT, TOTAL

FUNCTIONS = {
    function.name: function
    for function in (
        COUNT,
        TOTAL,
        SETS,
        RUN,
        MOST,
        FEWEST,
        HAS,
        PAYS,
        SHAPE,
        BEATS,
        PLAYS,
        HIGH,
        HIGH_RUN,
    )
}
