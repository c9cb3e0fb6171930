"""Best play for mahjong's named goals: which searches to run within the budget."""

from math import inf
from typing import Literal, NamedTuple

from drawodds.base.errors import TooLargeError
from drawodds.mahjong.rules import FORMS, SEVEN_PAIRS, STANDARD, THIRTEEN_ORPHANS
from drawodds.mahjong.shapes import Goal, goal_for
from drawodds.strategy.advice import Advice, KeptHand, Request
from drawodds.strategy.chances import Chances, best_of, lost, won
from drawodds.strategy.mahjong.detours import solve_detours
from drawodds.strategy.mahjong.direct import solve_direct
from drawodds.strategy.mahjong.explore import Start, distances
from drawodds.strategy.mahjong.seven_pairs import solve_seven_pairs

# A state takes about a microsecond.
NEAREST_STATES = 6_000_000  # for the best discards' nearest forms, which all else builds on
DIRECT_STATES = 1_500_000
DEFAULT_STATES = 2_400_000  # for direct play and detours together
DEFAULT_DETOURS = 2
_DETOUR_BYTES = 750_000_000
_FARTHER = 2  # a form this much farther than the nearest may still be the quickest
_LEAST_GROWTH = (20, 8)  # of the states, on adding a first and a second detour

Detours = int | Literal["default"] | None
_Discard = int | None


class _Search(NamedTuple):
    """Discards that keep the whole hand's distance share a search. Any other has its own."""

    forms: tuple[str, ...]
    distance: int
    discard: _Discard


def advise_on_mahjong(goal: str, request: Request, detours: Detours) -> Advice:
    """`detours` is None for exact play."""
    solver = _Solver(goal, request)
    if request.discards and not solver.ready and solver.whole[-1].distance == 0:
        return Advice("optimal", {})
    away = [solver.after(discard).distance for discard in solver.hands]
    nearest = min((distance for distance in away if distance is not None), default=None)
    if goal == SEVEN_PAIRS and nearest:
        chances, optimal = solve_seven_pairs([*solver.hands.values()], request.wall, request.draws)
        kept = solver.kept(dict(zip(solver.hands, chances, strict=True)), {})
        return Advice("optimal" if optimal else "direct", kept)
    exact = solver.play_directly(nearest)
    settled = goal == THIRTEEN_ORPHANS or nearest is None or not any(away)
    found = None
    if nearest and detours is not None and not settled:
        found = solver.take_detours(nearest, detours)
    if found:
        return Advice("detours", solver.kept(exact, found[1]), found[0], solver.notes)
    return Advice("optimal" if settled else "direct", solver.kept(exact, {}), None, solver.notes)


