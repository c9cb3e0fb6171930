"""Putting a hand and its goal to the right solver. Importing this module imports Numba."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from drawodds.api.arguments import Playing
from drawodds.api.restate import restate
from drawodds.base.errors import DrawoddsError
from drawodds.base.names import find, listed, nearest
from drawodds.base.results import Play
from drawodds.base.text import counted, quote
from drawodds.games.model import Counts
from drawodds.games.notation import Hand, format_hand
from drawodds.games.situation import Situation, Table, take
from drawodds.mahjong.rules import check_hand, meets_goal
from drawodds.mahjong.tiles import FULL_HAND_SETS, GOALS, TILES
from drawodds.questions.evaluate import evaluate
from drawodds.questions.queries import Queries, check_question
from drawodds.questions.tree import Node
from drawodds.reports import progress
from drawodds.strategy.advice import Advice, GoalRule, KeptHand, Request
from drawodds.strategy.any_deck.question import advise_on_question
from drawodds.strategy.mahjong.solver import Detours, advise_on_mahjong
from drawodds.strategy.ranking import prospects, ranked_discards, whole_hand
from drawodds.strategy.verify import verify_best


def advise(situation: Situation, hand: Hand, options: Playing) -> Play:
    game, pile = situation.game, list(situation.table.pile)
    if situation.swept is not None:
        raise DrawoddsError("--deal: play needs one size for the hand, not a range")
    held = take(game, pile, hand.cards)
    for meld in hand.melds:
        take(game, pile, meld)
    names = [card.name for card in game.cards]
    request = Request(names, held, tuple(pile), False, min(options.draws, sum(pile)))
    progress.announce_compiling()
    if goal := _named_goal(situation, options.goal):
        if situation.wild is not None:
            raise DrawoddsError(f"the goal {goal} cannot honour --wild")
        queries, request = None, _mahjong_request(situation, goal, hand, request)
        detours: Detours = "default" if options.detours is None else options.detours
        advice = advise_on_mahjong(goal, request, None if options.exact else detours)
        rule: GoalRule = partial(meets_goal, goal)
    else:
        goal = options.goal or ""
        queries, question, request = _question_request(situation, goal, hand, request)
        advice, rule = advise_on_question(question, request), partial(_is_true, question)
    best, verified = whole_hand(advice, request.draws), None
    if options.verify and best.chances():
        verified = verify_best(advice, request, rule, options.verify, options.seed)
    notes = [*advice.notes, *_unwritten_melds(hand, named=queries is None)]
    notes += _unused_options(situation, options, request, advice, best)
    return Play(
        **vars(prospects(best, request, useful=not request.discards)),
        hand=format_hand(game, hand),
        goal=goal,
        wall=sum(pile),
        draws=request.draws,
        play=advice.play,
        detours=advice.detours,
        discards=ranked_discards(advice, request),
        verified=verified,
        setup=restate(situation, queries, notes=notes),
    )


def _is_true(question: Node, hand: Counts, _wall: Counts) -> bool:
    return bool(evaluate(question, [hand]))


def _named_goal(situation: Situation, goal: str | None) -> str | None:
    if situation.game.goals is None:
        if goal is None or goal in GOALS:
            raise DrawoddsError(
                'only mahjong has named goals. Give a question, as in --goal "sets(3) >= 2".'
            )
        return None
    if goal is None:
        return "any"
    if goal in situation.terms or not goal.replace("-", "_").replace(" ", "_").isidentifier():
        return None
    if (named := find(goal, GOALS)) or find(
        goal, [*situation.terms, *situation.game.terms, "shanten"]
    ):
        return named
    if " " in goal:
        return None
    raise DrawoddsError(
        f"unknown goal {quote(goal)}.{nearest(goal, GOALS)} Give {listed(GOALS)}, or a question."
    )


def _mahjong_request(situation: Situation, goal: str, hand: Hand, request: Request) -> Request:
    """The engine numbers all 34 tiles, but a user's game file may leave some out."""
    cards = situation.game.cards
    if any(card.name not in TILES or card.copies > 4 for card in cards):
        raise DrawoddsError('goals = "mahjong" needs cards named 1m to 7z, at most four of each')
    if situation.table.sizes[0][0] not in (13, sum(hand.cards) // 3 * 3 + 1):
        raise DrawoddsError(f"the goal {goal} is for a hand of 13 tiles. Leave out --deal.")
    card_of = {TILES.index(card.name): index for index, card in enumerate(cards)}

    def as_tiles(counts: Counts) -> Counts:
        return tuple(counts[card_of[tile]] if tile in card_of else 0 for tile in range(len(TILES)))

    check_hand(as_tiles(request.hand), [as_tiles(meld) for meld in hand.melds])
    discards = sum(request.hand) % 3 == 2
    return Request(TILES, as_tiles(request.hand), as_tiles(request.wall), discards, request.draws)


def _question_request(
    situation: Situation, goal: str, hand: Hand, request: Request
) -> tuple[Queries, Node, Request]:
    size, held = situation.table.sizes[0][0], sum(request.hand)
    if hand.melds:
        raise DrawoddsError("melds in brackets belong to mahjong's named goals, not to a question")
    if held not in (size, size + 1):
        raise DrawoddsError(
            f"the hand has {counted(held, 'card')}. It needs {size} to draw or {size + 1} to "
            f"discard. For another size, use --deal {situation.seats[0]}={held}."
        )
    table = Table(situation.table.pile, situation.table.held[:1], ((size + 1,),))
    queries = check_question(replace(situation, seats=situation.seats[:1], table=table), goal)
    question = next(iter(queries.by_seat.values())).question
    if not question.true_or_false:
        raise DrawoddsError(f"a goal is true or false, but {quote(goal)} is a number. Compare it.")
    return queries, question, request._replace(discards=held > size)


def _unwritten_melds(hand: Hand, *, named: bool) -> list[str]:
    missing = FULL_HAND_SETS - sum(hand.cards) // 3 - len(hand.melds)
    if not named or not missing:
        return []
    return [
        f"The hand is short, so it is taken to have {counted(missing, 'meld')} of unknown tiles."
    ]


def _unused_options(
    situation: Situation, options: Playing, request: Request, advice: Advice, best: KeptHand
) -> Iterator[str]:
    settled = {None: "the hand cannot win", 0: "the goal is already met"}.get(best.distance)
    if options.detours is not None and advice.detours is None:
        reason = settled or "this goal has a solver of its own, which takes none"
        yield f"--detours is ignored: {reason}."
    if options.verify and (settled or not best.chances()):
        yield f"--verify has nothing to play out: {settled or 'no strategy fits the budget'}."
    if options.draws > request.draws:
        yield f"The wall allows only {counted(request.draws, 'draw')}, not {options.draws:,}."
    if others := situation.seats[1:]:
        yield f"Only the first seat plays, so --deal is ignored for {', '.join(others)}."
