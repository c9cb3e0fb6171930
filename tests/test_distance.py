"""Distance and useful tiles against two independent packages."""

import random

import pytest
import xiangting
from mahjong.shanten import Shanten
from oracles import moved

from drawodds import play
from drawodds.mahjong.shapes import goal_for
from drawodds.mahjong.tiles import FORMS
from drawodds.strategy.mahjong.outlook import distances


def hands(kinds, size, quads=0):
    shuffler = random.Random(f"{kinds} {size} {quads}")
    for _ in range(500):
        fours = shuffler.sample(kinds, quads)
        rest = [kind for kind in kinds if kind not in fours] * 4
        tiles = fours * 4 + shuffler.sample(rest, size - 4 * quads)
        yield tuple(tiles.count(kind) for kind in range(34))


def measured(hand, forms=FORMS):
    return distances([goal_for(forms, sum(hand) // 3)], [hand], [4 - held for held in hand])[0][0]


SAMPLES = {
    "random": (range(34), 13),
    "random, 14 tiles": (range(34), 14),
    "one suit": (range(9), 13),
    "one suit, 14 tiles": (range(9), 14),
    "honours": (range(27, 34), 13),
    "one quad": (range(34), 13, 1),
    "two quads": (range(18, 34), 14, 2),
    "three quads": (range(22, 34), 13, 3),
    "two melds called": (range(20, 34), 7),
    "a quad and three melds": (range(34), 4, 1),
}


@pytest.mark.parametrize("sample", SAMPLES)
def test_against_xiangting(sample):
    def theirs(hand):
        return xiangting.calculate_replacement_number(list(hand), xiangting.PlayerCount.FOUR)

    for hand in hands(*SAMPLES[sample]):
        ours = measured(hand)
        assert ours.distance == theirs(hand), hand
        if sum(hand) % 3 == 1:
            drawable = [kind for kind in range(34) if hand[kind] < 4]
            assert list(ours.useful) == [
                k for k in drawable if theirs(moved(hand, k, 1)) < ours.distance
            ]


@pytest.mark.parametrize("sample", list(SAMPLES)[:8])
def test_each_form_against_the_mahjong_package(sample):
    calculators = (
        Shanten.calculate_shanten_for_regular_hand,
        Shanten.calculate_shanten_for_chiitoitsu_hand,
        Shanten.calculate_shanten_for_kokushi_hand,
    )
    for hand in hands(*SAMPLES[sample]):
        for form, shanten in zip(FORMS, calculators, strict=True):
            assert measured(hand, (form,)).distance == shanten(list(hand)) + 1, (form, hand)


@pytest.mark.parametrize(
    ("hand", "options", "distance", "useful"),
    [
        ("123m456p13s11122z", {}, 1, {"2s": 4}),
        ("123m456p13s11122z", {"seen": "222s"}, 1, {"2s": 1}),
        ("123m78s11122z [666s]", {}, 1, {"6s": 1, "9s": 4}),
        ("123m78s11122z [6666s]", {}, 1, {"9s": 4}),
        ("123m456p13s11122z", {"seen": "2222s"}, 2, None),
        ("1111m234p567s789s", {}, 2, None),
        ("1111m2233p4455s1z", {"goal": "seven-pairs"}, 3, None),
        ("1122m3344p55s [777z]", {"goal": "seven-pairs"}, None, {}),
    ],
)
def test_seen_tiles_and_melds(hand, options, distance, useful):
    result = play("mahjong", hand, exact=True, **options)
    assert result.distance == distance
    assert useful is None or result.useful == useful