class _Solver:
    def __init__(self, goal: str, request: Request) -> None:
        self.request, self.ready = request, goal == "ready"
        self.forms = (goal,) if goal in FORMS else FORMS
        self.hands = request.kept_hands()
        # Distances go by form, and end with all the forms together.
        goals = [*(self._goal((form,)) for form in self.forms), self._goal(self.forms)]
        self.whole, *kept = distances(goals, [request.hand, *self.hands.values()], request.wall)
        self._by_form = dict(zip(self.hands, kept, strict=True))
        self.states = self._nearest_states = 0
        self.notes: tuple[str, ...] = ()

    def _goal(self, forms: tuple[str, ...]) -> Goal:
        return goal_for(forms, sum(self.request.hand) // 3, ready=self.ready)

    def after(self, discard: _Discard) -> KeptHand:
        return self._by_form[discard][-1]

    def kept(
        self, exact: dict[_Discard, Chances], estimates: dict[_Discard, Chances]
    ) -> dict[_Discard, KeptHand]:
        return {
            discard: self.after(discard)._replace(
                exact=exact.get(discard), estimate=estimates.get(discard)
            )
            for discard in self.hands
        }

    def _searches(self, discard: _Discard, nearest: int) -> list[_Search]:
        """The nearest forms together, then each form alone that is not much farther."""
        away = {
            form: own.distance
            for form, own in zip(self.forms, self._by_form[discard], strict=False)
            if own.distance is not None and own.distance <= nearest + _FARTHER
        }
        together = tuple(form for form in away if away[form] == nearest)
        searches = []
        for forms in dict.fromkeys([together, *((form,) for form in away)]):
            distance = away[forms[0]]
            shared = all(self.whole[self.forms.index(form)].distance == distance for form in forms)
            searches.append(_Search(forms, distance, None if shared else discard))
        return searches

    def play_directly(self, nearest: int | None) -> dict[_Discard, Chances]:
        """The exact chances of each discard that fits the budget."""
        draws, exact = self.request.draws, {}
        wanted: dict[_Discard, list[_Search]] = {}
        for discard in self.hands:
            if distance := self.after(discard).distance:
                wanted[discard] = self._searches(discard, distance)
            else:
                exact[discard] = lost(draws) if distance is None else won(draws)
        best = [discard for discard in wanted if self.after(discard).distance == nearest]
        solved = self._run_searches(wanted, best)
        for discard, searches in wanted.items():
            chances = [solved[search][discard] for search in searches if search in solved]
            if len(chances) == len(searches) or (discard in best and searches[0] in solved):
                exact[discard] = best_of(chances)
        valued = [discard for discard in best if discard in exact]
        skipped = {s.forms[0] for discard in valued for s in wanted[discard] if s not in solved}
        if skipped:
            forms = " or ".join(sorted(skipped))
            self.notes += (f"Aiming at {forms} alone did not fit the budget; it may do better.",)
        return exact

    def _run_searches(
        self, wanted: dict[_Discard, list[_Search]], best: list[_Discard]
    ) -> dict[_Search, dict[_Discard, Chances]]:
        serves: dict[_Search, list[_Discard]] = {}
        for discard, searches in wanted.items():
            for search in searches:
                serves.setdefault(search, []).append(discard)
        needed = {wanted[discard][0] for discard in best}

        def size(search: _Search) -> tuple[int, int]:
            return search.distance - 2 * (STANDARD not in search.forms), len(search.forms)

        def urgency(search: _Search) -> tuple[bool, bool, tuple[int, int]]:
            return search not in needed, set(best).isdisjoint(serves[search]), size(search)

        solved: dict[_Search, dict[_Discard, Chances]] = {}
        too_large: tuple[float, float] = inf, inf
        for search in sorted(serves, key=urgency):
            if size(search) >= too_large and search not in needed:
                continue
            hands = [self.hands[discard] for discard in serves[search]]
            origin = self.request.hand if search.discard is None else hands[0]
            start = Start(origin, hands, self.request.wall, search.distance)
            allowed = NEAREST_STATES if search in needed else DIRECT_STATES - self.states
            result = solve_direct(self._goal(search.forms), start, self.request.draws, allowed)
            if result is None:
                too_large = min(too_large, size(search))
                continue
            solved[search] = dict(zip(serves[search], result[0], strict=True))
            self.states += result[1]
            self._nearest_states += result[1] * (search in needed)
        return solved

    def take_detours(
        self, nearest: int, detours: int | Literal["default"]
    ) -> tuple[int, dict[_Discard, Chances]] | None:
        """How many detours were taken, and the estimates."""
        in_memory = _DETOUR_BYTES / (90 + 4 * self.request.draws)
        if detours != "default":
            result = self._estimates(nearest, detours, in_memory)
            if result is None:
                raise TooLargeError(
                    f"--detours {detours} needs more states than fit in memory for this hand. "
                    "Ask for fewer, or leave the option out to get as many as fit."
                )
            return detours, result[0]
        found, states = None, self._nearest_states
        for count in range(1, DEFAULT_DETOURS + 1):
            allowed = min(DEFAULT_STATES - self.states, in_memory)
            fits = 0 < states * _LEAST_GROWTH[count - 1] <= allowed
            result = self._estimates(nearest, count, allowed) if fits else None
            if result is None:
                break
            found, states = (count, result[0]), result[1]
            self.states += states
        return found

    def _estimates(
        self, nearest: int, detours: int, allowed: float
    ) -> tuple[dict[_Discard, Chances], int] | None:
        reached = [d for d in self.hands if (self.after(d).distance or inf) <= nearest + detours]
        hands = [self.hands[discard] for discard in reached]
        start = Start(self.request.hand, hands, self.request.wall, nearest)
        result = solve_detours(self._goal(self.forms), start, self.request.draws, detours, allowed)
        return result and (dict(zip(reached, result[0], strict=True)), result[1])
