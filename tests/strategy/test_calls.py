"""Another player's discard: pass, call or win."""

import pytest

from drawodds import DrawoddsError, play
from drawodds.mahjong.opponents import TABLE

READY = "234567m34p45688s"
QUICK = {"draws": 4, "detours": 0}


def melds(result):
    return sorted(f"{each.call} {each.meld}" for each in result.calls if each.meld)


@pytest.mark.parametrize(
    ("game", "hand", "options", "expected"),
    [
        ("mahjong", "123345m19p19s123z", {"offered": "3m"}, "123m 234m 345m 333m"),
        ("mahjong", "123345m19p19s123z", {"offered": "3m", "by": "right"}, "333m"),
        ("mahjong", "89m12p456789s123z", {"offered": "4z"}, ""),
        ("mahjong", "89m23p456789s123z", {"offered": "1p"}, "123p"),
        ("riichi", "4055m123456789p", {"offered": "5m"}, "055m 555m"),
        ("riichi", "405m123456789p1z", {"offered": "3m"}, "340m 345m"),
        ("sichuan", "1123456m234578p", {"offered": "1m"}, "111m"),
        ("sichuan", "1123456m234578p", {"offered": "1m", "only": "suit != m"}, ""),
        ("sanma", "19m123456p1123s1z", {"offered": "1s"}, "111s"),
        ("hongzhong", "1245m2468p135s77z", {"offered": "7z"}, ""),
        ("taiwan", "123456m456p789s1234z", {"offered": "7m"}, "567m"),
        ("mahjong", "1234m [111z] [222z] [333z]", {"offered": "1m"}, ""),  # no discard is left
    ],
)
def test_the_calls_are_those_that_the_rules_allow(game, hand, options, expected):
    result = play(game, hand, goal="standard", **options, **QUICK)
    kinds = [f"{'chi' if meld[1] != meld[2] else 'pon'} {meld}" for meld in expected.split()]
    assert melds(result) == sorted(kinds)
    assert [each.call for each in result.calls].count("pass") == 1


@pytest.mark.parametrize(("game", "cost"), [("riichi", TABLE.opening), ("mahjong", 0)])
def test_each_answer_is_worth_the_hand_that_it_leaves(game, cost):
    result = play(game, "234m45p67899s155z", offered="5z", draws=9)
    pon, passing = result.calls
    after = play(game, "234m45p67899s1z [555z]", called="5z", draws=9).discards[0]
    before = play(game, "234m45p67899s155z", seen="5z", draws=9)
    assert (result.best_call, pon.discard, pon.win_by) == ("pon", after.card, after.win_by)
    assert (pon.points or 0) == pytest.approx((after.points or 0) - cost)
    assert (passing.points, passing.win_by) == (before.points, before.win_by)
    assert (result.verdict.best.meld, result.verdict.other.action) == ("555z", "pass")
    assert str(result).startswith("Call pon 555z, and throw 1z: ~")
    assert [row["call"] for row in result.rows()] == ["pon", "pass"]


def test_a_chi_that_leaves_no_yaku_is_passed():
    result = play("riichi", "12m45699p23789s3z", dora="4z", offered="3m", draws=12)
    assert [each.call for each in result.calls] == ["pass", "chi"]


@pytest.mark.parametrize("game", ["riichi", "mahjong"])
def test_no_forbidden_discard_is_advised(game):
    hand = "6m234p678s11z67z [345m]"  # 45m called 3m, so 6m would have made the same run
    free, barred = (play(game, hand, called=tile, **QUICK) for tile in ("4m", "3m"))
    assert not any(each.forbidden for each in free.discards)
    assert [each.card for each in barred.discards if each.forbidden] == ["6m"]
    assert barred.discards[-1].card == "6m"
    swap = play(game, "456m234p678s1177z", offered="3m", **QUICK)
    assert [each.discard != "6m" for each in swap.calls if each.call == "chi"] == [True]


def test_a_forbidden_tile_is_not_the_safest():
    result = play("riichi", "6m234p678s11z77z [345m]", called="3m", riichi="6m", **QUICK)
    assert "6m" not in (result.safest, result.verdict.best.discard, result.verdict.other.discard)


def test_a_call_that_completes_the_hand_is_no_win():
    result = play("riichi", "234567m45688s [234p]", called="2p", **QUICK)
    assert (result.distance, bool(result.best)) == (1, True)


@pytest.mark.parametrize("options", [{}, {"alone": True}, {"goal": "triplets"}, {"goal": "ready"}])
def test_a_legal_win_is_always_taken(options):
    result = play("riichi", READY, offered="2p", by="across", **options, **QUICK)
    win = result.calls[0].win
    assert (result.best_call, win.han, win.fu, win.points) == ("ron", 2, 30, 2000)
    assert str(result).startswith("Ron: win on 2p, for 2,000 points")


def test_an_unscored_win_needs_no_yaku_and_has_no_furiten():
    result = play("mahjong", "123m567m34p111s99s", offered="2p", discards="5p", **QUICK)
    assert (result.best_call, result.calls[0].win_by) == ("ron", (1,) * 4)


@pytest.mark.parametrize(
    ("hand", "discards", "why"), [(READY, "0p", "furiten"), ("123m567m34p111s99s", None, "no yaku")]
)
def test_a_winning_tile_that_cannot_be_taken_says_why(hand, discards, why):
    result = play("riichi", hand, offered="2p", discards=discards, **QUICK)
    assert (result.no_win, "ron" in [each.call for each in result.calls]) == (why, False)
    assert why in str(result).splitlines()[1]


@pytest.mark.parametrize(
    ("game", "hand", "options", "argument", "cause"),
    [
        ("riichi", READY + "1z", {"offered": "2p"}, "offered", "about to draw"),
        ("riichi", READY, {"offered": "25p"}, "offered", "one tile"),
        ("riichi", READY, {"offered": ""}, "offered", "."),
        ("riichi", READY, {"offered": "8s", "seen": "88s"}, "offered", "too many"),
        ("riichi", READY, {"offered": "2p", "by": "north"}, "by", "left, across or right"),
        ("riichi", READY, {"by": "left"}, "by", "who threw"),
        ("sanma", "19m123456p1123s1z", {"offered": "1s", "by": "across"}, "by", "nobody sits"),
        ("riichi", "234567m34p88s [456s]", {"called": "4s"}, "called", "about to draw"),
        ("riichi", "234567m34p88s1z [456s]", {"called": "7s"}, "called", "no pon or chi"),
        ("mahjong", "14m [123m] [222z] [333z] [444z]", {"called": "1m"}, "called", "no discard"),
        ("poker", "AhKh7h2c3d", {"goal": "flush", "offered": "2h"}, "offered", "mahjong"),
    ],
)
def test_refusals(game, hand, options, argument, cause):
    with pytest.raises(DrawoddsError, match=cause) as error:
        play(game, hand, **options)
    assert error.value.argument == argument
