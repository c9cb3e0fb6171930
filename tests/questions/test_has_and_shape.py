"""`has` against a plain matching, and bridge's shapes and losers against their definitions."""

import random
from fractions import Fraction
from itertools import combinations, permutations, product
from math import comb, prod

import pytest

from drawodds import DrawoddsError, odds


@pytest.mark.parametrize("seed", range(40))
def test_has_against_a_plain_matching(seed):
    rng = random.Random(seed)
    needs = [(rng.choice([1, 1, 2]), rng.sample("abcde", rng.randint(1, 3))) for _ in range(3)]
    roles = [cards for copies, cards in needs for _ in range(copies)]
    hands = list(combinations("aabbccdde", 5))
    matched = sum(
        any(all(map(list.__contains__, roles, cards)) for cards in permutations(hand, len(roles)))
        for hand in hands
    )
    conditions = [f"{copies}*({' or '.join(cards)})" for copies, cards in needs]
    question = f"has({', '.join(conditions)})"
    result = odds("a=2,b=2,c=2,d=2,e=1", question, deal="hand=5", exact=True)
    assert result.answers[0].fraction == Fraction(matched, len(hands))


def test_has_limits_overlaps_and_not_conditions():
    names = [f"c{n}" for n in range(20)]
    deck = ",".join(f"{name}=1" for name in [*names, "joker"])
    result = odds(deck, f"has({', '.join(names)})", deal="hand=20")
    assert result.answers[0].fraction == Fraction(1, 21)
    with pytest.raises(DrawoddsError, match="overlap in over"):
        odds(deck, f"has({', '.join(f'{name} or joker' for name in names)})")


@pytest.mark.parametrize(
    ("pattern", "fits"),
    [
        ("5431", lambda lengths: lengths == [1, 3, 4, 5]),
        ("4-4-3-2", lambda lengths: lengths == [2, 3, 4, 4]),
        ("544", lambda lengths: lengths == [0, 4, 4, 5]),
        ("10-1-1-1", lambda lengths: lengths == [1, 1, 1, 10]),
        ("55xx", lambda lengths: lengths.count(5) == 2),
        ("4xxx", lambda lengths: 4 in lengths),
        ("xxx0", lambda lengths: 0 in lengths),
    ],
)
def test_shape(pattern, fits):
    hands = sum(
        prod(comb(13, length) for length in lengths)
        for lengths in product(range(14), repeat=4)
        if sum(lengths) == 13 and fits(sorted(lengths))
    )
    result = odds("bridge", f"north.shape('{pattern}')", exact=True)
    assert result.answers[0].fraction == Fraction(hands, comb(52, 13))


@pytest.mark.parametrize(
    ("hand", "losers"),
    [("AKQ2.T98.543.J72", 9), ("K.Q2.Q32.AK65432", 6), ("AKQJT98765.K2.A.", 1)],
)
def test_losers(hand, losers):
    assert odds("bridge", "north.losers", holds={"north": hand}).answers[0].mean == losers


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("shape('5432')", "no hand of 13 cards"),
        ("shape('55')", "no hand of 13 cards"),
        ("shape('77xx')", "no hand of 13 cards"),
        ("(north + south).shape('14-4-4-4')", "no hand of 26 cards"),
        ("shape('10111')", "has 5 lengths"),
        ("shape('55x')", "has 3 lengths"),
        ("shape(5-4-3-1)", "in quotes"),
        ("has()", "the form is"),
        ("has(0*A)", "at least 1"),
        ("has(A and K)", "no card"),
        ("has(2*points >= 3)", "in brackets"),
        ("has(2*A or K)", "in brackets"),
    ],
)
def test_refusals(question, message):
    with pytest.raises(DrawoddsError, match=message):
        odds("bridge", question)
