"""A mahjong hand and its named goal, checked against the game's rules and put to the solver."""

from collections.abc import Iterator, Sequence

from drawodds.base.errors import DrawoddsError, blaming
from drawodds.base.language import marked, tr
from drawodds.base.names import listed
from drawodds.base.text import counted
from drawodds.games.model import CardSet, Game, Hand
from drawodds.games.notation import format_cards
from drawodds.games.situation import Situation
from drawodds.mahjong.calls import ACROSS, LEFT, RIGHT, barred_after
from drawodds.mahjong.opponents import NOBODY, OPPONENTS
from drawodds.mahjong.rules import check_hand, forms_of, meets_goal
from drawodds.mahjong.ruleset import USUAL, Ruleset, ruleset
from drawodds.mahjong.tiles import (
    ANY,
    KINDS,
    READY,
    SEVEN_PAIRS,
    STANDARD,
    THIRTEEN_ORPHANS,
    is_chi,
)
from drawodds.questions.conditions import Conditions
from drawodds.questions.queries import Usage
from drawodds.questions.scope import Names, Scope
from drawodds.questions.syntax import parse
from drawodds.strategy.advice import Advice, Judge, Request, Solved, already_won
from drawodds.strategy.mahjong.dead_waits import with_dead_waits
from drawodds.strategy.mahjong.deepening import Detours, solve
from drawodds.strategy.mahjong.discards import Searches
from drawodds.strategy.mahjong.scorer import Scorer
from drawodds.strategy.mahjong.threats import at_table, dangers_of, with_danger
from drawodds.strategy.options import Playing

_THROWN_BY = {
    LEFT: marked("Offered: {tile}, by the player on the left"),
    ACROSS: marked("Offered: {tile}, by the player across"),
    RIGHT: marked("Offered: {tile}, by the player on the right"),
}


def solve_hand(
    situation: Situation,
    hand: Hand,
    request: Request,
    options: Playing,
    budget: float | None = None,
) -> Solved:
    goal, game, names = options.goal or ANY, situation.game, Names(situation)
    allowed = None if options.only is None else _allowed_cards(names, options.only)
    rules = _checked_rules(situation, hand, goal, allowed)
    request = request._replace(discards=sum(request.hand) % 3 == 2)
    _check_offer(game, request, options)
    barred = _barred_by_call(hand, request, rules, options.called)
    words = [*_in_words(game, rules, options.only, allowed)]

    scorer = None
    if rules.winning.scoring and goal != READY:
        scorer = Scorer(game, rules, hand, goal, options)
        words += scorer.in_words()
    else:
        options.refuse_scores()
    has_table = scorer is not None and options.opponents is not NOBODY
    if not has_table:
        options.refuse_no_draws()
    dangers = None
    if options.riichi and (has_table or request.discards):
        dangers = dangers_of(rules.tiles(request.wall), tuple(map(rules.tiles, options.riichi)))

    usual_danger = dangers.usual if dangers and has_table else None
    scoring = scorer.for_search(request, usual_danger) if scorer else None
    judge = (
        scorer.judge(usual_danger)
        if scorer
        else Judge(lambda held, wall: meets_goal(goal, rules.tiles(held), rules.tiles(wall), rules))
    )
    searches = Searches(goal, request, rules, scoring)
    if request.screen:
        searches = searches.for_points_of(request.screen.discards, barred)
        budget = budget or request.screen.states
    is_complete = searches.is_complete() and options.called is None
    if is_complete and (not scorer or scorer.has_yaku(request.hand)):
        advice = already_won(request, shanten=-1)
    else:
        detours: Detours = "default" if options.detours is None else options.detours
        advice = solve(
            searches, detours if request.draws and not options.exact else None, judge, budget
        )
        advice = with_danger(advice, rules, dangers) if dangers else advice
        if scoring and has_table:
            advice = with_dead_waits(advice, request, rules, scoring.turn)
            advice = at_table(advice, options.opponents, request.draws)
    if scorer:
        advice = scorer.with_wins(advice, request, is_complete=is_complete)
        advice = advice._replace(opponents=OPPONENTS if has_table else 0)

    void = _void_discards(advice, rules)
    if void or barred:
        by_discard = {
            card: kept._replace(forbidden=card in barred or bool(void and card not in void))
            for card, kept in advice.kept.items()
        }
        advice = advice._replace(kept=by_discard)
    words += _table_in_words(game, options, void, barred)

    notes = [*advice.notes, *_unwritten_melds(hand, rules)]
    if options.riichi and None in advice.kept and not (has_table and advice.kept[None].distance):
        notes.append(
            tr("There is no tile to discard, so {--riichi} only adds to what has been seen.")
        )
    if options.discards and not rules.winning.scoring:
        notes.append(
            tr("This game has no furiten, so {--discards} only adds to what has been seen.")
        )
    if not rules.runs and any(is_chi(rules.tiles(meld)) for meld in hand.melds):
        notes.append(tr("A run has been called, so the sets cannot all be triplets."))
    elif options.only and searches.nearest() is None:
        notes.append(tr("No winning hand is left whose tiles all meet {--only}."))
    wild = sum(map(rules.cards_of, rules.wild))
    usage = Usage(names.terms_used, names.tags_used, slips=list(names.slips), wild=wild)
    return Solved(request, advice._replace(notes=tuple(notes)), judge, usage, tuple(words))


