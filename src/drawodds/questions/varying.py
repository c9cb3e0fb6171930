"""--vary, --against and --target: one question put to several decks, with one result."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from operator import or_
from typing import Literal, NamedTuple

from drawodds.base.errors import DrawoddsError
from drawodds.base.language import tr
from drawodds.base.text import printable
from drawodds.games.model import Game, copies_in, members
from drawodds.games.situation import Situation
from drawodds.games.sweeps import Reading, Sweep
from drawodds.questions.classes import card_sets, partition
from drawodds.questions.queries import Queries
from drawodds.questions.tree import leaves
from drawodds.results.types import Setup
from drawodds.results.types.odds import Answer, Odds, TargetVerdict

_MOST_ANSWERS = 20_000


class Asked(NamedTuple):
    """A question about one deck, as it was understood."""

    question: str
    situation: Situation
    queries: Queries
    setup: Setup
    copies: Mapping[str, int] | None = None
    distinct: "Asked | None" = None  # its other reading, in which no card fills two roles
    is_one_of_many: bool = False  # such as one card's row, which may well be "never"

    def both_readings(self, answer: "Callable[[Asked], Odds]") -> Odds:
        result = answer(self)
        if self.distinct is None or not result.finished:
            return result
        other = answer(self.distinct._replace(copies=self.copies))
        pairs = zip(result.answers, other.answers, strict=True)
        answers = tuple(replace(own, distinct=distinct) for own, distinct in pairs)
        return replace(
            result, answers=answers, distinct_question=other.question, finished=other.finished
        )

    def result(self, method: Literal["exact", "simulation"], answers: Sequence[Answer]) -> Odds:
        if self.copies:
            answers = [replace(each, copies=self.copies) for each in answers]
        return Odds(
            question=self.question,
            method=method,
            answers=tuple(answers),
            setup=self.setup,
            share=self.queries.are_shares,
            value_names=tuple(self.queries.usage.value_names) or None,
        )


Understand = Callable[[Game, bool], Asked]  # and whether to let slips pass


def reading_of(asked: Asked) -> Reading:
    situation, queries = asked.situation, asked.queries
    deck = (1 << len(situation.game.cards)) - 1
    roots = [root for query in queries.by_seat.values() for root in query.roots]
    sets = [*card_sets(leaves(*roots)), *(queries.steps.card_sets if queries.steps else ())]
    read = [cards for cards in sets if cards & deck not in (0, deck)]
    classes = partition([deck, *read])
    unread = deck & ~reduce(or_, read, 0)
    placed = tuple(map(sum, zip(situation.seen, *situation.table.held, strict=True)))
    return Reading(situation.tags, classes, unread, placed)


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
        error.argument = error.argument or "vary"
        raise error.reworded(cause) from None


def joined(results: Sequence[Odds], sweep: Sweep | None, target: Fraction | None) -> Odds:
    """One result for all the decks, or for those that a simulation reached before Ctrl-C."""
    whole = next((each for each in results if each.distinct_question), results[0])
    if sweep or target:
        answers = [answer for result in results for answer in result.answers]
        answers = [replace(answer, meets_target=_meets(answer, target)) for answer in answers]
        verdicts = target and tuple(_verdicts(answers, float(target)))
        whole = replace(whole, answers=tuple(answers), target=target, verdicts=verdicts or None)
    if sweep is None:
        return whole
    setups = [result.setup for result in results]
    # A note or a tag's size that changes with the copies is not true of the whole sweep.
    notes = [note for note in setups[-1].notes if all(note in setup.notes for setup in setups)]
    terms = {name: _without_size(setups, name) for name in setups[0].terms}
    if len({sweep.game.cards[card].name for card in members(sweep.varied)}) > 1:
        has, deck = copies_in(sweep.varied, sweep.game.copies), sum(sweep.game.copies)
        notes.append(
            tr("The list has {has} {group} in {deck} cards.", has=has, group=sweep.card, deck=deck)
        )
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


def _verdicts(answers: Sequence[Answer], target: float) -> Iterator[TargetVerdict]:
    lines: dict[object, list[int]] = {}
    for at, answer in enumerate(answers):
        lines.setdefault((answer.seat, *answer.place[1:]), []).append(at)
    for line in lines.values():
        reached = [at for at in line if answers[at].meets_target]
        nearest = max(line, key=lambda at: answers[at].probability or 0)
        intervals = {at: interval for at in line if (interval := answers[at].interval)}
        yield TargetVerdict(
            answers=tuple(line),
            reached=tuple(reached),
            shown=reached[0] if reached else nearest,
            fewer_untried=reached[:1] == line[:1] and any(answers[line[0]].place[:1]),
            too_close=tuple(at for at, (low, high) in intervals.items() if low <= target <= high),
        )
