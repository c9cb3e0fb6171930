"""What `odds` and `simulate` share."""

from collections.abc import Sequence
from dataclasses import replace

from drawodds.api.options import Options
from drawodds.api.situating import game_of, situate_question
from drawodds.base.errors import DrawoddsError, blaming
from drawodds.base.language import tr
from drawodds.exact.count import proves_no_zero_divisor, refuse_impossible_given, refuse_late_given
from drawodds.games.model import Game
from drawodds.games.sweeps import Sweep, read_sweep
from drawodds.questions.notes import cards_left_over
from drawodds.questions.restate import restate_question
from drawodds.questions.roles import with_distinct_cards
from drawodds.questions.varying import Asked, ask_each
from drawodds.results.types.odds import Odds
from drawodds.simulation.options import Sampling


def understood(options: Options) -> tuple[list[Asked], Sweep | None]:
    """The question, for each deck that it is put to."""

    def read(game: Game, question: str, lenient: bool) -> Asked:
        situation, queries = situate_question(game, options, question, lenient=lenient)
        notes = [] if options.then else cards_left_over(situation)
        setup = restate_question(situation, queries, options.given, notes)
        return Asked(question, situation, queries, setup)

    def understand(game: Game, lenient: bool) -> Asked:
        asked = read(game, options.question, lenient)
        if other := with_distinct_cards(asked.situation, asked.question):
            return asked._replace(distinct=read(game, other, lenient))
        return asked

    game = game_of(options)
    if options.against is not None and not options.vary:
        raise DrawoddsError(tr("{--against} goes with {--vary}, as in {--vary:land=20..28}"))
    with blaming("vary"):
        sweep = read_sweep(game, *options.vary, options.against) if options.vary else None
    asked = ask_each(game, sweep, understand)
    if options.target and not all(
        q.question.true_or_false for q in asked[0].queries.by_seat.values()
    ):
        raise DrawoddsError(
            tr("{--target} needs a true-or-false question. Compare this one with a number.")
        )
    return asked, sweep


def simulate_each(asked: Sequence[Asked], plan: Sampling, *notes: str) -> list[Odds]:
    """Every deck gets the same seed, which makes their differences steadier."""
    from drawodds.simulation.estimate import estimate  # it imports Numba

    results: list[Odds] = []
    plan = plan._replace(decks=len(asked))
    for each in asked:
        own = [*each.setup.notes, *notes]
        if not proves_no_zero_divisor(each.situation, each.queries):
            own.append(tr("No sampled deal divided by zero, but a rare one might."))
        noted = each._replace(setup=replace(each.setup, notes=tuple(own)))
        results.append(noted.both_readings(lambda one: estimate(one, plan)))
        if not results[-1].finished:
            return results
    if not any(answer.trials for result in results for answer in result.answers):
        refuse_impossible_given([(each.situation, each.queries) for each in asked])
    refuse_late_given(asked, results)
    return results
