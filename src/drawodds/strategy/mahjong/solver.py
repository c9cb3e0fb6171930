"""Best play for a named goal.

A goal of several forms first solves each form just as that form's own goal would, and then all of
them together. Each discard gets the best of these, so a goal is never below one of its forms.
"""

from typing import Literal, NamedTuple

from drawodds.base.errors import TooLargeError
from drawodds.base.language import marked, tr
from drawodds.mahjong.rules import forms_of
from drawodds.mahjong.ruleset import USUAL, Ruleset
from drawodds.mahjong.tiles import READY, SEVEN_PAIRS, THIRTEEN_ORPHANS
from drawodds.strategy.advice import Advice, Request
from drawodds.strategy.chances import best_of
from drawodds.strategy.mahjong.searches import ByDiscard, Forms, Found, Searches
from drawodds.strategy.mahjong.seven_pairs import solve_seven_pairs

# A state takes about a microsecond.
NEAREST_STATES = 6_000_000  # for the nearest discards, which all else builds on
DIRECT_STATES = 1_500_000
DEFAULT_STATES = 2_400_000  # for direct play and detours together
DEFAULT_DETOURS = 2
_FEW_STATES = 250_000  # a search this small may as well be run again with every form
_DETOUR_BYTES = 750_000_000
_FARTHER = 2  # a form that is farther than the nearest by more than this gets a smaller budget
_LEAST_GROWTH = (20, 8)  # of the states, on adding a first and a second detour
_MIXED_GROWTH = 2  # and on adding the other forms

_SAFE_PORTION = 1 / 4  # of the wall: past this many draws, forgetting thrown tiles tells
_SHORT_WALL = marked(
    "Warning: these draws take much of the wall, and the estimates (~) forget which tiles were "
    "thrown, so they can be too high by several points. The exact floor is safe, and --verify "
    "shows what the best discard achieves."
)

Detours = int | Literal["default"] | None


class _Estimates(NamedTuple):
    chances: ByDiscard
    detours: int | None = None
    states: int = 0  # of all its searches
    last_states: int = 0


def advise_on_mahjong(
    goal: str, request: Request, detours: Detours, rules: Ruleset = USUAL
) -> Advice:
    """`detours` is None for exact play."""
    forms = forms_of(goal, rules)
    searches = Searches(forms, request, rules, ready=goal == READY)
    if searches.has_won():
        return Advice("optimal", {})
    if forms == (SEVEN_PAIRS,) and _pairs_are_plain(rules) and searches.nearest():
        exact, optimal = _seven_pairs(searches)
        return _advice(searches, exact, optimal=optimal and not searches.ready)
    settled = not any(searches.after(discard).distance for discard in searches.hands)
    if settled or forms == (THIRTEEN_ORPHANS,):
        found = searches.play_directly(forms, NEAREST_STATES, DIRECT_STATES)
        return _advice(searches, found.chances, optimal=settled or not rules.wild)
    if not searches.nearest():
        detours = None  # a discard meets the goal at once
    if len(forms) > 1:
        return _every_form(searches, detours)
    return _advice(searches, *_one_form(searches, forms, detours, needed=True))


def _pairs_are_plain(rules: Ruleset) -> bool:
    """Whether any seven different pairs win, and nothing else, as their own solver takes it."""
    return not (rules.limits_tiles or rules.wild or rules.winning.four_are_two_pairs)


def _one_form(
    searches: Searches, form: Forms, detours: Detours, *, needed: bool
) -> tuple[ByDiscard, _Estimates]:
    found = searches.play_directly(form, NEAREST_STATES, DIRECT_STATES)
    return found.chances, _estimate(searches, form, detours, found, needed=needed)


def _every_form(searches: Searches, detours: Detours) -> Advice:
    main, others = searches.forms[:1], searches.forms[1:]  # the standard form, if the rules have it
    is_far = (searches.nearest(main) or 0) > (searches.nearest() or 0) + _FARTHER
    for_nearest = DIRECT_STATES if is_far else NEAREST_STATES
    standard = searches.play_directly(main, for_nearest, DIRECT_STATES)
    left = DIRECT_STATES - standard.states
    together = searches.play_directly(searches.forms, NEAREST_STATES, left)
    estimates = _estimate_every_form(searches, detours, standard, together)
    orphans: ByDiscard = {}
    pairs: ByDiscard = {}
    if THIRTEEN_ORPHANS in others:
        orphans = searches.play_directly(others[-1:], NEAREST_STATES, NEAREST_STATES).chances
    if SEVEN_PAIRS in searches.forms and searches.nearest((SEVEN_PAIRS,)) is not None:
        if _pairs_are_plain(searches.rules):
            pairs = _seven_pairs(searches)[0]
        elif SEVEN_PAIRS in others:
            pairs, own = _one_form(searches, (SEVEN_PAIRS,), detours, needed=False)
            known = {*standard.chances, *together.chances, *estimates.chances}
            own = own._replace(chances={d: c for d, c in own.chances.items() if d in known})
            estimates = _either(estimates, own)

    # Alone, the special forms would pass for a hand's whole worth.
    valued = {*standard.chances, *together.chances, *estimates.chances}
    exact = _best(standard.chances, together.chances, orphans, pairs)
    advice = _advice(searches, {d: exact[d] for d in valued & exact.keys()}, estimates)
    in_part = valued - (standard.chances.keys() & together.chances.keys())
    if not in_part:
        return advice
    cards = [searches.request.names[d] for d in searches.hands if d in in_part and d is not None]
    after = (
        tr(" after discarding {cards}", cards=" ".join(cards))
        if len(in_part) < len(searches.hands)
        else ""
    )
    note = tr(
        "Not every form fitted the budget{after}, so the exact floor may be low.", after=after
    )
    return advice._replace(notes=(*advice.notes, note))


