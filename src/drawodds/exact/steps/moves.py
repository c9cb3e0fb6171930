"""What each step does to a state: where chance leads, or the options to choose from."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import compress
from math import prod
from operator import add, neg, sub
from typing import NamedTuple, assert_never

from drawodds.base.budget import Budget
from drawodds.base.language import tr
from drawodds.exact.steps.states import Families, State
from drawodds.exact.steps.view import Reader, View, selections
from drawodds.games.model import Counts
from drawodds.questions.classes import number_of_hands
from drawodds.questions.steps.model import (
    BEST,
    Discard,
    Draw,
    Given,
    Look,
    Mulligan,
    Prefer,
    Search,
    Shuffle,
    Step,
    Steps,
    is_best,
)
from drawodds.questions.tree import Node

_LEAST_CHOICES = 20  # that `best` has for a hand, once there are very many hands
_FEW_THROWS = 1_000
_COUNTLESS = 10**15


class Option(NamedTuple):
    ways: int  # how likely it is among the options, if chance decides
    after: State
    thrown: Counts = ()  # negative for what a search takes
    size: int = 0  # of what is thrown or drawn; a mulligan counts as more than any hand


class Move(NamedTuple):
    """Chance takes one of the options, after `best`, if it is named, has kept the best ones."""

    options: Sequence[Option]
    is_choice: bool = False
    by_best: bool = False
    offered: Counts = ()  # the cards that a choice is among
    forced: bool = False  # a hand is kept only because no mulligan is left


def is_blind(step: Step) -> bool:
    """Whether it is a draw that need not look at any card."""
    is_fixed = isinstance(step, Draw) and not step.until and step.count.low == step.count.high
    return is_fixed and getattr(step, "reshuffle", None) is False


class Rules:
    def __init__(
        self,
        steps: Sequence[Step],
        faults: Steps,
        view: View,
        families: Families,
        others: Sequence[int],
        budget: Budget,
        settled: Callable[[Sequence[Counts]], list[bool]],
    ) -> None:
        """`others` are the places of the other seats. More cards cannot change a `settled` hand."""
        self.steps, self._faults, self._view, self._families = steps, faults, view, families
        self._others, self._budget, self._settled = others, budget, settled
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
            asked = (
                getattr(step, name, None)
                for name in ("count", "take", "least", "most", "until", "condition")
            )
            for tree in asked:
                if isinstance(tree, Node) and tree.low < tree.high:
                    self._reader(tree)(hands)
            if isinstance(step, Draw) and step.until == BEST:
                self._settled(hands)

    def move(self, state: State, *, alone: bool = False) -> Move:
        """`alone` says that no other state could share the work of drawing card by card."""
        step = self.steps[state.step]
        if state.others and is_best(step) and not self._faults.may_know_others:
            raise self._faults.sees_others(state.step)
        if state.owed and not is_blind(step):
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
            case Search():
                return self._search(step, state)
            case Shuffle():
                return self._shuffled_back(_next(state))
            case Given():
                holds = self._reader(step.condition)([state.hand])[0]
                return self._surely(_next(state)) if holds else Move([])
            case Mulligan():
                return self._mulligan(step, state)
        assert_never(step)

    def _surely(self, state: State) -> Move:
        return Move([Option(1, self._families.sorted(state))])

    def _draw_one(self, state: State) -> Move:
        step, hand, deck, owed, limit, before, others = state
        options = []
        for kind, cards in self._families.next_cards(state).items():
            held = (*hand[:kind], hand[kind] + 1, *hand[kind + 1 :])
            left = (*deck[:kind], deck[kind] - 1, *deck[kind + 1 :])
            after = State(step, held, left, owed - 1, limit, before, others)
            options.append(Option(cards, self._families.sorted(after)))
        return Move(options)

    def _draw_all(self, state: State) -> Move:
        step, hand, deck, owed, limit, before, others = state
        self._budget.foresee(number_of_hands(deck, owed) * self.option_work * 4)
        options = []
        for new, ways in selections(deck, owed):
            held, left = tuple(map(add, hand, new)), tuple(map(sub, deck, new))
            options.append(Option(ways, State(step, held, left, 0, limit, before, others)))
        return Move(options)

    def room(self, state: State) -> int:
        """The cards that the first seat can still draw."""
        return sum(state.deck) - state.owed - (0 if state.others else sum(self._others))

    def _set_aside(self, state: State) -> Counts:
        placed = zip(state.hand, state.deck, *state.others, strict=True)
        return (
            *(
                copies - sum(each)
                for copies, each in zip(self._view.stock[:-1], placed, strict=False)
            ),
            0,
        )

    def _with_others(self, state: State) -> list[tuple[State, int]]:
        """Each way to deal the other seats, if they are still to be dealt."""
        found = [(state, 1)]
        for places in () if state.others else self._others:
            self._budget.spend(len(found) * number_of_hands(state.deck, places) * self.option_work)
            found = [
                (
                    so_far._replace(
                        deck=tuple(map(sub, so_far.deck, hand)), others=(*so_far.others, hand)
                    ),
                    ways * more,
                )
                for so_far, ways in found
                for hand, more in selections(so_far.deck, places)
            ]
        return found

    def _shuffled_back(self, state: State, *, takes_the_rest: bool = False) -> Move:
        """`takes_the_rest` first adds what the deck has left to the hand."""
        aside = self._set_aside(state)
        if not any(aside):
            return self._surely(state)
        options = []
        for dealt, ways in self._with_others(state):
            if takes_the_rest:
                after = dealt._replace(hand=tuple(map(add, dealt.hand, dealt.deck)), deck=aside)
            else:
                after = dealt._replace(deck=tuple(map(add, dealt.deck, aside)))
            options.append(Option(ways, self._families.sorted(after)))
        return Move(options)

    def _runs_out(self, step: Draw | Discard, state: State) -> int:
        """The deck is short. Returns how many cards a reshuffle then brings."""
        aside = sum(self._set_aside(state)) if step.reshuffle is not False else 0
        if step.reshuffle is None and aside:
            raise self._faults.runs_out(state.step)
        if step.reshuffle is None and self._others:
            raise self._faults.short_of_cards(state.step)
        return aside

    def _take_cards(self, step: Draw | Discard, state: State, count: int) -> Move:
        room = self.room(state)
        if count > room and (more := self._runs_out(step, state)):
            return self._shuffled_back(_next(state, min(count - room, more)), takes_the_rest=True)
        return self._surely(_next(state, state.owed + min(count, room)))

    def _number(self, node: Node, state: State) -> int:
        number = node.low if node.low == node.high else self._reader(node)([state.hand])[0]
        if number < 0:
            raise self._faults.negative(state.step)
        return number

    def _draw(self, step: Draw, state: State) -> Move:
        if step.until is None:
            return self._take_cards(step, state, self._number(step.count, state))
        limit = self._number(step.count, state) if state.limit is None else state.limit
        if not limit or self._stops(step.until, state):
            return self._surely(_next(state))
        one_more = state._replace(owed=1, limit=limit - 1)
        if self.room(state):
            go_on = self._surely(one_more)
        elif self._runs_out(step, state):
            go_on = self._shuffled_back(one_more)
        else:
            return self._surely(_next(state))
        if step.until != BEST:
            return go_on
        if go_on.options[0].after.others and not self._faults.may_know_others:
            raise self._faults.sees_others(state.step)
        stop = self._surely(_next(state))
        return Move([*stop.options, go_on.options[0]._replace(size=1)], by_best=True)

    def _stops(self, until: Node | str, state: State) -> bool:
        if isinstance(until, Node):
            return bool(self._reader(until)([state.hand])[0])
        only_adds = all(isinstance(step, Draw | Look | Search) for step in self.steps[state.step :])
        return only_adds and self._settled([state.hand])[0]

    def _matching(self, pile: Counts, cards: int) -> Counts:
        within = self._within(cards)
        return tuple([n if kind in within else 0 for kind, n in enumerate(pile)])

    def _search(self, step: Search, state: State) -> Move:
        take = self._number(step.take, state)
        if take and self._others and not state.others:
            dealt = self._with_others(state._replace(limit=take))
            return Move([Option(ways, after) for after, ways in dealt])
        matching = self._matching(state.deck, step.cards)
        take = min(take, sum(matching))
        ways = self._throws(matching, take, take)
        takes = [(tuple(map(neg, cards)), sets, take) for cards, sets, _ in ways]
        return self._choose(state, matching, takes, step.prefer, from_deck=True)

    def _discard(self, step: Discard, state: State) -> Move:
        if state.limit is not None:  # the cards are thrown, and the deck is short of as many
            return self._take_cards(step, state, state.limit)
        matching = self._matching(state.hand, step.cards)
        most = min(self._number(step.most, state), sum(matching))
        least = min(self._number(step.least, state), most)
        throws = self._throws(matching, least if step.prefer else most, most)
        return self._choose(state, matching, throws, step.prefer, redraws=step.redraws)

    def _look(self, step: Look, state: State) -> Move:
        if state.limit is None:
            seen = min(self._number(step.count, state), self.room(state))
            spare = max(seen - self._number(step.take, state), 0)
            return self._surely(state._replace(owed=seen, limit=spare, before=state.hand))
        new = tuple(map(sub, state.hand, state.before))
        return self._choose(state, new, self._throws(new, state.limit, state.limit), step.prefer)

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
            return self._choose(state, cards, fitting or throws, step.prefer)._replace(
                forced=not fitting
            )
        fresh = State(state.step, (0,) * (len(cards) - 1) + (taken + 1,), self._view.stock, size)
        again = Option(1, fresh, cards, size + 1)
        if not fitting:
            return Move([again], by_best=step.prefer == BEST)
        move = self._choose(state, cards, fitting, step.prefer)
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
        offered: Counts,
        throws: Sequence[tuple[Counts, int, int]],
        prefer: Prefer,
        *,
        redraws: bool = False,
        from_deck: bool = False,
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
        at, _, deck, _, _, _, others = state
        room, in_order, options = self.room(state), self._families.sorted, []
        for hand, thrown, ways, size in left:
            if from_deck:
                after = State(at + 1, hand, tuple(map(add, deck, thrown)), 0, None, (), others)
            elif redraws and size > room:
                after = State(at, hand, deck, 0, size, (), others)
            else:
                after = State(at + 1, hand, deck, size * redraws, None, (), others)
            options.append(Option(ways, in_order(after), thrown, size))
        return Move(options, is_choice=True, by_best=prefer == BEST, offered=offered)


def _next(state: State, owed: int = 0) -> State:
    return State(state.step + 1, state.hand, state.deck, owed, None, (), state.others)
