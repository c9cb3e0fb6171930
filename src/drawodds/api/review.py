"""`review`."""

from typing import TYPE_CHECKING

from drawodds.asking.options import Options
from drawodds.asking.readers import LogSource, Number
from drawodds.base import limits
from drawodds.base.errors import DrawoddsError, blaming
from drawodds.base.language import tr
from drawodds.base.names import fold
from drawodds.base.text import counted, quote
from drawodds.results.types.review import Review

if TYPE_CHECKING:
    from drawodds.mahjong.events import Match


def review(
    log: LogSource,
    *,
    seat: int | str | None = None,
    round: Number | None = None,
    turn: Number | None = None,
    threads: Number | None = None,
) -> Review:
    """One player's game of riichi: how each round ended, their costliest choices, and their luck.

    >>> game = review("examples/riichi-game.json", seat=1, round=1)
    >>> game.rounds[0].name, game.rounds[0].decisions[0].turn
    ('East 1', 1)

    `log` is a file, a link, or a log's text (with a line break). `seat` is a player's name, or 0 to
    3, where 0 is the first dealer. `round` picks one of the log's rounds, from 1, and `turn`
    one of the player's turns in it, which is then searched as deeply as `play` would.
    """
    options = Options(locals())
    match = match_of(options)
    chosen, rounds = seat_of(match, options.seat), match.rounds
    if options.round:
        if options.round > len(rounds):
            cause = tr("the log has only {rounds}", rounds=counted(len(rounds), "round"))
            raise DrawoddsError(cause, argument="round")
        rounds = [rounds[options.round - 1]]
    if options.turn and len(rounds) > 1:
        raise DrawoddsError(tr("{--turn} is a turn of one round. Say which, with {--round}."))

    from drawodds.reviewing.review import review_match  # it imports Numba

    with blaming("seat"):
        return review_match(match, chosen, rounds, turn=options.turn, threads=options.threads)


def match_of(options: Options) -> "Match":
    from drawodds.importers.logs.riichi import read_match  # few commands need these
    from drawodds.importers.logs.source import log_texts

    with blaming("log"):
        text, *others = log_texts(options.log, limits.UNPACKED_BYTES).values()
        if others:
            raise DrawoddsError(tr("a review takes one log at a time"))
        return read_match(text)


def seat_of(match: "Match", seat: str | int | None) -> int:
    """A player's own name beats a number."""
    if isinstance(seat, int):
        return seat
    players = list(enumerate(match.names))
    for found in (
        [at for at, name in players if name and name == seat],
        [at for at, _ in players if str(at) == fold(seat or "")],
        [at for at, name in players if name and fold(name) == fold(seat or "")],
    ):
        if len(found) == 1:
            return found[0]
    choices = ", ".join(f"{at} {quote(name)}" if name else str(at) for at, name in players)
    cause = tr("say whose game to review, with {--seat}: {players}", players=choices)
    if seat is not None:
        cause = tr("{--seat}: {seat} is not one of {players}", seat=quote(seat), players=choices)
    raise DrawoddsError(cause, argument="seat")
