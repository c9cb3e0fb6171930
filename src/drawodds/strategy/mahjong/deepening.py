"""Best play for a named goal, whether a win pays its score or pays 1.

Each form is solved just as its own goal would solve it, and then all of them together. Each discard
gets the best of these, so a goal is never below one of its forms. Each of them is a list of
searches, cheapest first: direct play, one detour, two. The list stops where its budget runs out.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from drawodds.base.errors import TooLargeError
from drawodds.base.language import tr
from drawodds.mahjong.tiles import SEVEN_PAIRS, STANDARD, THIRTEEN_ORPHANS
from drawodds.strategy.advice import Advice, Judge
from drawodds.strategy.chances import Chances, best_of
from drawodds.strategy.mahjong.discards import ByDiscard, Forms, Searches

# The budget is in states, each of which takes about a microsecond.
STATES = 2_400_000
NEAREST_STATES = 6_000_000  # for direct play from the nearest discards, which all else builds on
ASKED_STATES = 8_000_000  # for a number of detours that was asked for: what fits in memory
_SCORED_SHARE = 0.55  # of the budget, since scoring a state takes longer
_RARE_SHARE = 0.2  # for a form other than the standard one
_DIRECT_SHARE = 0.625  # the most that direct play from farther discards may take
_FARTHER = 2  # a form that is farther than the nearest by more than this is not missed
_FEW_STATES = 250_000  # a search this small may as well be run again with every form

_SAFE_PORTION = 1 / 4  # of the wall: past this many draws, forgetting thrown tiles tells

Detours = int | Literal["default"] | None  # None for exact play


class _Deeper(NamedTuple):
    """A search with detours, which takes at least `growth` times the states of the one before."""

    detours: int
    growth: int


_DEFAULT = _Deeper(1, 20), _Deeper(2, 8)


class _Valued(NamedTuple):
    """What a list of searches has found so far."""

    exact: ByDiscard
    estimates: ByDiscard
    left: float = 0  # of its budget
    states: int = 0  # of its last search
    detours: int | None = None
    optimal: bool = False


def solve(
    searches: Searches, detours: Detours, judge: Judge, budget: float | None = None
) -> Advice:
    forms, nearest = searches.forms, searches.nearest()
    if not nearest or not any(_takes_detours(searches, form) for form in forms):
        detours = None
    found: dict[Forms, _Valued] = {
        (form,): _one_form(searches, form, detours, budget or STATES) for form in forms
    }
    if len(forms) > 1:
        found[forms] = _together(searches, found[forms[:1]], detours)
    if isinstance(detours, int) and not any(
        valued.estimates for aim, valued in found.items() if searches.nearest(aim) == nearest
    ):
        raise TooLargeError(
            tr(
                "{--detours:{detours}} needs more states than fit in memory for this hand. "
                "Ask for fewer, or leave the option out to get as many as fit.",
                detours=detours,
            )
        )
    # At a table, the round ends too soon for forgotten tiles to tell.
    if not searches.has_table and searches.request.draws > _SAFE_PORTION * sum(
        searches.request.wall
    ):
        found = {
            aim: valued._replace(estimates=searches.played_out(valued.estimates, judge))
            for aim, valued in found.items()
        }
    return _advice(searches, found)


def _takes_detours(searches: Searches, form: str) -> bool:
    """Every thirteen orphans scores the same, and any other move only loses a needed tile."""
    return form == STANDARD or (form == SEVEN_PAIRS and not _pairs_are_plain(searches))


def _pairs_are_plain(searches: Searches) -> bool:
    """Whether any seven different pairs pay 1, and nothing else, as their own solver takes it."""
    rules = searches.rules
    odd = rules.limits_tiles or rules.wild or rules.winning.four_are_two_pairs
    return not (odd or searches.scoring)


def _one_form(searches: Searches, form: str, detours: Detours, budget: float) -> _Valued:
    aim, nearest = (form,), searches.nearest((form,))
    if form == SEVEN_PAIRS and _pairs_are_plain(searches) and nearest is not None:
        exact, optimal = searches.pair_up()
        return _Valued(exact, {}, optimal=optimal)
    budget *= _SCORED_SHARE if searches.scoring else 1
    budget *= 1 if form == STANDARD else _RARE_SHARE
    is_needed = nearest == searches.nearest() or (form == STANDARD and _may_matter(searches, form))
    direct = _directly(searches, aim, NEAREST_STATES if is_needed else budget, budget)
    if not _takes_detours(searches, form):
        return direct._replace(optimal=form == THIRTEEN_ORPHANS and not searches.rules.wild)
    return _deepen(searches, aim, direct, detours)


def _together(searches: Searches, main: _Valued, detours: Detours) -> _Valued:
    """Keeping every form open, on what the first has left of its budget."""
    forms, nearest = searches.forms, searches.nearest()
    direct = _directly(searches, forms, NEAREST_STATES, main.left)
    if searches.nearest(forms[:1]) != nearest:
        return _deepen(searches, forms, direct, detours)
    # A form that the detours cannot reach would only repeat the first one's search.
    reach = (nearest or 0) + (main.detours or 0)
    distances = (searches.nearest((form,)) for form in forms[1:])
    rivals = {distance for distance in distances if distance is not None and distance <= reach}
    # It gains little unless another form is as near, or with fewer detours than the first took.
    if main.detours is None or not (nearest in rivals or (rivals and main.states <= _FEW_STATES)):
        return direct
    as_deep = [_Deeper(main.detours, 2)]
    return _deepen(searches, forms, direct._replace(states=main.states), detours, as_deep)


def _directly(searches: Searches, aim: Forms, for_nearest: float, budget: float) -> _Valued:
    found = searches.play_directly(aim, for_nearest, budget * _DIRECT_SHARE)
    return _Valued(found.chances, {}, budget - found.spent, found.states)


def _deepen(
    searches: Searches,
    aim: Forms,
    so_far: _Valued,
    detours: Detours,
    deeper: Sequence[_Deeper] = _DEFAULT,
) -> _Valued:
    """Take the detours asked for, or else as many as fit."""
    if detours is None or not searches.nearest(aim):
        return so_far
    if detours != "default":
        deeper = [_Deeper(detours, deeper[0].growth if detours else 1)]
        so_far = so_far._replace(left=ASKED_STATES)
    for count, growth in deeper:
        may_fit = 0 < so_far.states * growth <= so_far.left
        found = searches.take_detours(aim, count, so_far.left) if may_fit else None
        if found is None:
            break
        so_far = _Valued(
            so_far.exact, found.chances, so_far.left - found.spent, found.states, count
        )
    return so_far


def _may_matter(searches: Searches, form: str, discard: int | None = None) -> bool:
    """For the whole hand, unless a discard is given."""
    distance, nearest = searches.nearest((form,)), searches.nearest()
    if discard is not None:
        distance, nearest = searches.distance(discard, (form,)), searches.distance(discard)
    return distance is not None and distance <= (nearest or 0) + _FARTHER


def _advice(searches: Searches, found: dict[Forms, _Valued]) -> Advice:
    forms, kept, in_part = searches.forms, searches.outlooks(), []
    broad = found[forms[:1]], found[forms]
    for discard in searches.hands:
        floor = _best((valued.exact for valued in found.values()), discard)
        estimate = _best((valued.estimates for valued in found.values()), discard)
        # Alone, the rarer forms would pass for a hand's whole worth.
        if not any(discard in valued.exact for valued in broad):
            floor = None
            estimate = estimate if any(discard in valued.estimates for valued in broad) else None
        kept[discard] = kept[discard]._replace(exact=floor, estimate=estimate)
        missing = (form for form in forms if discard not in found[(form,)].exact)
        if floor and any(_may_matter(searches, form, discard) for form in missing):
            in_part.append(discard)
    notes = [_left_out(searches, in_part)] if in_part else []
    if any(outlook.estimate for outlook in kept.values()):
        taken = max(valued.detours or 0 for valued in found.values())
        return Advice("detours", kept, taken, tuple(notes))
    is_optimal = found[forms].optimal or not any(outlook.distance for outlook in kept.values())
    return Advice("optimal" if is_optimal else "direct", kept, None, tuple(notes))


def _best(found: Iterable[ByDiscard], discard: int | None) -> Chances | None:
    each = [by_discard[discard] for by_discard in found if discard in by_discard]
    return best_of(each) if each else None


def _left_out(searches: Searches, discards: Sequence[int | None]) -> str:
    cards = " ".join(searches.request.names[card] for card in discards if card is not None)
    is_all = len(discards) == len(searches.hands)
    after = "" if is_all else tr(" after discarding {cards}", cards=cards)
    if searches.has_table:
        return tr("Not every form fitted the budget{after}, so the points may be low.", after=after)
    return tr(
        "Not every form fitted the budget{after}, so the exact floor may be low.", after=after
    )
