"""`simulate`."""

from dataclasses import replace

from drawodds.api import arguments
from drawodds.api.arguments import (
    Deal,
    GameSource,
    Given,
    Holds,
    Number,
    Ranges,
    Sampling,
    Seen,
    Tags,
    Terms,
    Then,
    Wild,
)
from drawodds.api.asking import simulated_odds, understand, with_notes
from drawodds.api.exact import count_answers
from drawodds.base.errors import TooLargeError
from drawodds.base.results import Odds
from drawodds.questions.steps.model import Steps

_MOST_THREADS = 1024


def simulate(
    game: GameSource,
    question: str,
    *,
    deal: Deal = None,
    holds: Holds = None,
    seen: Seen = None,
    given: Given = None,
    term: Terms = None,
    tag: Tags = None,
    wild: Wild = None,
    range: Ranges = None,
    then: Then = None,
    trials: Number | None = None,
    precision: Number | None = None,
    seed: Number | None = None,
    threads: Number | None = None,
    cluster: object = None,
    compare: bool = False,
) -> Odds:
    """An estimate from random deals, with 95% intervals.

    A seed gives the same counts on any number of threads or workers. `cluster` is a Dask
    scheduler's address, `"local"` or a `distributed.Client`. Ctrl-C returns the estimate so far,
    with `finished` false.

    >>> result = simulate("doudizhu", "landlord.bombs >= 1", trials=1_000_000, seed=1)
    >>> round(result.answers[0].probability, 2)
    0.3
    """
    situation = arguments.read_situation(
        game, deal, holds, seen, term, tag, wild=wild, ranges=range
    )
    queries, setup = understand(situation, question, given, then)
    if queries.steps:
        refuse_best(queries.steps)
    plan = Sampling(
        arguments.read_seed(seed),
        None if trials is None else arguments.whole(trials, "--trials", 1),
        None if precision is None else arguments.positive(precision, "--precision"),
        None if threads is None else arguments.whole(threads, "--threads", 1, _MOST_THREADS),
        cluster,
    )
    if threads is not None and cluster not in (None, "local"):
        setup = with_notes(setup, "--threads is ignored: the cluster's workers have their own.")
    counted = None
    if arguments.flag(compare, "--compare"):
        try:
            counted = count_answers(situation, queries)
        except TooLargeError as error:
            setup = with_notes(setup, f"There is no exact answer to compare with: {error.cause}.")
    result = simulated_odds(question, situation, queries, setup, plan)
    if counted is None:
        return replace(result, compared=compare)
    pairs = zip(result.answers, counted, strict=True)
    answers = tuple(replace(answer, exact=exact) for answer, exact in pairs)
    return replace(result, answers=answers, compared=True)


def refuse_best(steps: Steps) -> None:
    if steps.best is not None:
        raise steps.error(
            steps.best,
            "best is always exact, so it cannot be used on random deals. "
            "Use odds or play, or spell the choice out with prefer.",
        )
