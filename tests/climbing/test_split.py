"""`split`, against a plain search and the plain rules."""

import json
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from drawodds import DrawoddsError, odds, split
from drawodds.climbing.plays import plays_of
from drawodds.games.notation import parse_cards
from tests.helpers.climbing import (
    PAO_DE_KUAI,
    PAO_DE_KUAI_FILE,
    RULES,
    fewest_plays,
    is_beaten,
    legal_plays,
    seeded_hands,
    stand_ins,
)
from tests.helpers.situations import situation_of

_, _, ONE_DECK, POWERS = RULES["one deck"]
DECK = Counter("3456789TJQKA2" * 4 + "XD")


def shown(hand, **options):
    return [play.cards for play in split("doudizhu", hand, **options).plays]


@pytest.mark.parametrize(
    ("game", "kinds", "wild"),
    [
        ("doudizhu", ONE_DECK, None),
        ("doudizhu", ONE_DECK, "7"),
        (PAO_DE_KUAI_FILE, PAO_DE_KUAI, None),
    ],
    ids=range(3),
)
def test_a_split_is_shortest_and_uses_each_card_once_in_legal_plays(game, kinds, wild):
    situation = situation_of(game, "me=20", wild=wild)
    for hand in seeded_hands(situation.game, random.Random(5), 20, wild):
        result = split(game, hand, deal="left=3", wild=wild)
        assert result.fewest == len(result.plays) == fewest_plays(hand, 1, kinds, wild)
        assert Counter("".join(play.cards for play in result.plays)) == Counter(hand)
        for play in result.plays:
            cards = parse_cards(situation.game, play.cards)
            assert play.kind in plays_of(situation.game, cards, situation.wild or 0)
            assert any(
                (legal[0], len(legal[3])) == (play.kind, len(own))
                for own in stand_ins(play.cards, wild)
                for legal in legal_plays(own, 1, kinds)
            )


@pytest.mark.parametrize(
    ("hand", "wild", "plays"),
    [
        ("33345", None, ["3334", "5"]),
        ("3456789TJ", None, ["3456789TJ"]),
        ("5678999TJQK", None, ["56789TJQK", "99"]),
        ("456789TTTT", None, ["456789", "TTTT"]),
        ("33XD", None, ["33", "XD"]),
        ("345666679", "9", ["34579", "6666"]),
    ],
)
def test_ties_keep_bombs_and_then_high_plays(hand, wild, plays):
    assert sorted(shown(hand, wild=wild)) == sorted(plays)


def test_the_chances_are_those_of_every_other_hand():
    hand, unseen = "3456799KKK2", "4567889TAAAD"
    seen = DECK - Counter(hand + unseen)
    replies = [list(legal_plays("".join(own), 1, ONE_DECK)) for own in combinations(unseen, 7)]
    for play in split("doudizhu", hand, deal="left=7", seen=seen).plays:
        mine = next(own for own in legal_plays(play.cards, 1, ONE_DECK) if own[0] == play.kind)
        beaten = sum(is_beaten(mine, each, POWERS) for each in replies)
        assert play.beaten.fraction == Fraction(beaten, len(replies))


@pytest.mark.parametrize(
    ("deal", "chance"),
    [
        ("landlord=9,partner=6", Fraction(3, 5)),
        ("landlord=9,peasant2=6", Fraction(3, 5)),
        ("地主=9,农民1=6", Fraction(3, 5)),
        ("me=8,Landlord=9,peasant1=6", Fraction(3, 5)),
        ("landlord=9,peasant1=8,peasant2=6", Fraction(3, 5)),
        ("peasant1=9,peasant2=6", 1),
        ("landlord=9,left=6", 1),
        ("peasant1=6", Fraction(2, 5)),
    ],
)
def test_only_the_other_side_is_a_threat(deal, chance):
    """One joker is among the 15 unseen cards."""
    result = split("doudizhu", "56789AA2", deal=deal, seen="333344445556667788899TTJJQQKKAD")
    assert next(play.beaten.fraction for play in result.plays if play.cards == "2") == chance


def test_both_others_are_opponents_until_the_landlord_is_known():
    hand = "3444567889TJQKAA2"
    assert split("doudizhu", hand).partners == ()
    assert split("doudizhu", hand, holds="landlord=KQ3").partners == ("peasant2",)


def test_without_sizes_it_only_says_what_could_be_beaten():
    plays = split("doudizhu", "34567D", seen=DECK - Counter("34567D" + "456789X")).plays
    assert [(play.beatable, play.beaten) for play in plays] == [(True, None), (False, None)]


def test_rank_and_extra_cards():
    hand = "334556789TJJKKA2D"
    result = split("doudizhu", hand)
    assert result.extra.plays.mean_fraction == Fraction(62257, 7770)
    assert result.dealt.plays.mean == pytest.approx(7.33, abs=0.03)
    shares = {own.value: own.probability for own in result.dealt.plays.distribution}
    assert result.dealt.more == pytest.approx(
        sum(shares.get(n, 0) for n in range(result.fewest + 1, 18))
    )
    assert (
        result.new_bomb.fraction
        == odds("doudizhu", "bombs > 0", deal="me=20", holds={"me": hand}).fraction
    )
    assert split("doudizhu", hand + "QQQ").extra is None


@pytest.mark.parametrize("deal", ["left=4,right=9", "me=2,left=4,right=9", "a=4,b=2,c=9"])
def test_my_seat_may_be_named_or_not(deal):
    result = split("doudizhu", "22", deal=deal)
    assert sorted(result.setup.seats.values()) == [(2,), (4,), (9,)]


def test_the_command(command, tmp_path):
    line = "split", "doudizhu", "3", "3", "3", "7", "X", "--wild", "7"
    assert "bomb (3)" in command(*line, "--plot", tmp_path / "split.svg")[1]
    assert json.loads(command(*line, "--json")[1])["plays"][1]["beatable"] is None
    assert command(*line, "--csv")[1].splitlines()[1].startswith("single,X,")


@pytest.mark.parametrize(
    ("game", "hand", "options", "cause"),
    [
        ("poker", "AhKh", {}, "plays"),
        ("doudizhu", "", {}, "no cards"),
        ("doudizhu", "33333", {}, "too many"),
        ("doudizhu", "3456789TJQKA2" * 3, {}, "too large"),
        ("doudizhu", "33", {"deal": "me=3,left=4"}, "not its size"),
        ("doudizhu", "33", {"deal": "partner=4"}, "opponent's size"),
        ("doudizhu", "33", {"deal": "landlord=2,peasant1=2,peasant2=4"}, "Leave your own seat"),
        ("doudizhu", "33", {"deal": "left=4..6"}, "one size"),
    ],
)
def test_refusals(game, hand, options, cause):
    with pytest.raises(DrawoddsError, match=cause):
        split(game, hand, **options)
