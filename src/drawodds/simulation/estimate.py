"""Running the sampling engine. Importing this module imports Numba."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, product

from drawodds.base import limits, progress
from drawodds.base.statistics import widest_reach
from drawodds.columns.tally import Tally
from drawodds.games.situation import Situation
from drawodds.questions.answers import Row, rows, simulated_answer
from drawodds.questions.queries import Queries
from drawodds.questions.varying import Asked
from drawodds.results.types.odds import History, Odds
from drawodds.simulation.blocks import Tallies, make_job
from drawodds.simulation.options import Sampling
from drawodds.simulation.ranged import RangedShuffle
from drawodds.simulation.runner import Pool, ThreadPool, run_job
from drawodds.simulation.shuffle import Shuffle, plan_shuffle
from drawodds.simulation.steps.dealer import SteppedShuffle
from drawodds.simulation.steps.plan import plan_steps

DEFAULT_TRIALS = 10_000_000
_STAND_IN_WORK = 3e9  # passes over a column: about ten seconds on one core
_CROWDED = 20  # ranges that take more tries for each deal get fewer trials by default
_FEWEST_FOR_PRECISION = 100  # the spread of fewer trials is itself too unsure
_PATIENCE = 10**9  # with --precision alone, a --given that is this rare is given up on


def estimate(asked: Asked, plan: Sampling) -> Odds:
    situation, queries = asked.situation, asked.queries
    wanted, shuffles = list(rows(situation, queries)), _plan_shuffles(situation, queries)
    trials = plan.trials or (limits.TRIALS if plan.precision else DEFAULT_TRIALS)
    crowded = any(isinstance(each, RangedShuffle) and each.tries > _CROWDED for each in shuffles)
    may_be_slow = crowded or queries.steps or shuffles[0].program.routine
    if plan.stands_in or (may_be_slow and not plan.trials and not plan.precision):
        work = plan.decks * sum(shuffle.work_per_deal for shuffle in shuffles)
        trials = min(trials, 10 ** max(len(str(int(_STAND_IN_WORK / work))) - 1, 3))
    job = make_job(shuffles, plan.seed, trials)
    pool: Pool
    if plan.cluster is None:
        pool = ThreadPool(job, plan.threads)
    else:
        from drawodds.simulation.cluster import ClusterPool

        pool = ClusterPool(job, plan.cluster, plan.threads)

    def needed(tallies: Tallies, dealt: int) -> int:
        return _deals_needed(wanted, _read(shuffles, queries, tallies)[0], dealt, plan)

    def is_enough(tallies: Tallies, dealt: int) -> bool:
        return needed(tallies, dealt) <= dealt

    def watch(tallies: Tallies, dealt: int) -> None:
        _read(shuffles, queries, tallies)  # a step that fails ends the run at once
        total = min(needed(tallies, dealt), trials) if plan.precision else trials
        progress.report("dealing", dealt, total)

    run = run_job(job, pool, is_enough if plan.precision else None, watch)
    tallies, histories = _read(shuffles, queries, run.tallies)
    answers = [
        replace(simulated_answer(row, tally.hits_by_value()), history=histories[row.size])
        for row, tally in zip(wanted, tallies, strict=True)
    ]
    return replace(
        asked.result("simulation", answers),
        seed=plan.seed,
        finished=run.finished,
        dealt=run.dealt,
        seconds=run.seconds,
    )


def _plan_shuffles(situation: Situation, queries: Queries) -> Sequence[Shuffle]:
    table, steps, asked = situation.table, queries.steps, list(queries.by_seat.values())
    sizes = range(len(table.sizes))
    if steps is None:
        return [plan_shuffle(asked, table, size) for size in sizes]
    cases = product(sizes, range(len(steps.variants)))
    return [plan_steps(asked, table, steps, size, variant) for size, variant in cases]


def _read(
    shuffles: Sequence[Shuffle], queries: Queries, tallies: Tallies
) -> tuple[Tallies, list[History | None]]:
    """A tally for each row, and what the steps did in each shuffle. Raises if a step failed."""
    unread = iter(tallies)
    by_row: Tallies = []
    histories: list[History | None] = []
    for shuffle in shuffles:
        by_row += islice(unread, len(queries.by_seat))
        if queries.steps and isinstance(shuffle, SteppedShuffle):
            events = list(islice(unread, len(shuffle.events)))
            histories.append(shuffle.history(queries.steps, events))
        else:
            histories.append(None)
    return by_row, histories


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
