"""`simulate`."""

from dataclasses import replace
from fractions import Fraction

from drawodds.asking.answering import simulate_each, understood
from drawodds.asking.options import Options
from drawodds.asking.readers import (
    CardFile,
    Deal,
    GameSource,
    Groups,
    Holds,
    Number,
    Seen,
    Terms,
    Texts,
    Vary,
)
from drawodds.base.errors import TooLargeError
from drawodds.base.language import tr
from drawodds.exact.count import count_each
from drawodds.questions.varying import joined
from drawodds.results.types.odds import Odds
from drawodds.simulation.options import Sampling


def simulate(
    game: GameSource,
    question: str,
    *,
    deal: Deal = None,
    holds: Holds = None,
    seen: Seen = None,
    add: Seen = None,
    given: Texts = None,
    term: Terms = None,
    tag: Groups = None,
    wild: Texts = None,
    range: Groups = None,
    then: Texts = None,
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
    """An estimate of what `odds` counts, from random deals, with 95% intervals.

    Use it for a question that is too large to count, or to check a count.

    >>> result = simulate("doudizhu", "landlord.bombs >= 1", trials=1_000_000, seed=1)
    >>> round(result.probability, 2)
    0.3
    >>> low, high = result.answers[0].interval
    >>> round(high - low, 3)
    0.002

    A seed gives the same counts on any number of threads or workers. `cluster` is a Dask
    scheduler's address, `"local"` or a `distributed.Client`. Ctrl-C returns the estimate so far,
    with `finished` false.
    """
    options = Options(locals())
    asked, sweep = understood(options)
    if steps := asked[0].queries.steps:
        steps.refuse_best()
    notes, counted = [], []
    if options.threads and cluster not in (None, "local"):
        notes.append(tr("{--threads} is ignored: the cluster's workers have their own."))
    if options.compare:
        try:
            counted = [answer for each in count_each(asked) for answer in each.answers]
        except TooLargeError as error:
            notes.append(
                tr("There is no exact answer to compare with: {cause}.", cause=error.cause)
            )
    plan = Sampling(options.seed, options.trials, options.precision, options.threads, cluster)
    result = joined(simulate_each(asked, plan, *notes), sweep, options.target)
    pairs = zip(result.answers, counted, strict=False)
    answers = tuple(replace(answer, exact=exact) for answer, exact in pairs)
    return replace(result, answers=answers or result.answers, compared=options.compare)
