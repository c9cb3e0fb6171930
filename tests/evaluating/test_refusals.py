"""What an evaluator refuses, and that a batch's error names its first bad row."""

import numpy as np
import pytest

from drawodds import DrawoddsError, evaluator

GOOD = [1] * 13 + [0] * 21


def but(*first):
    return [*first, *GOOD[len(first) :]]


@pytest.fixture(scope="module")
def shanten():
    function = evaluator("mahjong", "shanten")
    function([GOOD, but(2)])  # so that the quick path is tried
    return function


@pytest.mark.parametrize(
    ("hand", "message"),
    [
        (but(-1, 3), "-1.? is not a possible number of '1m'"),
        (but(5, 0, 0, 0, 0), "too many of '1m'.* 5 in all, but the deck has 4"),
        (but(257), "too many of '1m'.* 257 in all"),
        (but(65537), "too many of '1m'.* 65537 in all"),
        (but(2**32 + 1), "too many of '1m'"),
        (but(2**64 + 1), "not a possible number of '1m'"),
        (but(1, 32767, 32767, 5), "too many of '2m'"),  # 16 bits would add them up to 13
        (but(1, 0.5, 1.5), "0.5.? is not a possible number of '2m'"),
        (but(1, float("nan")), "not a possible number of '2m'"),
        (but(1, float("inf")), "not a possible number of '2m'"),
        (but(1, None), "not a possible number of '2m'"),
        (but(1, "1"), "not a possible number of '2m'"),
        (but(1, 1j), "not a possible number of '2m'"),
        (GOOD[:-1], "which are 34 from '1m' to '7z', but this has 33 numbers"),
        ([*GOOD, 0], "but this has 35 numbers"),
        (but(0), "shanten is for a hand of 13 tiles .* 12 tiles"),
        (but(4), "shanten is for a hand of 13 tiles .* 16 tiles"),
        ("11111m23456789p", "too many of '1m'"),
        ("123m456", "has no suit"),
        ("123m456p1134z [789s]", "takes no melds"),
        ({"1m": 1.5}, "whole number"),
        ({"8z": 1}, "8z"),
        (None, "a hand is text"),
        (13, "a hand is text"),
        ({"1m", "2m"}, "a hand is text"),
    ],
)
def test_an_impossible_hand_is_refused_alone_and_with_its_row(shanten, hand, message):
    with pytest.raises(DrawoddsError, match=f"^(?!row).*{message}"):
        shanten(hand)
    with pytest.raises(DrawoddsError, match=f"^row 2: .*{message}"):
        shanten([GOOD, but(2), hand, GOOD, but(9)])
    assert shanten(GOOD) == shanten("123456789m1234p") == 0


@pytest.mark.parametrize("dtype", [*np.typecodes["AllInteger"], ">i4", "f4"])
def test_no_type_of_array_wraps_a_count_round(shanten, dtype):
    limits = np.iinfo("i4" if dtype == "f4" else dtype)
    counts = [5, -1, -255, -65535, 257, 65537, 2**32 + 1, limits.min + 1, limits.max]
    for count in {count for count in counts if limits.min <= count <= limits.max} - {1}:
        rows = np.array([GOOD, but(count)], dtype)
        with pytest.raises(DrawoddsError, match=r"^row 1: .*'1m'"):
            shanten(rows)
        with pytest.raises(DrawoddsError, match="'1m'"):
            shanten(rows[1])


def test_rows_are_numbered_across_chunks(shanten):
    rows = np.tile(GOOD, (10_000, 1))
    rows[7900, :5] = 5, 0, 0, 0, 0
    with pytest.raises(DrawoddsError, match=r"^row 7900: too many of '1m'"):
        shanten(rows)


@pytest.mark.parametrize("shape", [(0, 33), (2, 33), (2, 0), (2, 34, 1), (2, 2, 34), ()])
def test_an_array_of_the_wrong_shape(shanten, shape):
    with pytest.raises(DrawoddsError, match=r"a count for each|not a possible number"):
        shanten(np.ones(shape, int))


def test_riichi_points_34_counts_to_mahjong():
    for hand in (GOOD, [GOOD], np.array([GOOD])):
        with pytest.raises(DrawoddsError, match=r"37 .* red fives apart.* 'mahjong'"):
            evaluator("riichi", "shanten")(hand)


@pytest.mark.parametrize(
    ("game", "question", "message"),
    [
        ("holdem", "equity", "several seats"),
        ("holdem", "wins", "several seats"),
        ("holdem", "strength > you.strength", "several seats"),
        ("bridge", "(north + south).hcp", "several seats"),
        ("bridge", "hcp - north.hcp", "several seats"),
        ("doudizhu", "any(bombs)", "several seats"),
        ("land=24,other=36", "mulligans == 0", "no steps"),
        ("poker", "strenght", "unknown name 'strenght'"),
        ("poker", "shanten", "needs a mahjong game"),
        ("holdem", "count(A) >= 3", "own cards can never meet this"),
    ],
)
def test_a_question_is_refused_before_any_hand(game, question, message):
    with pytest.raises(DrawoddsError, match=message):
        evaluator(game, question)


def test_options_are_checked_as_in_odds():
    with pytest.raises(DrawoddsError, match="cannot honour wild"):
        evaluator("poker", "strength", wild="2")
    with pytest.raises(DrawoddsError, match="term= takes text"):
        evaluator("poker", "flush", term=3)


@pytest.mark.parametrize(
    ("game", "question", "hand", "board", "message"),
    [
        ("omaha", "strength", "AhKhQsJs2c3c4c", None, "Give them apart"),
        ("holdem", "count(A)", "AhKhAs2c3c", None, "Give them apart"),
        ("holdem", "strength", "AhKh", "Ah2c3c", "^too many of 'Ah'"),
        ("holdem", "strength", ["QsQd", "AhKh"], "Ah2c3c", "^row 1: too many of 'Ah'"),
        ("holdem", "strength", ["QsQd", "AhKh"], ["2c3c4c", None], "^row 1: a hand is text"),
        ("holdem", "strength", "AhKhQh", "2c3c4c", "at most 2"),
        ("holdem", "strength", ["AhKh"], ["2c3c4c"] * 2, "1 hand and 2 boards"),
        ("holdem", "strength", "AhKh", ["2c3c4c"], "one hand takes one board"),
        ("poker", "strength", "AhKh", "2c3c4c", "has no board"),
        ("poker", "count(K) / count(A)", "KhKs", None, "divides by zero"),
        ("poker", "count(K) / count(A)", ["AhKs", "KhKs"], None, "^row 1: .* divides by zero"),
        ("doudizhu", "beats('33')", ["445", "333"], None, "^row 1: .*the play to beat leaves 2"),
    ],
)
def test_boards_divisors_and_plays(game, question, hand, board, message):
    with pytest.raises(DrawoddsError, match=message):
        evaluator(game, question)(hand, board)


def test_the_quick_path_sees_a_card_in_both_hand_and_board():
    strength, hand = evaluator("holdem", "strength"), [1, 1] + [0] * 50
    assert strength(hand, [0] * 49 + [1] * 3) // 1_000_000 == 6
    with pytest.raises(DrawoddsError, match="too many of '2c'"):
        strength(hand, [1] + [0] * 49 + [1] * 2)
