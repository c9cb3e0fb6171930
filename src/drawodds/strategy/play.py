"""Putting a hand and its goal to the right solver. Importing this module imports Numba."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from drawodds.base import progress
from drawodds.base.errors import DrawoddsError, TooLargeError
from drawodds.base.language import tr
from drawodds.base.names import find, listed, nearest
from drawodds.base.text import counted, quote
from drawodds.games.model import Counts
from drawodds.games.notation import Hand, format_hand
from drawodds.games.situation import Situation, Table, take
from drawodds.mahjong.rules import meets_goal
from drawodds.mahjong.tiles import GOALS
from drawodds.questions.evaluate import evaluate
from drawodds.questions.queries import Queries, check_question
from drawodds.questions.restate import restate
from drawodds.questions.tree import Node
from drawodds.results.types import Play, Verified
from drawodds.strategy.advice import Advice, GoalRule, KeptHand, Request
from drawodds.strategy.any_deck.question import advise_on_question
from drawodds.strategy.mahjong.hand import by_card, by_tile, hand_as_typed, read_rules, red_discards
from drawodds.strategy.mahjong.solver import Detours, advise_on_mahjong
from drawodds.strategy.options import Playing
from drawodds.strategy.ranking import prospects, ranked_discards, whole_hand
from drawodds.strategy.unused import unused_options
from drawodds.strategy.verify import verify_best


def advise(situation: Situation, hand: Hand, options: Playing) -> Play:
    game, pile = situation.game, list(situation.table.pile)
    if situation.swept is not None:
        raise DrawoddsError(tr("--deal: play needs one size for the hand, not a range"))
    held = take(game, pile, hand.cards)
    for meld in hand.melds:
        take(game, pile, meld)
    names = [card.name for card in game.cards]
    request = Request(names, held, tuple(pile), False, min(options.draws, sum(pile)))
    progress.announce_compiling()
    if goal := _named_goal(situation, options.goal):
        return _for_named_goal(situation, hand, options._replace(goal=goal), request)
    return _for_question(situation, hand, options, request)


def _for_named_goal(situation: Situation, hand: Hand, options: Playing, request: Request) -> Play:
    goal = options.goal or ""
    rules, usage, words, notes = read_rules(situation, hand, goal, options.only)
    request = request._replace(discards=sum(request.hand) % 3 == 2)
    tiles = by_tile(rules, request)
    detours: Detours = "default" if options.detours is None else options.detours
    advice = advise_on_mahjong(goal, tiles, None if options.exact else detours, rules)
    verified = _verified(advice, tiles, partial(meets_goal, goal, rules=rules), options)
    if options.only and whole_hand(advice, tiles).distance is None:
        notes += (tr("No winning hand is left whose tiles all meet --only."),)
    advice = by_card(rules, hand, request, advice._replace(notes=(*advice.notes, *notes)))
    result = _result(situation, hand, options, request, advice, Queries({}, {}, False, usage))
    red = {request.names[card] for card in red_discards(rules, hand)}
    return replace(
        result,
        discards=result.discards and tuple(replace(d, red=d.card in red) for d in result.discards),
        verified=verified,
        setup=replace(result.setup, rules=words),
        typed_hand=hand_as_typed(situation.game, hand),
    )


def _for_question(situation: Situation, hand: Hand, options: Playing, request: Request) -> Play:
    if options.only is not None:
        raise DrawoddsError(
            tr(
                "--only goes with mahjong's named goals. Put the condition in the question "
                'instead, as in "... and count(not (WHERE)) == 0".'
            )
        )
    queries, question, request = _question_request(situation, options.goal or "", hand, request)
    try:
        advice = advise_on_question(question, request)
    except TooLargeError as error:
        if "shanten" not in queries.usage.terms:
            raise
        raise TooLargeError(
            tr(
                "{cause} For shanten <= 0, use --goal ready; for a win, --goal any.",
                cause=error.cause,
            )
        ) from None
    verified = _verified(advice, request, partial(_is_true, question), options)
    return replace(_result(situation, hand, options, request, advice, queries), verified=verified)


def _verified(
    advice: Advice, request: Request, rule: GoalRule, options: Playing
) -> Verified | None:
    if not (options.verify and whole_hand(advice, request).chances()):
        return None
    return verify_best(advice, request, rule, options.verify, options.seed)


def _result(
    situation: Situation,
    hand: Hand,
    options: Playing,
    request: Request,
    advice: Advice,
    queries: Queries,
) -> Play:
    best = whole_hand(advice, request)
    notes = [*advice.notes, *_unused_options(situation, options, request, advice, best)]
    return Play(
        **vars(prospects(best, request, useful=not request.discards)),
        hand=format_hand(situation.game, hand),
        goal=options.goal or "",
        wall=sum(request.wall),
        draws=request.draws,
        play=advice.play,
        detours=advice.detours,
        discards=ranked_discards(advice, request),
        verified=None,
        setup=restate(situation, queries, notes=notes),
    )


def _is_true(question: Node, hand: Counts, _wall: Counts) -> bool:
    return bool(evaluate(question, [hand]))


def _named_goal(situation: Situation, goal: str | None) -> str | None:
    if situation.game.goals is None:
        if goal is None or goal in GOALS:
            raise DrawoddsError(
                tr('only mahjong has named goals. Give a question, as in --goal "sets(3) >= 2".')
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
        tr(
            "unknown goal {goal}.{hint} Give {goals}, or a question.",
            goal=quote(goal),
            hint=nearest(goal, GOALS),
            goals=listed(GOALS),
        )
    )


def _question_request(
    situation: Situation, goal: str, hand: Hand, request: Request
) -> tuple[Queries, Node, Request]:
    size, held = situation.table.sizes[0][0], sum(request.hand)
    if hand.melds:
        raise DrawoddsError(
            tr("melds in brackets belong to mahjong's named goals, not to a question")
        )
    if held not in (size, size + 1):
        raise DrawoddsError(
            tr(
                "the hand has {cards}. It needs {size} to draw or {full} to discard. For another "
                "size, use --deal {seat}={held}.",
                cards=counted(held, "card"),
                size=size,
                full=size + 1,
                seat=situation.seats[0],
                held=held,
            )
        )
    table = Table(situation.table.pile, situation.table.held[:1], ((size + 1,),))
    queries = check_question(replace(situation, seats=situation.seats[:1], table=table), goal)
    question = next(iter(queries.by_seat.values())).question
    if not question.true_or_false:
        raise DrawoddsError(
            tr("a goal is true or false, but {goal} is a number. Compare it.", goal=quote(goal))
        )
    return queries, question, request._replace(discards=held > size)


def _unused_options(
    situation: Situation, options: Playing, request: Request, advice: Advice, best: KeptHand
) -> Iterator[str]:
    why = (
        tr("this goal has a solver of its own, which takes none")
        if advice.detours is None
        else None
    )
    yield from unused_options(
        situation,
        options,
        request.draws,
        best.distance,
        no_detours=why,
        valued=bool(best.chances()),
    )
