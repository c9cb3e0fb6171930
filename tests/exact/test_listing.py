"""The listing engine, against every deal and against the fold."""

from contextlib import contextmanager
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drawodds import odds
from drawodds.base.errors import TooLargeError
from drawodds.exact import route as routes
from drawodds.exact.listing import plan
from drawodds.exact.listing.cases import likely_events
from drawodds.exact.listing.groups import Groups
from drawodds.questions.queries import check_question
from tests.helpers.generated import brute_force, cases, chances
from tests.helpers.situations import situation_of


@contextmanager
def only_listing(*, by_events=False):
    def no_fold(*_):
        raise TooLargeError("the fold is switched off")

    choices = plan._choices
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(routes, "_fold", no_fold)
        if by_events:  # on a small deck, the plain listing would always be cheaper
            patch.setattr(plan, "_choices", lambda *roots: choices(*roots)[:1])
        yield


@settings(max_examples=300)
@given(cases, st.booleans())
def test_the_listing_agrees_with_every_deal(case, by_events):
    expected = brute_force(case)
    with only_listing(by_events=by_events):
        assert list(map(chances, odds(**case, exact=True).answers)) == expected


SMALL_POKER = """
format = 1
attributes.rank.order = ["A", "B", "C"]
attributes.suit.order = ["x", "y", "z"]
cards = [{ rank = ["A", "B", "C"], suit = ["x", "y", "z"] }]
seats = { p = 3, q = 3, board = 2 }
"""
FLUSHES = [
    "most(by=suit) >= 2",
    "most(by=suit, wild=A) >= 3",
    "max(high('11', s) if count(s) >= 2 else 0 for s in suit)",
    "any(run(1, s, wild=Ax) >= 2 for s in suit) + 2 * (most(not Ax, by=suit) >= 2)",
    "(count(x) >= 2) + 2 * (count(y) >= 2) + sets(2)",
]


@pytest.mark.parametrize(
    ("term", "question", "holds"),
    list(product(FLUSHES, ["p.it - 3 * q.it", "(p + board).it >= (q + board).it"], [None, "p=Bx"])),
)
def test_flushes_that_can_come_together_are_counted_once(term, question, holds):
    options = {"term": {"it": term}, "holds": holds, "given": "board.count(Cz) == 0"}
    situation = situation_of(SMALL_POKER, None, holds, None, options["term"])
    assert likely_events(check_question(situation, question).by_seat[None].roots)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Groups, "plan", lambda *_: None)
        folded = odds(SMALL_POKER, question, **options, exact=True)
    with only_listing(by_events=True):
        assert odds(SMALL_POKER, question, **options, exact=True) == folded


def test_seats_that_are_read_together_are_listed_as_one():
    with only_listing():
        answer = odds("holdem", "me.category == 8").answers[0]
    assert answer.fraction == Fraction(41_584, 133_784_560)


def test_a_question_with_too_many_values_is_not_listed():
    deck = ",".join(f"{3**card}=1" for card in range(21))
    with only_listing(), pytest.raises(TooLargeError, match="different values"):
        odds(deck, "total(name)", deal="hand=10", exact=True)
