"""Every interval and test that is put on simulated counts."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import sqrt
from typing import Any

Number = int | Fraction

Z_95 = 1.959963984540054
SUSPICIOUS = 0.01  # an adjusted p-value under this


def wilson(hits: int, trials: int) -> tuple[float, float]:
    """Wilson's score interval, which stays honest near 0 and 1."""
    centre = hits + Z_95**2 / 2
    reach = Z_95 * sqrt(hits * (trials - hits) / trials + Z_95**2 / 4)
    scale = trials + Z_95**2
    low = 0.0 if hits == 0 else (centre - reach) / scale
    high = 1.0 if hits == trials else (centre + reach) / scale
    return low, high


def mean_with_interval(
    hits_by_value: Mapping[Any, int], possible: tuple[Number, Number]
) -> tuple[float, tuple[float, float]]:
    """A sample's mean, and an interval that allows for `possible` values that never came up.

    Each end moves as much of the sample to that end of the range as a score test would let pass.
    For values of 0 and 1 this is Wilson's interval, and with many trials it is the normal one.
    """
    trials = sum(hits_by_value.values())
    total = sum(value * hits for value, hits in hits_by_value.items())
    squares = sum(value * value * hits for value, hits in hits_by_value.items())
    mean, variance = float(total / trials), float((trials * squares - total**2) / trials**2)

    def reach(room: float) -> float:
        # Solves: trials * reach**2 = z**2 * (1 - reach / room) * (variance + reach * room).
        if not room:
            return 0
        scale, lean = trials + Z_95**2, Z_95**2 * (room - variance / room) / 2
        return min((lean + sqrt(lean**2 + scale * Z_95**2 * variance)) / scale, room)

    low, high = possible
    below, above = (total - low * trials) / trials, (high * trials - total) / trials
    return mean, (mean - reach(float(below)), mean + reach(float(above)))


def widest_reach(hits_by_value: Mapping[Any, int], possible: tuple[Number, Number]) -> float:
    """How far any of a sample's intervals, its mean's too, reaches from its estimate."""
    trials = sum(hits_by_value.values())
    estimates = [(hits / trials, wilson(hits, trials)) for hits in set(hits_by_value.values())]
    estimates.append(mean_with_interval(hits_by_value, possible))
    return max(abs(end - estimate) for estimate, interval in estimates for end in interval)


def holm(p_values: Sequence[float]) -> list[float]:
    """Each p-value corrected for their number, however the tests depend on each other."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[at] = highest = max(highest, min(p_values[at] * (len(p_values) - rank), 1))
    return adjusted
