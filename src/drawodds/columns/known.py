"""Answering questions about deals that are already known."""

from collections.abc import Sequence

from drawodds.columns.code import Cards, Integers
from drawodds.columns.program import build_program
from drawodds.columns.replay import replay
from drawodds.games.situation import Table
from drawodds.questions.tree import Query


def values_of(queries: Sequence[Query], table: Table, deals: Cards) -> Integers:
    """Each query's value in each deal. The table holds nothing beforehand."""
    return replay(build_program(queries, table, 0), table, deals)
