"""A mahjong hand and its named goal, checked against the game's rules and put to the solver."""

from collections.abc import Iterator, Sequence

from drawodds.base.errors import DrawoddsError, blaming
from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.base.text import counted
from drawodds.games.model import CardSet, Counts, Game, Hand
from drawodds.games.notation import format_cards
from drawodds.games.situation import Situation
from drawodds.mahjong.danger import Threat, danger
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
from drawodds.strategy.mahjong.deepening import Detours, solve
from drawodds.strategy.mahjong.discards import Searches
from drawodds.strategy.mahjong.scorer import Scorer
from drawodds.strategy.options import Playing


def solve_hand(situation: Situation, hand: Hand, request: Request, options: Playing) -> Solved:
    goal, names = options.goal or ANY, Names(situation)
    allowed = None if options.only is None else _allowed_cards(names, options.only)
    rules = _checked_rules(situation, hand, goal, allowed)
    request = request._replace(discards=sum(request.hand) % 3 == 2)
    words = [*_in_words(situation.game, rules, options.only, allowed)]
    detours: Detours = "default" if options.detours is None else options.detours

    scorer = None
    if rules.winning.scoring and goal != READY:
        scorer = Scorer(situation.game, rules, hand, goal, options)
        judge = scorer.judge()
        words += scorer.in_words()
    else:
        options.refuse_scores()
        judge = Judge(
            lambda held, wall: meets_goal(goal, rules.tiles(held), rules.tiles(wall), rules)
        )
    searches = Searches(goal, request, rules, scorer.for_search(request) if scorer else None)
    if searches.is_complete() and (not scorer or scorer.has_yaku(request.hand)):
        advice = already_won(request, shanten=-1)
    else:
        advice = solve(searches, None if options.exact else detours, judge)
    if scorer:
        advice = scorer.with_wins(advice, request, is_complete=searches.is_complete())

    if void := _void_discards(advice, rules):
        marked = {
            card: kept._replace(forbidden=card not in void) for card, kept in advice.kept.items()
        }
        advice = advice._replace(kept=marked)
        tiles = " ".join(request.names[card] for card in void)
        words.append(tr("The void suit must be thrown first: {tiles}", tiles=tiles))

    if options.riichi:
        advice = _with_danger(advice, request, rules, options.riichi)
        words += [
            tr(
                "Riichi: an opponent cannot win on {tiles}",
                tiles=format_cards(situation.game, safe),
            )
            for safe in options.riichi
        ]

    notes = [*advice.notes, *_unwritten_melds(hand, rules)]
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


def _with_danger(
    advice: Advice, request: Request, rules: Ruleset, riichi: Sequence[Counts]
) -> Advice:
    unseen = rules.tiles(request.wall)
    threats = [Threat([tile for tile, n in enumerate(rules.tiles(safe)) if n]) for safe in riichi]
    if None in advice.kept:
        nothing = tr("There is no tile to discard, so {--riichi} only adds to what has been seen.")
        return advice._replace(notes=(*advice.notes, nothing))
    cards = [card for card in advice.kept if card is not None]
    chances = danger(unseen, threats, [rules.tile_of[card] for card in cards])
    if chances is None:
        raise DrawoddsError(
            tr("{--riichi}: the unseen tiles make no ready hand that waits on none of these")
        )
    kept = zip(advice.kept.items(), chances, strict=True)
    return advice._replace(kept={card: hand._replace(danger=risk) for (card, hand), risk in kept})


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
