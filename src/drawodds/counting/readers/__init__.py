"""The fold's piece of each function of a hand: an automaton that reads one class at a time."""

from collections.abc import Mapping

from drawodds.counting.readers.extremes import LargestCount, SmallestCount
from drawodds.counting.readers.groups import Grouping
from drawodds.counting.readers.run import LongestRun
from drawodds.counting.readers.sets import SetsHeld
from drawodds.questions.functions.fewest import Fewest
from drawodds.questions.functions.most import Most
from drawodds.questions.functions.run import Run
from drawodds.questions.functions.sets import Sets
from drawodds.questions.tree import Grouped

GROUPINGS: Mapping[type[Grouped], type[Grouping]] = {
    Sets: SetsHeld,
    Run: LongestRun,
    Most: LargestCount,
    Fewest: SmallestCount,
}
