"""Judging one position by what `play` says of it. A quick search screens it, and only `play`'s own
search can call it a mistake.

A choice is a mistake if another is worth much more, and nothing that `play` cannot see favours it
over that one. "Much" is as far as Tenhou's top players seldom stray, in the games that
`benchmarks/review.py` keeps for fitting.
"""

from collections.abc import Sequence
from typing import NamedTuple

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.games.notation import parse_cards
from drawodds.results.types.play import Action, Call, Discard, Play
from drawodds.results.types.review import Compared, Judged, Reviewed, ReviewedAction
from drawodds.reviewing import reasons
from drawodds.reviewing.excuses import Excuses
from drawodds.reviewing.positions import Position
from drawodds.reviewing.reasons import Finding, Rivals
from drawodds.strategy.advice import Screen

_SCREEN_STATES = 100_000
_SUSPECT = 0.75  # of a mistake's gap: what the quick search must find, for a deep one to follow
_COSTLY = 250  # points; such a choice may lead the report, even if it is no mistake


class _Gap(NamedTuple):
    """What a mistake loses at least."""

    share: float  # of the best choice's points
    points: float

    def least(self, best: float | None, *, is_deep: bool) -> float:
        return max(self.share * (best or 0), self.points) * (1 if is_deep else _SUSPECT)


_DISCARD, _DISCARD_BY_DIRECT_PLAY = _Gap(0.15, 100), _Gap(0.3, 100)
_PUSH, _FOLD = _Gap(0.2, 450), _Gap(0.4, 1000)
_CALL, _RIICHI = _Gap(0.3, 500), _Gap(0.35, 1000)


class Verdicts(NamedTuple):
    decision: Reviewed | None = None
    declaration: ReviewedAction | None = None
    call: ReviewedAction | None = None


def judge(position: Position, *, deep: bool = False) -> Verdicts:
    """A deal-in is always searched deeply, as the player will want to see it."""
    if not (deep or position.lost_to):
        thrown = position.chosen.discard
        screen = Screen(_SCREEN_STATES, frozenset([position.card(thrown)] if thrown else []))
        quick = _verdicts(position, screen)
        if position.is_away or not position.is_scored or all(map(_is_cheap, filter(None, quick))):
            return quick
    return _verdicts(position, None)


def _is_cheap(choice: Judged) -> bool:
    return choice.cost is not None and choice.cost < _COSTLY and not choice.mistake


def _verdicts(position: Position, screen: Screen | None) -> Verdicts:
    """After a quick search, a mistake is only a suspect."""
    is_deep = screen is None
    try:
        advice = position.advice(screen)
    except DrawoddsError as refusal:  # such as a call that the log's rules allow, and ours do not
        return _unvalued(position, refusal.cause)
    if advice.calls:
        return Verdicts(call=_call(position, advice.calls, is_deep=is_deep))
    if not advice.discards:
        return _unvalued(position, tr("the hand could have won instead"))
    thrown = next(each for each in advice.discards if each.card == position.chosen.discard)
    return Verdicts(
        decision=_discard(position, advice, thrown, is_deep=is_deep),
        declaration=_declaration(position, thrown, is_deep=is_deep),
    )


def _unvalued(position: Position, why: str) -> Verdicts:
    if (card := position.chosen.discard) is None:
        return Verdicts()
    decision = Reviewed(
        **reasons.fields(position, Finding(None, False, None, True)),
        says=reasons.of_unvalued(position, card, why),
        hand=position.scene.hand,
        discard=card,
        best=(),
        wall=sum(position.unseen),
        draws=position.scene.draws,
        danger=None,
        dealt_in=bool(position.lost_to),
        play=None,
        compared=(),
    )
    return Verdicts(decision)


def _cost(position: Position, chosen: float | None, best: float | None) -> float | None:
    if chosen is None or best is None or position.is_away or not position.is_scored:
        return None
    return round(max(best - chosen, 0), 6)


