"""Choosing how to count a question."""

from drawodds.base.budget import Budget
from drawodds.exact.fold import fold
from drawodds.games.situation import Table
from drawodds.questions.functions.tabled import Tabled
from drawodds.questions.tree import Query, leaves


def count_deals(query: Query, table: Table, budget: Budget) -> list[dict[int, int]]:
    """As the fold's `count_deals`, for any question."""
    if not any(isinstance(leaf, Tabled) for leaf in leaves(*query.roots)):
        return fold.count_deals(query, table, budget)

    from drawodds.exact.fold.blocks import count_by_blocks  # it imports NumPy

    return count_by_blocks(query, table, budget)
