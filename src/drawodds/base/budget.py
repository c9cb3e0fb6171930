"""An exact count's allowance of work and memory. It reads no clock, so all machines agree."""

from collections.abc import Callable

from drawodds.base.errors import TooLargeError
from drawodds.base.language import tr

WORK = 10_000_000  # one unit of work takes about a microsecond
WEIGHT_BYTES = 500_000_000  # for one generation of states; two are alive at once
_WATCH_WORK = 5_000


class Budget:
    def __init__(self, work: float = WORK, watch: Callable[[float], None] | None = None) -> None:
        """`watch` is told now and then how much is spent, or is about to be. It may raise."""
        self._allowed = self.left = float(work)
        self.doing: Callable[[], str] = lambda: tr("reading the question")
        self._watch, self._next_look = watch, max(work - _WATCH_WORK, 0) if watch else 0

    def spend(self, work: float) -> None:
        self.left -= work
        if self.left < self._next_look:
            self._look(self.left)
            self._next_look = max(self.left - _WATCH_WORK, 0)

    def foresee(self, work: float) -> None:
        """Refuse now if work that is still to come cannot fit."""
        if self.left - work < self._next_look:
            self._look(self.left - work)

    def _look(self, left: float) -> None:
        if left < 0:
            raise self.refusal()
        if self._watch:
            self._watch(self._allowed - left)

    def hold(self, weight_bytes: int) -> None:
        if weight_bytes > WEIGHT_BYTES:
            raise self.refusal()

    def refusal(self) -> TooLargeError:
        return TooLargeError(tr("counting would pass its budget while {doing}", doing=self.doing()))
