"""A game and a seat in, a `Review` out. Importing this module imports Numba."""

from collections.abc import Sequence
from itertools import islice

from drawodds.base import progress
from drawodds.base.language import tr
from drawodds.games.model import Game
from drawodds.kernels.host import executor, usable_cores
from drawodds.mahjong.events import Match, Round
from drawodds.mahjong.ruleset import ruleset
from drawodds.results.types import Setup
from drawodds.results.types.review import Review, Reviewed, ReviewedRound
from drawodds.reviewing.judging import Judging
from drawodds.reviewing.luck import luck
from drawodds.reviewing.positions import Position, positions


def review_match(
    game: Game, match: Match, seat: int, rounds: Sequence[Round], threads: int | None
) -> Review:
    by_round = [list(positions(game, match, played, seat)) for played in rounds]
    verdicts = judged(game, [position for own in by_round for position in own], threads)
    unread = iter(verdicts)
    no_tanyao = tr("This game has no open tanyao, so open hands were not valued.")
    return Review(
        seat=seat,
        names=tuple(match.names),
        mistakes=sum(verdict.mistake for verdict in verdicts),
        rounds=tuple(
            ReviewedRound(name=played.name, decisions=tuple(islice(unread, len(own))))
            for played, own in zip(rounds, by_round, strict=True)
        ),
        luck=luck(game, ruleset(game), match, seat, rounds),
        setup=Setup(
            game=game.title,
            deck=sum(game.copies),
            seats={"me": (13,)},
            notes=() if match.open_tanyao else (no_tanyao,),
        ),
    )


def judged(game: Game, asked: Sequence[Position], threads: int | None) -> list[Reviewed]:
    rules, pool, verdicts = ruleset(game), executor(threads or usable_cores()), []
    try:
        progress.report("reviewing", 0, len(asked) or 1)
        for verdict in pool.map(lambda own: Judging(game, rules, own).verdict(), asked):
            verdicts.append(verdict)
            progress.report("reviewing", len(verdicts), len(asked))
    finally:
        pool.shutdown(cancel_futures=True)
    return verdicts
