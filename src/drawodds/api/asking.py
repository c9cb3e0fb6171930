"""What `odds` and `simulate` share."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from drawodds.api import arguments
from drawodds.api.arguments import Given, Then
from drawodds.api.varying import Asked, Understand
from drawodds.base import progress
from drawodds.base.budget import WORK
from drawodds.base.language import tr
from drawodds.exact.count import (
    count_answers,
    never_holds,
    proves_no_zero_divisor,
    refuse_impossible_given,
)
from drawodds.games.model import Game
from drawodds.games.situation import Situation
from drawodds.questions.notes import cards_left_over
from drawodds.questions.queries import Queries, check_question
from drawodds.questions.restate import restate_question
from drawodds.results.types import Answer, Odds, Setup
from drawodds.simulation.options import Sampling

_BUDGETS_FOR_A_SWEEP = 10


def understanding(
    situate: Callable[[Game], Situation], question: str, given: Given, then: Then
) -> Understand:
    conditions, steps = arguments.texts(given, "--given"), arguments.texts(then, "--then")
    text = arguments.text(question, tr("the question"))

    def understand(game: Game, lenient: bool) -> Asked:
        situation = situate(game)
        queries = check_question(situation, text, conditions, steps, lenient=lenient)
        notes = [] if steps else cards_left_over(situation)
        return Asked(situation, queries, restate_question(situation, queries, conditions, notes))

    return understand


def count_each(asked: Sequence[Asked]) -> list[tuple[Answer, ...]]:
    """Exact answers for each deck. A condition that only some decks can meet is no error."""
    work = WORK * min(_BUDGETS_FOR_A_SWEEP / len(asked), 1)
    with progress.counting() as show:
        counted = []
        for done, each in enumerate(asked):
            show(done / len(asked))
            counted.append(count_answers(each.situation, each.queries, work))
    if not any(a.probability is not None or a.distribution for own in counted for a in own):
        raise never_holds()
    return counted


def simulate_each(question: str, asked: Sequence[Asked], plan: Sampling, *notes: str) -> list[Odds]:
    """Every deck gets the same seed, which makes their differences steadier."""
    results: list[Odds] = []
    for each in asked:
        setup = with_notes(each.setup, *notes)
        results.append(
            _simulated(
                question, each.situation, each.queries, setup, plan._replace(decks=len(asked))
            )
        )
        if not results[-1].finished:
            return results
    if not any(answer.trials for result in results for answer in result.answers):
        refuse_impossible_given([(each.situation, each.queries) for each in asked])
    return results


def with_notes(setup: Setup, *notes: str) -> Setup:
    return replace(setup, notes=(*setup.notes, *notes))


def _simulated(
    question: str, situation: Situation, queries: Queries, setup: Setup, plan: Sampling
) -> Odds:
    from drawodds.simulation.estimate import simulate_answers

    if not proves_no_zero_divisor(situation, queries):
        setup = with_notes(setup, tr("No sampled deal divided by zero, but a rare one might."))
    answers, run = simulate_answers(situation, queries, plan)
    return Odds(
        question=question,
        method="simulation",
        answers=answers,
        setup=setup,
        share=queries.are_shares,
        seed=plan.seed,
        finished=run.finished,
        dealt=run.dealt,
        seconds=run.seconds,
    )
