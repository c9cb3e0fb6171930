"""Another player's discard: passing, each call that the rules allow, and winning on it.

A call is worth its best discard. No later call is counted on, after a call or after a pass.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from drawodds.games.model import Hand
from drawodds.games.notation import format_cards
from drawodds.games.situation import Situation
from drawodds.mahjong.calls import LEFT, legal_melds, with_one
from drawodds.mahjong.rules import meets_goal
from drawodds.mahjong.ruleset import Ruleset, ruleset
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
    offered, game, request = options.offered, situation.game, passing.request
    assert offered is not None
    rules = read_rules(situation, hand, options._replace(goal=ANY))
    if not rules.void_suits():  # otherwise `only` is a rule of the game, and no mere aim
        rules = ruleset(game, situation.wild).with_melds([*map(rules.tiles, hand.melds)])
    aim = read_rules(situation, hand, options)
    melds = [*legal_melds(hand, offered, options.by or LEFT, rules)]
    opponents = passing.advice.opponents and options.opponents
    cost = opponents.opening if opponents and len(hand.closed) == len(hand.melds) else 0

    kept = passing.advice.kept[None]
    found = [(rank(kept, request), _call("pass", kept, request))]
    for kind, called in melds:
        written = format_cards(game, called.melds[-1])
        discard, kept = None, KeptHand(None, None)
        if aim.allowed.issuperset(_tiles_in(aim, called.melds[-1])):
            after = options._replace(offered=None, by=None, called=offered)
            budget = STATES * min(_BUDGETS / len(melds), 1)
            solved = solve_hand(
                situation, called, request._replace(hand=called.cards), after, budget
            )
            discard, kept = next(iter(ranked(solved.advice, solved.request).items()))
        if cost and kept.estimate:
            kept = kept._replace(estimate=kept.estimate.after_paying(cost))
        name = None if discard is None else request.names[discard]
        found.append(
            (rank(kept, request), replace(_call(kind, kept, request), meld=written, discard=name))
        )
    calls = tuple(call for _, call in sorted(found, key=lambda each: each[0]))

    if not meets_goal(ANY, rules.tiles(with_one(hand.cards, offered)), (), rules):
        return Offer(calls, None)
    ron = Call(
        call="ron", meld=None, discard=None, points=None, win_by=(1.0,) * request.draws, distance=0
    )
    if rules.winning.scoring:
        scorer = Scorer(game, rules, hand, ANY, options)
        if scorer.is_furiten(hand.cards):
            return Offer(calls, "furiten")
        win = scorer.win(with_one(hand.cards, offered), offered, 1, declared=False, on_discard=True)
        if not win.points:
            return Offer(calls, "no yaku")
        is_scored = calls[0].points is not None or bool(opponents)
        points = win.points + (opponents.win if opponents else 0.0)
        ron = replace(ron, win=win, points=points if is_scored else None)
    return Offer((ron, *calls), None)


def _tiles_in(rules: Ruleset, cards: Sequence[int]) -> set[int]:
    return {rules.tile_of[card] for card, copies in enumerate(cards) if copies}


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
