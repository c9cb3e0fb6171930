"""An exact count's allowance of work and memory. It reads no clock, so all machines agree."""

from collections.abc import Callable

from drawodds.base import progress
from drawodds.base.errors import TooLargeError
from drawodds.base.language import tr

WORK = 10_000_000  # one unit of work takes about a microsecond
WEIGHT_BYTES = 500_000_000  # for one generation of states; two are alive at once
_LOOK_WORK = 5_000


class Budget:
    def __init__(
        self, work: float = WORK, is_enough: Callable[[float], bool] | None = None
    ) -> None:
        """`is_enough` is asked now and then whether to stop, given the work so far or foreseen."""
        self._allowed = self.left = float(work)
        self.doing: Callable[[], str] = lambda: tr("reading the question")
        self._is_enough, self._next_look = is_enough, max(work - _LOOK_WORK, 0)

    def spend(self, work: float) -> None:
        self.left -= work
        if self.left < self._next_look:
            self.foresee(0)
            self._next_look = max(self.left - _LOOK_WORK, 0)
            progress.report("counting")

    def foresee(self, work: float) -> None:
        """Refuse now if work that is still to come cannot fit."""
        if self.left - work < self._next_look and self.is_over(work):
            raise self.refusal()

    def is_over(self, more: float) -> bool:
        left = self.left - more
        return left < 0 or bool(self._is_enough and self._is_enough(self._allowed - left))

    def hold(self, weight_bytes: int) -> None:
        if weight_bytes > WEIGHT_BYTES:
            raise self.refusal()

    def refusal(self) -> TooLargeError:
        return TooLargeError(tr("counting would pass its budget while {doing}", doing=self.doing()))
