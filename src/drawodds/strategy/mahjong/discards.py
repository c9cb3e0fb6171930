"""Sharing a hand's discards among searches. Here the game's cards become tiles, and go back."""

from collections.abc import Collection, Sequence
from copy import copy
from math import inf
from typing import NamedTuple

import numpy as np

from drawodds.games.model import Counts
from drawodds.mahjong.rules import forms_of
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.shapes import Goal, goal_for
from drawodds.mahjong.tiles import PAIRS, READY, SEVEN_PAIRS, STANDARD
from drawodds.strategy.advice import Judge, KeptHand, Request
from drawodds.strategy.chances import Chances, lost, won
from drawodds.strategy.mahjong.hand_graph import Start
from drawodds.strategy.mahjong.one_search import Root, Search, value_hands
from drawodds.strategy.mahjong.outlook import distances, shantens, with_upgrades
from drawodds.strategy.mahjong.scored_graph import Scoring
from drawodds.strategy.mahjong.seven_pairs import solve_seven_pairs
from drawodds.strategy.verify import play_out

Forms = tuple[str, ...]
Discards = list[int | None]
ByDiscard = dict[int | None, Chances]


class _Direct(NamedTuple):
    """Discards that keep the whole hand's distance share a search. Any other has its own."""

    forms: Forms
    distance: int
    origin: Counts

    @property
    def size(self) -> tuple[int, int]:
        """In a rough order of states."""
        return self.distance - 2 * (STANDARD not in self.forms), len(self.forms)


class Found(NamedTuple):
    chances: ByDiscard  # of the discards that were reached
    spent: int  # states searched anew
    states: int  # for the nearest discards, whether or not anew


