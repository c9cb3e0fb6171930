from fractions import Fraction
from math import comb, prod

import pytest
from hypothesis import given, settings

from drawodds import DrawoddsError, odds
from tests.helpers.generated import brute_force, cases, chances

# Small decks would otherwise never be tightened, nor use both forms of weight.
TIGHTENED = {"pooled._TIGHTEN_ABOVE": 0}
TUNINGS = {
    "as shipped": {},
    "always tightened": TIGHTENED,
    "sparse": TIGHTENED | {"weights._SMALL_WEIGHT_BITS": 0, "weights._SPARSE_TERM_WORK": -1000},
    "unread cards as a class": {"plan._LONG_SWEEP": 0},
    "as a crowd": {"fold._CROWD": 0, "fold._CROWDED_TABLE": 0},
    "with powers": {
        "power_fold._POWER_ABOVE": 1,
        "power_fold._POWER_TERMS": 0,
        "power_fold._POWER_SHARE": 0,
    },
    "sparse, then packed": {"weights._SMALL_WEIGHT_BITS": 0},
}


@settings(max_examples=500)
@given(cases)
def test_the_fold_agrees_with_every_deal(case):
    expected = brute_force(case)
    for tuning in TUNINGS.values():
        with pytest.MonkeyPatch.context() as patch:
            for name, value in tuning.items():
                patch.setattr(f"drawodds.exact.fold.{name}", value)
            assert list(map(chances, odds(**case, exact=True).answers)) == expected


@pytest.mark.parametrize(
    ("game", "question", "options", "expected"),
    [
        ("doudizhu", "landlord.rocket", {}, Fraction(comb(20, 2), comb(54, 2))),
        ("guandan", "any(rocket)", {}, Fraction(4 * comb(104, 23), comb(108, 27))),
        ("mahjong", "seven_pairs", {"deal": "me=14"}, Fraction(comb(34, 7) * 6**7, comb(136, 14))),
        (
            "mahjong",
            "thirteen_orphans",
            {"deal": "me=14"},
            Fraction(13 * 6 * 4**12, comb(136, 14)),
        ),
        (
            "a=1000,b=1000",
            "count(a) == 200",
            {"deal": "hand=400"},
            Fraction(comb(1000, 200) ** 2, comb(2000, 400)),
        ),
        (
            "poker",
            "all(count(A) <= 1)",
            {"deal": {f"p{seat}": 3 for seat in range(16)}},
            Fraction(sum(comb(16, n) * 3**n * comb(4, 4 - n) for n in range(5)), comb(52, 4)),
        ),
        (
            "bridge",
            "north.balanced",
            {},
            Fraction(
                sum(
                    orders * prod(comb(13, int(length)) for length in shape)
                    for shape, orders in {"4333": 4, "4432": 12, "5332": 12}.items()
                ),
                comb(52, 13),
            ),
        ),
    ],
)
def test_closed_forms(game, question, options, expected):
    assert odds(game, question, **options, exact=True).answers[0].fraction == expected


def test_a_sweep_of_every_size_of_the_largest_deck_is_exact():
    answers = odds("a=1000,b=1000", "count(a) >= 100", deal="hand=1..2000", exact=True).answers
    ways = sum(comb(1000, held) * comb(1000, 200 - held) for held in range(100, 201))
    assert answers[199].fraction == Fraction(ways, comb(2000, 200))
    assert [answers[98].fraction, answers[-1].fraction] == [0, 1]


def test_a_mean_over_the_table_is_the_sum_of_the_seats_means():
    seats = odds("doudizhu", "bombs").answers
    total = odds("doudizhu", "sum(bombs)").answers[0]
    assert total.mean_fraction == sum(seat.mean_fraction for seat in seats)


def test_given_is_not_holds():
    question = "north.count(A) >= 2"
    one_ace = odds("bridge", question, given="north.count(A) >= 1").answers[0].fraction
    that_ace = odds("bridge", question, holds="north=As").answers[0].fraction
    assert one_ace == 1 - Fraction(4 * comb(48, 12), comb(52, 13) - comb(48, 13))
    assert that_ace == 1 - Fraction(comb(48, 12), comb(51, 12))


def test_a_condition_that_only_some_answers_can_meet_leaves_the_rest_empty():
    answers = odds("a=3,b=3", "count(b)", given="count(a) >= 2", deal="hand=1..2").answers
    assert [answer.mean for answer in answers] == [None, 0]


TOO_LARGE = (
    ("poker", "max(count(h)) + (p0 + p1).count(h)"),
    {"deal": {f"p{seat}": 3 for seat in range(16)}},
)


def test_past_the_budget_the_answer_is_a_labelled_estimate():
    result = odds(*TOO_LARGE[0], **TOO_LARGE[1], seed=1)
    assert result.method == "simulation"
    assert result.answers[0].mean_fraction is None
    assert "estimate" in result.setup.notes[-1]


def test_exact_refuses_and_says_what_was_large():
    with pytest.raises(DrawoddsError, match="16 hand sizes"):
        odds(*TOO_LARGE[0], **TOO_LARGE[1], exact=True)