def _void_discards(advice: Advice, rules: Ruleset) -> list[int]:
    """The cards held of the void suit. A wild tile is of no suit."""
    suits = rules.void_suits()
    tiles = {card: rules.tile_of[card] for card in advice.kept if card is not None}
    return [c for c, tile in tiles.items() if tile // KINDS in suits and tile not in rules.wild]


def _check_offer(game: Game, request: Request, options: Playing) -> None:
    if options.offered is not None and request.discards:
        raise DrawoddsError(
            tr(
                "{--offered} is for a hand about to draw, and this one is about to discard. Leave "
                "the offered tile out of the hand."
            )
        )
    if options.by and options.offered is None:
        raise DrawoddsError(tr("{--by} says who threw the tile of {--offered}. Give that too."))
    if options.by == ACROSS and game.table and game.table.players <= OPPONENTS:
        raise DrawoddsError(tr("{--by}: nobody sits across in this game. Give left or right."))


def _barred_by_call(hand: Hand, request: Request, rules: Ruleset, called: int | None) -> list[int]:
    """The cards held that may not follow the call just made."""
    if called is None:
        return []
    if not request.discards:
        raise DrawoddsError(
            tr("{--called} is for a hand that has yet to discard, and this one is about to draw")
        )
    if (tiles := barred_after(hand, called, rules)) is None:
        raise DrawoddsError(
            tr(
                "{--called}: no pon or chi of the hand has {tile}. Write the meld in brackets, as "
                "in [678m].",
                tile=request.names[called],
            )
        )
    held = [card for card, copies in enumerate(hand.cards) if copies]
    barred = [card for card in held if rules.tile_of[card] in tiles]
    if barred == held:
        raise DrawoddsError(tr("{--called}: that call is not allowed, as it leaves no discard"))
    return barred


def _table_in_words(
    game: Game, options: Playing, void: Sequence[int], barred: Sequence[int]
) -> Iterator[str]:
    def named(cards: Sequence[int]) -> str:
        return " ".join(game.cards[card].name for card in cards)

    if void:
        yield tr("The void suit must be thrown first: {tiles}", tiles=named(void))
    if barred:
        yield tr("The call just made forbids throwing {tiles}", tiles=named(barred))
    if options.discards:
        thrown = [sum(copies) for copies in zip(*options.discards, strict=True)]
        yield tr("Your discards: {tiles}", tiles=format_cards(game, thrown))
    if options.offered is not None:
        yield tr(_THROWN_BY[options.by or LEFT], tile=named([options.offered]))
    for safe in options.riichi or ():
        yield tr("Riichi: an opponent cannot win on {tiles}", tiles=format_cards(game, safe))


def read_rules(situation: Situation, hand: Hand, options: Playing) -> Ruleset:
    only = None if options.only is None else _allowed_cards(Names(situation), options.only)
    return _checked_rules(situation, hand, options.goal or ANY, only)


def _allowed_cards(names: Names, only: str) -> CardSet:
    source = parse(only, "only")
    if allowed := Conditions(names).cards(source.tree, Scope(source)):
        return allowed
    raise DrawoddsError(tr("{--only} leaves no winning hand: no tile meets it"))


def _checked_rules(situation: Situation, hand: Hand, goal: str, allowed: CardSet | None) -> Ruleset:
    rules = ruleset(situation.game, situation.wild, allowed).for_goal(goal)
    sets, forms = rules.winning.sets, rules.winning.forms
    if not {*forms_of(goal, rules)} <= {*forms}:
        raise DrawoddsError(
            tr(
                "{goal} does not win in this game. Its forms are {forms}.",
                goal=goal,
                forms=listed(forms),
            )
        )
    if situation.table.sizes[0][0] not in (3 * sets + 1, sum(hand.cards) // 3 * 3 + 1):
        raise DrawoddsError(
            tr(
                "the goal {goal} is for a hand of {number} tiles. Leave out {--deal}.",
                goal=goal,
                number=3 * sets + 1,
            )
        )
    melds = [rules.tiles(meld) for meld in hand.melds]
    with blaming("hand"):
        check_hand(rules.tiles(hand.cards), melds, sets, chi=rules.winning.chi)
    return rules.with_melds(melds)


def _in_words(
    game: Game, rules: Ruleset, only: str | None, allowed: CardSet | None
) -> Iterator[str]:
    winning = rules.winning
    if winning != USUAL.winning:
        pairs = (
            tr("seven pairs (four alike are two)")
            if winning.four_are_two_pairs
            else tr("seven different pairs")
        )
        words = {
            STANDARD: tr("{sets} and a pair", sets=counted(winning.sets, "set")),
            SEVEN_PAIRS: pairs,
            THIRTEEN_ORPHANS: tr("thirteen orphans"),
        }
        limit = tr(
            ", in at most {numbered_suits}",
            numbered_suits=counted(winning.most_suits, "numbered suit"),
        )
        forms = tr(", or ").join(words[form] for form in winning.forms)
        yield tr(
            "Wins with: {forms}{limit}",
            forms=forms,
            limit=limit * (winning.most_suits < USUAL.winning.most_suits),
        )
    if not rules.runs:
        yield tr("Triplets: a win has no run, so each set is three or four alike.")
    if rules.wild:
        yield tr("A wild tile stands for any tile, even a dead one or a fifth copy.")
    if only and allowed:
        tiles = format_cards(game, [allowed >> card & 1 for card in range(len(game.cards))])
        yield tr(
            "Only: {only}, so a win is made of {tiles}", only=" ".join(only.split()), tiles=tiles
        )


def _unwritten_melds(hand: Hand, rules: Ruleset) -> Iterator[str]:
    if missing := rules.winning.sets - sum(hand.cards) // 3 - len(hand.melds):
        melds = counted(missing, "meld")
        yield tr("The hand is short, so it is taken to have {melds} of unknown tiles.", melds=melds)
        if rules.limits_tiles:
            yield tr(
                "Unwritten melds are taken to suit any win. To have them checked, write them out."
            )
