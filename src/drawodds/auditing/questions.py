"""The questions that an audit tests: those asked, or else the game's usual ones."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from keyword import iskeyword
from typing import NamedTuple

from drawodds.base.errors import DrawoddsError, blaming
from drawodds.base.language import tr
from drawodds.base.names import fold, listed
from drawodds.games.situation import Situation
from drawodds.importers.logs.hands import Log
from drawodds.questions.queries import Queries, Usage, check_question
from drawodds.questions.restate import restate
from drawodds.results.types import Setup

LAND_NAMES = "land", "lands", "地", "地牌", "土地"
_FEW_KINDS = 8  # a deck with no more, and with no terms or tags, has each card's count tested
_MOST_QUESTIONS = 40
_MOST_ATTRIBUTES = 4


class Questions(NamedTuple):
    by_text: dict[str, Queries]
    asked: bool
    setup: Setup
    meanings: Mapping[str, str]  # in a player's words
    caveat: str | None


def questions_for(situation: Situation, log: Log, ask: Sequence[str]) -> Questions:
    asked, notes = list(dict.fromkeys(ask)), list(log.notes)
    if len(asked) > _MOST_QUESTIONS:
        raise DrawoddsError(
            tr(
                "{--ask} is given {count} times; the limit is {limit}",
                count=len(asked),
                limit=_MOST_QUESTIONS,
            )
        )
    with blaming("ask"):
        by_text = {text: check_question(situation, text) for text in asked}
    meanings: dict[str, str] = {}
    if not asked:
        by_text, not_tested = _usual_questions(situation)
        meanings = dict(_sharing(situation))
        by_text |= {text: check_question(replace(situation, wild=None), text) for text in meanings}
        notes += not_tested
    setup = restate(situation, _all_used(list(by_text.values())), notes)
    seats = {seat: (size,) for seat, size in log.seats.items()}
    caveat = None if asked else _without_lands(situation)
    meanings |= {name: about for name, about in setup.terms.items() if name in by_text}
    return Questions(by_text, bool(asked), replace(setup, seats=seats), meanings, caveat)


def _sharing(situation: Situation) -> Iterator[tuple[str, str]]:
    """Each card may come as often as it should, and yet a hand's cards be always suited."""
    game = situation.game
    tested = [term.text for term in game.terms.values()]
    for name, attribute in list(game.attributes.items())[:_MOST_ATTRIBUTES]:
        text = f"most(by={name if name.isidentifier() and not iskeyword(name) else repr(name)})"
        varies = len(game.cards) > 2 and sum(map(bool, attribute.cards.values())) > 1
        if varies and not attribute.derived and text not in tested:
            yield text, tr("the most cards of one {attribute} in a hand", attribute=name)


def _lands(situation: Situation) -> list[str]:
    """The groups and cards that are called lands."""
    game = situation.game
    names = [*situation.tags, *situation.terms, *game.tags, *(card.name for card in game.cards)]
    return [name for name in dict.fromkeys(names) if fold(name) in LAND_NAMES]


def _without_lands(situation: Situation) -> str | None:
    game = situation.game
    is_another_game = game.facts and game.facts.names and "land" not in game.facts.names
    if not game.is_list or _lands(situation) or is_another_game or len(game.cards) <= 2:
        return None
    return tr(
        "Lands were not tested, as nothing says which cards they are. Name them with "
        "{--tag:land=CARD,CARD}, or give card facts with {--cards}."
    )


def _usual_questions(situation: Situation) -> tuple[dict[str, Queries], list[str]]:
    """Those that fit the log's hands, and notes on the others. None depends on what was dealt."""
    questions: dict[str, Queries] = {}
    unfit, too_many = [], []
    # A question that reads no wild card is refused under --wild, yet is worth testing.
    situations = [situation]
    if situation.wild is not None:
        situations.append(replace(situation, wild=None))
    reads_wild = False
    for wordings in _wordings(situation):
        if len(questions) >= _MOST_QUESTIONS:
            too_many.append(wordings[0])
            continue
        for each, text in product(situations, wordings):
            with suppress(DrawoddsError):
                questions[text] = check_question(each, text)
                reads_wild |= each.wild is not None
                break
        else:
            unfit.append(wordings[0])
    if situation.wild is not None and not reads_wild:
        raise DrawoddsError(
            tr("none of the game's terms reads {--wild}. Give a question with {--ask}.")
        )
    return questions, list(_not_tested(unfit, too_many))


def _not_tested(unfit: Sequence[str], too_many: Sequence[str]) -> Iterator[str]:
    if unfit:
        yield tr("Not tested, as they do not apply to this log: {unfit}.", unfit=listed(unfit))
    if too_many:
        yield tr(
            "Not tested, as an audit takes at most {limit} questions: {questions}.",
            limit=_MOST_QUESTIONS,
            questions=listed(too_many),
        )


def _wordings(situation: Situation) -> Iterator[list[str]]:
    """A term is about a hand, or else about one card."""
    game = situation.game
    built_in = ["shanten"] if game.winning else []
    for name in dict.fromkeys([*situation.terms, *game.terms, *built_in]):
        yield [name, f"count({name})"]
    counted = list(dict.fromkeys([*situation.tags, *game.tags]))
    if not (counted or game.terms) and len(game.cards) <= _FEW_KINDS:
        counted = [card.name for card in game.cards][: 1 if len(game.cards) == 2 else None]
    # Lands come first, so that the limit on questions never leaves them out.
    lands = [name for name in _lands(situation) if name not in situation.terms]
    for name in dict.fromkeys([*lands, *counted] if len(game.cards) > 2 else counted):
        quoted = f"count({name!r})"
        yield [f"count({name})", quoted] if name.isidentifier() else [quoted]


def _all_used(questions: Sequence[Queries]) -> Usage:
    used = [queries.usage for queries in questions]
    return Usage(
        {name: term for each in used for name, term in each.terms.items()},
        {tag for each in used for tag in each.tags},
        slips=list(dict.fromkeys(slip for each in used for slip in each.slips)),
        wild=max((each.wild for each in used), default=0),
    )
