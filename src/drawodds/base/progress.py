"""Long work says how far it is. Nobody hears it unless an edge listens."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Task = Literal["compiling", "counting", "dealing", "reading", "reviewing", "searching"]


class Progress(NamedTuple):
    task: Task
    done: float | None  # None if that is not known
    total: float


listeners: list[Callable[[Progress], None]] = []  # any thread may call them


def report(task: Task, done: float | None = None, total: float = 1) -> None:
    for listener in listeners:
        listener(Progress(task, done, total))
