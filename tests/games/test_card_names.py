"""Cards that are named by numbers, and cards with no copies."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from drawodds import DrawoddsError, deal, odds, play, simulate
from drawodds.importers.loader import load_game
from drawodds.results.games import game_data
from tests.helpers.generated import chances

NUMBERS = {10: 2, 2: 2, -1: 1, 3: 0, 9: 2, 1: 2, 4: 1}


def written_every_way(deck):
    toml = ", ".join(f"{{name = '{name}', copies = {n}}}" for name, n in deck.items())
    return [
        ",".join(f"{name}={n}" for name, n in deck.items()),
        "".join(f"{n} {name}\n" for name, n in deck.items()),
        "Name,Count\n" + "".join(f"{name},{n}\n" for name, n in deck.items()),
        f"format = 1\nseats.hand = 1\ncards = [{toml}]\n",
    ]


def longest_run(hand):
    return max(n for n in range(4) for low in hand if set(range(low, low + n)) <= set(hand))


@pytest.mark.parametrize("deck", written_every_way(NUMBERS), ids=["inline", "list", "csv", "toml"])
@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("total(name)", sum),
        ("run(1)", longest_run),
        ("count(name >= 9)", lambda hand: sum(card >= 9 for card in hand)),
        ("count(9) + count(name == '9') + count('9')", lambda hand: 3 * hand.count(9)),
        ("count(name in (3, '-1'))", lambda hand: hand.count(-1)),
        ("max(n * (count(n) > 0) for n in name)", max),
        ("count(3) + total(name, 3) + sets(1, 3) + run(1, 3) + most(3) + fewest(3)", lambda _: 0),
        ("fewest(2 or 3) + most(2 or 3)", lambda hand: hand.count(2)),
        ("sets(1)", lambda hand: len(set(hand))),
    ],
)
def test_every_function_against_all_hands(deck, question, value):
    hands = list(combinations(Counter(NUMBERS).elements(), 3))
    expected = {v: Fraction(n, len(hands)) for v, n in Counter(map(value, hands)).items()}
    assert chances(odds(deck, question, deal="hand=3", exact=True).answers[0]) == expected
    sampled = simulate(deck, question, deal="hand=3", trials=20_000, seed=1).answers[0]
    assert chances(sampled) == pytest.approx(expected, abs=0.02)


def test_a_number_keeps_its_spelling():
    question = "count('007') + count(name == '007') + total(name)"
    result = odds("12=1,007=2", question, deal="hand=2", holds="hand=007=2")
    assert (result.answers[0].mean, result.setup.holds) == (2 + 2 + 14, {"hand": "007=2"})
    assert game_data(load_game("12=1,007=2"))["attributes"] == {"name": ["007", "12"]}


def test_signs_and_quotes_keep_their_meaning():
    assert mean("+1=2,-1=3,0=1", "count(name == '+1')") == 2
    assert mean("9=2,007=3,5=1", "sum(count(n) for n in name if n not in ('9', '007'))") == 1
    with pytest.raises(DrawoddsError, match="unknown name '1'"):
        mean("-1=2,2=2", "count(1)")


def mean(deck, question):
    return odds(deck, question, deal={"hand": sum(load_game(deck).copies)}).answers[0].mean


@pytest.mark.parametrize("deck", ["10=1,2=1,skip=1,3=1", "2=1,7=1,007=1", "2=1,10=1,2.5=1"])
def test_a_jumbled_mix_has_no_order(deck):
    assert mean(deck, "count(2) + count(name == 2)") == 2
    for question in ("count(name >= 2)", "run(1)"):
        with pytest.raises(DrawoddsError, match="no order"):
            mean(deck, question)


def test_a_mix_in_order_stays_as_typed_and_says_so():
    deck = "7=1,9=1,10=1,J=1"
    assert (mean(deck, "count(name >= 10)"), mean(deck, "run(1)")) == (2, 3)
    assert "order typed: 7, 9, 10, J" in odds(deck, "run(1)", deal="hand=2").setup.notes[0]
    assert mean("J=1,10=1,9=1,7=1", "run(1)") == 3
    with pytest.raises(DrawoddsError, match="no order"):
        mean("J=1,10=1,9=1,7=1", "count(name >= 10)")
    assert not load_game("007=1,M=1").notes


def test_a_card_with_no_copies_is_known_to_every_command(command, refusal):
    deck, options = "copper=7,estate=3,silver=0", {"tag": "coin=silver", "deal": "hand=2"}
    assert odds(deck, "count(coin) == 0", **options).answers[0].fraction == 1
    dealt = deal(deck, given="count(estate or coin) == 2", **options)
    assert dealt.deals == ({"hand": "estate=2"},)
    advice = play(deck, "copper", goal="count(silver or estate) >= 1", deal="hand=1")
    assert advice.useful == {"estate": 3}
    assert "No copies: silver" in command("games", deck)[1]
    assert "the deck has 0" in refusal("odds", deck, "count()", "--holds", "hand=silver")


def test_rows_with_no_copies_spoil_nothing():
    spare = "".join(f"0,Spare {n},X\n" for n in range(3000))
    sheet = f"Count,Name,Cost\n{spare}4,Bolt,1\n3,Helix,2\n"
    assert mean(sheet, "total(cost) + count(spare_5)") == 10
    assert len(load_game(sheet).cards) == 2000
