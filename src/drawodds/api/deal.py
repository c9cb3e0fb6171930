"""`deal`."""

from itertools import islice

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
    Wild,
)
from drawodds.api.simulate import refuse_best
from drawodds.base import progress
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.exact.count import refuse_impossible_given
from drawodds.games.notation import format_cards
from drawodds.importers.facts.choice import CardFile
from drawodds.questions.notes import cards_left_over
from drawodds.questions.queries import check_question
from drawodds.questions.restate import restate_question
from drawodds.questions.tree import constant
from drawodds.results.types import Deals

_MOST_DEALS = 100_000


def deal(
    game: GameSource,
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
    count: Number = 1,
    seed: Number | None = None,
) -> Deals:
    """Random deals that meet `given`, each one equally likely. With `then`, the hands after it.

    >>> deal("poker", given="count(A) == 4 and count(Ks) == 1", seed=1).deals
    ({'me': 'Ks Ac Ad Ah As'},)
    """
    situation = arguments.situate(
        arguments.read_game(game, cards), deal, holds, seen, term, tag, wild=wild, ranges=range
    )
    if situation.swept is not None:
        raise DrawoddsError(tr("--deal: sample deals need one size for each seat, not a range"))
    conditions = arguments.texts(given, "--given")
    queries = check_question(situation, "True", conditions, arguments.texts(then, "--then"))
    steps = queries.steps
    if steps and steps.draws is not None:
        raise DrawoddsError(tr("--then: sample deals need one number of draws, not a range"))
    if steps:
        refuse_best(steps)
    wanted, chosen_seed = (
        arguments.whole(count, "--count", 1, _MOST_DEALS),
        arguments.read_seed(seed),
    )
    refuse_impossible_given([(situation, queries)])

    from drawodds.simulation.deals import DealFinder
    from drawodds.simulation.steps.deals import SteppedDealFinder

    progress.announce_compiling()
    condition = queries.by_seat[None].given or constant(True)
    finder = (
        SteppedDealFinder(condition, situation.table, steps, chosen_seed)
        if steps
        else DealFinder(condition, situation.table, chosen_seed)
    )
    deals = tuple(
        {
            seat: format_cards(situation.game, hand)
            for seat, hand in zip(situation.seats, hands, strict=True)
        }
        for hands in islice(finder, wanted)
    )
    too_rare = tr(
        "--given is too rare to find: {count} of {tried:,} random deals met it",
        count=len(deals),
        tried=finder.tried,
    )
    if not deals:
        raise DrawoddsError(
            tr(
                "{too_rare}. Place some of the cards with --holds, or ask for less.",
                too_rare=too_rare,
            )
        )
    notes = (
        [tr("{too_rare}, of the {wanted:,} asked for.", too_rare=too_rare, wanted=wanted)]
        if len(deals) < wanted
        else []
    )
    notes += [] if steps else cards_left_over(situation)
    return Deals(
        deals=deals,
        seed=chosen_seed,
        setup=restate_question(situation, queries, conditions, notes),
    )
