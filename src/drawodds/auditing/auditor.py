"""Running an audit's tests. Importing this module imports Numba."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from drawodds.auditing.cards import check_cards
from drawodds.auditing.deals import FAIR_DEALS, Shape
from drawodds.auditing.finding import Finding, Floats
from drawodds.auditing.questions import Questions
from drawodds.auditing.repeats import sift
from drawodds.auditing.sequence import check_sequence
from drawodds.auditing.terms import check_term
from drawodds.base.budget import WORK
from drawodds.base.errors import DrawoddsError, TooLargeError
from drawodds.base.language import tr
from drawodds.base.names import listed
from drawodds.base.statistics import SUSPICIOUS, holm
from drawodds.columns.code import Cards
from drawodds.columns.known import values_of
from drawodds.exact.count import count_answers
from drawodds.games.situation import Situation
from drawodds.importers.logs.hands import Log
from drawodds.questions.queries import Queries
from drawodds.questions.ratio import Ratio
from drawodds.results.types import Setup
from drawodds.results.types.audit import Audit, AuditTest

_TERM_WORK = WORK / 20  # for each of a game's own terms; a question that was asked gets it all


class Auditor:
    """What is known before any deal is read, so that many logs of one shape could share it."""

    def __init__(self, situation: Situation, questions: Questions, seed: int) -> None:
        self._situation, self._seed = situation, seed
        self._questions, self._asked, self._setup, self._meanings, self._caveat = questions
        game = situation.game
        self._shape = Shape(game.copies, [size for size in situation.table.sizes[0] if size])
        self._fair = self._shape.fair_deals(FAIR_DEALS, np.random.default_rng([seed, 0]))
        self._fair_values = self._values(self._fair)
        self._expected = list(map(self._exactly, self._questions.values()))

    def audit(self, log: Log) -> Audit:
        random = np.random.default_rng([self._seed, 1])
        cards = np.frombuffer(log.cards, np.int16).reshape(len(log.lines), -1)
        deals, repeats, repeated = sift(self._shape, cards, log.lines, log.boards, self._fair)
        findings, constant = [], []
        for question, logged, fair, expected in zip(
            self._questions, self._values(deals), self._fair_values, self._expected, strict=True
        ):
            if finding := check_term(question, logged, fair, expected, random):
                words = filter(None, (self._meanings.get(question), finding.detail))
                findings.append(finding._replace(detail="; ".join(words)))
            else:
                constant.append(question)
        if not self._asked:
            findings += self._of_cards(deals, random)
        if repeated and (not self._asked or len(deals) + repeats < len(cards)):
            findings.append(repeated)
        result = _result(findings, constant, len(deals), repeats, self._seed, self._setup)
        return replace(result, caveat=self._caveat)

    def _of_cards(self, deals: Cards, random: np.random.Generator) -> Iterator[Finding]:
        seats, cards = self._situation.seats, self._situation.game.cards

        def describe(seat: int, card: int) -> str:
            return tr("{card} in {seat}", card=cards[card].name, seat=seats[seat])

        yield from filter(None, [check_cards(self._shape, deals, self._fair, describe, random)])
        yield from check_sequence(self._shape, deals, self._fair, random)

    def _values(self, deals: Cards) -> list[Floats]:
        """For each question, its value by deal and hand."""
        by_question = [list(each.by_seat.values()) for each in self._questions.values()]
        queries = [query for own in by_question for query in own]
        packed = (
            values_of(queries, self._situation.table, deals)
            if queries
            else np.zeros((0, 0), np.int64)
        )
        columns = []
        for query, column in zip(queries, packed.T, strict=True):
            if isinstance(query.question, Ratio):
                different, places = np.unique(column, return_inverse=True)
                column = np.array([float(query.question.unpack(int(n))) for n in different])[places]
            columns.append(column.astype(np.float64))
        unread = iter(columns)
        return [np.column_stack([next(unread) for _ in own]) for own in by_question]

    def _exactly(self, queries: Queries) -> dict[float, float] | None:
        """How many hands of a deal have each value, on average. None if that is too large."""
        try:
            answers = count_answers(self._situation, queries, WORK if self._asked else _TERM_WORK)
        except TooLargeError:
            return None
        expected: Counter[float] = Counter()
        for answer in answers:
            if answer.fraction is not None:
                expected.update({0: float(1 - answer.fraction), 1: float(answer.fraction)})
            expected.update(
                {float(each.value): each.probability for each in answer.distribution or ()}
            )
        return dict(+expected)


def _result(
    findings: Sequence[Finding],
    constant: Sequence[str],
    deals: int,
    repeats: int,
    seed: int,
    setup: Setup,
) -> Audit:
    if not findings:
        raise DrawoddsError(
            tr("there is nothing to test: no question's value can vary in such deals")
        )
    adjusted = holm([finding.p for finding in findings])
    tests = tuple(
        AuditTest(
            name=finding.name,
            observed=finding.observed,
            expected=finding.expected,
            p=finding.p,
            adjusted_p=adjusted_p,
            method=finding.method,
            detail=finding.detail,
            spread=finding.spread,
            detectable=finding.detectable(SUSPICIOUS / len(findings)),
        )
        for finding, adjusted_p in zip(findings, adjusted, strict=True)
    )
    notes = (
        [tr("Not tested, as they cannot vary here: {constant}.", constant=listed(constant))]
        if constant
        else []
    )
    return Audit(
        deals=deals,
        repeats=repeats,
        suspicious=min(adjusted) < SUSPICIOUS,
        tests=tests,
        seed=seed,
        setup=replace(setup, notes=(*setup.notes, *notes)),
    )
