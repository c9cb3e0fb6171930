"""Sample deals as a result. Importing this module imports Numba."""

from collections.abc import Sequence
from itertools import islice

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.games.notation import format_cards
from drawodds.games.situation import Situation
from drawodds.questions.notes import cards_left_over
from drawodds.questions.queries import Queries
from drawodds.questions.restate import restate_question
from drawodds.questions.tree import constant
from drawodds.results.types.deals import Deals
from drawodds.simulation.deals import DealFinder
from drawodds.simulation.steps.deals import SteppedDealFinder


def sample_deals(
    situation: Situation, queries: Queries, given: Sequence[str], wanted: int, seed: int
) -> Deals:
    steps = queries.steps
    condition = queries.by_seat[None].given or constant(True)
    finder = (
        SteppedDealFinder(condition, situation.table, steps, seed)
        if steps
        else DealFinder(condition, situation.table, seed)
    )
    deals = tuple(
        {
            seat: format_cards(situation.game, hand)
            for seat, hand in zip(situation.seats, hands, strict=True)
        }
        for hands in islice(finder, wanted)
    )
    too_rare = tr(
        "{--given} is too rare to find: {count} of {tried:,} random deals met it",
        count=len(deals),
        tried=finder.tried,
    )
    if not deals:
        raise DrawoddsError(
            tr(
                "{too_rare}. Place some of the cards with {--holds}, or ask for less.",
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
        seed=seed,
        setup=restate_question(situation, queries, given, notes),
    )
