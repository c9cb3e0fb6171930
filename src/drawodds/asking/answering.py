"""What `odds`, `simulate` and `compare` share."""

from collections.abc import Sequence
from dataclasses import replace

from drawodds.asking.options import Options
from drawodds.asking.situating import game_of, situate_question
from drawodds.base.errors import DrawoddsError, TooLargeError, blaming
from drawodds.base.language import marked, tr
from drawodds.exact.count import (
    count_each,
    proves_no_zero_divisor,
    refuse_impossible_given,
    refuse_late_given,
    too_large_for_best,
)
from drawodds.games.model import Game
from drawodds.games.sweeps import Sweep, read_sweep
from drawodds.questions.notes import cards_left_over
from drawodds.questions.restate import restate_question
from drawodds.questions.roles import with_distinct_cards
from drawodds.questions.varying import Asked, ask_each, reading_of
from drawodds.results.types.odds import Odds
from drawodds.simulation.options import Sampling

ESTIMATED = marked("Too large to count exactly, so this is an estimate: {reason}.")


def understood(
    options: Options, game: Game | None = None, *, fits_another: bool = False
) -> tuple[list[Asked], Sweep | None]:
    """The question, for each deck that it is put to. If it `fits_another` deck, slips pass."""

    def read(game: Game, question: str, lenient: bool) -> Asked:
        situation, queries = situate_question(game, options, question, lenient=lenient)
        notes = [] if options.then else cards_left_over(situation)
        setup = restate_question(situation, queries, options.given, notes)
        return Asked(question, situation, queries, setup)

    def understand(game: Game, lenient: bool) -> Asked:
        lenient |= fits_another
        asked = read(game, options.question, lenient)
        if other := with_distinct_cards(asked.situation, asked.question):
            return asked._replace(distinct=read(game, other, lenient))
        return asked

    deck = game or game_of(options)
    if options.against is not None and not options.vary:
        raise DrawoddsError(tr("{--against} goes with {--vary}, as in {--vary:land=20..28}"))
    with blaming("vary"):
        sweep = options.vary and read_sweep(
            deck, *options.vary, options.against, lambda: reading_of(understand(deck, True))
        )
    asked = ask_each(deck, sweep, understand)
    if options.target and not all(
        q.question.true_or_false for q in asked[0].queries.by_seat.values()
    ):
        raise DrawoddsError(
            tr("{--target} needs a true-or-false question. Compare this one with a number.")
        )
    return asked, sweep


def answer_each(
    asked: Sequence[Asked], options: Options, sharing: int = 0, precision: float | None = None
) -> list[Odds]:
    """Exactly, or else by simulation. `sharing` counts share one budget."""
    try:
        return count_each(asked, sharing)
    except TooLargeError as error:
        if (steps := asked[0].queries.steps) and steps.best is not None:
            raise too_large_for_best(steps, error) from None
        if options.exact:
            raise TooLargeError(
                tr(
                    "the question is too large to count exactly: {cause}. Ask about fewer seats "
                    "or tell fewer cards apart, or leave out {--exact} to get an estimate.",
                    cause=error.cause,
                )
            ) from None
        reason = error.cause
    # By now the error has let go of the count's memory.
    note = tr(ESTIMATED, reason=reason)
    return simulate_each(asked, Sampling(options.seed, None, precision, stands_in=True), note)


def simulate_each(asked: Sequence[Asked], plan: Sampling, *notes: str) -> list[Odds]:
    """Every deck gets the same seed, which makes their differences steadier."""
    from drawodds.simulation.estimate import estimate  # it imports Numba

    results: list[Odds] = []
    plan = plan._replace(decks=len(asked))
    for each in asked:
        its_notes = [*each.setup.notes, *notes]
        if not proves_no_zero_divisor(each.situation, each.queries):
            its_notes.append(tr("No sampled deal divided by zero, but a rare one might."))
        noted = each._replace(setup=replace(each.setup, notes=tuple(its_notes)))
        results.append(noted.both_readings(lambda one: estimate(one, plan)))
        if not results[-1].finished:
            return results
    is_met = any(answer.trials for result in results for answer in result.answers)
    if not (is_met or asked[0].is_one_of_many):
        refuse_impossible_given([(each.situation, each.queries) for each in asked])
    refuse_late_given(asked, results)
    return results
