import pytest

from drawodds import DrawoddsError, play
from drawodds.mahjong import contest
from tests.helpers import oracles

KINDS = ["1m", "4m", "7m", "1p", "4p", "7p", "1s", "4s", "7s", "1z", "4z", "7z", "3m"]


def test_the_recurrence_is_best_play_on_a_small_wall():
    # Five pairs and three singles; the wall has the singles' mates and a new kind.
    hand, wall = (2, 2, 2, 2, 2, 1, 1, 1, 0), (0, 0, 0, 0, 0, 3, 3, 3, 2)
    assert contest.expected_draws(3, 11) == oracles.best_seven_pairs(hand, wall)[0]


@pytest.mark.parametrize("pairs", range(7))
def test_the_output_is_the_solvers_fraction(pairs):
    hand = "".join(KINDS[: 13 - pairs] + KINDS[:pairs])
    fraction = play("mahjong", hand, goal="seven-pairs").fraction
    residue = int(contest.solve(f"1\n{hand}\n").removeprefix("Case #1: "))
    assert residue * fraction.denominator % contest.MODULUS == fraction.numerator % contest.MODULUS


def test_a_file_as_windows_saves_it_in_either_spelling(command, tmp_path):
    text = "2 \r\n\r\n1m9m1p9p1s9s1z2z3z4z5z6z7z\r\n 112233m445566p1z"
    (tmp_path / "in.txt").write_bytes(text.encode("utf-16"))
    assert command("chiitoitsu", tmp_path / "in.txt")[1] == "Case #1: 927105416\nCase #2: 31\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("two\n", "line 1"),
        ("2\n112233m445566p1z\n", "line 3: .* 2 hands"),
        ("1\n112233m445566p1z\n112233m445566p1z\n", "line 3: .* 1 hand,"),
        ("1\n1m1m1m2m3m4m5m6m7m8m9m1p2p\n", "line 2: .* 3 of 1m"),
        ("1\n1m2m3m\n", "line 2: .* 13 tiles"),
        ("1\n1m9m1p9p1s9s1z2z3z4z5z6z8z\n", "line 2: .* '8z'"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(DrawoddsError, match=message):
        contest.solve(text)
