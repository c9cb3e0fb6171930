"""Whether a deal depends on the one before, as it does when the cards are hardly shuffled.

The *overlap* of two hands counts the pairs of like cards between them, less what chance gives.
"""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from drawodds.auditing import tails
from drawodds.auditing.deals import Shape
from drawodds.auditing.finding import Finding, Floats, simulated_p
from drawodds.base.language import tr
from drawodds.columns.code import Cards

_LONG_LOG = 300  # pairs of deals, with which a sum is as good as normal
_FAIR_LOGS = 10_000
_FAIR_PAIRS = 20_000
_STRETCH = 8


def check_sequence(
    shape: Shape, logged: Cards, fair: Cards, random: np.random.Generator
) -> Iterator[Finding]:
    if len(logged) < 2:
        return
    own, by_chance = _overlaps(shape, logged), _overlaps(shape, fair[:_FAIR_PAIRS])
    # A hand's covariance is a number for its size times one matrix, so the means are exact.
    shares = np.array(shape.copies) / shape.deck
    matrix = (shares**2).sum() - 2 * (shares**3).sum() + (shares**2).sum() ** 2
    numbers = sum(size * (shape.deck - size) for size in shape.sizes) / max(shape.deck - 1, 1)
    tests = [
        ("cards that stay", 0.0, tr("how often a seat gets cards that it had in the deal before"))
    ]
    if len(shape.sizes) > 1:
        detail = tr("how much of one hand turns up together in a hand of the next deal")
        tests.append(("cards that stay together", float(numbers**2 * matrix), detail))
    for (name, mean, detail), values, fair_values in zip(tests, own, by_chance, strict=False):
        centred = fair_values - fair_values.mean()
        variance, pairs = float(centred.var()), len(values)
        if variance < 1e-12:
            continue
        # Neighbouring pairs share a deal.
        spread = sqrt(
            pairs * variance + 2 * (pairs - 1) * max(float((centred[1:] * centred[:-1]).mean()), 0)
        )
        score = float(values.sum() - pairs * mean) / spread
        base = mean or float((shape.expected**2).sum())
        means = base + float(values.mean()) - mean, base
        if pairs >= _LONG_LOG:
            yield Finding(name, *means, tails.normal_either_side(score), "approximate", detail)
        else:
            total, totals = float(values.sum()), _totals(fair_values, pairs, random)
            tail = min(simulated_p(total, totals), simulated_p(-total, -totals))
            yield Finding(name, *means, min(2 * tail, 1), "simulated", detail)


def _totals(fair: Floats, pairs: int, random: np.random.Generator) -> Floats:
    """Of fair logs, pieced together from stretches in which neighbours share a deal."""
    running, totals = np.append(0, fair.cumsum()), np.zeros(_FAIR_LOGS)
    for done in range(0, pairs, _STRETCH):
        starts = random.integers(len(fair) - _STRETCH, size=_FAIR_LOGS)
        totals += running[starts + min(_STRETCH, pairs - done)] - running[starts]
    return totals


def _overlaps(shape: Shape, deals: Cards) -> tuple[Floats, Floats]:
    """For each deal and the next: the overlap within seats, and its square between any seats."""
    within, squared = [], []
    for counts in shape.chunks(deals, overlap=1):
        gaps = counts - shape.expected
        overlaps = gaps[:-1] @ gaps[1:].transpose(0, 2, 1)
        within.append(np.trace(overlaps, axis1=1, axis2=2))
        squared.append((overlaps**2).sum(axis=(1, 2)))
    return np.concatenate(within), np.concatenate(squared)
