"""An audit."""

from dataclasses import dataclass
from typing import Literal

from drawodds.results.types import Result, Setup


@dataclass(frozen=True, kw_only=True)
class AuditTest:
    """One test of a log. The means are for each deal, over all its hands."""

    name: str
    observed: float  # the mean in the log
    expected: float  # the mean under fair shuffles
    p: float  # the p-value of this test alone
    adjusted_p: float  # allowing for the number of tests
    method: Literal["exact", "simulated", "approximate"]  # of the p-value
    detectable: float | None  # a higher mean that would be caught about four times in five
    detail: str  # for people
    spread: str  # which values came too often


@dataclass(frozen=True, kw_only=True)
class Audit(Result):
    """Whether a log looks like fair shuffles. `repeats` are second records, left out of `deals`."""

    deals: int  # how many were tested
    repeats: int  # second records of a deal
    suspicious: bool  # whether some test rejects fair shuffles
    tests: tuple[AuditTest, ...]
    caveat: str | None = None  # what a reader may think was tested, but was not
    seed: int  # of the simulated tests
    setup: Setup
