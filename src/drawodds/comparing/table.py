"""From decks and questions to the rows of `compare`."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from drawodds.asking import readers as read
from drawodds.asking.answering import ESTIMATED, answer_each, understood
from drawodds.asking.options import OPTIONS, Options
from drawodds.asking.situating import game_of, loaded, situate
from drawodds.base import progress
from drawodds.base.errors import DrawoddsError, blaming
from drawodds.base.garbage import not_collecting
from drawodds.base.language import Message, tr
from drawodds.base.names import find, listed
from drawodds.base.text import printable
from drawodds.comparing.question_files import Chosen, Question, QuestionFile, load_questions
from drawodds.comparing.wording import (
    but_mulligans,
    case_of,
    chance_notes,
    for_every_deck,
    is_mulligan,
    left_out_note,
    steps_in_words,
    told_apart,
    with_remarks,
)
from drawodds.games.mana import MAKES
from drawodds.games.model import INLINE_DECK, PRIZES, Card, Game
from drawodds.games.sweeps import Sweep
from drawodds.importers.decklists.union import with_each_others_cards
from drawodds.questions.each import cards_meeting, has_mana_of_its_own, written_for
from drawodds.questions.notes import UNUSED_TAG, UNUSED_TERM
from drawodds.questions.varying import Asked, joined
from drawodds.results.types import Setup
from drawodds.results.types.comparison import Comparison, ComparisonRow, highlights
from drawodds.results.types.odds import Answer, Odds

_MOST_DECKS, _MOST_ROWS = 8, 2_000
_PRECISION = 0.001  # of an estimate


class _Row(NamedTuple):
    question: Question
    card: str | None
    options: dict[int, Options]  # for each deck that has the card

    @property
    def key(self) -> str:
        """Equal for rows that ask the same thing."""
        return repr(
            [
                (deck, {**vars(options), "decks": None, "questions": None})
                for deck, options in self.options.items()
            ]
        )


def compared(options: Options, said: Set[str]) -> Comparison:
    """`said` are the options that the caller gave."""
    file = _question_file(options.questions)
    given = {name: getattr(options, name) for name in said}
    shared = options.but(_merged(file.options, given))
    games, names = _decks(shared)
    questions = list(told_apart([*file.questions, *(Question(text, text) for text in options.ask)]))
    if not questions:
        raise DrawoddsError(tr("say what to compare, with {--ask} or {--questions:magic}"))
    rows, skipped = list[_Row](), list[Question]()
    for question in questions:
        its_options = shared.but(
            _merged(file.options, given, question.options, users_mulligan=given)
        )
        with _naming(file, question):
            if _has_names(games, its_options, question.needs):
                rows += _rows(question, games, its_options)
            else:
                skipped.append(question)
        if len(rows) > _MOST_ROWS:
            raise DrawoddsError(tr("the table would have over {limit:,} rows", limit=_MOST_ROWS))
    # Every row is read before any is counted, so that a slip is refused at once.
    asked: dict[str, tuple[_Row, _Understood]] = {}
    for row in rows:
        if row.key not in asked:
            with _naming(file, row.question, row.card), not_collecting():
                asked[row.key] = row, _understood(row, games, names)
    results, sharing = {}, sum(len(row.options) for row, _ in asked.values())
    for done, (key, (row, by_deck)) in enumerate(asked.items()):
        progress.report("counting", done or None, len(asked))
        with _naming(file, row.question, row.card):
            results[key] = _answered(row, by_deck, sharing)
    lines = []
    for _, group in groupby(rows, lambda row: row.question.name):
        of_question = [(row, results[row.key]) for row in group]
        setups = {deck: each.setup for _, found in of_question for deck, each in found.items()}
        by_name = [(names[deck], setups[deck]) for deck in sorted(setups)]
        lines += [line for row, found in of_question for line in _lines(row, found, by_name, names)]
    lines = list(with_remarks(lines, questions, but_mulligans(given.get("then", ()))))
    answered = [result for by_deck in results.values() for result in by_deck.values()]
    if not answered and not skipped:
        raise DrawoddsError(tr("no card of the decks meets each, so the table has no rows"))
    notes = *_notes(games, names, list(results.values())), *chance_notes(lines)
    if skipped:
        notes += (left_out_note(skipped),)
    first = answered[0].setup if answered else Setup(game="", deck=0, seats={})
    largest, weakest = highlights(lines)
    return Comparison(
        decks=tuple(names),
        sizes=tuple(sum(game.copies) for game in games),
        lines=tuple(lines),
        largest=largest,
        weakest=weakest,
        left_out=tuple(question.name for question in skipped),
        seed=shared.seed if any(result.method != "exact" for result in answered) else None,
        setup=Setup(
            game=", ".join(names), deck=sum(games[0].copies), seats=first.seats, notes=notes
        ),
    )


def _question_file(source: object) -> QuestionFile:
    if source is None or isinstance(source, QuestionFile):
        return source or QuestionFile()
    with blaming("questions"):
        text = read.path(source, "questions")
        return load_questions(source if isinstance(source, os.PathLike) else text)


def _merged(*layers: Chosen, users_mulligan: Chosen | None = None) -> dict[str, Any]:
    """Later lists are added, and later values win. Of the mulligans, one counts, and goes first."""
    merged: dict[str, Any] = {}
    for layer in layers:
        for name, value in layer.items():
            adds = OPTIONS[name].kind == "repeats"
            merged[name] = [*merged.get(name, ()), *value] if adds else value
    by_rank = [layer.get("then", ()) for layer in (users_mulligan or {}, *reversed(layers))]
    firsts = [steps[0] for steps in by_rank if steps and is_mulligan(steps[0])]
    if firsts:
        merged["then"] = [firsts[0], *(step for step in merged["then"] if step not in firsts)]
    return merged


def _decks(options: Options) -> tuple[list[Game], list[str]]:
    if not 0 < len(options.decks) <= _MOST_DECKS:
        raise DrawoddsError(tr("give from 1 to {limit} decks", limit=_MOST_DECKS), argument="decks")
    plain = list(map(loaded, options.decks))
    names = [
        source if game.name == INLINE_DECK and isinstance(source, str) else game.title
        for source, game in zip(options.decks, plain, strict=True)
    ]
    uses = Counter(names)
    names = [name if uses[name] == 1 else f"{name} {n}" for n, name in enumerate(names, 1)]
    return [game_of(options, game) for game in with_each_others_cards(plain)], names


@contextmanager
def _naming(file: QuestionFile, question: Question, card: str | None = None) -> Iterator[None]:
    try:
        yield
    except DrawoddsError as error:
        if not question.key:
            error.argument = "ask" if error.argument == "question" else error.argument
            raise
        label = ", ".join(filter(None, [question.name, card]))
        place = printable(f"{file.name}: {question.key} ({label})")
        raise error.reworded(f"{place}: {error.cause}") from None


def _has_names(games: Sequence[Game], options: Options, names: Sequence[str]) -> bool:
    """Any colour of mana will do for another, since a deck need not make them all."""
    users = [name for name, _ in (*options.tag, *options.term)]
    choices = [MAKES.values() if name in MAKES.values() else [name] for name in names]
    return all(
        any(find(name, [*users, *game.tags, *game.attributes, *game.terms]) for name in choice)
        for choice in choices
        for game in games
    )


def _rows(question: Question, games: Sequence[Game], options: Options) -> Iterator[_Row]:
    options = options.but({"question": question.text})
    if question.each is None:
        yield _Row(question, None, dict.fromkeys(range(len(games)), options))
        return

    def for_card(card: Card) -> Options:
        by_name = any(has_mana_of_its_own(game, card.name) for game in games)
        write = partial(written_for, card, pays_by_name=by_name)
        texts = {name: list(map(write, getattr(options, name))) for name in ("then", "given")}
        terms = [(name, write(text)) for name, text in options.term]
        return options.but({**texts, "term": terms, "question": write(question.text)})

    situations = [situate(game, options) for game in games]
    for by_deck in cards_meeting(question.each, situations, question.text):
        name = next(iter(by_deck.values())).name
        try:
            yield _Row(question, name, {deck: for_card(card) for deck, card in by_deck.items()})
        except DrawoddsError as error:
            raise error.reworded(f"{printable(name)}: {error.cause}") from None


_Understood = dict[int, tuple[list[Asked], Sweep | None]]


def _understood(row: _Row, games: Sequence[Game], names: Sequence[str]) -> _Understood:
    """A slip, such as asking for three of a two-of, is refused only if it is one in every deck."""
    found: _Understood = {}
    for deck, options in row.options.items():
        with suppress(DrawoddsError):
            found[deck] = understood(options, games[deck])
    fits = bool(found) or row.card is not None
    for deck, options in row.options.items():
        try:
            found[deck] = found.get(deck) or understood(options, games[deck], fits_another=fits)
        except DrawoddsError as error:
            which = f"{printable(names[deck])}: " if found else ""
            raise error.reworded(which + error.cause) from None
    return dict(sorted(found.items()))


def _answered(row: _Row, by_deck: _Understood, sharing: int) -> dict[int, Odds]:
    options = next(iter(row.options.values()))
    asked = [each for of_deck, _ in by_deck.values() for each in of_deck]
    asked = [each._replace(is_one_of_many=row.card is not None) for each in asked]
    must_count = options.exact or (
        asked[0].queries.steps and asked[0].queries.steps.best is not None
    )
    results = answer_each(asked, options, 1 if must_count else sharing, _PRECISION)
    if not results[-1].finished:
        raise KeyboardInterrupt
    unread = iter(results)
    return {
        deck: joined([next(unread) for _ in of_deck], sweep, options.target)
        for deck, (of_deck, sweep) in by_deck.items()
    }


def _lines(
    row: _Row, results: dict[int, Odds], setups: Sequence[tuple[str, Setup]], names: Sequence[str]
) -> Iterator[ComparisonRow]:
    """One for each seat, and each place in a range. `setups` are the question's, by deck name."""
    cases: dict[str | None, dict[int, Answer]] = {}
    for deck, result in results.items():
        for answer in result.answers:
            case = case_of(answer, len({*result.setup.seats} - {PRIZES}), row.question)
            cases.setdefault(case, {})[deck] = replace(answer, method=result.method)
    options, result = next(iter(row.options.values())), next(iter(results.values()))
    restated = {deck: _restated(results[deck].setup, row.options[deck], setups) for deck in results}
    by_name = {names[deck]: setup for deck, setup in restated.items()}
    facts = [replace(setup, game="", deck=0) for setup in restated.values()]
    alike = all(each == facts[0] for each in facts)
    for case, answers in cases.items():
        yield ComparisonRow(
            name=row.question.name,
            question=options.question,
            card=row.card,
            answers=tuple(map(answers.get, range(len(names)))),
            then=tuple(options.then),
            given=tuple(options.given),
            distinct_question=result.distinct_question,
            setup=restated[min(answers)],
            setups=None if alike else by_name,
            case=case,
        )


def _restated(setup: Setup, options: Options, by_deck: Sequence[tuple[str, Setup]]) -> Setup:
    merged = for_every_deck(setup, by_deck, dict(options.term))
    return replace(merged, notes=(), steps=steps_in_words(options.then, setup.steps))


def _notes(
    games: Sequence[Game], names: Sequence[str], rows: Sequence[dict[int, Odds]]
) -> tuple[str, ...]:
    by_deck = []
    for deck, game in enumerate(games):
        setups = [row[deck].setup for row in rows if deck in row]
        counts = Counter(note for setup in setups for note in setup.notes)
        kept = (note for note, n in counts.items() if n == len(setups) or not _is_of_one_row(note))
        by_deck.append([*game.notes, *kept])
    notes = []
    for note in dict.fromkeys(note for of_deck in by_deck for note in of_deck):
        having = [name for name, of_deck in zip(names, by_deck, strict=True) if note in of_deck]
        notes.append(note if len(having) == len(games) else f"{listed(having)}: {note}")
    return tuple(notes)


def _is_of_one_row(note: str) -> bool:
    """Another row may use the name, and an estimate is marked where it stands."""
    return isinstance(note, Message) and note.code in (UNUSED_TERM, UNUSED_TAG, ESTIMATED)
