"""From `play`'s options to its position, and to the engine that advises on it."""

from collections.abc import Sequence
from operator import sub

from drawodds.asking.options import Options
from drawodds.asking.readers import wrong_type
from drawodds.asking.situating import game_of, situate, situate_question
from drawodds.base.errors import DrawoddsError, blaming
from drawodds.base.language import option, tr
from drawodds.games.model import Game, Hand
from drawodds.games.notation import Cards, parse_cards
from drawodds.games.situation import Situation
from drawodds.mahjong.red_fives import hand_with_reds
from drawodds.mahjong.table import implied_by_safe_tiles
from drawodds.questions.queries import check_question
from drawodds.results.types.choices import Choices
from drawodds.results.types.play import Play
from drawodds.strategy.mahjong.goals import named_goal
from drawodds.strategy.options import Playing


def advise(options: Options) -> Play | Choices:
    loaded = game_of(options)
    if loaded.plays and options.goal is None and not options.then:
        cause = tr(
            "play advises on draws towards a {--goal}. For what to play in a game such as Dou "
            "Dizhu, use solve."
        )
        raise DrawoddsError(cause, argument="goal")
    with blaming("hand"):
        loaded, held = hand_with_reds(loaded, options.hand)
    # Only the first seat plays, so the others must not be short of cards.
    seat, size = next(iter(loaded.seats.items()))
    if options.then and size > sum(loaded.copies):
        size = sum(held.cards)  # a small deck cannot deal the usual hand
    playing = _playing(loaded, options)
    passed = _safe_but_not_seen(loaded, options, held, playing)
    situation = situate(loaded, options, {seat: size}, *passed)
    if options.goal and _has_play_to_beat(situation, options.goal, options.then):
        situation, _ = situate_question(loaded, options, options.goal, {seat: size})
    if options.then:
        from drawodds.exact.choices import rank_choices

        return rank_choices(situation, held, _goal_of_steps(options, playing), options.then)
    if options.exact and options.detours is not None:
        raise DrawoddsError(tr("{--exact} takes no detours. Leave out {--exact} or {--detours}."))

    from drawodds.strategy.play import best_play  # it imports Numba

    return best_play(situation, held, playing)


def _has_play_to_beat(situation: Situation, goal: str, then: Sequence[str]) -> bool:
    """Whether the goal, a step or a term that they use names a play that is on the table."""
    with blaming("goal"):
        if not situation.game.plays or (not then and named_goal(situation, goal)):
            return False
        return bool(check_question(situation, goal, then=then, lenient=True).usage.plays)


def _playing(game: Game, options: Options) -> Playing:
    given = {name: getattr(options, name) for name in Playing._fields}
    for name in ("dora", "riichi", "discards"):
        with blaming(name):
            given[name] = given[name] and [parse_cards(game, cards) for cards in given[name]]
    for name in ("offered", "called"):
        if given[name] is not None:
            given[name] = _one_card(game, given[name], name)
    return Playing(**given)


def _one_card(game: Game, written: Cards, name: str) -> int:
    with blaming(name):
        cards = parse_cards(game, written)
    if sum(cards) != 1:
        raise DrawoddsError(wrong_type(name, tr("one tile"), written).cause, argument=name)
    return cards.index(1)


def _safe_but_not_seen(game: Game, options: Options, hand: Hand, playing: Playing) -> list[str]:
    if not playing.riichi:
        return []
    with blaming("seen"):
        seen = [parse_cards(game, cards) for cards in options.seen]
    seen += playing.discards or ()
    seen += [parse_cards(game, options.offered)] if options.offered else []
    elsewhere = [hand.cards, *(playing.dora or ())]
    for place, meld in enumerate(hand.melds):
        # A safe tile that the table lacks may have left it for the player's own meld.
        may_be_called = int(bool(options.seen) and place not in hand.closed)
        called = tuple(min(copies, may_be_called) for copies in meld)
        seen.append(called)
        elsewhere.append(tuple(map(sub, meld, called)))
    return implied_by_safe_tiles(game, playing.riichi, seen, elsewhere)


def _goal_of_steps(options: Options, playing: Playing) -> str:
    playing.refuse_scores()
    for name in (
        "draws",
        "detours",
        "verify",
        "only",
        "riichi",
        "discards",
        "offered",
        "by",
        "called",
    ):
        if getattr(options, name) is not None:
            cause = tr(
                "{option} does not go with {--then}: the steps say all that happens",
                option=option(name),
            )
            raise DrawoddsError(cause, argument=name)
    if options.goal is None:
        raise DrawoddsError(tr('{--then} needs a {--goal}: a question, such as "count(land) >= 3"'))
    return options.goal
