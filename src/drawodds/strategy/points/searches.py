"""The searches that value a hand's discards in points, each within a budget of states."""

from functools import cache
from typing import NamedTuple

import numpy as np

from drawodds.games.model import Counts
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.shapes import Goal, goal_for
from drawodds.mahjong.tiles import PAIRS, SEVEN_PAIRS, STANDARD
from drawodds.strategy.advice import KeptHand, Request
from drawodds.strategy.chances import lost
from drawodds.strategy.graph.model import Floats, Graph, over_options
from drawodds.strategy.graph.values import expected_portions
from drawodds.strategy.mahjong.explore import Start
from drawodds.strategy.mahjong.follow import follow, new_queue, play_out
from drawodds.strategy.mahjong.outlook import distances, with_upgrades
from drawodds.strategy.mahjong.payoffs import Scoring, paying_graph
from drawodds.strategy.mahjong.plan import Plan, Rules, make_plan, points_of
from drawodds.strategy.points.model import Kept, Worth, as_tiles, reds_in

Forms = tuple[str, ...]
Discards = list[int | None]

_VALUE_BYTES = 600_000_000


class Found(NamedTuple):
    worth: dict[int | None, Worth]  # of the discards that were reached
    states: int = 0  # of the largest search that the nearest discards need, or of all detours
    detours: int | None = None


