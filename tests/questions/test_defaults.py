"""Notes on the attribute that a function took, and on wild cards that went unused."""

from fractions import Fraction

import pytest

from drawodds import deal, odds

RAINBOW = """
format = 1
attributes.colour.order = ["red", "green"]
attributes.value.order = [1, 2, 3]
cards = [{ colour = ["red", "green"], value = [1, 2, 3] }, { name = "joker" }]
wild.cards = ["joker"]
seats.me = 2
terms.pair = "most(wild=wild) >= 2"
"""


@pytest.fixture
def rainbow(tmp_path):
    path = tmp_path / "rainbow.toml"
    path.write_text(RAINBOW)
    return path


@pytest.mark.parametrize(
    ("question", "functions"),
    [("most(wild=wild) >= 2", "most"), ("pair", "most"), ("pair or run(1) >= 3", "most, run")],
)
def test_the_attribute_taken_by_default_is_named(rainbow, question, functions):
    result = odds(rainbow, question)
    [note] = result.setup.notes
    assert note.startswith(f"In {functions}, cards are grouped by colour.")
    assert "(value)" in note
    assert result.answers[0].fraction == Fraction(3 + 3 + 6, 21)  # two of a colour, or the joker


@pytest.mark.parametrize(
    "question", ["most(by=value, wild=wild) >= 2", "most(by=value, wild=joker)", "count(wild)"]
)
def test_no_note_when_all_is_said(rainbow, question):
    assert odds(rainbow, question).setup.notes == ()


@pytest.mark.parametrize(
    ("game", "question"), [("poker", "most()"), ("guandan", "count(A)"), ("a=3,b=9", "most()")]
)
def test_no_note_for_a_preset_or_a_single_attribute(game, question):
    assert odds(game, question, deal="me=3").setup.notes == ()


def test_unused_wild_cards_get_a_note(rainbow):
    unused = "In 'most(by=value) >= 2', the wild cards (joker) stand for no other card."
    result = odds(rainbow, "most(by=value) >= 2")
    assert result.answers[0].fraction == Fraction(3, 21)
    for setup in result.setup, deal(rainbow, given="most(by=value) >= 2").setup:
        [note] = setup.notes
        assert note.startswith(unused)
    assert deal(rainbow).setup.notes == ()
