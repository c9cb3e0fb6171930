"""`simulate`."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from drawodds.api import arguments
from drawodds.api.arguments import (
    Deal,
    GameSource,
    Given,
    Holds,
    Number,
    Ranges,
    Seen,
    Tags,
    Terms,
    Then,
    Vary,
    Wild,
)
from drawodds.api.asking import count_each, simulate_each, understanding
from drawodds.api.varying import ask_each, joined, read_target, read_vary
from drawodds.base.errors import TooLargeError
from drawodds.base.language import tr
from drawodds.importers.facts.choice import CardFile
from drawodds.questions.steps.model import Steps
from drawodds.results.types import Odds
from drawodds.simulation.options import Sampling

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
    cards: CardFile = None,
    vary: Vary = None,
    against: str | None = None,
    target: Number | Fraction | None = None,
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
    loaded = arguments.read_game(game, cards)
    situate = partial(
        arguments.situate,
        deal=deal,
        holds=holds,
        seen=seen,
        term=term,
        tag=tag,
        wild=wild,
        ranges=range,
    )
    sweep = read_vary(loaded, vary, against)
    asked = ask_each(loaded, sweep, understanding(situate, question, given, then))
    wanted, steps = read_target(target, asked[0].queries), asked[0].queries.steps
    if steps:
        refuse_best(steps)
    plan = Sampling(
        arguments.read_seed(seed),
        None if trials is None else arguments.whole(trials, "--trials", 1),
        None if precision is None else arguments.positive(precision, "--precision"),
        None if threads is None else arguments.whole(threads, "--threads", 1, _MOST_THREADS),
        cluster,
    )
    notes, counted = [], None
    if threads is not None and cluster not in (None, "local"):
        notes.append(tr("--threads is ignored: the cluster's workers have their own."))
    if arguments.flag(compare, "--compare"):
        try:
            counted = [answer for answers in count_each(asked) for answer in answers]
        except TooLargeError as error:
            notes.append(
                tr("There is no exact answer to compare with: {cause}.", cause=error.cause)
            )
    result = joined(simulate_each(question, asked, plan, *notes), asked, sweep, wanted)
    if counted is None:
        return replace(result, compared=compare)
    pairs = zip(result.answers, counted, strict=False)
    answers = tuple(replace(answer, exact=exact) for answer, exact in pairs)
    return replace(result, answers=answers, compared=True)


def refuse_best(steps: Steps) -> None:
    if steps.best is not None:
        raise steps.error(
            steps.best,
            tr(
                "best is always exact, so it cannot be used on random deals. Use odds or play, or "
                "spell the choice out with prefer."
            ),
        )