def _estimate_every_form(
    searches: Searches, detours: Detours, standard: Found, together: Found
) -> _Estimates:
    nearest, main = searches.nearest(), searches.forms[:1]
    rivals = {searches.nearest((form,)) for form in searches.forms[1:]} - {None}
    needed = searches.nearest(main) == nearest
    alone = _estimate(searches, main, detours, standard, needed=needed)
    # Keeping several forms open gains little unless another is as near as the standard form.
    is_cheap = alone.detours is not None and alone.states <= _FEW_STATES
    if nearest not in rivals and not (rivals and is_cheap):
        return alone
    spent = standard.states + together.states + alone.states
    if detours == "default" and needed and alone.detours:
        # Fewer detours would add little, and as many take more states than they did alone.
        allowed = DEFAULT_STATES - spent
        fits = alone.last_states * _MIXED_GROWTH <= allowed
        result = searches.take_detours(searches.forms, alone.detours, allowed) if fits else None
        return alone._replace(chances=_best(alone.chances, result[0])) if result else alone
    mixed = _estimate(
        searches, searches.forms, detours, together._replace(states=spent), needed=not needed
    )
    return _either(alone, mixed)


def _either(first: _Estimates, second: _Estimates) -> _Estimates:
    counts = [count for count in (first.detours, second.detours) if count is not None]
    return _Estimates(_best(first.chances, second.chances), max(counts, default=None))


def _seven_pairs(searches: Searches) -> tuple[ByDiscard, bool]:
    request = searches.request
    chances, optimal = solve_seven_pairs(
        [*searches.hands.values()], request.wall, request.draws, ready=searches.ready
    )
    return dict(zip(searches.hands, chances, strict=True)), optimal


def _best(*found: ByDiscard) -> ByDiscard:
    discards = {discard for each in found for discard in each}
    return {d: best_of([each[d] for each in found if d in each]) for d in discards}


def _estimate(
    searches: Searches, forms: Forms, detours: Detours, direct: Found, *, needed: bool
) -> _Estimates:
    """Take the detours asked for, or else as many as fit what is left of the budget."""
    found, in_memory = _Estimates({}), _DETOUR_BYTES / (90 + 4 * searches.request.draws)
    if detours is None or not searches.nearest(forms):
        return found
    if detours != "default":
        result = searches.take_detours(forms, detours, in_memory)
        if result is None and needed:
            raise TooLargeError(
                tr(
                    "--detours {detours} needs more states than fit in memory for this hand. Ask "
                    "for fewer, or leave the option out to get as many as fit.",
                    detours=detours,
                )
            )
        return found if result is None else _Estimates(result[0], detours, result[1], result[1])
    states = direct.nearest_states
    for count in range(1, DEFAULT_DETOURS + 1):
        allowed = min(DEFAULT_STATES - direct.states - found.states, in_memory)
        fits = 0 < states * _LEAST_GROWTH[count - 1] <= allowed
        result = searches.take_detours(forms, count, allowed) if fits else None
        if result is None:
            break
        chances, states = result
        found = _Estimates(chances, count, found.states + states, states)
    return found


def _advice(
    searches: Searches,
    exact: ByDiscard,
    estimates: _Estimates | None = None,
    *,
    optimal: bool = False,
) -> Advice:
    estimated, detours, *_ = estimates or _Estimates({})
    kept = {
        discard: own._replace(exact=exact.get(discard), estimate=estimated.get(discard))
        for discard, own in searches.outlooks().items()
    }
    if not estimated:
        return Advice("optimal" if optimal else "direct", kept)
    request = searches.request
    is_short = request.draws > _SAFE_PORTION * sum(request.wall)
    return Advice("detours", kept, detours, (tr(_SHORT_WALL),) if is_short else ())
