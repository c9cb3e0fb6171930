"""`odds`."""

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
from drawodds.api.exact import count_answers, too_large_for_best
from drawodds.base.errors import TooLargeError
from drawodds.base.results import Odds


def odds(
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
    situation = arguments.read_situation(
        game, deal, holds, seen, term, tag, wild=wild, ranges=range
    )
    queries, setup = understand(situation, question, given, then)
    exact = arguments.flag(exact, "--exact")
    chosen_seed = arguments.read_seed(seed)
    try:
        answers = count_answers(situation, queries)
    except TooLargeError as error:
        if queries.steps and queries.steps.best is not None:
            raise too_large_for_best(queries.steps, error) from None
        reason = error.cause
    else:
        return Odds(
            question=question,
            method="exact",
            answers=answers,
            setup=setup,
            share=queries.are_shares,
        )
    if exact:
        raise TooLargeError(
            f"the question is too large to count exactly: {reason}. Ask about fewer seats or "
            "tell fewer cards apart, or leave out --exact to get an estimate."
        )
    setup = with_notes(setup, f"Too large to count exactly, so this is an estimate: {reason}.")
    return simulated_odds(
        question, situation, queries, setup, Sampling(chosen_seed, stands_in=True)
    )
