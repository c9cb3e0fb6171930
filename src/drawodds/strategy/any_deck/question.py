"""A question as the goal, on any deck, solved optimally over (hand, wall) states."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from drawodds.base.errors import TooLargeError
from drawodds.base.language import tr
from drawodds.games.model import CardSet, copies_in, members
from drawodds.questions.classes import card_sets, partition
from drawodds.questions.evaluate import evaluate
from drawodds.questions.symmetry import Symmetry
from drawodds.questions.tree import Node, leaves
from drawodds.strategy.advice import Advice, Request
from drawodds.strategy.any_deck.search import Model, Position, State, held_of, solve_optimally
from drawodds.strategy.any_deck.values import FAMILY, HELD

STEPS = 2_000_000  # about three seconds
_EVALUATION_STEPS = 3_000_000


def advise_on_question(goal: Node, request: Request) -> Advice:
    if request.discards and evaluate(goal, [request.hand]):
        return Advice("optimal", {})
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
    solutions = solve_optimally(model, positions, request.draws, STEPS)
    if solutions is None:
        raise _too_large(classes)
    kept = [
        own._replace(useful=[card for card in own.useful if request.wall[card]])
        for own in solutions
    ]
    return Advice("optimal", dict(zip(hands, kept, strict=True)))


def _too_large(classes: Sequence[CardSet]) -> TooLargeError:
    return TooLargeError(
        tr(
            "this goal is too large to solve: it tells {count} classes of cards apart, and the "
            "search passed its budget of states. Try a smaller wall (--seen), a smaller hand, or "
            "a goal that tells fewer cards apart.",
            count=len(classes),
        )
    )


def _model(goal: Node, classes: Sequence[CardSet], families: Sequence[int], cost: int) -> Model:
    examples: dict[int, list[int]] = {}  # a card of each class, by family
    for family, cards in zip(families, classes, strict=True):
        examples.setdefault(family, []).append(next(members(cards)))
    kinds = max(cards.bit_length() for cards in classes)

    @cache
    def meets_goal(held: State) -> bool:
        if meets_goal.cache_info().currsize * (cost + kinds) > _EVALUATION_STEPS:
            raise _too_large(classes)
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

    return Model(wins, discards, lambda state: state)
