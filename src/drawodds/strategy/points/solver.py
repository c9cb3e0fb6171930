"""Best play for points.

Each form is solved just as its own goal would solve it, and then all of them together. Each discard
gets the best of these, so a goal is never below one of its forms.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from drawodds.base.errors import TooLargeError
from drawodds.base.language import tr
from drawodds.mahjong.tiles import SEVEN_PAIRS, STANDARD, THIRTEEN_ORPHANS
from drawodds.strategy.points.model import Kept, Worth, best_worth
from drawodds.strategy.points.searches import Forms, Found, Searches

Detours = int | Literal["default"] | None  # None for exact play


class _Budget(NamedTuple):
    """In states."""

    nearest: int  # for direct play from the nearest discards, which all else builds on
    direct: int  # for direct play from all discards
    detours: int  # for those taken by default


_BUDGETS: dict[Forms, _Budget] = {
    (STANDARD,): _Budget(5_000_000, 600_000, 1_500_000),
    (SEVEN_PAIRS,): _Budget(1_500_000, 100_000, 300_000),
    (THIRTEEN_ORPHANS,): _Budget(500_000, 500_000, 0),
}
_TOGETHER = _Budget(1_000_000, 200_000, 600_000)
_MOST_STATES = 8_000_000  # for detours that were asked for
_DEFAULT_DETOURS = 2
_FARTHER = 2  # a form that is farther than the nearest by more than this is not missed
_LEAST_GROWTH = (20, 8)  # of the states, on adding a first and a second detour


class Valued(NamedTuple):
    play: Literal["optimal", "direct", "detours"]
    kept: dict[int | None, Kept]  # by discard
    detours: int | None
    notes: tuple[str, ...]


def value_in_points(searches: Searches, detours: Detours) -> Valued:
    forms, discards = searches.forms, list(searches.hands)
    exact: dict[Forms, Found] = {}
    estimates: dict[Forms, Found] = {}
    for aim in ((form,) for form in forms):
        budget = _BUDGETS[aim]
        exact[aim] = searches.play_directly(aim, discards, budget.nearest, budget.direct)
        # Every thirteen orphans scores the same, and any other move only loses a needed tile.
        if aim != (THIRTEEN_ORPHANS,):
            estimates[aim] = _estimate(searches, aim, detours, exact[aim].states)
    if len(forms) > 1:
        tied = [
            discard
            for discard in discards
            if searches.after(discard).distance and len(searches.nearest_forms(discard, forms)) > 1
        ]
        exact[forms] = searches.play_directly(forms, tied, _TOGETHER.nearest, _TOGETHER.direct)
        estimates[forms] = _estimate_together(searches, estimates[(STANDARD,)], detours)

    kept, in_part = searches.outlooks(), []
    for discard in discards:
        floor, estimate = _best(exact, discard), _best(estimates, discard)
        missing = [form for form in forms if discard not in exact[(form,)].worth]
        # The rarer forms alone would pass for a hand's whole worth.
        if STANDARD in missing and STANDARD in searches.nearest_forms(discard, forms):
            floor = None
            estimate = estimate if discard in estimates[(STANDARD,)].worth else None
        kept[discard] = kept[discard]._replace(exact=floor, estimate=estimate)
        if floor and any(_may_matter(searches, discard, form) for form in missing):
            in_part.append(discard)
    notes = _budget_notes(searches, in_part)
    if any(own.estimate for own in kept.values()):
        taken = max(found.detours or 0 for found in estimates.values())
        return Valued("detours", kept, taken, notes)
    is_optimal = forms == (THIRTEEN_ORPHANS,) or searches.nearest() is None
    return Valued("optimal" if is_optimal else "direct", kept, None, notes)


def _may_matter(searches: Searches, discard: int | None, form: str) -> bool:
    distance, nearest = searches.after(discard, (form,)).distance, searches.after(discard).distance
    return distance is not None and distance <= (nearest or 0) + _FARTHER


def _budget_notes(searches: Searches, in_part: Sequence[int | None]) -> tuple[str, ...]:
    if not in_part:
        return ()
    cards = " ".join(searches.request.names[card] for card in in_part if card is not None)
    after = (
        tr(" after discarding {cards}", cards=cards) if len(in_part) < len(searches.hands) else ""
    )
    return (
        tr("Not every form fitted the budget{after}, so the exact floor may be low.", after=after),
    )


def _best(searched: dict[Forms, Found], discard: int | None) -> Worth | None:
    each = [found.worth[discard] for found in searched.values() if discard in found.worth]
    return best_worth(each) if each else None


def _estimate(searches: Searches, aim: Forms, detours: Detours, direct_states: int) -> Found:
    """Take the detours asked for, or else as many as fit the form's budget."""
    best, nearest = Found({}), searches.nearest(aim)
    if detours is None or not nearest:
        return best
    if detours != "default":
        may_fit = not detours or 0 < direct_states * _LEAST_GROWTH[0] <= _MOST_STATES
        found = searches.take_detours(aim, detours, _MOST_STATES) if may_fit else None
        if found is None and nearest == searches.nearest():
            raise TooLargeError(
                tr(
                    "--detours {detours} needs more states than fit in memory for this hand. Ask "
                    "for fewer, or leave the option out to get as many as fit.",
                    detours=detours,
                )
            )
        return found or best
    states, allowed = direct_states, _BUDGETS[aim].detours
    for count in range(1, _DEFAULT_DETOURS + 1):
        may_fit = 0 < states * _LEAST_GROWTH[count - 1] <= allowed
        found = searches.take_detours(aim, count, allowed) if may_fit else None
        if found is None:
            break
        best, states = found, found.states
    return best


def _estimate_together(searches: Searches, standard: Found, detours: Detours) -> Found:
    """Keep every form open, if another is within the reach of the standard form's detours."""
    nearest = searches.nearest((STANDARD,))
    rivals = (searches.nearest((form,)) for form in searches.forms if form != STANDARD)
    rival = min((distance for distance in rivals if distance), default=None)
    if standard.detours is None or not nearest or not rival:
        return Found({})
    allowed = _TOGETHER.detours if detours == "default" else _MOST_STATES
    if rival > nearest + standard.detours or standard.states > allowed:
        return Found({})
    return searches.take_detours(searches.forms, standard.detours, allowed) or Found({})
