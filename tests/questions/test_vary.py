"""--vary, --against and --target, and what Python users can do with a result."""

import csv
import io
import json
from fractions import Fraction
from math import comb

import pytest

from drawodds import DrawoddsError, deal, odds, play, simulate

DECK, THREE = "land=24,other=36", "count(land) >= 3"


def three_lands(lands, deck, hand):
    ways = sum(comb(lands, n) * comb(deck - lands, hand - n) for n in range(3, hand + 1))
    return Fraction(ways, comb(deck, hand))


@pytest.mark.parametrize("against", [None, "OTHER", "nothing"])
def test_each_deck_and_size_has_its_own_answer(against):
    result = odds(DECK, THREE, deal="hand=7..9", vary="land=0..30", against=against, target=0.5)
    for answer, (lands, hand) in zip(
        result.answers, [(n, size) for n in range(31) for size in (7, 8, 9)], strict=True
    ):
        expected = three_lands(lands, 36 + lands if against == "nothing" else 60, hand)
        assert (answer.copies, answer.deal) == ({"land": lands}, {"hand": hand})
        assert (answer.fraction, answer.meets_target) == (expected, expected >= 0.5)


def test_a_target_is_met_exactly():
    def meets(target):
        return (
            odds("a=9,b=1", "count(a) == 1", deal="hand=1", target=target).answers[0].meets_target
        )

    assert (
        list(map(meets, ["90%", 0.9, 90, Fraction(9, 10), "90.00001%", 1]))
        == [True] * 4 + [False] * 2
    )


def test_a_slip_is_refused_only_if_it_is_one_for_every_number():
    answers = odds("bolt=2,other=58", "sets(3, bolt) >= 1", vary="bolt=0..3").answers
    assert [answer.fraction for answer in answers] == [0, 0, 0, Fraction(comb(7, 3), comb(60, 3))]
    with pytest.raises(DrawoddsError, match="no value here has over"):
        odds("bolt=2,other=58", "sets(3, bolt) >= 1", vary="bolt=1..2")


def test_a_condition_may_be_impossible_for_some_numbers_only():
    answers = odds(DECK, THREE, given="count(land) >= 2", vary="land=1..3").answers
    assert [answer.probability is None for answer in answers] == [True, False, False]
    for ask in (odds, simulate):
        with pytest.raises(DrawoddsError, match="never hold"):
            ask(DECK, THREE, given="count(land) >= 2", vary="land=0..1")


def test_printings_of_one_name_vary_together():
    sheet = "Count,Name,Foil\n2,land,a\n2,land,b\n6,other,c\n"
    answers = odds(sheet, "count(land)", deal="hand=10", vary={"land": [1, 3, 6]}).answers
    assert [answer.mean for answer in answers] == [1, 3, 6]


@pytest.mark.parametrize(
    ("coloured", "cost", "sources"),
    [(1, 1, 14), (1, 2, 13), (2, 2, 21), (2, 3, 18), (2, 4, 16), (3, 3, 23)],
)
def test_frank_karstens_2022_column(coloured, cost, sources):
    keep = "2 <= lands <= (5 if mulligans == 0 else 4)"
    result = odds(
        {"white": 14, "land": 11, "spell": 35},
        f"count(white) >= {coloured}",
        term="lands=count(white or land)",
        given=f"lands >= {cost}",
        then=[f"mulligan({keep}, prefer=(-abs(lands - 3), count(white)))", f"draw({cost - 1})"],
        vary={"white": [sources - 1, sources]},
        against="land",
        target=89 + cost,
    )
    assert [answer.meets_target for answer in result.answers] == [False, True]


