"""`play --then`: ranking the choices of a first step for one hand."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from drawodds.base.errors import DrawoddsError, TooLargeError, blaming
from drawodds.base.garbage import not_collecting
from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.exact.count import too_large_for_best
from drawodds.exact.steps.solve import solvers
from drawodds.games.model import CardSet, Counts, Hand, members
from drawodds.games.notation import format_cards
from drawodds.games.situation import Situation, take, with_prizes
from drawodds.questions.queries import check_question
from drawodds.questions.restate import restate_question
from drawodds.questions.steps.model import Draw, Look, Mulligan, Search, Steps, is_best
from drawodds.results.types.choices import Choice, Choices


def rank_choices(situation: Situation, hand: Hand, goal: str, then: Sequence[str]) -> Choices:
    if situation.swept is not None:
        raise DrawoddsError(tr("{--deal}: play needs one size for each seat, not a range"))
    if hand.melds:
        raise DrawoddsError(tr("melds in brackets belong to mahjong's named goals, not to steps"))
    game, table, pile = situation.game, situation.table, list(situation.table.pile)
    held = take(game, pile, hand.cards)
    sizes = ((sum(held), *table.sizes[0][1:]),)
    dealt = replace(
        situation, table=replace(table, pile=tuple(pile), held=(held, *table.held[1:]), sizes=sizes)
    )
    with blaming("goal"):
        queries = check_question(dealt, goal, then=then)
    assert queries.steps
    if queries.steps.others_matter and situation.lacks_prizes:
        return rank_choices(with_prizes(situation), hand, goal, then)
    _check_first_step(queries.steps, sum(held), table.sizes[0][0], situation.seats[0])
    (query,) = queries.by_seat.values()
    try:
        with not_collecting():
            (solver,) = solvers([query], queries.steps, dealt.table)
            options = solver.first_choices()
    except TooLargeError as error:
        raise too_large_for_best(queries.steps, error, hand_is_known=True) from None
    choices, is_draw = [], isinstance(queries.steps.variants[0][0], Draw)
    for option, value in sorted(options, key=lambda each: (-each[1], each[0].size)):
        thrown = _real_cards(held, solver.view.classes[:-1], option.thrown)
        kept = [had - gone for had, gone in zip(held, thrown, strict=True)]
        choices.append(
            Choice(
                mulligan=not is_draw and option.size > sum(held),
                draw=bool(option.size) if is_draw else None,
                throw=format_cards(game, thrown),
                keep=format_cards(game, kept),
                value=float(value),
                fraction=Fraction(int(value.numerator), int(value.denominator)),
            )
        )
    setup = restate_question(replace(dealt, table=replace(table, sizes=sizes)), queries)
    return Choices(
        hand=format_cards(game, held),
        goal=goal,
        kind="probability" if query.question.true_or_false else "mean",
        value=choices[0].value,
        fraction=choices[0].fraction,
        choices=tuple(choices),
        setup=setup,
    )


def _check_first_step(steps: Steps, held: int, full: int, seat: str) -> None:
    first = steps.variants[0][0]
    if not is_best(first) or isinstance(first, Look | Search):
        cause = tr(
            "play ranks the choices of the first step, so that must be mulligan(best), "
            "redraw(best), discard(best) or draw(until=best)"
        )
        raise steps.error(0, cause)
    if steps.draws is not None:
        raise DrawoddsError(tr("play needs one number for each draw, not a range"))
    if isinstance(first, Mulligan) and held != full:
        raise steps.error(
            0,
            tr(
                "a mulligan needs the full hand of {cards}, before any is set aside, and this "
                "has {held}. For a second hand, write mulligan(best, taken=1); for another "
                "size, {--deal:{seat}={held}}.",
                cards=counted(full, "card"),
                held=held,
                seat=seat,
            ),
        )


def _real_cards(held: Counts, classes: Sequence[CardSet], counts: Counts) -> list[int]:
    """So many of each class from the hand, the lowest cards first."""
    cards = [0] * len(held)
    for each, wanted in zip(classes, counts, strict=False):
        for card in members(each):
            cards[card] = min(held[card], wanted)
            wanted -= cards[card]
    return cards
