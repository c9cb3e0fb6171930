"""The scores in a log. Play can be reviewed without them, so damaged ones count as missing."""

from drawodds.mahjong.events import PLAYERS, Scores

_MOST_POINTS = 10_000_000


def points(value: object) -> int | None:
    """A script may write 8000 as 8000.0."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return int(value) if abs(value) <= _MOST_POINTS and value == int(value) else None


def by_seat(values: object) -> Scores | None:
    if not isinstance(values, list) or len(values) != PLAYERS:
        return None
    read = tuple(number for number in map(points, values) if number is not None)
    return read if len(read) == PLAYERS else None
