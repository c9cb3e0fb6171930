from fractions import Fraction
from math import comb

import pytest

from drawodds import DrawoddsError, compare, odds
from drawodds.importers.loader import game_from_text
from tests.helpers.files import FORMAT_1


def test_format_1_opens_whole():
    question = "me.score * 100 + me.run(1) * 10 + me.count(wild and special)"
    result = odds(FORMAT_1, question, holds="me=123红*")
    assert result.answers[0].mean == (10 - 5 - 11) * 100 + 3 * 10 + 1
    assert (result.setup.game, result.setup.deck) == ("A sample game", 13)


def test_a_file_needs_no_attributes():
    text = "format = 1\nseats.me = 2\ncards = [{name = 'Hit', copies = 2}, {name = 'Miss'}]\n"
    assert str(odds(text, "count(hit) == 2").answers[0].fraction) == "1/3"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1\n", "", "format: this key is missing"),
        ("format = 1", "format = 2", "reads format 1, not 2"),
        ("copies = 2", "copys = 2", r"cards\[1\].copys: unknown key. Did you mean 'copies'"),
        ("copies = 2", "copies = 'two'", r"cards\[1\].copies: expected a whole number"),
        ("copies = 2", "copies = 900", "cards: the deck has 5,401"),
        ('rank = "W"', 'rank = "Z"', r"cards\[2\].rank: 'Z' is not one of"),
        ('"3", "W"]', '"3", "3"]', "attributes.rank.order: a value repeats"),
        ('["2", "3", "1"]', '["9"]', "attributes.rank.row: '9'"),
        ('from = "rank"', 'from = "size"', "attributes.points.from"),
        ("me = 4", "me = 40", "seats: they take 43"),
        ("total(cost)", "total(cots)", "terms.score: .* 'cost'"),
        ("rank == 'W'", "rank ==", "terms.wild: the question ends"),
        ('style = "grouped"', 'style = "fancy"', "notation.style"),
        ("[seats]", "[seats", "not valid TOML: .*line 35"),
    ],
)
def test_errors_name_the_key(old, new, message, tmp_path):
    text = FORMAT_1.read_text("utf-8")
    assert old in text
    (tmp_path / "game.toml").write_text(text.replace(old, new), "utf-8")
    with pytest.raises(DrawoddsError, match=message):
        odds(tmp_path / "game.toml", "count()")


def test_a_file_extends_a_preset():
    short = """
    format = 1
    extends = "holdem"
    without = { rank = ["2", "3", "4", "5"], terms = ["ties"], seats = ["you"] }
    seats.board = 3
    terms.paired = "sets(2) >= 1"
    """
    result = odds(short, "flush and not paired")
    assert (result.setup.deck, result.setup.seats) == (36, {"me": (2,), "board": (3,)})
    assert result.answers[0].fraction == Fraction(4 * comb(9, 5), comb(36, 5))
    with pytest.raises(DrawoddsError, match="unknown name 'ties'"):
        odds(short, "ties")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('extends = "pokr"', "extends: 'pokr' is not one of"),
        ('extends = "poker"\nwithout.rank = ["1"]', "without.rank: '1' is not one of"),
        ('extends = "poker"\nwithout.ranks = []', "Did you mean 'rank'"),
        ('extends = "doudizhu"\nsides = [["landlord"], ["peasant1"]]', "sides: give two sides"),
        ('extends = "doudizhu"\nsides = [["landlord"], ["boss"]]', "sides: 'boss' is not one of"),
        ("without.rank = []", "goes with extends"),
    ],
)
def test_a_bad_extension_is_refused(lines, message):
    with pytest.raises(DrawoddsError, match=message):
        odds(f"format = 1\n{lines}\n", "1")


@pytest.mark.parametrize(
    ("lines", "sides"),
    [
        ("", (("landlord",), ("peasant1", "peasant2"))),
        ('without.seats = ["peasant2"]', (("landlord",), ("peasant1",))),
        ('without.seats = ["landlord"]', ()),
        ('without.seats = ["peasant2"]\nseats.farmer = 17', ()),
        ('common = ["peasant2"]', (("landlord",), ("peasant1",))),
        ("sides = []", ()),
    ],
)
def test_sides_are_inherited_as_far_as_they_fit(lines, sides):
    assert game_from_text(f'format = 1\nextends = "doudizhu"\n{lines}\n').sides == sides


DEEP = "a." * 14 + "a"
HOSTILE = {
    "dotted key": ("a" + ".a" * 40_000 + " = 1", "line 2 has over 16 parts"),
    "quoted parts": ("[a" + ". 'a' .\"b\"" * 20_000 + "]", "line 2 has over 16 parts"),
    "inline key": ("x = { a" + ".a" * 400_000 + " = 1 }", "line 2 has over 16 parts"),
    "long number": ("seed = " + "9" * 5_000, "thousands of digits"),
    "long hex": ("seed = [0x" + "f" * 5_000 + "]\nask = []", "seed"),
    "deep tables": ("seed = " + f"{{ {DEEP} = " * 100 + "1" + "}" * 100 + "\nask = []", "seed"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_toml_that_would_stall_or_crash_is_refused_in_both_kinds_of_file(name):
    line, message = HOSTILE[name]
    with pytest.raises(DrawoddsError, match=message):
        odds(f"format = 1\n{line}\n", "1")
    with pytest.raises(DrawoddsError, match=message):
        compare("a=1,b=9", questions=f"format = 1\n{line}\n")


@pytest.mark.parametrize("option", ["seed", "target", "deal", "vary", "holds", "wild"])
@pytest.mark.parametrize("wrap", [int, lambda n: [n], lambda n: {"a": n}], ids=range(3))
def test_a_number_too_long_to_print_is_refused(option, wrap):
    with pytest.raises(DrawoddsError):
        odds("a=1,b=9", "count(a) > 0", **{option: wrap(10**5000)})
