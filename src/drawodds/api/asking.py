"""What `odds` and `simulate` share."""

from dataclasses import replace

from drawodds.api import arguments
from drawodds.api.arguments import (
    Given,
    Sampling,
    Then,
)
from drawodds.api.exact import proves_no_zero_divisor, refuse_impossible_given
from drawodds.api.notes import cards_left_over
from drawodds.api.restate import restate
from drawodds.base.results import Odds, Setup
from drawodds.games.situation import Situation
from drawodds.questions.queries import Queries, check_question


def understand(
    situation: Situation, question: str, given: Given, then: Then
) -> tuple[Queries, Setup]:
    conditions = arguments.texts(given, "--given")
    queries = check_question(
        situation,
        arguments.text(question, "the question"),
        conditions,
        arguments.texts(then, "--then"),
    )
    notes = [] if queries.steps else cards_left_over(situation)
    return queries, restate(situation, queries, conditions, notes)


def with_notes(setup: Setup, *notes: str) -> Setup:
    return replace(setup, notes=(*setup.notes, *notes))


def simulated_odds(
    question: str, situation: Situation, queries: Queries, setup: Setup, plan: Sampling
) -> Odds:
    from drawodds.api.sampled import simulate_answers

    if not proves_no_zero_divisor(situation, queries):
        setup = with_notes(setup, "No sampled deal divided by zero, but a rare one might.")
    answers, run = simulate_answers(situation, queries, plan)
    if run.finished and not any(answer.trials for answer in answers):
        refuse_impossible_given(situation, queries)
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
