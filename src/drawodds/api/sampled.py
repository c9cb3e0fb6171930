"""Running the sampling engine. Importing this module imports Numba."""

from collections.abc import Sequence

from drawodds.api.answers import Row, rows, simulated_answer
from drawodds.api.arguments import MOST_TRIALS, Sampling
from drawodds.base.results import Answer
from drawodds.base.statistics import widest_reach
from drawodds.columns.tally import Tally
from drawodds.games.situation import Situation
from drawodds.questions.queries import Queries
from drawodds.reports import progress
from drawodds.sampling.blocks import Tallies, make_job
from drawodds.sampling.ranged import RangedShuffle
from drawodds.sampling.runner import Pool, Run, ThreadPool, run_job
from drawodds.sampling.shuffle import plan_shuffle

DEFAULT_TRIALS = 10_000_000
_STAND_IN_WORK = 3e9  # passes over a column: about ten seconds on one core
_CROWDED = 20  # ranges that take more tries for each deal get fewer trials by default
_FEWEST_FOR_PRECISION = 100  # the spread of fewer trials is itself too unsure
_PATIENCE = 10**9  # with --precision alone, a --given that is this rare is given up on


def simulate_answers(
    situation: Situation, queries: Queries, plan: Sampling
) -> tuple[tuple[Answer, ...], Run]:
    progress.announce_compiling()
    table, wanted = situation.table, list(rows(situation, queries))
    shuffles = [
        plan_shuffle(list(queries.by_seat.values()), table, size)
        for size in range(len(table.sizes))
    ]
    trials = plan.trials or (MOST_TRIALS if plan.precision else DEFAULT_TRIALS)
    crowded = any(isinstance(each, RangedShuffle) and each.tries > _CROWDED for each in shuffles)
    if plan.stands_in or (crowded and not plan.trials and not plan.precision):
        work = sum(shuffle.work_per_deal for shuffle in shuffles)
        trials = min(trials, 10 ** max(len(str(int(_STAND_IN_WORK / work))) - 1, 3))
    job = make_job(shuffles, plan.seed, trials)
    pool: Pool
    if plan.cluster is None:
        pool = ThreadPool(job, plan.threads)
    else:
        from drawodds.sampling.cluster import ClusterPool

        pool = ClusterPool(job, plan.cluster, plan.threads)

    def is_enough(tallies: Tallies, dealt: int) -> bool:
        return _deals_needed(wanted, tallies, dealt, plan) <= dealt

    def expected_total(tallies: Tallies, dealt: int) -> int:
        return (
            min(_deals_needed(wanted, tallies, dealt, plan), trials) if plan.precision else trials
        )

    with progress.bar(expected_total) as show:
        run = run_job(job, pool, is_enough if plan.precision else None, show)
    return tuple(map(simulated_answer, wanted, map(Tally.hits_by_value, run.tallies))), run


def _deals_needed(wanted: Sequence[Row], tallies: Tallies, dealt: int, plan: Sampling) -> int:
    """How many deals the precision should take in all. It is at most `dealt` once it is met."""
    assert plan.precision
    needed = 0
    for row, hits in zip(wanted, map(Tally.hits_by_value, tallies), strict=True):
        if sum(hits.values()) < _FEWEST_FOR_PRECISION:
            needed = max(needed, plan.trials or _PATIENCE)
            continue
        reach = widest_reach(row.by_value(hits), row.possible)
        if reach > plan.precision:
            needed = max(needed, int(dealt * (reach / plan.precision) ** 2) + 1)
    return needed
