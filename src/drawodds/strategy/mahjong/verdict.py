"""The one decision that a position turns on: call or pass, push or fold, declare or stay silent."""

from collections.abc import Sequence
from dataclasses import replace

from drawodds.mahjong.opponents import Opponents
from drawodds.results.types.play import Action, Call, Discard, Play, Prospects, Verdict

_NOISE = 1e-6  # points


def verdict_of(result: Play, opponents: Opponents) -> Verdict | None:
    if result.calls:
        return _call_or_pass(result.calls)
    allowed = [each for each in result.discards or () if not each.forbidden]
    if result.opponents and result.safest:
        return _push_or_fold(allowed, opponents)
    best = allowed[0] if allowed else result
    return _declare_or_not(best, allowed[0].card if allowed else None)


def _call_or_pass(best_first: Sequence[Call]) -> Verdict:
    def action(call: Call) -> Action:
        chance = call.win_by[-1] if call.win_by else None
        return Action(
            action=call.call,
            meld=call.meld,
            discard=call.discard,
            points=call.points,
            chance=chance,
        )

    best, *others = best_first
    other = next((each for each in others if "pass" in (best.call, each.call)), None)
    return Verdict(best=action(best), other=action(other) if other else None)


def _push_or_fold(best_first: Sequence[Discard], opponents: Opponents) -> Verdict:
    """To fold is to give up, or to step back for a safer tile. Any other discard pushes."""

    def risk(discard: Discard) -> float:
        return (discard.danger or 0) * opponents.deal_in

    def plays_on(discard: Discard) -> bool:
        return (discard.points or 0) + risk(discard) > _NOISE

    least = min(each.shanten or 0 for each in best_first)
    nearest = [each for each in best_first if (each.shanten or 0) == least]

    def pushes(discard: Discard) -> bool:
        return plays_on(discard) and (discard in nearest or risk(discard) >= risk(nearest[0]))

    safest = min(best_first, key=risk)
    giving_up = replace(safest, points=0.0 - risk(safest))
    folds = [*(each for each in best_first if not pushes(each)), giving_up]
    fold = max(folds, key=lambda each: each.points or 0)
    # If no push is worth playing on, the one to show is the one that the hand itself would make.
    others = [each for each in nearest if each.card != fold.card] or nearest
    widest = max(others, key=lambda each: sum((each.useful or {}).values()))
    push = next(filter(pushes, best_first), widest)
    pushing = Action(action="push", discard=push.card, points=push.points)
    folding = Action(action="fold", discard=fold.card, points=fold.points)
    if pushes(best_first[0]):
        return Verdict(best=pushing, other=folding)
    return Verdict(best=folding, other=pushing)


def _declare_or_not(hand: Prospects, discard: str | None) -> Verdict | None:
    if hand.riichi is None or hand.riichi.free is None:
        return None
    declare = Action(action="declare", discard=discard, points=hand.riichi.declared)
    silent = Action(action="silent", discard=discard, points=hand.riichi.free)
    if hand.riichi.declare:
        return Verdict(best=declare, other=silent)
    return Verdict(best=silent, other=declare)
