"""What every test gives, and the p-values that they share."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Method = Literal["exact", "simulated", "approximate"]

POWER = 0.8  # the chance with which a stated bias would be caught


class Finding(NamedTuple):
    name: str
    observed: float
    expected: float
    p: float
    method: Method
    detail: str = ""
    # From the p-value that counts as suspicious, the higher mean that would likely give it.
    detectable: Callable[[float], float | None] = lambda _: None
    spread: str = ""  # which values come too often, for a question with several


def simulated_p(statistic: float, fair: Floats) -> float:
    """The log counts as one more of the fair ones, so that this is never 0."""
    as_large = np.count_nonzero(fair >= statistic - 1e-9 * max(abs(statistic), 1))  # ties count
    return float(as_large + 1) / (len(fair) + 1)
