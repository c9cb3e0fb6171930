"""Deals that come twice: a second record of one deal, chance, or a shuffler that goes round."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from drawodds.auditing import tails
from drawodds.auditing.deals import Shape
from drawodds.auditing.finding import Finding
from drawodds.base.language import tr
from drawodds.columns.code import Cards

_NOT_BY_CHANCE = 1e-3  # the expected matches below which one is taken as no accident
_MOST_BY_CHANCE = 0.02  # of the deals; past this, matches are no longer rare and apart
_FAIR_DEALS = 10_000


class Sifted(NamedTuple):
    deals: Cards
    second_records: int
    finding: Finding | None


def sift(
    shape: Shape, logged: Cards, lines: Sequence[int], boards: Sequence[str], fair: Cards
) -> Sifted:
    match = _chance_of_a_match(shape, fair[:_FAIR_DEALS])
    keys = [row.tobytes() for row in np.sort(shape.cell_of(logged).astype(np.int32), axis=1)]
    records = list(range(len(keys)))
    if len(keys) * match < _NOT_BY_CHANCE:
        firsts: dict[tuple[bytes, str], int] = {}
        records = [
            at
            for at, (key, board) in enumerate(zip(keys, boards, strict=True))
            if (firsts.setdefault((key, board), at) == at or not board)
            and not (at and key == keys[at - 1])
        ]
    first_of: dict[bytes, int] = {}
    again = [at for at in records if first_of.setdefault(keys[at], at) != at]
    by_chance, finding = comb(len(records), 2) * match, None
    if by_chance <= _MOST_BY_CHANCE * len(records):
        p, detail = 1.0, ""
        if again:
            p = tails.poisson_at_least(len(again), by_chance)
            detail = tr(
                "line {line} repeats line {earlier}",
                line=lines[again[0]],
                earlier=lines[first_of[keys[again[0]]]],
            )
        means = len(again) / len(records), by_chance / len(records)
        finding = Finding("repeated deals", *means, p, "approximate", detail)
    kept = sorted(first_of.values()) if by_chance < _NOT_BY_CHANCE else records
    return Sifted(logged[kept], len(keys) - len(records), finding)


def _chance_of_a_match(shape: Shape, fair: Cards) -> float:
    """That two fair deals are alike: the mean chance of a fair deal."""
    copies = np.array(shape.copies)
    factorials = tails.log_factorials(shape.deck)
    places = [*shape.sizes, shape.deck - sum(shape.sizes)]
    fixed = factorials[copies].sum() + factorials[places].sum() - factorials[-1]
    chances = [
        np.exp(
            fixed
            - factorials[counts].sum(axis=(1, 2))
            - factorials[copies - counts.sum(axis=1)].sum(axis=1)
        )
        for counts in shape.chunks(fair)
    ]
    return float(np.concatenate(chances).mean())
