"""Every interval and test that is put on simulated counts."""

from collections.abc import Mapping
from math import inf, sqrt

Z_95 = 1.959963984540054


def wilson(hits: int, trials: int) -> tuple[float, float]:
    """Wilson's score interval, which stays honest near 0 and 1."""
    centre = hits + Z_95**2 / 2
    reach = Z_95 * sqrt(hits * (trials - hits) / trials + Z_95**2 / 4)
    scale = trials + Z_95**2
    low = 0.0 if hits == 0 else (centre - reach) / scale
    high = 1.0 if hits == trials else (centre + reach) / scale
    return low, high


def mean_and_error(hits_by_value: Mapping[int, int]) -> tuple[float, float]:
    """A sample's mean and its standard error, which one trial leaves unbounded."""
    trials = sum(hits_by_value.values())
    total = sum(value * hits for value, hits in hits_by_value.items())
    squares = sum(value * value * hits for value, hits in hits_by_value.items())
    if trials == 1:
        return float(total), inf
    return total / trials, sqrt((trials * squares - total**2) / (trials**2 * (trials - 1)))


def widest_reach(hits_by_value: Mapping[int, int], *, with_mean: bool) -> float:
    """How far any of a sample's intervals reaches from its estimate."""
    trials = sum(hits_by_value.values())
    reaches = [
        abs(end - hits / trials) for hits in hits_by_value.values() for end in wilson(hits, trials)
    ]
    if with_mean:
        reaches.append(Z_95 * mean_and_error(hits_by_value)[1])
    return max(reaches)
