"""`pays`, against trying every way to tap the lands; and what fetch lands find."""

from fractions import Fraction
from itertools import combinations, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drawodds import DrawoddsError, odds
from tests.helpers.magic import BASICS, fetch_land, land, spell, typed_land, write_facts

# Each symbol's ways: the colours that each land tapped for it may make.
ANY = "WUC"
SYMBOLS = {
    **{colour: [[colour]] for colour in ANY},
    "1": [[ANY]],
    "2": [[ANY, ANY]],
    "X": [[]],
    "W/P": [[]],
    "W/U": [["WU"]],
    "2/W": [["W"], [ANY, ANY]],
}
MAKES = ["W", "U", "C", "WU", "UC", "WUC", ""]


def can_tap(lands, symbols):
    for ways in product(*map(SYMBOLS.get, symbols)):
        wanted = [colours for way in ways for colours in way]
        for tapped in permutations(lands, len(wanted)):
            if all(set(a) & set(b) for a, b in zip(tapped, wanted, strict=True)):
                return True
    return False


@pytest.fixture(scope="module")
def facts(tmp_path_factory):
    cards = [
        *(land(f"Source {colours or 'nothing'}", colours) for colours in MAKES),
        spell("Rock", "{2}", 2) | {"produced_mana": ["W"]},
        *BASICS,
        typed_land("UR"),
        fetch_land("Strand", "Plains or Island"),
        fetch_land("Wilds", "basic land", "{T}, Sacrifice Wilds"),
        fetch_land("Vista", "basic Swamp, Mountain, or Forest"),
        fetch_land("Costly", "basic land", "{1}, {T}, Sacrifice this land"),
        land(
            "Overlook",
            text="When this land enters, sacrifice it. When you do, search your library for a "
            "basic Swamp, Mountain, or Forest card, put it onto the battlefield tapped.",
        ),
        spell("Grub", "{U}", 1),
        spell("Up // Down", "", 3)
        | {"layout": "split", "card_faces": [spell("Up", "{B}", 1), spell("Down", "{1}{U}", 2)]},
    ]
    return write_facts(tmp_path_factory.mktemp("facts") / "cards.json", cards)


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(MAKES), min_size=3, max_size=7),
    st.lists(st.sampled_from(list(SYMBOLS)), min_size=1, max_size=4),
    st.integers(1, 5),
)
def test_pays_agrees_with_every_way_to_tap(facts, lands, symbols, size):
    deck = "".join(f"1 Source {colours or 'nothing'}\n" for colours in lands) + "2 Rock\n"
    hands = list(combinations([*lands, "", ""], size))
    expected = Fraction(sum(can_tap(hand, symbols) for hand in hands), len(hands))
    cost = "".join(f"{{{symbol}}}" for symbol in symbols)
    assert odds(deck, f"pays('{cost}')", deal=[size], cards=facts).fraction == expected


@pytest.mark.parametrize(
    ("fetcher", "colours"),
    [("Strand", "ur"), ("Wilds", "b"), ("Vista", "b"), ("Overlook", "b"), ("Costly", "")],
)
def test_a_fetch_land_makes_what_it_can_find_in_this_deck(facts, fetcher, colours):
    deck = f"1 {fetcher}\n1 Island Mountain\n1 Swamp\n0 Plains\n4 Rock\n"
    for colour in "wubrg":
        result = odds(deck, f"pays('{colour}')", deal=[1], holds={"hand": fetcher}, cards=facts)
        assert result.fraction == (colour in colours)


def test_a_fetch_land_follows_the_copies(facts):
    options = {"deal": [1], "cards": facts}
    deck = "1 Strand\n0 Plains\n3 Rock\n"
    swept = odds(deck, "pays('W')", vary="Plains=0..1", against="Rock", **options)
    assert [answer.fraction for answer in swept.answers] == [0, Fraction(1, 2)]
    assert odds(deck, "pays('W')", add="Plains", **options).fraction == Fraction(2, 5)


@pytest.mark.parametrize(
    ("cost", "same"),
    [("Grub", "'U'"), ("'1uu'", "'{1}{U}{U}'"), ("'Up // Down'", "'B') or pays('1U'")],
)
def test_other_ways_to_write_a_cost(facts, cost, same):
    deck = "3 Island\n1 Swamp\n2 Grub\n4 Up // Down\n"
    first, second = (odds(deck, f"pays({c})", deal=[4], cards=facts).fraction for c in (cost, same))
    assert 0 < first == second < 1


@pytest.mark.parametrize(
    ("cost", "cause"),
    [("'1WQ'", "'Q' is not a mana symbol"), ("''", "empty"), ("Island", "no one mana cost")],
)
def test_a_bad_cost_is_refused(facts, cost, cause):
    with pytest.raises(DrawoddsError, match=cause):
        odds("20 Island\n40 Rock\n", f"pays({cost})", cards=facts)


def test_without_facts_the_tags_are_the_users(refusal):
    assert "--cards" in refusal("odds", "plains=20,other=40", "pays('W')")
    tags = {"land": "plains,ruin", "makes_w": "plains"}
    deck = "plains=10,ruin=10,other=40"
    assert (
        odds(deck, "pays('1W')", tag=tags).fraction
        == odds(deck, "has(plains, plains or ruin)").fraction
    )
