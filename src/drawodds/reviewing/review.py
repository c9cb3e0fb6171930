"""A game and a seat in, a `Review` out. Importing this module imports Numba."""

from collections.abc import Sequence
from contextvars import copy_context
from itertools import islice

from drawodds.base import progress
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import sentences
from drawodds.games.model import Game
from drawodds.kernels.host import executor, usable_cores
from drawodds.mahjong.events import Match, Round
from drawodds.mahjong.ruleset import ruleset
from drawodds.results.types import Setup
from drawodds.results.types.review import Review, ReviewedRound
from drawodds.reviewing import story
from drawodds.reviewing.judging import Verdicts, judge
from drawodds.reviewing.luck import luck
from drawodds.reviewing.positions import Position, game_for, positions
from drawodds.reviewing.reasons import of_deal_in_after_riichi


def review_match(
    match: Match, seat: int, rounds: Sequence[Round], *, turn: int | None, threads: int | None
) -> Review:
    game = game_for(match)
    by_round = [
        [each for each in positions(game, match, played, seat) if turn in (None, each.turn)]
        for played in rounds
    ]
    asked = [position for of_round in by_round for position in of_round]
    if turn and not asked:
        cause = tr("the player had no choice to make in turn {turn} of this round", turn=turn)
        raise DrawoddsError(cause, argument="turn")
    unread = iter(judged(asked, threads, deep=turn is not None))
    reviewed = tuple(
        _round(game, match, played, seat, list(islice(unread, len(of_round))))
        for played, of_round in zip(rounds, by_round, strict=True)
    )
    notes = story.notes(match, rounds, seat)
    if not match.open_tanyao:
        notes.append(tr("This game has no open tanyao, so calls and open hands were not valued."))
    return Review(
        seat=seat,
        names=tuple(match.names),
        mistakes=sum(each.mistake for played in reviewed for each in played.decisions),
        call_mistakes=sum(each.mistake for played in reviewed for each in played.calls),
        declaration_mistakes=sum(e.mistake for played in reviewed for e in played.declarations),
        rounds=reviewed,
        luck=luck(game, ruleset(game), match, seat, rounds),
        setup=Setup(game=game.title, deck=sum(game.copies), seats={"me": (13,)}, notes=(*notes,)),
    )


def judged(asked: Sequence[Position], threads: int | None, *, deep: bool = False) -> list[Verdicts]:
    pool, verdicts = executor(threads or usable_cores()), []
    context = copy_context()  # a new thread would not know the caller's language
    try:
        progress.report("reviewing", 0, len(asked) or 1)
        for verdict in pool.map(lambda each: context.copy().run(judge, each, deep=deep), asked):
            verdicts.append(verdict)
            progress.report("reviewing", len(verdicts), len(asked))
    finally:
        pool.shutdown(cancel_futures=True)
    return verdicts


def _round(
    game: Game, match: Match, played: Round, seat: int, verdicts: Sequence[Verdicts]
) -> ReviewedRound:
    decisions = tuple(each.decision for each in verdicts if each.decision)
    declarations = tuple(each.declaration for each in verdicts if each.declaration)
    forced = story.after_riichi(game, match, played, seat)
    losing = [each.says for each in decisions if each.dealt_in]
    losing += [of_deal_in_after_riichi(each.discard) for each in forced if each.dealt_in]
    riichi = [each.says for each in declarations if each.chosen.action == "declare"]
    return ReviewedRound(
        name=played.name,
        number=next(number for number, each in enumerate(match.rounds, 1) if each is played),
        result=story.outcome(game, match, played, seat),
        deal_in=sentences(*losing, *riichi) if losing else None,
        decisions=decisions,
        calls=tuple(each.call for each in verdicts if each.call),
        declarations=declarations,
        after_riichi=forced,
    )
