"""`audit`."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from drawodds.api import arguments
from drawodds.api.arguments import GameSource, Given, Number, Tags, Terms, Wild
from drawodds.base import limits, progress
from drawodds.base.errors import DrawoddsError, blaming
from drawodds.base.files import read_text
from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.base.text import plain_lines
from drawodds.games.model import Game
from drawodds.games.situation import Situation
from drawodds.importers.facts.choice import CardFile
from drawodds.questions.queries import Queries, Usage, check_question
from drawodds.questions.restate import restate
from drawodds.results.types import Audit, Setup

if TYPE_CHECKING:
    from drawodds.auditing.auditor import Auditor
    from drawodds.importers.logs.hands import Log

_FEW_KINDS = 8  # a deck with no more, and with no terms or tags, has each card's count tested
_MOST_QUESTIONS = 40


def audit(
    game: GameSource,
    log: str | os.PathLike[str] | Sequence[str],
    *,
    ask: Given = None,
    term: Terms = None,
    tag: Tags = None,
    wild: Wild = None,
    cards: CardFile = None,
    seed: Number | None = None,
) -> Audit:
    """Whether recorded deals look like fair shuffles.

    `log` is a file, its text (with a line break), or a list of lines. The tests are fixed by the
    game, unless `ask` gives questions to test in their place. The seed is 0 unless it is given.

    >>> hands = ["land=3,other=4", "land=2,other=5"] * 100
    >>> audit("land=24,other=36", hands, ask="count(land)").suspicious
    True
    """
    loaded = _by_name(arguments.read_game(game, cards))
    with blaming("log"):
        recorded = read_log(loaded, _text(log))
    auditor, setup = prepare(loaded, recorded, ask, term, tag, wild, seed)
    return auditor.audit(recorded, setup)


def _text(log: object) -> str:
    if isinstance(log, os.PathLike) or (isinstance(log, str) and "\n" not in log):
        return read_text(os.fspath(log), limits.LOG_BYTES)
    return plain_lines("\n".join(arguments.texts(log, tr("the log"))))


def _by_name(game: Game) -> Game:
    names = [card.name for card in game.cards]
    if twice := [name for name in dict.fromkeys(names) if names.count(name) > 1]:
        raise DrawoddsError(
            tr(
                "a log cannot tell apart the rows that share a name: {twice}. Give each card one "
                "row.",
                twice=listed(twice, 4),
            )
        )
    return game


def read_log(game: Game, text: str) -> "Log":
    from drawodds.importers.logs import read_records  # few commands need these
    from drawodds.importers.logs.hands import read_hands

    records = read_records(game, text)
    with progress.bar(lambda *_: len(records.deals)) as show:
        return read_hands(game, records, lambda done: show(None, done) if show else None)


def prepare(
    game: Game, log: "Log", ask: Given, term: Terms, tag: Tags, wild: Wild, seed: Number | None
) -> tuple["Auditor", Setup]:
    seats = log.seats | {seat: 0 for seat in game.common if seat not in log.seats}
    situation = arguments.situate(game, seats, None, None, term, tag, wild=wild)
    asked = list(dict.fromkeys(arguments.texts(ask, "--ask")))
    if len(asked) > _MOST_QUESTIONS:
        raise DrawoddsError(
            tr(
                "--ask is given {count} times; the limit is {limit}",
                count=len(asked),
                limit=_MOST_QUESTIONS,
            )
        )
    questions = {text: check_question(situation, text) for text in asked}
    notes = list(log.notes)
    if not asked:
        questions, unfit = _usual_questions(situation)
        notes += [
            tr("Not tested, as they do not apply to this log: {unfit}.", unfit=listed(unfit))
        ] * bool(unfit)
    chosen_seed = arguments.read_seed(0 if seed is None else seed)

    from drawodds.auditing.auditor import Auditor, Question

    auditor = Auditor(
        situation, [Question(*each) for each in questions.items()], chosen_seed, asked=bool(asked)
    )
    setup = restate(situation, _all_used(list(questions.values())), notes)
    return auditor, replace(setup, seats={seat: (size,) for seat, size in log.seats.items()})


def _usual_questions(situation: Situation) -> tuple[dict[str, Queries], list[str]]:
    """Those that fit the log's hands, and the others. None depends on what was dealt."""
    questions: dict[str, Queries] = {}
    unfit = []
    for wordings in _wordings(situation):
        for text in wordings if len(questions) < _MOST_QUESTIONS else ():
            with suppress(DrawoddsError):
                questions[text] = check_question(situation, text)
                break
        else:
            unfit.append(wordings[0])
    if situation.wild is not None and not questions:
        raise DrawoddsError(
            tr("none of the game's terms reads --wild. Give a question with --ask.")
        )
    return questions, unfit


def _wordings(situation: Situation) -> Iterator[list[str]]:
    """A term is about a hand, or else about one card."""
    game = situation.game
    for name in dict.fromkeys([*situation.terms, *game.terms, *["shanten"] * bool(game.winning)]):
        yield [name, f"count({name})"]
    counted = list(dict.fromkeys([*situation.tags, *game.tags]))
    if not (counted or game.terms) and len(game.cards) <= _FEW_KINDS:
        counted = [card.name for card in game.cards][: 1 if len(game.cards) == 2 else None]
    for name in counted:
        yield [f"count({name})"] * name.isidentifier() + [f"count({name!r})"]


def _all_used(questions: Sequence[Queries]) -> Usage:
    used = [queries.usage for queries in questions]
    return Usage(
        {name: term for each in used for name, term in each.terms.items()},
        {tag for each in used for tag in each.tags},
        slips=list(dict.fromkeys(slip for each in used for slip in each.slips)),
        wild=max((each.wild for each in used), default=0),
    )
