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
    """The exact chance of something in a deal, or the distribution of a number.

    A question that is true or false gives a `probability`, and one that is a number gives a `mean`
    and a `distribution`. If it names no seat, each seat gets an answer.

    >>> odds("poker", "flush").fraction
    Fraction(33, 16660)
    >>> odds("land=24,other=36", "count(land)", deal={"hand": 10}).mean
    4.0
    >>> print(f"{odds('doudizhu', 'bombs >= 1')['landlord'].probability:.1%}")
    30.4%

    A question that is too large to count is simulated, and the result's `method` says so. With
    `exact=True` it raises `DrawoddsError` instead, as all bad input does.
    """
    options = Options(locals())
    with not_collecting():
        asked, sweep = understood(options)
    return joined(answer_each(asked, options), sweep, options.target)