class Searches:
    """A hand's discards towards some forms."""

    def __init__(self, forms: Forms, request: Request, rules: Ruleset, scoring: Scoring) -> None:
        self.forms, self.request, self._rules, self._scoring = forms, request, rules, scoring
        self.hands = request.kept_hands()
        self._tiles = {discard: as_tiles(hand) for discard, hand in self.hands.items()}
        self._whole, self._wall = as_tiles(request.hand), as_tiles(request.wall)
        aims = list(dict.fromkeys([*((form,) for form in forms), forms]))
        rows = distances(
            [self.goal(aim) for aim in aims], [self._whole, *self._tiles.values()], self._wall
        )
        self._before, *after = (dict(zip(aims, row, strict=True)) for row in rows)
        self._after = dict(zip(self.hands, after, strict=True))
        self._standard_floor: dict[int | None, float] = {}

    def goal(self, forms: Forms) -> Goal:
        return goal_for(forms, sum(self._whole) // 3, rules=self._rules)

    def after(self, discard: int | None, forms: Forms | None = None) -> KeptHand:
        """The distance and useful tiles, towards one form or all."""
        return self._after[discard][forms or self.forms]

    def outlooks(self) -> dict[int | None, Kept]:
        """Every discard with its upgrades, but as yet no values."""
        hands, standing = [*self._tiles.values()], [*map(self.after, self.hands)]
        found = with_upgrades(self.goal(self.forms), hands, self._wall, standing)
        each = (Kept(own.distance, own.useful, upgrades=own.upgrades or ()) for own in found)
        return dict(zip(self.hands, each, strict=True))

    def nearest(self, forms: Forms | None = None) -> int | None:
        each = (self.after(discard, forms).distance for discard in self.hands)
        return min((distance for distance in each if distance is not None), default=None)

    def nearest_forms(self, discard: int | None, forms: Forms) -> Forms:
        distance = self.after(discard, forms).distance
        return tuple(form for form in forms if self.after(discard, (form,)).distance == distance)

    def play_directly(
        self, forms: Forms, discards: Discards, for_nearest: int, in_all: int
    ) -> Found:
        """Exact values towards each discard's nearest forms, within two budgets of states.

        The first is for each search that the nearest discards need. The others get what is left of
        the second. Discards that keep the whole hand's distance share a search, since no nearest
        target needs the tile back. Any other has its own.
        """
        worth: dict[int | None, Worth] = {}
        sharing: dict[tuple[int, Forms, Counts], Discards] = {}
        for discard in discards:
            if distance := self.after(discard, forms).distance:
                aim = self.nearest_forms(discard, forms)
                shares = all(self._before[(form,)].distance == distance for form in aim)
                origin = self._whole if shares else self._tiles[discard]
                sharing.setdefault((distance, aim, origin), []).append(discard)
            else:
                never = lost(self.request.draws)
                worth[discard] = Worth(0.0, never.win_by, never.strategy, None)
        largest, nearest = 0, self.nearest(forms)
        for (distance, aim, origin), served in sorted(sharing.items(), key=lambda it: it[0][0]):
            needed = distance == nearest
            found = self._solve(aim, origin, served, None, for_nearest if needed else in_all)
            if found is None:
                break
            worth |= found.worth
            in_all -= found.states
            largest = max(largest, found.states * needed)
        if forms == (STANDARD,):
            self._standard_floor = {discard: own.points for discard, own in worth.items()}
        return Found(worth, largest)

    def take_detours(self, forms: Forms, detours: int, allowed: float) -> Found | None:
        """The estimate for each discard within reach; None if that takes too many states."""
        nearest = self.nearest(forms)
        assert nearest
        # A shared search forgets that the first discard is gone, so one that it would count on
        # getting back has a search of its own.
        sharing: dict[Counts, Discards] = {}
        for discard, hand in self._tiles.items():
            distance = self.after(discard, forms).distance
            if distance and distance <= nearest + detours:
                wall = np.subtract(self._whole, hand) + self._wall
                ((if_kept,),) = distances([self.goal(forms)], [hand], wall.tolist())
                origin = self._whole if if_kept.distance == distance else hand
                sharing.setdefault(origin, []).append(discard)
        worth: dict[int | None, Worth] = {}
        states = 0
        for origin, served in sharing.items():
            found = self._solve(forms, origin, served, detours, allowed - states)
            if found is None:
                return None
            worth |= found.worth
            states += found.states
        return Found(worth, states, detours)

    def _solve(
        self, forms: Forms, origin: Counts, discards: Discards, detours: int | None, allowed: float
    ) -> Found | None:
        if forms == (SEVEN_PAIRS,) and origin.count(1) == 2 * PAIRS:
            return None  # the ways to pair 14 singles are millions
        wall, draws = sum(self._wall), self.request.draws
        if detours is None:
            distance = self.after(discards[0], forms[:1]).distance
        else:
            distance = self.nearest(forms)
        assert distance
        start = Start(origin, [self._tiles[d] for d in discards], self._wall, distance)
        rules = Rules(wall, reds_in(self.request.wall), draws, detours is None)

        def search() -> tuple[Plan, int] | None:
            found = paying_graph(self.goal(forms), forms, start, detours, self._scoring, allowed)
            plan = make_plan(found[0], rules, start.distance, _VALUE_BYTES) if found else None
            return (plan, found[1]) if plan and found else None

        @cache
        def plan_again() -> Plan:
            # Searching again is cheaper than holding every plan until one is verified.
            found = search()
            assert found
            return found[0]

        if (found := search()) is None:
            return None
        plan, states = found
        graph, queue = plan.paying.graph, new_queue(plan)
        portions = _direct_portions(graph) if detours is None else expected_portions(graph, False)

        def worth(root: int, discard: int | None) -> Worth:
            reds = reds_in(self.hands[discard])
            points = _tidy(points_of(plan, root, reds), rules)
            win_by: tuple[float, ...]
            if rules.forced and points < self._standard_floor.get(discard, 0):
                win_by = ()  # they take long to find, and will never be shown
            else:
                chances = np.cumsum(follow(plan, queue, root, reds)).clip(0, 1)
                win_by = tuple(_tidy(chance, rules) for chance in chances)
            return Worth(
                points,
                win_by,
                lambda hands, walls: play_out(plan_again(), root, reds, hands, walls),
                float(portions[root] * (wall + 1)) if portions[root] < 1 else None,
            )

        each = {d: worth(root, d) for root, d in enumerate(discards)}
        return Found(each, states)


def _tidy(value: float, rules: Rules) -> float:
    """Later digits are rounding noise, which would rank equal discards apart."""
    return float(f"{value:.{13 if rules.forced else 6}g}")


def _direct_portions(graph: Graph) -> Floats:
    """As `expected_portions`, but a hand that is left with no yaku draws all of its wall."""
    portions, best = np.empty(graph.first_node[-1]), np.zeros(graph.first_choice[-1] + 1)
    for layer in reversed(range(len(graph.first_node) - 1)):
        first, end = graph.first_choice[layer : layer + 2]
        best[first:end] = over_options(graph, layer, np.minimum, portions)
        first, end = graph.first_node[layer : layer + 2]
        edges = slice(graph.first_edge[first], graph.first_edge[end])
        node = np.repeat(np.arange(end - first), np.diff(graph.first_edge[first : end + 1]))
        copies = graph.edge_copies[edges]
        total = np.bincount(node, copies * best[graph.edge_choice[edges]], end - first)
        portions[first:end] = (1 + total) / (1 + np.bincount(node, copies, end - first))
    return portions
