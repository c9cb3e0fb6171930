"""`odds`."""

from fractions import Fraction

from drawodds.api.asking import simulate_each, understood
from drawodds.api.options import Options
from drawodds.api.readers import (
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
from drawodds.base.garbage import not_collecting
from drawodds.base.language import tr
from drawodds.exact.count import count_each, too_large_for_best
from drawodds.questions.varying import joined
from drawodds.results.types.odds import Odds
from drawodds.simulation.options import Sampling


def odds(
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
    exact: bool = False,
    seed: Number | None = None,
) -> Odds:
    """The exact answer to a question about a deal.

    A question that is too large to count is simulated, and the result's `method` says so. With
    `exact=True` it raises `DrawoddsError` instead, as all bad input does.

    >>> odds("doudizhu", "landlord.bombs >= 1").answers[0].fraction
    Fraction(1072537271251, 3531729300435)
    >>> odds("land=24,other=36", "count(land)", deal={"hand": 10}).answers[0].mean_fraction
    Fraction(4, 1)
    """
    options = Options(locals())
    with not_collecting():
        asked, sweep = understood(options)
    try:
        results = count_each(asked)
    except TooLargeError as error:
        if (steps := asked[0].queries.steps) and steps.best is not None:
            raise too_large_for_best(steps, error) from None
        if options.exact:
            raise TooLargeError(
                tr(
                    "the question is too large to count exactly: {cause}. Ask about fewer seats "
                    "or tell fewer cards apart, or leave out {--exact} to get an estimate.",
                    cause=error.cause,
                )
            ) from None
        results, reason = [], error.cause
    if not results:  # by now the error has let go of the count's memory
        note = tr("Too large to count exactly, so this is an estimate: {reason}.", reason=reason)
        results = simulate_each(asked, Sampling(options.seed, stands_in=True), note)
    return joined(results, sweep, options.target)
