"""Notes on the options of `play` that could not be used."""

from collections.abc import Iterator

from drawodds.base.language import tr
from drawodds.base.text import counted
from drawodds.games.situation import Situation
from drawodds.strategy.options import Playing


def unused_options(
    situation: Situation,
    options: Playing,
    draws: int,
    distance: int | None,
    *,
    no_detours: str | None,
    valued: bool,
) -> Iterator[str]:
    """`no_detours` says why none was searched, if none was."""
    settled = {None: tr("the hand cannot win"), 0: tr("the goal is already met")}.get(distance)
    if options.detours is not None and no_detours:
        yield tr("--detours is ignored: {reason}.", reason=settled or no_detours)
    if options.verify and (settled or not valued):
        yield tr(
            "--verify has nothing to play out: {reason}.",
            reason=settled or tr("no strategy fits the budget"),
        )
    if options.draws > draws:
        yield tr(
            "The wall allows only {draws}, not {asked:,}.",
            draws=counted(draws, "draw"),
            asked=options.draws,
        )
    if others := situation.seats[1:]:
        yield tr(
            "Only the first seat plays, so --deal is ignored for {others}.",
            others=", ".join(others),
        )
