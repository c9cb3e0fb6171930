"""The count of ready hands, against a brute force."""

import random
from collections import Counter
from itertools import product
from math import comb, prod

import numpy as np
import pytest

from drawodds import DrawoddsError, play
from drawodds.mahjong.danger import Threat, danger, hands_of_sets, ready_hands
from drawodds.mahjong.rules import meets_goal
from drawodds.mahjong.tiles import TILES


def tiles(written):
    held = Counter(digit + group[-1] for group in written.split() for digit in group[:-1])
    return tuple(held[tile] for tile in TILES)


def changed(hand, tile, by):
    return (*hand[:tile], hand[tile] + by, *hand[tile + 1 :])


def waits_of(hand, goal):
    free = (tile for tile in range(len(TILES)) if hand[tile] < 4)
    return {tile for tile in free if meets_goal(goal, changed(hand, tile, 1), ())}


def is_two_pairs(hand, waits):
    if len(waits) != 2 or min(hand[tile] for tile in waits) < 2:
        return False
    first, second = waits
    rest = changed(changed(hand, first, -2), second, -2)
    spare = next(tile for tile in range(27, 34) if not rest[tile])
    return meets_goal("standard", changed(rest, spare, 2), ())


def every_ready_hand(unseen, size):
    for hand in product(*(range(copies + 1) for copies in unseen)):
        if sum(hand) == size and (waits := waits_of(hand, "any")):
            is_open = (
                len(waits) > 1 and waits_of(hand, "standard") and not is_two_pairs(hand, waits)
            )
            yield waits, prod(map(comb, unseen, hand)) * (5 if is_open else 1)


@pytest.mark.parametrize(
    ("wall", "melds"),
    [
        ("1112222333445m 5566p", 0),
        ("22334455667788m 11z", 0),
        ("11223m 445566p 11s 777z", 0),
        ("119m 19p 199s 123456677z", 0),
        ("1111222233334m 77z", 1),
        ("11222233m 55566p 111z", 1),
        ("3344556m 2223p 11z", 2),
        ("1123m 77p 455s", 3),
        ("11m 7p 222z", 4),
    ],
)
def test_danger_is_the_share_that_a_brute_force_finds(wall, melds):
    unseen, every = tiles(wall), range(len(TILES))
    hands = list(every_ready_hand(unseen, 13 - 3 * melds))
    waited = sorted(set().union(*(waits for waits, _ in hands)))
    for safe in [[], *([tile] for tile in random.Random(1).sample(waited, 3))]:
        left = [(waits, weight) for waits, weight in hands if waits.isdisjoint(safe)]
        total = sum(weight for _, weight in left)
        assert ready_hands(unseen, Threat(safe, melds))[0] == total
        shares = [sum(n for waits, n in left if tile in waits) / (total or 1) for tile in every]
        found = danger(unseen, [Threat(safe, melds)], every)
        assert found == (pytest.approx(shares, abs=1e-12) if total else None)


def test_the_hands_of_a_full_wall_that_wait_on_one_tile():
    barred = np.zeros((2, len(TILES)), bool)
    barred[1, 0] = True
    total, others = hands_of_sets((4,) * len(TILES), barred, 4, open_wait=1)
    assert total - others == 1_078_779_323_540


HAND = "1689m9p1344079s33z"


def dangers(**options):
    result = play("riichi", HAND, exact=True, draws=4, **options)
    return result, {each.card: each.danger for each in result.discards}


@pytest.mark.parametrize(
    ("options", "gone"),
    [
        ({"riichi": ["44m2p", "4m0p3z"], "seen": "5p"}, "44m25p3z"),
        ({"riichi": "444m", "seen": ["4m", "4m"]}, "444m"),
        ({"riichi": ["4m", "44m"], "seen": ["44m", "4m"]}, "444m"),
        ({"riichi": "05p", "seen": "5p"}, "05p"),
        ({"riichi": ["0p", "55p"]}, "05p"),
        ({"riichi": "5555p"}, "0555p"),
        ({"riichi": "0s"}, "5s"),  # the hand has the red one
        ({"riichi": "333z"}, "33z"),  # and two of these
        ({"riichi": "77z", "dora": "7z"}, "77z"),  # an indicator was never thrown
    ],
)
def test_a_safe_kind_is_seen_as_often_as_in_the_list_with_most(options, gone):
    implied, written = dangers(**options)[0], dangers(**options | {"seen": gone})[0]
    assert implied.wall == 122 - sum(map(str.isdigit, gone)) - ("dora" in options)
    assert implied.discards == written.discards


def test_copies_of_a_safe_tile_leave_the_wall():
    result = play("riichi", "12345678m345p556s", riichi="33m66m99m", draws=8, exact=True)
    ready = next(each for each in result.discards if each.card == "6s")
    assert (result.wall, ready.waits) == (116, {"3m": 1, "6m": 1, "9m": 2})
    assert ready.win_by[-1] == pytest.approx(1 - comb(112, 8) / comb(116, 8))


@pytest.mark.parametrize(("seen", "wall"), [("9m", 121), ("9m3s", 120)])
def test_a_safe_tile_that_was_called_is_not_seen_again(seen, wall):
    assert play("riichi", "12345678m556p[345s]", riichi="3s", seen=seen, exact=True).wall == wall


def test_several_riichi_are_each_a_risk():
    seen = "4m2p3z9s"
    first, second, both = (
        dangers(riichi=safe, seen=seen)[1] for safe in ("4m2p3z", "9s3z", ["4m2p3z", "9s3z"])
    )
    assert both == pytest.approx({c: 1 - (1 - first[c]) * (1 - second[c]) for c in both})
    assert both["3z"] == second["9s"] == 0 < both["9s"]
    assert first["1m"] < first["9p"] < first["4s"]


def test_the_text_sets_the_safest_beside_the_best(command):
    text = command("play", "riichi", HAND, "--riichi", "4m2p1z3z", "--exact", "--draws", "9")[1]
    assert "Safest discard: 3z, which deals in 0.0%" in text
    assert "\n3z " in text


@pytest.mark.parametrize(
    ("game", "safe", "cause"),
    [
        ("mahjong", "1z", "needs a game with riichi"),
        ("riichi", "123456789m123456789p123456789s1234567z", "no ready hand"),
        ("riichi", "8z", "8z"),
        ("riichi", "22222p", "too many of '2p'"),
    ],
)
def test_refusals(game, safe, cause):
    with pytest.raises(DrawoddsError, match=cause):
        play(game, HAND, riichi=safe, exact=True)
