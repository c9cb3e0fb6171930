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
from drawodds.results.types.comparison import ComparisonRow
from drawodds.results.types.odds import Answer

_BY_LANDS = re.compile(
    r"mulligan\((?P<low>\d+)<=count\((?P<lands>lands?)\)<=(?P<high>\d+)(?:,free=(?P<free>[01]))?"
    r",prefer=-abs\(count\((?P=lands)\)-(?P<best>\d+)\)\)",
    re.IGNORECASE,
)
_MULLIGAN = re.compile(r"\s*mulligan\b", re.IGNORECASE)
_PLAIN_DRAW = re.compile(r"\s*draw\s*\(\s*([0-9]{1,6})\s*\)\s*", re.IGNORECASE)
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


def is_mulligan(step: str) -> bool:
    return bool(_MULLIGAN.match(step))


def but_mulligans(steps: Iterable[str]) -> list[str]:
    return [step for step in steps if not is_mulligan(step)]


def with_remarks(
    lines: Sequence[ComparisonRow], questions: Iterable[Question], added: Sequence[str]
) -> Iterator[ComparisonRow]:
    """Each row says what its label would hide about its steps.

    `added` are the caller's steps, which the author of a file's names and turns did not foresee.
    """
    labelled = {q.name for q in questions if q.is_labelled}
    steps_differ = len({line.then for line in lines}) > 1
    some_mulligan = any(is_mulligan(step) for line in lines for step in line.then)
    for line in lines:
        parts = []
        if line.name in labelled:
            parts += [_extra(added)] if added else []
        elif steps_differ and not line.card:
            parts.append(_moment(but_mulligans(line.then), line.answers))
        if some_mulligan and not any(map(is_mulligan, line.then)):
            parts.append(tr("no mulligan"))
        yield replace(line, remark=", ".join(filter(None, parts)) or None)


def _draws(steps: Sequence[str]) -> int | None:
    """How many cards the steps draw, if they do nothing else."""
    plain = [found for step in steps if (found := _PLAIN_DRAW.fullmatch(step))]
    return sum(int(found[1]) for found in plain) if len(plain) == len(steps) else None


def _extra(steps: Sequence[str]) -> str:
    draws = _draws(steps)
    extra = ", ".join(steps) if draws is None else counted(draws, "draw")
    return tr("plus {steps}", steps=" ".join(extra.split()))


def _moment(steps: Sequence[str], answers: Iterable[Answer | None]) -> str:
    if any(answer and answer.draw is not None for answer in answers):
        others = [step for step in steps if ".." not in step]  # the row's case tells of the range
        return _extra(others) if others else ""
    if (draws := _draws(steps)) is None:
        return tr("after {steps}", steps=counted(len(steps), "step"))
    return tr("after {draws}", draws=counted(draws, "draw")) if draws else tr("opening hand")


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


def chance_notes(lines: Iterable[ComparisonRow]) -> Iterator[str]:
    """One for each step that broke a tie at random, however many rows and decks it did so in."""
    ties: dict[tuple[int, str], list[tuple[float, bool, str]]] = {}
    for line in lines:
        for answer in line.answers:
            if answer and answer.history:
                for step, chance in enumerate(answer.history.by_chance, 1):
                    if chance:
                        kind = line.then[step - 1].partition("(")[0].strip()
                        tie = chance, answer.method == "simulation", line.name
                        ties.setdefault((step, kind), []).append(tie)
    for (step, kind), found in sorted(ties.items()):
        most, is_estimate, _ = max(found)
        yield tr(
            "Step {step} ({kind}) left a choice to chance in up to {often} of deals, for: {rows}.",
            step=step,
            kind=kind,
            often=f"~{max(most, 0.001):.1%}" if is_estimate else f"{max(most, 0.0001):.2%}",
            rows="; ".join(dict.fromkeys(name for _, _, name in found)),
        )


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
