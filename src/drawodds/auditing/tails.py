"""The tails of the distributions that the tests use."""

from collections.abc import Callable
from functools import cache
from math import erfc, exp, lgamma, log, sqrt

import numpy as np
from mpmath import mp

from drawodds.auditing.finding import Floats

_MIXED = 80  # terms; the later ones reject all but surely
_LARGEST = 400  # of any bound or shift that an audit needs


def log_factorials(most: int) -> Floats:
    return np.concatenate([[0], np.log(np.arange(1, most + 1)).cumsum()])


def normal_either_side(score: float) -> float:
    return erfc(abs(score) / sqrt(2))


def chi_square_above(freedom: int, statistic: float) -> float:
    return float(mp.gammainc(freedom / 2, statistic / 2, regularized=True))


def poisson_at_least(count: int, mean: float) -> float:
    return float(mp.gammainc(count, 0, mean, regularized=True))


def binomial_tails(count: int, trials: int, chance: float) -> tuple[float, float]:
    """The chances of at most, and of at least, so many."""
    hits, factorials = np.arange(trials + 1), log_factorials(trials)
    ways = factorials[-1] - factorials - factorials[::-1]
    with np.errstate(divide="ignore", invalid="ignore"):
        each = np.exp(ways + np.nan_to_num(hits * np.log(chance)) + hits[::-1] * np.log1p(-chance))
    return float(each[: count + 1].sum()), float(each[count:].sum())


@cache
def shift_caught(freedom: int, level: float, power: float) -> float:
    """The non-centrality at which a chi-square test of this level rejects with this chance."""
    bound = _crossing(lambda statistic: level - chi_square_above(freedom, statistic))
    # A shifted chi-square is a Poisson mixture of plain ones, each with two more degrees.
    above = [chi_square_above(freedom + 2 * more, bound) for more in range(_MIXED)]

    def rejected(shift: float) -> float:
        weights = (
            exp(more * log(shift / 2) - shift / 2 - lgamma(more + 1)) for more in range(_MIXED)
        )
        return 1 - sum(weight * (1 - tail) for weight, tail in zip(weights, above, strict=True))

    return _crossing(lambda shift: rejected(shift) - power)


def _crossing(rising: Callable[[float], float]) -> float:
    return float(
        mp.findroot(
            lambda at: rising(float(at)), (1e-9, _LARGEST), solver="bisect", tol=1e-10, verify=False
        )
    )
