"""`odds`."""

from fractions import Fraction

from drawodds.asking.answering import answer_each, understood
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
from drawodds.base.garbage import not_collecting
from drawodds.questions.varying import joined
from drawodds.results.types.odds import Odds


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
    return joined(answer_each(asked, options), sweep, options.target)
