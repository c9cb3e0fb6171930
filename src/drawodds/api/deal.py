"""`deal`."""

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
)
from drawodds.asking.situating import game_of, situate_question
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.exact.count import refuse_impossible_given
from drawodds.results.types.deals import Deals


def deal(
    game: GameSource,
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
    count: Number = 1,
    seed: Number | None = None,
) -> Deals:
    """Random deals that meet a condition, for practice or for a test.

    Every deal that meets `given` is equally likely. Each maps a seat to its cards.

    >>> deal("poker", given="count(A) == 4 and count(Ks) == 1", seed=1).deals
    ({'me': 'Ks Ac Ad Ah As'},)

    With `then`, the hands are those after the steps.
    """
    options = Options(locals())
    situation, queries = situate_question(game_of(options), options, "True")
    if situation.swept is not None:
        raise DrawoddsError(tr("{--deal}: sample deals need one size for each seat, not a range"))
    if steps := queries.steps:
        if steps.draws is not None:
            raise DrawoddsError(tr("{--then}: sample deals need one number of draws, not a range"))
        steps.refuse_best()
    refuse_impossible_given([(situation, queries)])

    from drawodds.simulation.samples import sample_deals  # it imports Numba

    return sample_deals(situation, queries, options.given, options.count, options.seed)
