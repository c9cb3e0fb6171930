"""What each step does to a state: where chance leads, or the options to choose from."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import compress
from math import prod
from operator import add, sub
from typing import NamedTuple, assert_never

from drawodds.base.budget import Budget
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.exact.steps.states import Families, State
from drawodds.exact.steps.view import Reader, View, selections
from drawodds.games.model import Counts
from drawodds.questions.classes import number_of_hands
from drawodds.questions.steps.model import (
    BEST,
    Discard,
    Draw,
    Look,
    Mulligan,
    Prefer,
    Shuffle,
    Step,
    is_best,
)
from drawodds.questions.tree import Node

_LEAST_CHOICES = 20  # that `best` has for a hand, once there are very many hands
_FEW_THROWS = 1_000
_COUNTLESS = 10**15


class Option(NamedTuple):
    ways: int  # how likely it is among the options, if chance decides
    after: State
    thrown: Counts = ()
    size: int = 0  # of what is thrown; a mulligan counts as more than any hand


class Move(NamedTuple):
    """Chance takes one of the options, after `best`, if it is named, has kept the best ones."""

    options: Sequence[Option]
    is_choice: bool = False
    by_best: bool = False
    forced: bool = False  # a hand is kept only because no mulligan is left


class Rules:
    def __init__(
        self,
        steps: Sequence[Step],
        view: View,
        families: Families,
        budget: Budget,
        negative: Callable[[int], DrawoddsError],
    ) -> None:
        self.steps, self._view, self._families = steps, view, families
        self._budget, self._negative = budget, negative
        self._reader = cache(lambda root: Reader(view, root, budget))
        self._throws = cache(self._all_throws)
        self._within = cache(lambda cards: frozenset(view.index.within(cards)))
        self._foreseen: set[int] = set()
        swapping = sum(map(len, families.families))
        self.option_work = 4 + 0.12 * len(view.classes) + 0.6 * swapping

    def read_ahead(self, states: Collection[State]) -> None:
        """Read what a layer's step asks of each hand for all of them at once, which is quicker."""
        first = next(iter(states))
        if not first.owed and first.step < len(self.steps) and len(states) > 1:
            step, hands = self.steps[first.step], list({state.hand: None for state in states})
            asked = (getattr(step, name, None) for name in ("count", "take", "most", "until"))
            for tree in asked:
                if isinstance(tree, Node) and tree.low < tree.high:
                    self._reader(tree)(hands)

    def move(self, state: State, *, alone: bool = False) -> Move:
        """`alone` says that no other state could share the work of drawing card by card."""
        step = self.steps[state.step]
        blind = isinstance(step, Draw) and not step.until and step.count.low == step.count.high
        if state.owed and not blind:
            move = (
                self._draw_all(state)
                if alone and not self._families.families
                else self._draw_one(state)
            )
        else:
            move = self._take(step, state)
        self._budget.spend(self.option_work * (1 + len(move.options)))
        if move.is_choice and state.step not in self._foreseen:
            self._foreseen.add(state.step)
            self.foresee({option.after for option in move.options})
        return move

    def foresee(self, states: Collection[State]) -> None:
        """Refuse now if the hands that these states go on to draw are already too many."""
        later = self.steps[min(state.step for state in states) :]
        if later:
            hands = sum(number_of_hands(state.deck, state.owed) for state in states)
            hands = min(hands // self._families.swaps, _COUNTLESS)
            before, options = self._budget.doing, _LEAST_CHOICES if any(map(is_best, later)) else 2
            self._budget.doing = lambda: tr("telling {hands:,} or more hands apart", hands=hands)
            self._budget.foresee(hands * options * self.option_work)
            self._budget.doing = before

    def _take(self, step: Step, state: State) -> Move:
        match step:
            case Draw():
                return self._draw(step, state)
            case Discard():
                return self._discard(step, state)
            case Look():
                return self._look(step, state)
            case Shuffle():
                deck = (*map(sub, self._view.stock[:-1], state.hand), 0)
                return self._surely(State(state.step + 1, state.hand, deck))
            case Mulligan():
                return self._mulligan(step, state)
        assert_never(step)

    def _surely(self, state: State) -> Move:
        return Move([Option(1, self._families.sorted(state))])

    def _draw_one(self, state: State) -> Move:
        step, hand, deck, owed, limit, before = state
        options = []
        for kind, cards in self._families.next_cards(state).items():
            held = (*hand[:kind], hand[kind] + 1, *hand[kind + 1 :])
            left = (*deck[:kind], deck[kind] - 1, *deck[kind + 1 :])
            after = State(step, held, left, owed - 1, limit, before)
            options.append(Option(cards, self._families.sorted(after)))
        return Move(options)

    def _draw_all(self, state: State) -> Move:
        step, hand, deck, owed, limit, before = state
        self._budget.foresee(number_of_hands(deck, owed) * self.option_work * 4)
        return Move(
            [
                Option(
                    ways,
                    State(
                        step,
                        tuple(map(add, hand, new)),
                        tuple(map(sub, deck, new)),
                        0,
                        limit,
                        before,
                    ),
                )
                for new, ways in selections(deck, owed)
            ]
        )

    def _number(self, node: Node, state: State) -> int:
        number = node.low if node.low == node.high else self._reader(node)([state.hand])[0]
        if number < 0:
            raise self._negative(state.step)
        return number

    def _draw(self, step: Draw, state: State) -> Move:
        at, hand, deck, owed, limit, _ = state
        if step.until is None:
            owed = min(owed + self._number(step.count, state), sum(deck))
            return self._surely(State(at + 1, hand, deck, owed))
        limit = min(self._number(step.count, state), sum(deck)) if limit is None else limit
        if not limit or self._reader(step.until)([hand])[0]:
            return self._surely(State(at + 1, hand, deck))
        return self._surely(State(at, hand, deck, 1, limit - 1))

    def _discard(self, step: Discard, state: State) -> Move:
        within = self._within(step.cards)
        matching = tuple([n if kind in within else 0 for kind, n in enumerate(state.hand)])
        most = min(self._number(step.most, state), sum(matching))
        throws = self._throws(matching, 0 if step.prefer else most, most)
        return self._choose(state, throws, step.prefer, redraws=step.redraws)

    def _look(self, step: Look, state: State) -> Move:
        if state.limit is None:
            seen = min(self._number(step.count, state), sum(state.deck))
            spare = max(seen - self._number(step.take, state), 0)
            return self._surely(state._replace(owed=seen, limit=spare, before=state.hand))
        new = tuple(map(sub, state.hand, state.before))
        return self._choose(state, self._throws(new, state.limit, state.limit), step.prefer)

    def _mulligan(self, step: Mulligan, state: State) -> Move:
        cards, taken = (*state.hand[:-1], 0), state.hand[-1]
        size = sum(cards)
        aside = step.set_aside(taken, size)
        throws = fitting = self._throws(cards, aside, aside)
        if step.keep:
            self._budget.spend(len(throws))
            kept = [tuple(map(sub, state.hand, throw[0])) for throw in throws]
            fitting = list(compress(throws, self._reader(step.keep)(kept)))
        if taken == step.most:
            return self._choose(state, fitting or throws, step.prefer)._replace(forced=not fitting)
        fresh = State(state.step, (0,) * (len(cards) - 1) + (taken + 1,), self._view.stock, size)
        again = Option(1, fresh, cards, size + 1)
        if not fitting:
            return Move([again], by_best=step.prefer == BEST)
        move = self._choose(state, fitting, step.prefer)
        return move if step.keep else move._replace(options=[*move.options, again])

    def _all_throws(self, cards: Counts, least: int, most: int) -> list[tuple[Counts, int, int]]:
        sizes = range(least, most + 1)
        if prod([count + 1 for count in cards]) > _FEW_THROWS:
            self._budget.foresee(sum(number_of_hands(cards, n) for n in sizes) * self.option_work)
        throws = [
            (thrown, ways, size) for size in sizes for thrown, ways in selections(cards, size)
        ]
        self._budget.spend(len(throws) * len(cards) / 2)
        return throws

    def _choose(
        self,
        state: State,
        throws: Sequence[tuple[Counts, int, int]],
        prefer: Prefer,
        *,
        redraws: bool = False,
    ) -> Move:
        left = [(tuple(map(sub, state.hand, throw[0])), *throw) for throw in throws]
        if prefer != BEST and len(left) > 1:
            self._budget.spend(len(left) * (2 + len(prefer)))
            hands, fewer = [each[0] for each in left], [-size for _, _, _, size in left]
            scores = list(
                zip(*(self._reader(score)(hands) for score in prefer), fewer, strict=True)
            )
            highest = max(scores)
            left = [each for each, score in zip(left, scores, strict=True) if score == highest]
        room, in_order = sum(state.deck) * redraws, self._families.sorted
        options = [
            Option(
                ways,
                in_order(State(state.step + 1, hand, state.deck, min(size, room))),
                thrown,
                size,
            )
            for hand, thrown, ways, size in left
        ]
        return Move(options, is_choice=True, by_best=prefer == BEST)
