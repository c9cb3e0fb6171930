"""Whether a question's values come as often as they should.

Each hand's exact distribution gives what to expect. How a deal's hands vary together is taken from
fair deals. Values are put in bins, and each deal counts how many of its hands fall in each.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from math import sqrt

import numpy as np

from drawodds.auditing import tails
from drawodds.auditing.finding import POWER, Finding, Floats, simulated_p
from drawodds.base.language import tr

_BINS = 10
_ROOMY_BIN = 25  # expected hands, with which the chi-square curve holds far into its tail
_SMALLEST_BIN = 5
_FAIR_LOGS = 20_000
_FFT_NOISE = 1e-13


def check_term(
    name: str,
    logged: Floats,
    fair: Floats,
    expected: Mapping[float, float] | None,
    random: np.random.Generator,
) -> Finding | None:
    """The values are by deal and hand. `expected` is each one's exact count in a mean deal.

    None if nothing can vary.
    """
    deals, hands = logged.shape
    noise = 0.0
    if expected is None:  # then the fair deals' own error counts too
        values, hits = np.unique(fair, return_counts=True)
        expected, noise = dict(zip(values, hits / len(fair), strict=True)), deals / len(fair)
    if len(expected) < 2:
        return None
    mean = sum(value * count for value, count in expected.items())
    starts, wanted = _bins(expected, deals, hands)
    counts, fair_counts = _binned(logged, starts), _binned(fair, starts)
    means = float(logged.sum() / deals), float(mean)
    commonest = _too_common(sorted(expected), starts, counts.sum(axis=0), deals * wanted)
    found = partial(Finding, name, *means, spread=commonest)
    variance = float(fair.sum(axis=1).var())
    if len(starts) == 2 and not noise:
        chances = _hands_in_a_deal(fair_counts[:, 1], wanted[1], hands)
        if chances.max() > 1 - 1e-15:
            return None
        p = _two_sided(chances, deals, int(counts[:, 1].sum()))
        is_truth = set(expected) == {0, 1}
        reach = (
            partial(_rate_caught, chances, deals)
            if is_truth
            else partial(_mean_caught, mean, variance, deals, 1)
        )
        return found(p, "exact" if hands == 1 else "simulated", detectable=reach)
    variances, axes = np.linalg.eigh(np.cov(fair_counts.T) * (1 + noise))
    varying = variances > 1e-9
    if not varying.any():
        return None
    scale = axes[:, varying] / np.sqrt(variances[varying] * deals)
    statistic = float((((counts.sum(axis=0) - deals * wanted) @ scale) ** 2).sum())
    reach = partial(_mean_caught, mean, variance * (1 + noise), deals, int(varying.sum()))
    detail = tr("its expected value is an estimate") if noise else ""
    if deals * wanted.min() >= _ROOMY_BIN:
        return found(
            tails.chi_square_above(int(varying.sum()), statistic), "approximate", detail, reach
        )
    totals = _sums(fair_counts, deals, random) - deals * fair_counts.mean(axis=0)
    p = simulated_p(statistic, ((totals @ scale) ** 2).sum(axis=1) * (1 + noise))
    return found(p, "simulated", detail, reach)


def _bins(expected: Mapping[float, float], deals: int, hands: int) -> tuple[Floats, Floats]:
    """Where each bin starts, and its hands in a mean deal. There are always two or more."""
    total = deals * hands
    least = (_ROOMY_BIN if total >= _BINS * _ROOMY_BIN else _SMALLEST_BIN) / deals
    values, left = sorted(expected), float(hands)
    starts, wanted = [values[0]], [0.0]
    for value in values:
        # A bin closes once it is full. The first also closes early, to keep a low tail apart.
        full = max(hands / _BINS, least) if len(starts) > 1 else least
        crowded = wanted[-1] >= hands / _BINS / 4 or expected[value] >= hands / _BINS
        if wanted[-1] >= full and left >= least and crowded:
            starts.append(value)
            wanted.append(0)
        wanted[-1] += expected[value]
        left -= expected[value]
    if len(starts) == 1:
        below = np.cumsum([expected[value] for value in values])[:-1]
        cut = int(np.abs(below - hands / 2).argmin())
        starts, wanted = (
            [values[0], values[cut + 1]],
            [below[cut], sum(expected[v] for v in values[cut + 1 :])],
        )
    return np.array(starts), np.array(wanted)


def _too_common(values: Sequence[float], starts: Floats, seen: Floats, wanted: Floats) -> str:
    if set(values) == {0, 1}:
        return ""
    at = int(((seen - wanted) / np.sqrt(wanted)).argmax())
    inside = [value for value in values if np.searchsorted(starts[1:], value, side="right") == at]
    which = tr(" to ").join(dict.fromkeys(f"{value:,.10g}" for value in (inside[0], inside[-1])))
    return tr(
        "it was {which} in {seen:,.0f} hands, against {wanted:,.1f}",
        which=which,
        seen=seen[at],
        wanted=wanted[at],
    )


def _binned(values: Floats, starts: Floats) -> Floats:
    places = np.searchsorted(starts[1:], values, side="right")
    cells = places + len(starts) * np.arange(len(values))[:, None]
    counts = np.bincount(cells.ravel(), minlength=len(values) * len(starts))
    return counts.reshape(len(values), len(starts)).astype(np.float64)


def _sums(fair: Floats, deals: int, random: np.random.Generator) -> Floats:
    """The bins' totals in many fair logs."""
    keys = fair @ (fair.max() + 1) ** np.arange(fair.shape[1])
    _, firsts, hits = np.unique(keys, return_index=True, return_counts=True)
    if len(firsts) < deals:
        return np.asarray(random.multinomial(deals, hits / len(fair), _FAIR_LOGS) @ fair[firsts])
    small, totals = fair.astype(np.int16), np.zeros((_FAIR_LOGS, fair.shape[1]), np.int32)
    for _ in range(deals):
        totals += small.take(random.integers(len(fair), size=_FAIR_LOGS), axis=0)
    return totals.astype(np.float64)


