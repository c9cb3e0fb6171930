"""Distance and useful tiles against two independent packages."""

import pytest
import xiangting
from mahjong.shanten import Shanten

from drawodds import play
from drawodds.mahjong.tiles import FORMS
from tests.helpers.oracles import moved
from tests.helpers.sample_hands import SAMPLES, hands, measured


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
