"""An exact count's allowance of work and memory. It reads no clock, so all machines agree."""

from collections.abc import Callable

from drawodds.base.errors import TooLargeError

WORK = 10_000_000  # one unit of work takes about a microsecond
WEIGHT_BYTES = 500_000_000  # for one generation of states; two are alive at once


class Budget:
    def __init__(self, work: int = WORK) -> None:
        self.left = float(work)
        self.doing: Callable[[], str] = lambda: "reading the question"

    def spend(self, work: float) -> None:
        self.left -= work
        if self.left < 0:
            raise self.refusal()

    def foresee(self, work: float) -> None:
        """Refuse now if work that is still to come cannot fit."""
        if work > self.left:
            raise self.refusal()

    def hold(self, weight_bytes: int) -> None:
        if weight_bytes > WEIGHT_BYTES:
            raise self.refusal()

    def refusal(self) -> TooLargeError:
        return TooLargeError(f"counting would pass its budget while {self.doing()}")
