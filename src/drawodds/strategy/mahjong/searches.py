"""The searches that value a hand's discards towards some forms, within a budget of states."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from drawodds.games.model import Counts
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.shapes import Goal, goal_for
from drawodds.mahjong.tiles import STANDARD
from drawodds.strategy.advice import KeptHand, Request
from drawodds.strategy.chances import Chances, lost, won
from drawodds.strategy.mahjong.detours import solve_detours
from drawodds.strategy.mahjong.explore import Start
from drawodds.strategy.mahjong.outlook import distances, with_upgrades
from drawodds.strategy.mahjong.worth import solve_direct

Forms = tuple[str, ...]
ByDiscard = dict[int | None, Chances]


class _Search(NamedTuple):
    """Discards that keep the whole hand's distance share a search. Any other has its own."""

    forms: Forms
    distance: int
    discard: int | None


class Found(NamedTuple):
    chances: ByDiscard  # of the discards that were reached
    states: int  # searched anew
    nearest_states: int  # in the searches for the nearest discards


class Searches:
    """A hand's discards towards some forms, or towards being ready for them."""

    def __init__(self, forms: Forms, request: Request, rules: Ruleset, *, ready: bool) -> None:
        self.forms, self.request, self.rules, self.ready = forms, request, rules, ready
        self.hands = request.kept_hands()
        aims = list(dict.fromkeys([*((form,) for form in forms), forms]))
        goals = [self._goal(aim) for aim in aims]
        rows = distances(goals, [request.hand, *self.hands.values()], request.wall)
        self._whole, *by_discard = (dict(zip(aims, row, strict=True)) for row in rows)
        self._by_discard = dict(zip(self.hands, by_discard, strict=True))
        self._solved: dict[_Search, tuple[ByDiscard, int]] = {}

    def _goal(self, forms: Forms) -> Goal:
        return goal_for(forms, sum(self.request.hand) // 3, ready=self.ready, rules=self.rules)

    def has_won(self) -> bool:
        return self.request.discards and not self.ready and self._whole[self.forms].distance == 0

    def after(self, discard: int | None, forms: Forms | None = None) -> KeptHand:
        """The distance and useful tiles, towards one form or all."""
        return self._by_discard[discard][forms or self.forms]

    def outlooks(self) -> dict[int | None, KeptHand]:
        """`after` for every discard, with its upgrades."""
        hands, standing = [*self.hands.values()], [*map(self.after, self.hands)]
        found = with_upgrades(self._goal(self.forms), hands, self.request.wall, standing)
        return dict(zip(self.hands, found, strict=True))

    def nearest(self, forms: Forms | None = None) -> int | None:
        each = (self.after(discard, forms).distance for discard in self.hands)
        return min((distance for distance in each if distance is not None), default=None)

    def play_directly(self, forms: Forms, for_nearest: int, in_all: int) -> Found:
        """Exact chances towards each discard's nearest forms, within two budgets of states.

        The first is for each search that the nearest discards need. The others get what is left of
        the second.
        """
        draws, nearest = self.request.draws, self.nearest(forms)
        exact: ByDiscard = {}
        serves: dict[_Search, list[int | None]] = {}
        for discard in self.hands:
            if distance := self.after(discard, forms).distance:
                serves.setdefault(self._search(discard, forms, distance), []).append(discard)
            else:
                exact[discard] = lost(draws) if distance is None else won(draws)

        def size(search: _Search) -> tuple[int, int]:
            return search.distance - 2 * (STANDARD not in search.forms), len(search.forms)

        states = nearest_states = 0
        too_large: tuple[float, float] = inf, inf
        for search in sorted(serves, key=lambda own: (own.distance != nearest, size(own))):
            needed = search.distance == nearest
            known = self._solved[search][0] if search in self._solved else {}
            if any(discard not in known for discard in serves[search]):
                if size(search) >= too_large and not needed:
                    continue
                result = self._solve(
                    search, serves[search], for_nearest if needed else in_all - states
                )
                if result is None:
                    too_large = min(too_large, size(search))
                    continue
                self._solved[search] = result
                states += result[1]
            chances, used = self._solved[search]
            exact.update({discard: chances[discard] for discard in serves[search]})
            nearest_states += used * needed
        return Found(exact, states, nearest_states)

    def _search(self, discard: int | None, forms: Forms, distance: int) -> _Search:
        nearest = tuple(f for f in forms if self.after(discard, (f,)).distance == distance)
        shared = all(self._whole[(form,)].distance == distance for form in nearest)
        return _Search(nearest, distance, None if shared else discard)

    def _solve(
        self, search: _Search, discards: Sequence[int | None], allowed: int
    ) -> tuple[ByDiscard, int] | None:
        hands = [self.hands[discard] for discard in discards]
        origin = self.request.hand if search.discard is None else hands[0]
        start = Start(origin, hands, self.request.wall, search.distance)
        result = solve_direct(self._goal(search.forms), start, self.request.draws, allowed)
        return result and (dict(zip(discards, result[0], strict=True)), result[1])

    def take_detours(
        self, forms: Forms, detours: int, allowed: float
    ) -> tuple[ByDiscard, int] | None:
        """The estimate for each discard within reach, and the states used."""
        request, nearest = self.request, self.nearest(forms)
        assert nearest
        # A shared search forgets that the first discard is gone, so one that it would count on
        # getting back has a search of its own.
        sharing: dict[Counts, list[int | None]] = {}
        for discard, hand in self.hands.items():
            distance = self.after(discard, forms).distance
            if distance and distance <= nearest + detours:
                wall = np.subtract(request.hand, hand) + request.wall
                ((if_kept,),) = distances([self._goal(forms)], [hand], wall.tolist())
                origin = request.hand if if_kept.distance == distance else hand
                sharing.setdefault(origin, []).append(discard)
        estimates: ByDiscard = {}
        states = 0
        for origin, discards in sharing.items():
            start = Start(origin, [self.hands[d] for d in discards], request.wall, nearest)
            result = solve_detours(
                self._goal(forms), start, request.draws, detours, allowed - states
            )
            if result is None:
                return None
            estimates.update(zip(discards, result[0], strict=True))
            states += result[1]
        return estimates, states
