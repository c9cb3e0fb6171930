"""The fold's piece of each function of a hand: an automaton that reads one class at a time."""

from collections.abc import Mapping

from drawodds.exact.fold.readers.extremes import LargestCount, SmallestCount
from drawodds.exact.fold.readers.groups import Grouping
from drawodds.exact.fold.readers.high import HighestRun, HighestValues
from drawodds.exact.fold.readers.run import LongestRun
from drawodds.exact.fold.readers.sets import SetsHeld
from drawodds.exact.fold.readers.wild import MostWithWilds, RunWithWilds, SetsWithWilds
from drawodds.questions.functions.fewest import Fewest
from drawodds.questions.functions.high import High, HighRun
from drawodds.questions.functions.most import Most, WildMost
from drawodds.questions.functions.run import Run, WildRun
from drawodds.questions.functions.sets import Sets, WildSets
from drawodds.questions.tree import Grouped, Leaf

GROUPINGS: Mapping[type[Grouped], type[Grouping]] = {
    Sets: SetsHeld,
    Run: LongestRun,
    Most: LargestCount,
    Fewest: SmallestCount,
    WildSets: SetsWithWilds,
    WildRun: RunWithWilds,
    WildMost: MostWithWilds,
    High: HighestValues,
    HighRun: HighestRun,
}


def has_many_states(leaf: Leaf) -> bool:
    return isinstance(leaf, Grouped) and GROUPINGS.get(type(leaf), Grouping).has_many_states
