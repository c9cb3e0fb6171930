"""A question that ends in /."""

import json
from fractions import Fraction

import pytest

from drawodds import DrawoddsError, odds, simulate

DECK, HAND = "a=3,b=5", "hand=3"


def test_equal_fractions_are_one_value():
    answer = odds(DECK, "count(b) / (2 * count(b) + 2 * (count(b) == 0))", deal=HAND).answers[0]
    assert [(o.value, o.fraction) for o in answer.distribution] == [
        (0, Fraction(1, 56)),
        (Fraction(1, 2), Fraction(55, 56)),
    ]


def test_every_output_shows_it(command, tmp_path):
    line = "odds", DECK, "count(a) / (1 + count(b))", "--deal", HAND
    outcome = json.loads(command(*line, "--json")[1])["answers"][0]["distribution"][1]
    assert (outcome["value"], outcome["value_fraction"]) == (1 / 3, "1/3")
    assert ",hand,0.3333333333333333,exact," in command(*line, "--csv")[1]
    assert "  1/3  53.5714%" in command(*line, "--plot", tmp_path / "ratio.svg")[1]
    assert "value" in (tmp_path / "ratio.svg").read_text()


def test_a_divisor_that_is_ever_zero_is_refused():
    with pytest.raises(DrawoddsError, match="divides by zero"):
        odds(DECK, "count(a) / count(b)", deal=HAND)
    with pytest.raises(DrawoddsError, match="divides by zero"):
        simulate("bridge", "13 / (13 - north.spades)", trials=10)
    assert odds(DECK, "count(a) / count(b)", deal=HAND, given="count(b) > 0").method == "exact"


@pytest.mark.parametrize("options", [{"given": "count(a) / 2"}, {"term": "half=count(a) / 2"}])
def test_it_comes_last(options):
    with pytest.raises(DrawoddsError, match="last operation"):
        odds(DECK, "half + 1" if "term" in options else "count(a)", deal=HAND, **options)
