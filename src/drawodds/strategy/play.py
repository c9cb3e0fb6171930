"""A hand and its goal in, a `Play` out. Importing this module imports Numba."""

from collections.abc import Iterator
from dataclasses import replace

from drawodds.base.errors import DrawoddsError, blaming
from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.games.model import Game, Hand
from drawodds.games.notation import format_hand
from drawodds.games.situation import Situation, take
from drawodds.mahjong.table import usual_draws
from drawodds.questions.restate import restate
from drawodds.results.types.play import Discard, Play
from drawodds.strategy.advice import KeptHand, Request, Screen, Solved
from drawodds.strategy.any_deck.question import solve_question
from drawodds.strategy.mahjong.goals import named_goal
from drawodds.strategy.mahjong.hand import solve_hand
from drawodds.strategy.mahjong.offer import weigh_offer
from drawodds.strategy.mahjong.verdict import verdict_of
from drawodds.strategy.options import Playing
from drawodds.strategy.ranking import prospects, ranked, safest, tied_for_best, whole_hand
from drawodds.strategy.verify import verify


def best_play(
    situation: Situation, hand: Hand, options: Playing, screen: Screen | None = None
) -> Play:
    with blaming("goal"):
        goal = named_goal(situation, options.goal)
    options = options._replace(goal=goal or options.goal)
    solve = solve_hand if goal else solve_question
    request = _request(situation, hand, options)._replace(screen=screen)
    solved = solve(situation, hand, request, options)

    request, advice = solved.request, solved.advice
    best_first = ranked(advice, request)
    first, best = next(iter(best_first.items()))
    whole = best if first is None else whole_hand([*best_first.values()])
    discards = [
        Discard(
            **vars(prospects(kept, request)),
            card=request.names[card],
            danger=kept.danger,
            forbidden=kept.forbidden or None,
        )
        for card, kept in best_first.items()
        if card is not None
    ]
    verified = None
    if options.verify and whole.chances() and (chances := best.chances()):
        kept = request.kept_hands().get(first, request.hand)
        verified = verify(chances, kept, request.wall, solved.judge, options.verify, options.seed)
    notes = [*advice.notes, *_unused_options(situation, options, solved, whole)]
    tied = tied_for_best(best_first, request) if whole.chances() else []
    draws = _draws_in_words(situation.game, request.draws, options) if whole.distance else ()
    rules = *solved.rules, *draws
    offer = None if options.offered is None else weigh_offer(situation, hand, solved, options)
    result = Play(
        **vars(prospects(whole, request)),
        hand=format_hand(situation.game, hand),
        goal=options.goal or "",
        wall=sum(request.wall),
        draws=request.draws,
        play=advice.play,
        detours=advice.detours,
        within_draws=advice.within_draws,
        discards=tuple(discards) if request.discards else None,
        best=tuple(request.names[card] for card in tied) if request.discards else None,
        safest=safest(discards),
        opponents=advice.opponents,
        offered=None if options.offered is None else request.names[options.offered],
        best_call=offer.calls[0].call if offer else None,
        calls=offer.calls if offer else None,
        no_win=offer.no_win if offer else None,
        verified=verified,
        setup=replace(restate(situation, solved.usage, notes), rules=rules),
    )
    return replace(result, verdict=verdict_of(result, options.opponents))


def _request(situation: Situation, hand: Hand, options: Playing) -> Request:
    """Whether the hand is about to discard is for its goal to say."""
    game, pile = situation.game, list(situation.table.pile)
    if situation.swept is not None:
        raise DrawoddsError(tr("{--deal}: play needs one size for each seat, not a range"))
    with blaming("hand"):
        held, *_ = (take(game, pile, cards) for cards in (hand.cards, *hand.melds))
    with blaming("dora"):
        for indicators in options.dora or ():
            take(game, pile, indicators)
    unseen = sum(pile)
    with blaming("discards"):
        for thrown in options.discards or ():
            take(game, pile, thrown)
    if options.offered is not None:
        with blaming("offered"):
            take(game, pile, tuple(int(card == options.offered) for card in range(len(pile))))
    seen = sum(situation.seen) + unseen - sum(pile)
    names = [card.name for card in game.cards]
    shown = sum(map(sum, options.dora or ()))
    draws = usual_draws(game, hand, seen, shown) if options.draws is None else options.draws
    return Request(names, held, tuple(pile), False, min(draws, sum(pile)), game.copies)


def _draws_in_words(game: Game, draws: int, options: Playing) -> Iterator[str]:
    if game.table and options.draws is None:
        yield tr(
            "Draws: {draws}, your share among {players}; others' calls add a little.",
            draws=draws,
            players=counted(game.table.players, "player"),
        )


def _unused_options(
    situation: Situation, options: Playing, solved: Solved, whole: KeptHand
) -> Iterator[str]:
    draws = solved.request.draws
    settled = {None: tr("the hand cannot win"), 0: tr("the goal is already met")}.get(
        whole.distance
    )
    if options.detours is not None and solved.advice.detours is None:
        reason = settled or tr("this goal has a solver of its own, which takes none")
        yield tr("{--detours} is ignored: {reason}.", reason=reason)
    if options.verify and (settled or not whole.chances()):
        reason = settled or tr("no strategy fits the budget")
        yield tr("{--verify} has nothing to play out: {reason}.", reason=reason)
    if options.draws and options.draws > draws:
        allowed = counted(draws, "draw")
        yield tr("The wall allows only {draws}, not {asked:,}.", draws=allowed, asked=options.draws)
    if others := ", ".join(situation.seats[1:]):
        yield tr("Only the first seat plays, so {--deal} is ignored for {others}.", others=others)
