"""Whether each card comes to each hand as often as it should."""

from collections.abc import Callable

import numpy as np

from drawodds.auditing import tails
from drawodds.auditing.deals import Shape
from drawodds.auditing.finding import Finding, Floats, simulated_p
from drawodds.base.language import tr
from drawodds.columns.code import Cards

_NAME = "cards (furthest off)"
_ROOMY_CELL = 5  # expected cards, with which the chi-square curve holds over many cells
_FAIR_LOGS = 5_000
_CARDS_AT_ONCE = 1 << 21
_MOST_CARDS = 1 << 26  # that are worth simulating


def check_cards(
    shape: Shape,
    logged: Cards,
    fair: Cards,
    describe: Callable[[int, int], str],
    random: np.random.Generator,
) -> Finding | None:
    """Pearson's statistic, with the undealt cards as one more hand. None if nothing can vary."""
    deals, present = len(logged), np.array(shape.copies) > 0
    undealt = shape.deck - sum(shape.sizes)
    freedom = (len(shape.sizes) - 1 + bool(undealt)) * (int(present.sum()) - 1)
    if not freedom:
        return None
    expected = deals * shape.expected[:, present]

    def gaps(totals: Floats) -> Floats:
        return np.asarray(totals.reshape(-1, *shape.expected.shape)[:, :, present] - expected)

    def statistic(totals: Floats) -> Floats:
        gap = gaps(totals)
        sums = (gap**2 / expected).sum(axis=(1, 2))
        if undealt:
            rest = deals * undealt * np.array(shape.copies, np.float64)[present] / shape.deck
            sums += (gap.sum(axis=1) ** 2 / rest).sum(axis=1)
        # A deal draws without putting back, so it varies a little more than Pearson assumes.
        return np.asarray(sums * (shape.deck - 1) / shape.deck)

    totals = np.zeros_like(shape.expected)
    for chunk in shape.chunks(logged):
        totals += chunk.sum(axis=0)
    seat, kind = np.unravel_index((gaps(totals)[0] ** 2 / expected).argmax(), expected.shape)
    card = int(np.flatnonzero(present)[kind])
    means = float(totals[seat, card] / deals), float(shape.expected[seat, card])
    detail, own = (
        tr("the furthest off is {card}", card=describe(int(seat), card)),
        float(statistic(totals)[0]),
    )
    roomy = expected.min() >= _ROOMY_CELL * (1 + _ROOMY_CELL / freedom)
    if roomy or logged.size * _FAIR_LOGS > _MOST_CARDS:
        return Finding(_NAME, *means, tails.chi_square_above(freedom, own), "approximate", detail)
    cells, step = shape.cell_of(fair), max(_CARDS_AT_ONCE // max(logged.size, shape.cells), 1)
    found = []
    for _ in range(0, _FAIR_LOGS, step):
        logs = cells[random.integers(len(fair), size=(min(step, _FAIR_LOGS), deals))]
        logs += shape.cells * np.arange(len(logs))[:, None, None]
        fair_totals = np.bincount(logs.ravel(), minlength=len(logs) * shape.cells)
        found.append(statistic(fair_totals.astype(np.float64)))
    return Finding(_NAME, *means, simulated_p(own, np.concatenate(found)), "simulated", detail)
