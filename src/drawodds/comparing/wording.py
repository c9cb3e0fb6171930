"""A comparison's rows in a player's words."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace

from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.base.text import counted
from drawodds.comparing.question_files import Question
from drawodds.games.mana import MAKES, MANA_COST
from drawodds.questions.steps.model import USUAL_MULLIGANS
from drawodds.results.types import Setup
from drawodds.results.types.odds import Answer

_BY_LANDS = re.compile(
    r"mulligan\((?P<low>\d+)<=count\((?P<lands>lands?)\)<=(?P<high>\d+)(?:,free=(?P<free>[01]))?"
    r",prefer=-abs\(count\((?P=lands)\)-(?P<best>\d+)\)\)",
    re.IGNORECASE,
)
_FROM_FACTS = {"mana_value", MANA_COST, *MAKES.values()}


def told_apart(questions: Iterable[Question]) -> Iterator[Question]:
    """A name that is taken gets a number."""
    taken: set[str] = set()
    for question in questions:
        name, number = question.name, 1
        while name in taken:
            number += 1
            name = f"{question.name} ({number})"
        taken.add(name)
        yield question._replace(name=name)


def steps_in_words(written: Sequence[str], words: Sequence[str]) -> tuple[str, ...]:
    """The usual mulligan rule needs no formula. `words` are those that `odds` has for each step."""
    rule = _BY_LANDS.fullmatch("".join(written[0].split())) if written else None
    if not rule:
        return tuple(words)
    text = tr(
        "keep a hand with {low} to {high} lands, or else mulligan, at most {times}; the cards put "
        "back do not count, and leave it nearest {best} lands",
        low=rule["low"],
        high=rule["high"],
        times=counted(USUAL_MULLIGANS, "time"),
        best=rule["best"],
    )
    if rule["free"] == "1":
        text += tr("; the first mulligan is free")
    return (text, *words[1:])


def for_every_deck(
    setup: Setup, by_deck: Sequence[tuple[str, Setup]], users_terms: Container[str]
) -> Setup:
    """What differs is said for each: `old: Forest (24 in the deck); new: Forest (26 in the deck)`.

    The user's terms stay, since they vary with the row's card and not with the deck.
    """

    def meaning(texts: Iterable[str | None]) -> str:
        said = {deck: text for (deck, _), text in zip(by_deck, texts, strict=True) if text}
        if len(different := set(said.values())) <= 1:
            return "".join(different)
        return "; ".join(
            tr("{label}: {text}", label=deck, text=text) for deck, text in said.items()
        )

    terms = {
        name: meaning(each.terms.get(name) for _, each in by_deck) or text
        for name, text in setup.terms.items()
        if name not in users_terms
    }
    wild = meaning(each.wild for _, each in by_deck)
    return replace(setup, terms={**setup.terms, **terms}, wild=wild)


def case_of(answer: Answer, seats: int, question: Question) -> str | None:
    """Which of a question's answers this is."""
    places = {**(answer.copies or {}), **(answer.deal or {})}
    parts = [f"{name}={number}" for name, number in places.items()]
    if answer.draw is not None:
        parts.append(_when(answer.draw, question.first_turn))
    if answer.seat and seats > 1:
        parts.append(answer.seat)
    return ", ".join(parts) or None


def _when(draws: int, first_turn: int | None) -> str:
    if first_turn is not None and draws >= first_turn:
        return tr("turn {number}", number=draws - first_turn + 1)
    return tr("after {draws}", draws=counted(draws, "draw")) if draws else tr("before drawing")


def left_out_note(questions: Sequence[Question]) -> str:
    names = "; ".join(question.name for question in questions)
    needs = dict.fromkeys(name for question in questions for name in question.needs)
    if needs.keys() <= _FROM_FACTS:
        return tr(
            "Mana and colours were not compared, since a list does not say what its spells cost or "
            "what its lands make. Look that up with {--cards:scryfall}. Left out: {questions}.",
            questions=names,
        )
    return tr(
        "Left out, for want of card facts ({names}): {questions}",
        names=listed(needs),
        questions=names,
    )