def test_simulation_varies_too():
    result = simulate(DECK, THREE, vary="land=20,28", trials=200_000, seed=1, compare=True)
    for answer, lands in zip(result.answers, (20, 28), strict=True):
        assert answer.exact.fraction == three_lands(lands, 60, 7)
        assert answer.probability == pytest.approx(answer.exact.probability, abs=0.005)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"vary": "other=1..3"}, "needs against="),
        ({"against": "other"}, "goes with vary="),
        ({"vary": "land=1..3", "against": "land"}, "another card"),
        ({"vary": "lnad=1..3"}, "Did you mean 'land'"),
        ({"vary": "land=3..1"}, "rising range"),
        ({"vary": "land"}, "one card and its copies"),
        ({"vary": "land=59..61"}, "with land=61, that takes 37 cards from 'other', which has 36"),
        ({"vary": "land=1..3", "holds": "hand=land=2"}, "with land=1, too many"),
        ({"vary": "land=1990", "against": "nothing"}, "limit is 2,000"),
        ({"target": "150%"}, "a chance"),
        ({"target": "most"}, "a chance"),
        ({"question": "count(land)", "target": "90%"}, "true-or-false"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(DrawoddsError, match=message):
        odds(**{"game": DECK, "question": THREE} | options)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (
            (THREE, "--deal", "hand=9", "--vary", "land=27..30", "--target", "90%"),
            "the fewest is 29 copies of land.",
        ),
        ((THREE, "--deal", "hand=7..14", "--target", "90%"), "the fewest is 11 cards in hand."),
        ((THREE, "--vary", "land=20..21", "--target", "99%"), "not reached; the nearest is"),
        ((THREE, "--vary", "land=40..41", "--target", "50%"), "fewer were not tried"),
        (
            ("2 <= count(land) <= 4", "--vary", "land=10..40", "--target", "77%"),
            "only 24 to 27 reach it",
        ),
        (
            (THREE, "--vary", "land=29..30", "--then", "draw(1..2)", "--target", "90%"),
            "(draw=2): the fewest is 29",
        ),
    ],
)
def test_the_text_names_the_fewest(command, options, said):
    assert said in command("odds", DECK, *options)[1]


def test_two_axes_in_every_output(command, tmp_path):
    line = "odds", DECK, THREE, "--vary", "land=28..29", "--deal", "hand=8..9", "--target", "90%"
    text = command(*line, "--plot", tmp_path / "grid.svg")[1]
    assert "land   hand=8   hand=9\n  28  82.52%   89.21%\n  29  85.03%   91.09%*\n" in text
    assert "copies of land" in (tmp_path / "grid.svg").read_text()
    last = json.loads(command(*line, "--json")[1])["answers"][-1]
    assert (last["copies"], last["deal"], last["meets_target"]) == ({"land": 29}, {"hand": 9}, True)
    row = list(csv.DictReader(io.StringIO(command(*line, "--csv")[1])))[-1]
    assert (row["copies"], row["size"], row["meets_target"]) == ("29", "9", "true")


def test_a_deck_may_be_a_dict_and_a_size_a_list():
    deck = {"land": 24, "Who, What = When": 36}
    for sizes in ([12, 7, 9], {"hand": [7, 9, 12]}, "hand=7,9,12"):
        answers = odds(deck, THREE, deal=sizes).answers
        assert [a.fraction for a in answers] == [three_lands(24, 60, n) for n in (7, 9, 12)]
    with pytest.raises(DrawoddsError, match="whose sizes"):
        odds("bridge", "hcp", deal=[13, 13])
    with pytest.raises(DrawoddsError, match="whole number"):
        odds({"land": -1}, THREE)


@pytest.mark.parametrize(
    ("result", "first"),
    [
        (
            lambda: odds(DECK, "count(land)", vary="land=0..1"),
            {"copies": 0, "value": 0, "probability": 1},
        ),
        (lambda: deal({"$a$": 2}, deal="hand=1"), {"hand": "$a$=1"}),
        (
            lambda: play("a=2,b=2", "a=1,b=1", goal="count(a)", then="redraw(best)"),
            {"throw": "b=1", "value": 1.5},
        ),
        (lambda: play("a=3,b=2", "a=1,b=1", deal="hand=1", goal="count(a) == 2"), {"discard": "b"}),
    ],
)
def test_every_result_has_rows_and_a_plot(result, first):
    result = result()
    assert first.items() <= result.rows()[0].items()
    figure = result.plot()
    assert result.setup.game in figure.axes[0].get_title()
    figure.savefig(io.BytesIO())
