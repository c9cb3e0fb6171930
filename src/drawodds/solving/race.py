"""Playouts of several options, in which those that fall clearly behind drop out.

All play the same deals, so their differences are far steadier than their shares. One that drops
out keeps its distance from the winner: if it was 10 points behind on the deals that both played,
its share is the winner's less 10.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from drawodds.base import progress
from drawodds.climbing.search import Integers
from drawodds.solving.states import States
from drawodds.strategy.climbing.plain_rule import first_side_wins
from drawodds.strategy.climbing.turns import Option, after

_PLAYOUTS, _FEWEST_DEALS, _BATCH = 3_000, 300, 50
_BEHIND = 1.7  # standard errors


class Estimate(NamedTuple):
    share: float  # of the playouts that are won
    deals: int


def race(states: States, options: Sequence[Option], deals: Integers) -> dict[Option, Estimate]:
    won = np.zeros((len(options), len(deals)), np.int64)
    played, running = np.zeros(len(options), np.int64), np.arange(len(options))
    for done in range(0, len(deals), _BATCH):
        if done >= _FEWEST_DEALS and (len(running) == 1 or played.sum() >= _PLAYOUTS):
            break
        progress.report("searching", int(played.sum()), _PLAYOUTS)
        batch = deals[done : done + _BATCH]
        later = after(states.setting, batch, [options[at] for at in running.tolist()])
        results = first_side_wins(states.setting, states.rule, later)
        won[running, done : done + len(batch)] = results.reshape(len(batch), -1).T
        played[running] += len(batch)
        winner = running[won[running].sum(axis=1).argmax()]
        gaps = won[winner] - won[running]
        running = running[gaps.sum(axis=1) <= _BEHIND * np.sqrt(np.abs(gaps).sum(axis=1))]
    best = int(won[winner].sum()) / int(played[winner])

    def estimate(at: int, count: int) -> Estimate:
        behind = int((won[winner, :count] - won[at, :count]).sum()) / count
        return Estimate(min(max(best - behind, 0.0), best), count)

    return dict(zip(options, map(estimate, range(len(options)), played.tolist()), strict=True))
