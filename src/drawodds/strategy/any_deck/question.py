"""A question as the goal, on any deck, solved optimally over (hand, wall) states."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from drawodds.base.errors import DrawoddsError, TooLargeError, blaming
from drawodds.base.language import tr
from drawodds.base.text import counted, quote
from drawodds.games.model import CardSet, Hand, copies_in, members
from drawodds.games.situation import Situation, Table
from drawodds.questions.classes import card_sets, partition
from drawodds.questions.evaluate import evaluate
from drawodds.questions.queries import Usage, check_question
from drawodds.questions.symmetry import Symmetry
from drawodds.questions.tree import Node, leaves
from drawodds.strategy.advice import Advice, Judge, Request, Solved, already_won
from drawodds.strategy.any_deck.search import (
    Model,
    OutOfStepsError,
    Position,
    State,
    held_of,
    solve_optimally,
)
from drawodds.strategy.any_deck.values import FAMILY, HELD
from drawodds.strategy.options import Playing

STEPS = 2_000_000  # about three seconds
_EVALUATION_STEPS = 3_000_000


def solve_question(situation: Situation, hand: Hand, request: Request, options: Playing) -> Solved:
    options.refuse_scores()
    options.refuse_calls()
    options.refuse_no_draws()
    if options.only is not None:
        raise DrawoddsError(
            tr(
                "{--only} goes with mahjong's named goals. Put the condition in the question "
                'instead, as in "... and count(not (WHERE)) == 0".'
            )
        )
    size = _size_to_draw(situation, hand)
    request = request._replace(discards=sum(request.hand) > size)
    with blaming("goal"):
        goal, usage = _read_goal(situation, options.goal or "", size)
    try:
        advice, request = _advise(goal, request, may_stop_early=options.draws is None)
    except TooLargeError as error:
        if "shanten" not in usage.terms:
            raise
        raise TooLargeError(
            tr(
                "{cause} For shanten <= 0, use {--goal:ready}; for a win, {--goal:any}.",
                cause=error.cause,
            )
        ) from None
    return Solved(request, advice, Judge(lambda held, _: evaluate(goal, [held])), usage)


def _size_to_draw(situation: Situation, hand: Hand) -> int:
    size, held = situation.table.sizes[0][0], sum(hand.cards)
    if hand.melds:
        raise DrawoddsError(
            tr("melds in brackets belong to mahjong's named goals, not to a question")
        )
    if held not in (size, size + 1):
        raise DrawoddsError(
            tr(
                "the hand has {cards}. It needs {size} to draw or {full} to discard. For "
                "another size, use {--deal:{seat}={held}}.",
                cards=counted(held, "card"),
                size=size,
                full=size + 1,
                seat=situation.seats[0],
                held=held,
            )
        )
    return size


def _read_goal(situation: Situation, text: str, size: int) -> tuple[Node, Usage]:
    table = Table(situation.table.pile, situation.table.held[:1], ((size + 1,),))
    queries = check_question(replace(situation, seats=situation.seats[:1], table=table), text)
    goal = next(iter(queries.by_seat.values())).question
    if not goal.true_or_false:
        raise DrawoddsError(
            tr("a goal is true or false, but {goal} is a number. Compare it.", goal=quote(text))
        )
    return goal, queries.usage


def _advise(goal: Node, request: Request, *, may_stop_early: bool) -> tuple[Advice, Request]:
    if request.discards and evaluate(goal, [request.hand]):
        return already_won(request), request
    classes = partition(card_sets(leaves(goal)))
    classes += filter(None, [(1 << len(request.hand)) - 1 - sum(classes)])
    symmetry = Symmetry([goal], classes)
    families = symmetry.families()
    wall = [copies_in(cards, request.wall) for cards in classes]
    owner = {card: index for index, cards in enumerate(classes) for card in members(cards)}
    class_of = [owner[card] for card in range(len(request.wall))]
    hands = request.kept_hands()
    positions = [
        Position(families, [copies_in(cards, hand) for cards in classes], wall, class_of)
        for hand in hands.values()
    ]
    model = _model(goal, classes, families, symmetry.size)
    within_draws = False
    try:
        solutions = solve_optimally(model, positions, request.draws, STEPS)
    except OutOfStepsError as stopped:
        if stopped.draws < (1 if may_stop_early else request.draws):
            raise _too_large(classes, stopped.draws) from None
        request, within_draws = request._replace(draws=min(request.draws, stopped.draws)), True
        model = model._replace(is_spent=lambda: False)  # it meets no hand that it has not judged
        solutions = solve_optimally(model, positions, request.draws, STEPS, within_draws=True)
    kept = [
        solution._replace(useful=[card for card in solution.useful or () if request.wall[card]])
        for solution in solutions
    ]
    by_discard = dict(zip(hands, kept, strict=True))
    return Advice("optimal", by_discard, within_draws=within_draws), request


def _too_large(classes: Sequence[CardSet], draws: int) -> TooLargeError:
    cause = tr(
        "this goal is too large to solve: it tells {count} classes of cards apart, "
        "and the search passed its budget of states. Try a smaller wall ({--seen}), a "
        "smaller hand, or a goal that tells fewer cards apart.",
        count=len(classes),
    )
    if draws:
        cause += tr(" {--draws:{draws}} fits.", draws=draws)
    return TooLargeError(cause)


def _model(goal: Node, classes: Sequence[CardSet], families: Sequence[int], cost: int) -> Model:
    examples: dict[int, list[int]] = {}  # a card of each class, by family
    for family, cards in zip(families, classes, strict=True):
        examples.setdefault(family, []).append(next(members(cards)))
    kinds = max(cards.bit_length() for cards in classes)

    @cache
    def meets_goal(held: State) -> bool:
        hand, used = [0] * kinds, Counter[int]()
        for kind in held:
            family = kind // FAMILY
            hand[examples[family][used[family]]] = held_of(kind)
            used[family] += 1
        return bool(evaluate(goal, [tuple(hand)]))

    def wins(state: State) -> bool:
        return meets_goal(tuple([kind - kind % HELD for kind in state if kind % FAMILY >= HELD]))

    def discards(state: State) -> Iterable[int]:
        return [kind for kind in dict.fromkeys(state) if kind % FAMILY >= HELD]

    def is_spent() -> bool:
        return meets_goal.cache_info().currsize * (cost + kinds) > _EVALUATION_STEPS

    return Model(wins, discards, lambda state: state, is_spent)
