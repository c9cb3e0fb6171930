"""Trying a way to count that may fail. A failure is free, so it costs no other way an answer."""

from collections.abc import Callable

from drawodds.base.budget import Budget
from drawodds.base.errors import TooLargeError
from drawodds.exact.fold.pooled import Counts
from drawodds.exact.fold.residual import Algebra


def attempt(
    count: Callable[[Budget], Counts | None], algebra: Algebra, budget: Budget, work: float
) -> Counts | None:
    """`count` gets a budget of `work`, which the algebra draws on meanwhile."""
    trial = algebra.budget = Budget(work, budget.is_over)
    try:
        counts = count(trial)
    except TooLargeError:
        counts = None
    finally:
        algebra.budget = budget
    spent = min(work - trial.left, budget.left)
    if counts is None:
        budget.foresee(spent)  # the listing may be the quicker way by now
    else:
        budget.spend(spent)
    return counts