class Searches:
    """A hand's discards towards a named goal."""

    def __init__(
        self, goal: str, request: Request, rules: Ruleset, scoring: Scoring | None
    ) -> None:
        rules = rules.for_goal(goal)
        self.forms, self.ready = forms_of(goal, rules), goal == READY
        self.request, self.rules, self.scoring = request, rules, scoring
        self.has_table = bool(scoring and scoring.conditions.on_discards)
        self._cards = request.kept_hands()
        self.hands = {discard: rules.tiles(hand) for discard, hand in self._cards.items()}
        self._whole, self._wall = rules.tiles(request.hand), rules.tiles(request.wall)
        aims = list(dict.fromkeys([*((form,) for form in self.forms), self.forms]))
        rows = distances([*map(self._goal, aims)], [self._whole, *self.hands.values()], self._wall)
        self._before, *after = (dict(zip(aims, row, strict=True)) for row in rows)
        self._after = dict(zip(self.hands, after, strict=True))
        self._solved: dict[_Direct, tuple[ByDiscard, int]] = {}
        # What the standard form pays, by whether play is direct and by discard.
        self._to_beat: dict[tuple[bool, int | None], float] = {}
        self._points_only = False

    def for_points_of(self, discards: Collection[int], barred: Collection[int]) -> "Searches":
        """Nothing but points, for these discards and for the nearest that are not barred."""
        allowed = {card: self.distance(card) or inf for card in self.hands if card not in barred}
        nearest = min(allowed.values())
        other = copy(self)
        other.hands = {
            card: hand
            for card, hand in self.hands.items()
            if card in discards or allowed.get(card) == nearest
        }
        other._points_only = True
        return other

    def _goal(self, forms: Forms) -> Goal:
        return goal_for(forms, sum(self._whole) // 3, ready=self.ready, rules=self.rules)

    def is_complete(self) -> bool:
        """Whether the hand, before its discard, has a winning shape."""
        return self.request.discards and not self.ready and self._before[self.forms].distance == 0

    def distance(self, discard: int | None, forms: Forms | None = None) -> int | None:
        return self._after[discard][forms or self.forms].distance

    def nearest(self, forms: Forms | None = None) -> int | None:
        each = (self.distance(discard, forms) for discard in self.hands)
        return min((distance for distance in each if distance is not None), default=None)

    def nearest_forms(self, discard: int | None, forms: Forms) -> Forms:
        distance = self.distance(discard, forms)
        return tuple(form for form in forms if self.distance(discard, (form,)) == distance)

    def outlooks(self) -> dict[int | None, KeptHand]:
        """How each discard stands, in the game's cards, but as yet with no values."""
        goal, hands = self._goal(self.forms), [*map(self.rules.tiles, self._cards.values())]
        found = [after[self.forms] for after in self._after.values()]
        if not self._points_only:
            found = with_upgrades(goal, hands, self._wall, found)
        usual = shantens(goal, hands, self.rules.tiles(self.request.deck))
        live = [card for card, copies in enumerate(self.request.wall) if copies]

        def cards(tiles: Sequence[int] | None) -> list[int] | None:
            return None if tiles is None else [c for c in live if self.rules.tile_of[c] in tiles]

        return {
            discard: KeptHand(
                kept.distance,
                cards(kept.useful),
                waits=cards(kept.waits),
                upgrades=cards(kept.upgrades),
                shanten=shanten,
                prized=discard is not None and bool(self.rules.red_fives >> discard & 1),
            )
            for discard, kept, shanten in zip(self._cards, found, usual, strict=True)
        }

    def pair_up(self) -> tuple[ByDiscard, bool]:
        """Seven different pairs, by their own solver; and whether its play is proved optimal."""
        hands, draws = [*self.hands.values()], self.request.draws
        chances, optimal = solve_seven_pairs(
            hands, self._wall, self.rules.tile_of, draws, ready=self.ready
        )
        return dict(zip(self.hands, chances, strict=True)), optimal and not self.ready

    def play_directly(self, forms: Forms, for_nearest: float, allowed: float) -> Found:
        """Exact values towards each discard's nearest forms, the cheapest searches first.

        A search for the nearest discards may take `for_nearest` states. The others get what is left
        of `allowed`.
        """
        draws, nearest = self.request.draws, self.nearest(forms)
        exact: ByDiscard = {}
        serves: dict[_Direct, Discards] = {}
        for discard, hand in self.hands.items():
            if distance := self.distance(discard, forms):
                aim = self.nearest_forms(discard, forms)
                shares = all(self._before[(form,)].distance == distance for form in aim)
                search = _Direct(aim, distance, self._whole if shares else hand)
                serves.setdefault(search, []).append(discard)
            else:
                never = lost(draws, scored=bool(self.scoring))
                exact[discard] = never if distance is None else won(draws)
        spent = states = 0
        too_large: tuple[float, float] = inf, inf
        for search in sorted(serves, key=lambda each: (each.distance != nearest, each.size)):
            is_nearest, served = search.distance == nearest, serves[search]
            if search not in self._solved or not self._solved[search][0].keys() >= {*served}:
                if search.size >= too_large and not is_nearest:
                    continue
                most = for_nearest if is_nearest else allowed - spent
                found = self._solve(*search, served, None, most)
                if found is None:
                    too_large = min(too_large, search.size)
                    continue
                self._solved[search] = found
                spent += found[1]
            chances, used = self._solved[search]
            exact |= {discard: chances[discard] for discard in served}
            states += used * is_nearest
        return self._noted(forms, Found(exact, spent, states), is_direct=True)

    def take_detours(self, forms: Forms, detours: int, allowed: float) -> Found | None:
        """The estimate for each discard within reach; None if that takes too many states."""
        nearest = self.nearest(forms)
        assert nearest
        # A shared search forgets that the first discard is gone, so one that it would count on
        # getting back has a search of its own.
        sharing: dict[Counts, Discards] = {}
        for discard, hand in self.hands.items():
            distance = self.distance(discard, forms)
            if distance and distance <= nearest + detours:
                wall = np.subtract(self._whole, hand) + self._wall
                ((if_kept,),) = distances([self._goal(forms)], [hand], wall.tolist())
                origin = self._whole if if_kept.distance == distance else hand
                sharing.setdefault(origin, []).append(discard)
        estimates: ByDiscard = {}
        spent = 0
        for origin, served in sharing.items():
            found = self._solve(forms, nearest, origin, served, detours, allowed - spent)
            if found is None:
                return None
            estimates |= found[0]
            spent += found[1]
        return self._noted(forms, Found(estimates, spent, spent), is_direct=False)

    def played_out(self, estimates: ByDiscard, judge: Judge) -> ByDiscard:
        """What each strategy achieves. Discards that the search holds equal stay so."""
        achieved: dict[object, Chances] = {}
        found = {}
        for discard, estimate in estimates.items():
            if estimate.riichi and estimate.riichi.declared == estimate.points:
                # It declares riichi and only waits, which is valued exactly.
                found[discard] = estimate
            elif estimate.win_by:  # or else another search has beaten it
                if (key := (estimate.win_by, estimate.points)) not in achieved:
                    achieved[key] = play_out(
                        estimate, self._cards[discard], self.request.wall, judge
                    )
                found[discard] = achieved[key]._replace(strategy=estimate.strategy)
        return found

    def _noted(self, forms: Forms, found: Found, *, is_direct: bool) -> Found:
        if forms == (STANDARD,):
            self._to_beat |= {(is_direct, d): each.payoff for d, each in found.chances.items()}
        return found

    def _solve(
        self,
        forms: Forms,
        distance: int,
        origin: Counts,
        discards: Discards,
        detours: int | None,
        allowed: float,
    ) -> tuple[ByDiscard, int] | None:
        if self.scoring and forms == (SEVEN_PAIRS,) and origin.count(1) == 2 * PAIRS:
            return None  # the ways to pair 14 singles are millions
        start = Start(origin, [self.hands[d] for d in discards], self._wall, distance)
        goal, draws = self._goal(forms), self.request.draws
        search = Search(
            goal, forms, self.rules, start, draws, detours, self.scoring, self._points_only
        )
        to_beat = {} if forms == (STANDARD,) else self._to_beat
        roots = [
            Root(self.rules.red_suits(self._cards[d]), to_beat.get((detours is None, d), 0))
            for d in discards
        ]
        found = value_hands(search, roots, allowed)
        return found and (dict(zip(discards, found[0], strict=True)), found[1])
