"""Another player's discard: passing, each call that the rules allow, and winning on it.

A call is worth its best discard. No later call is counted on, after a call or after a pass.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from drawodds.games.model import Hand
from drawodds.games.notation import format_cards
from drawodds.games.situation import Situation
from drawodds.mahjong.calls import LEFT, Meld, legal_melds, with_one
from drawodds.mahjong.rules import meets_goal
from drawodds.mahjong.ruleset import ruleset
from drawodds.mahjong.tiles import ANY
from drawodds.results.types.play import Call
from drawodds.strategy.advice import KeptHand, Request, Solved
from drawodds.strategy.mahjong.deepening import STATES
from drawodds.strategy.mahjong.hand import read_rules, solve_hand
from drawodds.strategy.mahjong.scorer import Scorer
from drawodds.strategy.options import Playing
from drawodds.strategy.ranking import prospects, rank, ranked

_BUDGETS = 2  # that all the calls share


class Offer(NamedTuple):
    calls: tuple[Call, ...]  # best first
    no_win: Literal["furiten", "no yaku"] | None  # why a tile that completes the hand cannot win


def weigh_offer(situation: Situation, hand: Hand, passing: Solved, options: Playing) -> Offer:
    offered, request = options.offered, passing.request
    assert offered is not None
    rules = read_rules(situation, hand, options._replace(goal=ANY))
    if not rules.void_suits():  # then `only` is the player's aim, and no rule of the game
        rules = ruleset(situation.game, situation.wild).with_melds([*map(rules.tiles, hand.melds)])
    melds = [*legal_melds(hand, offered, options.by or LEFT, rules)]
    calls = _best_first(situation, hand, passing, options, melds)

    whole = with_one(hand.cards, offered)
    if not meets_goal(ANY, rules.tiles(whole), (), rules):
        return Offer(calls, None)
    certain = (1.0,) * request.draws
    ron = Call(call="ron", meld=None, discard=None, points=None, win_by=certain, distance=0)
    if rules.winning.scoring:
        scorer = Scorer(situation.game, rules, hand, ANY, options)
        if scorer.is_furiten(hand.cards):
            return Offer(calls, "furiten")
        win = scorer.win(whole, offered, 1, declared=False, on_discard=True)
        if not win.points:
            return Offer(calls, "no yaku")
        is_for_points = passing.advice.opponents is not None
        points = float(win.points + options.opponents.win) if is_for_points else None
        ron = replace(ron, win=win, points=points)
    return Offer((ron, *calls), None)


def _best_first(
    situation: Situation, hand: Hand, passing: Solved, options: Playing, melds: Sequence[Meld]
) -> tuple[Call, ...]:
    """Passing and each call. A pass comes first in a tie, and if it was too far to value."""
    request, passed = passing.request, passing.advice.kept[None]
    aim = read_rules(situation, hand, options)
    opens = passing.advice.opponents and len(hand.closed) == len(hand.melds)
    after = options._replace(offered=None, by=None, called=options.offered)
    is_unvalued = passed.distance is not None and not passed.chances()
    found = [(() if is_unvalued else rank(passed, request), _call("pass", passed, request))]
    for kind, called in melds:
        meld, discard, kept = called.melds[-1], None, KeptHand(None, None)
        if all(tile in aim.allowed for tile, copies in enumerate(aim.tiles(meld)) if copies):
            states = request.screen.states if request.screen else STATES
            budget = states * min(_BUDGETS / len(melds), 1)
            asked = request._replace(hand=called.cards)
            solved = solve_hand(situation, called, asked, after, budget)
            discard, kept = next(iter(ranked(solved.advice, solved.request).items()))
        if opens and kept.estimate:
            kept = kept._replace(estimate=kept.estimate.after_paying(options.opponents.opening))
        call = replace(
            _call(kind, kept, request),
            meld=format_cards(situation.game, meld),
            discard=None if discard is None else request.names[discard],
        )
        found.append((rank(kept, request), call))
    return tuple(call for _, call in sorted(found, key=lambda each: each[0]))


def _call(kind: Literal["pass", "pon", "chi"], kept: KeptHand, request: Request) -> Call:
    after = prospects(kept, request)
    return Call(
        call=kind,
        meld=None,
        discard=None,
        points=after.points,
        win_by=after.win_by,
        distance=after.distance,
        shanten=after.shanten,
        estimate=after.estimate,
        danger=kept.danger,
    )
