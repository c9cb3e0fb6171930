"""Bounds on the first seat's size from step to step, which the ranges of questions rest on."""

from typing import NamedTuple, assert_never

from drawodds.questions.steps.model import (
    Discard,
    Draw,
    Given,
    Look,
    Mulligan,
    Search,
    Shuffle,
    Step,
)
from drawodds.questions.tree import Node


class Sizes(NamedTuple):
    least: int
    most: int
    out: int  # the most cards that are in the hand or set aside
    cards: int  # all that the seat could ever get
    others: int  # the most of those that the other seats take

    @property
    def left(self) -> int:
        """The fewest cards that the deck can have."""
        return max(self.cards - self.others - self.out, 0)

    def wanted(self, step: Step) -> int:
        """The most cards that a step may want from the deck."""
        if isinstance(step, Discard):
            return min(_most(step.most), self.most) * step.redraws
        return _most(step.count) if isinstance(step, Draw | Look) else 0

    def drawing(self, least: int, most: int) -> "Sizes":
        return self._replace(
            least=self.least + min(least, self.left),
            most=min(self.most + most, self.cards),
            out=min(self.out + most, self.cards),
        )

    def throwing(self, most: int) -> "Sizes":
        return self._replace(least=max(self.least - most, 0))

    def after(self, step: Step, *, any_card: bool = False) -> "Sizes":
        """`any_card` says that a discard's condition matches the whole deck."""
        match step:
            case Draw():
                return self.drawing(0 if step.until else _least(step.count), _most(step.count))
            case Discard(redraws=True):
                thrown = min(_most(step.most), self.most)
                lacking = max(thrown - self.left, 0)
                return self.throwing(lacking)._replace(out=min(self.out + thrown, self.cards))
            case Discard():
                surely = _least(step.most) if any_card and not step.prefer else 0
                return self.throwing(_most(step.most))._replace(most=max(self.most - surely, 0))
            case Look():
                taken = (
                    min(_least(step.count), _least(step.take)),
                    min(_most(step.count), _most(step.take)),
                )
                return self.drawing(*taken)._replace(
                    out=min(self.out + _most(step.count), self.cards)
                )
            case Search():
                return self.drawing(0, _most(step.take))
            case Given():
                return self
            case Shuffle():
                return self._replace(out=self.most)
            case Mulligan():
                return self.throwing(step.set_aside(step.most, self.most))
        assert_never(step)


def _least(count: Node) -> int:
    return max(count.low, 0)


def _most(count: Node) -> int:
    return max(count.high, 0)