def _hands_in_a_deal(fair: Floats, mean: float, hands: int) -> Floats:
    """The chance of each number of hands in a bin. The two commonest are set by the exact mean."""
    chances = np.bincount(fair.astype(np.int64), minlength=hands + 1) / len(fair)
    low = min(int(mean), hands - 1)
    shift = mean - chances @ np.arange(hands + 1)
    shift = np.clip(shift, -chances[low + 1], chances[low])
    chances[low : low + 2] += -shift, shift
    return chances


def _total(chances: Floats, deals: int) -> Floats:
    """The distribution of a sum over the deals."""
    most = (len(chances) - 1) * deals
    size = 1 << most.bit_length()
    return np.maximum(np.fft.irfft(np.fft.rfft(chances, size) ** deals, size)[: most + 1], 0)


def _two_sided(chances: Floats, deals: int, count: int) -> float:
    """Twice the smaller tail."""
    if len(chances) == 2:
        either = tails.binomial_tails(count, deals, chances[1])
    else:
        total = _total(chances, deals)
        either = total[: count + 1].sum() + _FFT_NOISE, total[count:].sum() + _FFT_NOISE
    return float(min(2 * min(either), 1))


def _mean_caught(
    mean: float, variance: float, deals: int, freedom: int, level: float
) -> float | None:
    if variance < 1e-9:
        return None  # the hands' sum is fixed, so only its split can be biased
    shift = tails.shift_caught(freedom, level, POWER)
    return mean + sqrt(shift * variance / deals)


def _rate_caught(chances: Floats, deals: int, level: float) -> float | None:
    """Tilts the chances towards more hands, until the test would catch that often enough."""
    numbers = np.arange(len(chances))
    mean = float(chances @ numbers)
    if deals * min(mean, numbers[-1] - mean) > 40 * _ROOMY_BIN:
        return _mean_caught(mean, float(chances @ numbers**2) - mean**2, deals, 1, level)
    caught = np.cumsum(_total(chances, deals)[::-1])[::-1] < level / 2
    low, high, rate = 0.0, 32.0, None
    for _ in range(16 if caught.any() else 0):
        tilt = (low + high) / 2
        tilted = chances * np.exp(tilt * (numbers - numbers[-1]))
        tilted /= tilted.sum()
        if _total(tilted, deals)[caught].sum() >= POWER:
            high, rate = tilt, float(tilted @ numbers)
        else:
            low = tilt
    return rate
