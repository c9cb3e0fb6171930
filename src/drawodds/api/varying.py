"""--vary, --against and --target: one question put to several decks, with one result."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from drawodds.api import arguments
from drawodds.api.arguments import Number, Vary
from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import printable, quote
from drawodds.games.model import Game
from drawodds.games.situation import Situation
from drawodds.games.sweeps import Sweep, read_sweep
from drawodds.questions.queries import Queries
from drawodds.results.types import Answer, Odds, Setup

_MOST_ANSWERS = 20_000
_TARGET = re.compile(r"\s*(\d{1,3}(?:[.,]\d{0,20})?|\.\d{1,20})\s*([%％]?)\s*")


class Asked(NamedTuple):
    """A question about one deck, as it was understood."""

    situation: Situation
    queries: Queries
    setup: Setup
    copies: Mapping[str, int] | None = None


Understand = Callable[[Game, bool], Asked]  # and whether to let slips pass


def read_vary(game: Game, vary: Vary, against: str | None) -> Sweep | None:
    if vary is None:
        if against is not None:
            raise DrawoddsError(tr("--against goes with --vary, as in --vary land=20..28"))
        return None
    card, numbers = arguments.card_and_numbers(vary)
    return read_sweep(
        game, card, numbers, None if against is None else arguments.text(against, "--against")
    )


def ask_each(game: Game, sweep: Sweep | None, understand: Understand) -> list[Asked]:
    """A slip, such as asking for three of a two-of, is refused only if it is one in every deck."""
    if sweep is None:
        return [understand(game, False)]
    asked: list[Asked | None] = []
    for copies in sweep.copies:
        asked.append(None)
        with suppress(DrawoddsError):
            asked[-1] = understand(sweep.deck(copies), False)
    each = [
        found or _leniently(sweep, n, understand, any(asked))
        for found, n in zip(asked, sweep.copies, strict=True)
    ]
    steps = each[0].queries.steps
    rows = (
        len(each[0].queries.by_seat)
        * len(each[0].situation.table.sizes)
        * len(steps.variants if steps else [0])
    )
    if len(each) * rows > _MOST_ANSWERS:
        raise DrawoddsError(
            tr(
                "that is {count:,} answers; the limit is {limit:,}",
                count=len(each) * rows,
                limit=_MOST_ANSWERS,
            )
        )
    return [it._replace(copies={sweep.card: n}) for it, n in zip(each, sweep.copies, strict=True)]


def _leniently(sweep: Sweep, copies: int, understand: Understand, fits_another: bool) -> Asked:
    if not fits_another:
        understand(sweep.game, False)  # if the list itself is at fault, no number is to blame
    try:
        return understand(sweep.deck(copies), fits_another)
    except DrawoddsError as error:
        cause = tr(
            "with {card}={copies}, {cause}",
            card=printable(sweep.card),
            copies=copies,
            cause=error.cause,
        )
        raise DrawoddsError(cause, error.text, error.position) from None


def read_target(target: Number | Fraction | None, queries: Queries) -> Fraction | None:
    """`90%`, `0.9` and `90` are one chance."""
    if target is None:
        return None
    match = _TARGET.fullmatch(str(target))
    chance = Fraction(match[1].replace(",", ".")) if match else target
    if match and isinstance(chance, Fraction) and (match[2] or chance > 1):
        chance /= 100
    if not isinstance(chance, Fraction) or not 0 < chance <= 1:
        raise DrawoddsError(
            tr("--target takes a chance, such as 90% or 0.9, not {target}", target=quote(target))
        )
    if not all(query.question.true_or_false for query in queries.by_seat.values()):
        raise DrawoddsError(
            tr("--target needs a true-or-false question. Compare this one with a number.")
        )
    return chance


def joined(
    results: Sequence[Odds], asked: Sequence[Asked], sweep: Sweep | None, target: Fraction | None
) -> Odds:
    """There are fewer results than decks if a simulation was cut short."""
    answers = [
        replace(answer, copies=each.copies, meets_target=_meets(answer, target))
        for result, each in zip(results, asked, strict=False)
        for answer in result.answers
    ]
    whole = replace(results[0], answers=tuple(answers), target=target)
    if sweep is None:
        return whole
    setups = [result.setup for result in results]
    # A note or a tag's size that changes with the copies is not true of the whole sweep.
    notes = [note for note in setups[-1].notes if all(note in setup.notes for setup in setups)]
    terms = {name: _without_size(setups, name) for name in setups[0].terms}
    setup = replace(setups[0], deck=sum(sweep.game.copies), terms=terms, notes=tuple(notes))
    setup = replace(setup, vary={sweep.card: tuple(sweep.copies)}, against=sweep.against)
    if whole.method == "exact":
        return replace(whole, setup=setup)
    return replace(
        whole,
        setup=setup,
        finished=results[-1].finished,
        dealt=sum(result.dealt or 0 for result in results),
        seconds=sum(result.seconds or 0 for result in results),
    )


def _without_size(setups: Sequence[Setup], term: str) -> str:
    meanings = {setup.terms[term] for setup in setups}
    return min(meanings) if len(meanings) == 1 else min(meanings).rpartition(" (")[0]


def _meets(answer: Answer, target: Fraction | None) -> bool | None:
    if target is None or answer.probability is None:
        return None
    return (answer.fraction or Fraction(answer.hits or 0, answer.trials or 1)) >= target
