"""`odds`."""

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
from drawodds.exact.count import too_large_for_best
from drawodds.importers.facts.choice import CardFile
from drawodds.results.types import Odds
from drawodds.simulation.options import Sampling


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
    exact, chosen_seed = arguments.flag(exact, "--exact"), arguments.read_seed(seed)
    try:
        results = [
            Odds(
                question=question,
                method="exact",
                answers=answers,
                setup=each.setup,
                share=each.queries.are_shares,
            )
            for each, answers in zip(asked, count_each(asked), strict=True)
        ]
    except TooLargeError as error:
        if steps and steps.best is not None:
            raise too_large_for_best(steps, error) from None
        if exact:
            raise TooLargeError(
                tr(
                    "the question is too large to count exactly: {cause}. Ask about fewer seats "
                    "or tell fewer cards apart, or leave out --exact to get an estimate.",
                    cause=error.cause,
                )
            ) from None
        reason = error.cause
    else:
        return joined(results, asked, sweep, wanted)
    note = tr("Too large to count exactly, so this is an estimate: {reason}.", reason=reason)
    results = simulate_each(question, asked, Sampling(chosen_seed, stands_in=True), note)
    return joined(results, asked, sweep, wanted)
