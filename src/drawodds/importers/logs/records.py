"""What every reader of a log yields: each deal's hands, still as text."""

from collections.abc import Sequence
from typing import NamedTuple

from drawodds.base import limits
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr


class Record(NamedTuple):
    line: int
    hands: Sequence[str]
    board: str = ""  # its number, where the log gives one


class Records(NamedTuple):
    seats: Sequence[str] | None  # None if the log does not name them
    deals: Sequence[Record]
    notes: Sequence[str] = ()


def too_long() -> DrawoddsError:
    return DrawoddsError(
        tr("the log is too long: the limit is {limit:,} deals", limit=limits.LOG_DEALS)
    )
