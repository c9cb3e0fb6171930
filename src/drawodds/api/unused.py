"""Notes on the options of `play` that could not be used."""

from collections.abc import Iterator

from drawodds.api.arguments import Playing
from drawodds.base.text import counted
from drawodds.games.situation import Situation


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
    settled = {None: "the hand cannot win", 0: "the goal is already met"}.get(distance)
    if options.detours is not None and no_detours:
        yield f"--detours is ignored: {settled or no_detours}."
    if options.verify and (settled or not valued):
        yield f"--verify has nothing to play out: {settled or 'no strategy fits the budget'}."
    if options.draws > draws:
        yield f"The wall allows only {counted(draws, 'draw')}, not {options.draws:,}."
    if others := situation.seats[1:]:
        yield f"Only the first seat plays, so --deal is ignored for {', '.join(others)}."
