"""Best play for points in a scored game. Importing this module imports Numba."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from drawodds.base import progress
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import marked, tr
from drawodds.base.text import counted
from drawodds.games.model import Counts, Game
from drawodds.games.notation import Hand, format_hand
from drawodds.games.situation import Situation, take
from drawodds.mahjong.rules import forms_of, meets_goal
from drawodds.mahjong.ruleset import Ruleset
from drawodds.mahjong.scoring import Conditions, Score, score
from drawodds.mahjong.scoring.payment import YAKUMAN, collected
from drawodds.mahjong.tiles import FULL_HAND_SETS
from drawodds.questions.queries import Queries
from drawodds.questions.restate import restate
from drawodds.results.types import Discard, Play
from drawodds.strategy.advice import Request
from drawodds.strategy.chances import won
from drawodds.strategy.mahjong.conditions import conditions_for, in_words, indicators_in
from drawodds.strategy.mahjong.hand import read_rules
from drawodds.strategy.mahjong.payoffs import Scoring
from drawodds.strategy.mahjong.quick_score import packed
from drawodds.strategy.options import Playing
from drawodds.strategy.points.model import CARDS, FIRST_RED, TILE_OF, Kept, Worth, as_tiles, reds_in
from drawodds.strategy.points.ranking import prospects, ranked, values, whole_hand
from drawodds.strategy.points.searches import Searches
from drawodds.strategy.points.solver import Detours, Valued, value_in_points
from drawodds.strategy.points.verify import verify_points
from drawodds.strategy.unused import unused_options

_SAFE_PORTION = 1 / 4  # of the wall: past this many draws, forgetting thrown tiles tells
_SHORT_WALL = marked(
    "Warning: these draws take much of the wall, and the estimates (~) forget which tiles were "
    "thrown, so they can be too high. The exact floor is safe, and --verify shows what the best "
    "discard collects."
)
_ALREADY_WON = marked(
    "A score depends on the winning tile. Leave that tile out to see what it scores."
)


def advise_for_points(situation: Situation, hand: Hand, goal: str, options: Playing) -> Play:
    game, pile = situation.game, list(situation.table.pile)
    rules, usage, words, _ = read_rules(situation, hand, goal, options.only)
    _check(situation, hand)
    indicators = indicators_in(game, options.dora)
    held, *melds, _ = (
        _as_cards(game, take(game, pile, cards)) for cards in (hand.cards, *hand.melds, indicators)
    )
    wall, conditions = _as_cards(game, tuple(pile)), conditions_for(game, rules, hand, options)
    request = Request(CARDS, held, wall, sum(held) % 3 == 2, min(options.draws, sum(wall)))
    melded_reds = sum(sum(meld[FIRST_RED:]) for meld in melds)
    scorer = partial(_score, goal, rules, conditions, melded_reds)

    discards: tuple[Discard, ...] | None = None
    verified = None
    if request.discards and any(scorer(held, card) for card, copies in enumerate(held) if copies):
        valued, discards = Valued("optimal", {}, None, (tr(_ALREADY_WON),)), ()
        best = Kept(0, (), Worth(0, *won(request.draws)[2:], 0.0))
        shown = replace(values(best), points=None)
    else:
        progress.announce_compiling()
        allowed = sum(1 << tile for tile in rules.allowed)
        scoring = Scoring(packed(conditions), reds_in(held) | reds_in(wall), melded_reds, allowed)
        searches = Searches(forms_of(goal), request, rules, scoring)
        detours: Detours = "default" if options.detours is None else options.detours
        valued = value_in_points(searches, None if options.exact else detours)
        order = ranked(valued.kept)
        best = whole_hand([valued.kept[card] for card in order])
        each = {d: prospects(valued.kept[d], searches.hands[d], wall, scorer) for d in order}
        shown = values(best) if request.discards else each[None]
        if request.discards:
            discards = tuple(
                Discard(**vars(own), card=CARDS[card], red=card >= FIRST_RED)
                for card, own in each.items()
                if card is not None
            )
        if options.verify and best.distance and best.worth():
            worth, most = valued.kept[order[0]].worth(), collected(YAKUMAN, conditions.dealer)
            assert worth
            verified = verify_points(
                worth, searches.hands[order[0]], wall, scorer, most, options.verify, options.seed
            )
    notes = [*valued.notes, *_notes(situation, options, request, valued, best)]
    setup = restate(situation, Queries({}, {}, False, usage), notes=notes)
    return Play(
        **vars(shown),
        hand=format_hand(game, hand),
        typed_hand=format_hand(game, hand),
        goal=goal,
        wall=sum(wall),
        draws=request.draws,
        play=valued.play,
        detours=valued.detours,
        discards=discards,
        verified=verified,
        setup=replace(setup, rules=(*words, *in_words(game, rules, indicators, conditions))),
    )


def _check(situation: Situation, hand: Hand) -> None:
    if situation.swept is not None:
        raise DrawoddsError(tr("--deal: play needs one size for the hand, not a range"))
    if any(card.name in CARDS[FIRST_RED:] and card.copies > 1 for card in situation.game.cards):
        raise DrawoddsError(tr("play for points takes at most one red five in each suit"))
    if missing := FULL_HAND_SETS - sum(hand.cards) // 3 - len(hand.melds):
        raise DrawoddsError(
            tr(
                "the hand is {melds} short, and a score depends on every tile. Write each meld "
                "out, as in [678m], or (2222m) for a closed kan.",
                melds=counted(missing, "meld"),
            )
        )


def _as_cards(game: Game, counts: Counts) -> Counts:
    """From the game's cards to the solver's."""
    cards = [0] * len(CARDS)
    for card, copies in zip(game.cards, counts, strict=True):
        cards[CARDS.index(card.name)] += copies
    return tuple(cards)


def _score(
    goal: str, rules: Ruleset, conditions: Conditions, melded_reds: int, hand: Counts, drawn: int
) -> Score | None:
    tiles, reds = as_tiles(hand), sum(hand[FIRST_RED:]) + melded_reds
    is_win = meets_goal(goal, tiles, (), rules)
    return score(tiles, TILE_OF[drawn], reds, conditions) if is_win else None


def _notes(
    situation: Situation, options: Playing, request: Request, valued: Valued, best: Kept
) -> Iterator[str]:
    if valued.detours is not None and request.draws > _SAFE_PORTION * sum(request.wall):
        yield tr(_SHORT_WALL)
    if options.only and best.distance is None:
        yield tr("No winning hand is left whose tiles all meet --only.")
    why = tr("none can improve on direct play here") if valued.detours is None else None
    yield from unused_options(
        situation, options, request.draws, best.distance, no_detours=why, valued=bool(best.worth())
    )