def _discard(position: Position, advice: Play, thrown: Discard, *, is_deep: bool) -> Reviewed:
    allowed = [each for each in advice.discards or () if not each.forbidden]
    best = allowed[0]
    cost = _cost(position, thrown.points, best.points)
    far_better = [
        each
        for each in allowed
        if (_cost(position, thrown.points, each.points) or 0)
        >= _gap(advice, thrown, each).least(best.points, is_deep=is_deep)
    ]
    excuses = Excuses(position, advice.distance or 0)
    proof = next((e for e in far_better if not excuses.for_discard(thrown.card, e.card)), None)
    excuse = excuses.for_discard(thrown.card, far_better[0].card) if far_better else None
    found = Finding(cost, proof is not None, excuse, is_deep)
    safest = next((each for each in allowed if each.card == advice.safest), None)
    tied = advice.best or ()
    shown = [thrown, None if thrown.card in tied else best, proof, safest]
    return Reviewed(
        **reasons.fields(position, found),
        says=reasons.of_discard(position, found, thrown, Rivals(best, proof, safest)),
        hand=position.scene.hand,
        discard=thrown.card,
        best=tied,
        wall=advice.wall,
        draws=advice.draws,
        danger=thrown.danger,
        dealt_in=bool(position.lost_to),
        play=None if cost is None else "detours" if advice.detours else "direct",
        compared=tuple({each.card: _compared(each) for each in shown if each}.values()),
    )


def _gap(advice: Play, thrown: Discard, better: Discard) -> _Gap:
    if thrown.danger is None or better.danger is None:
        return _DISCARD if advice.detours else _DISCARD_BY_DIRECT_PLAY
    return _FOLD if thrown.danger < better.danger else _PUSH


def _compared(discard: Discard) -> Compared:
    return Compared(
        card=discard.card,
        distance=discard.distance,
        shanten=discard.shanten,
        useful=discard.useful or {},
        points=discard.points,
        danger=discard.danger,
    )


def _declaration(position: Position, thrown: Discard, *, is_deep: bool) -> ReviewedAction | None:
    """Silence is judged once for each ready hand, and not again while the hand stays the same."""
    riichi, is_declared = thrown.riichi, position.chosen.action == "declare"
    is_same_hand = thrown.card == position.scene.drawn and position.turn > 1
    if not (riichi and position.may_declare) or (is_same_hand and not is_declared):
        return None
    declare = Action(action="declare", discard=thrown.card, points=riichi.declared)
    silent = Action(action="silent", discard=thrown.card, points=riichi.free)
    chosen, other = (declare, silent) if is_declared else (silent, declare)
    found = _weighed(position, chosen, other, _RIICHI, is_deep=is_deep)
    says = reasons.of_declaration(position, found, chosen, other, thrown)
    return ReviewedAction(**reasons.fields(position, found), says=says, chosen=chosen, other=other)


def _call(
    position: Position, best_first: Sequence[Call], *, is_deep: bool
) -> ReviewedAction | None:
    taken = next((each for each in best_first if each.meld == position.chosen.meld), None)
    if taken is None:
        return None
    rival = next(each for each in best_first if each is not taken)
    chosen, other = (
        Action(action=each.call, meld=each.meld, discard=each.discard, points=each.points)
        for each in (taken, rival)
    )
    found = _weighed(position, chosen, other, _CALL, is_deep=is_deep)
    if found.mistake and taken.meld and not rival.meld:
        meld = parse_cards(position.game, taken.meld)
        if excuse := Excuses(position, taken.distance or 0).for_call(meld):
            found = found._replace(mistake=False, excuse=excuse)
    says = reasons.of_call(position, found, taken, rival)
    return ReviewedAction(**reasons.fields(position, found), says=says, chosen=chosen, other=other)


def _weighed(
    position: Position, chosen: Action, other: Action, gap: _Gap, *, is_deep: bool
) -> Finding:
    cost = _cost(position, chosen.points, other.points)
    return Finding(cost, (cost or 0) >= gap.least(other.points, is_deep=is_deep), None, is_deep)
