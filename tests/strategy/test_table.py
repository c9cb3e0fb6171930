"""Riichi against three opponents."""

from collections import Counter

import pytest

from drawodds import DrawoddsError, play
from drawodds.mahjong.danger import Threat, danger
from drawodds.mahjong.opponents import TABLE
from drawodds.mahjong.scoring import Conditions, Meld, dora_of
from tests.helpers.points_oracle import counts, tile_of
from tests.helpers.table_oracle import table_points
from tests.strategy.test_points import DECK, cards

BIG, HOPELESS = "234m067m34p406s88s", "2356m4579p2468s11z"


@pytest.mark.parametrize(("draws", "safe"), [(1, ""), (6, ""), (17, ""), (7, "19m 8s")])
@pytest.mark.parametrize(
    ("written", "meld", "discards"),
    [
        ("234067m 34p 40688s", "", ""),
        ("123567m 34p 11199s", "", ""),  # no yaku on a discard, unless it declares
        ("234567m 34p 45688s", "", "5p"),  # furiten
        ("222m 333p 44466s 55z", "", ""),  # a discard opens the triplet that it completes
        ("23m 567p 22345s", "678m", ""),  # one wait has no yaku
        ("13m 567p 22345s", "678p", ""),
        ("12m 567p 22345s", "678m", ""),  # it can only be ready
        ("234m 45p 67899s 155z", "", "3p"),
        ("2346m 3467p 34588s", "", ""),
        ("46m 67p 22s 1z 234s", "777z", ""),
    ],
)
def test_the_table_agrees_with_a_plain_recursion(written, meld, discards, draws, safe):
    hand = tuple(sorted(cards(written)))
    wall = DECK - Counter([*hand, *cards(meld), *cards(discards), *cards(safe), "7s"])
    melds = (Meld(tuple(counts(cards(meld)).tolist()), False),) if meld else ()
    conditions = Conditions(melds, tile_of("2z"), tile_of("1z"), (dora_of(tile_of("7s")),))
    unseen, usual = counts(wall.elements()), None
    if safe:
        each = danger(tuple(unseen), [Threat([*map(tile_of, cards(safe))])], range(34))
        usual = unseen @ each / wall.total()
    declared, free = table_points(hand, wall, draws, conditions, cards(discards), usual)
    options = {"discards": discards or None, "riichi": safe or None, "dora": "7s", "draws": draws}
    typed = written + (f" [{meld}]" if meld else "")
    result = play("riichi", typed, goal="standard", detours=0, **options)
    assert result.wall == wall.total()
    may_declare = result.shanten == 0 and not meld
    points, chance = max(declared, free) if may_declare else free
    assert result.points == pytest.approx(points, rel=2e-5, abs=1e-3)
    assert result.win_by[-1] == pytest.approx(chance, abs=1e-5)
    assert (result.riichi is not None) == may_declare
    if may_declare:
        assert result.riichi.declared == pytest.approx(declared[0], rel=2e-5)
        assert result.riichi.declare == (declared >= free)


@pytest.mark.parametrize(
    ("hand", "options"),
    [
        (BIG, {}),
        (BIG + "9p", {"riichi": "2m1z9m"}),
        ("123m567m34p111s99s", {"riichi": "9m"}),
        ("234567m34p45688s", {"discards": "5p"}),
        ("2340m456p34788s13z", {}),
        ("2340m456p34788s1z7p", {"riichi": "1z9m"}),
        ("24m456p2278s3z [555z]", {"seat_wind": "east"}),
        ("123456789m13p119s", {"seen": "2222p", "draws": 3}),
    ],
)
def test_real_tiles_collect_the_points_at_a_table(hand, options):
    result = play("riichi", hand, **{"draws": 10, **options}, dora="3p", verify=20_000, seed=1)
    best = result.discards[0] if result.discards else result
    low, high = result.verified.points_interval
    assert low - (high - low) / 4 < best.points < high + (high - low) / 4
    assert result.verified.probability == pytest.approx(best.win_by[-1], abs=0.012)


def test_a_dead_wait_that_was_thrown_is_furiten():
    thrown = play("riichi", "234567m34p45688s", discards="2p", seen="222p", draws=5, detours=0)
    seen = play("riichi", "234567m34p45688s", seen="2222p", draws=5, detours=0)
    assert (thrown.furiten, thrown.rons, seen.furiten) == (True, None, None)
    assert thrown.win_by[0] == pytest.approx((1 - TABLE.ends[4]) * 4 / thrown.wall, rel=0.04)
    assert seen.win_by[0] > 1.5 * thrown.win_by[0]


def test_the_discard_being_made_can_be_the_one_that_is_furiten():
    whole = play("riichi", "123m567p22345s [678m]", draws=6, detours=0).discards[0]
    kept = play("riichi", "23m567p22345s [678m]", discards="1m", draws=6, detours=0)
    assert (whole.card, whole.furiten) == ("1m", True)
    assert whole.points == pytest.approx(kept.points)


@pytest.mark.parametrize(
    ("hand", "options", "best", "other", "opening"),
    [
        (BIG, {"dora": "7s"}, "silent", "declare", "Stay silent: ~"),
        ("123m567m34p111s99s", {}, "declare", "silent", "Declare riichi: ~"),
        (BIG + "9p", {"riichi": "2m1z9m"}, "push", "fold", "Push with 9p: ~"),
        (HOPELESS, {"riichi": "1z9m3s8p", "detours": 0}, "fold", "push", "Fold with 1z: ~0 points"),
    ],
)
def test_one_verdict_heads_the_answer(hand, options, best, other, opening):
    result = play("riichi", hand, draws=10, **options)
    verdict = result.verdict
    assert (verdict.best.action, verdict.other.action) == (best, other)
    assert verdict.best.points == pytest.approx(result.points, rel=1e-5)
    assert verdict.best.points > verdict.other.points
    assert verdict.best.discard == (result.best[0] if result.best else None)
    assert str(result).startswith(opening)
    assert (result.opponents, result.estimate, result.floor) == (3, True, None)
    assert "at least" not in str(result)


def test_a_hand_too_far_to_value_still_folds(monkeypatch):
    for budget in ("STATES", "NEAREST_STATES"):
        monkeypatch.setattr(f"drawodds.strategy.mahjong.deepening.{budget}", 0)
    result = play("riichi", HOPELESS, riichi="1z9m3s8p", draws=9)
    assert (result.best, result.verdict.best.action) == (("1z",), "fold")


def test_the_last_discard_weighs_being_ready_against_its_danger():
    result = play("riichi", "123456789m13p115s", riichi="1s9m", seen="2222p", draws=0)
    for each in result.discards:
        worth = TABLE.ready * (each.shanten == 0) - TABLE.deal_in * each.danger
        assert (each.points, each.win_by, each.riichi) == (pytest.approx(worth), (), None)
    assert result.best == ("5s",)
    assert str(result).startswith("Push with 5s")


def test_alone_the_others_are_only_a_danger():
    alone = play("riichi", BIG, dora="7s", draws=10, alone=True)
    assert alone.points == pytest.approx(8098.93, abs=0.01)
    assert (alone.opponents, alone.rons, alone.riichi.declare) == (0, None, True)
    assert 6327 < alone.riichi.free < 6500  # 6,327 on this wait, and a little for a change
    assert play("riichi", BIG, dora="7s", draws=10, exact=True).points == alone.floor.points


def test_a_tile_in_several_lists_is_seen_once():
    options = {"riichi": "9m1z3z", "discards": "9m", "offered": "3z", "draws": 1, "detours": 0}
    assert play("riichi", BIG, **options).wall == 136 - 13 - 3


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("riichi", {"draws": 0, "alone": True}, "last discard"),
        ("mahjong", {"draws": 0}, "last discard"),
        ("riichi", {"discards": "888s"}, "too many"),
        ("riichi", {"discards": "1z", "goal": "sets(3) >= 1"}, "named goals"),
    ],
)
def test_refusals(game, options, cause):
    with pytest.raises(DrawoddsError, match=cause):
        play(game, BIG, **options)


def test_a_safe_push_names_its_tile_once():
    result = play("riichi", BIG + "9p", riichi="9p1z", draws=3)
    best, other = result.verdict.best, result.verdict.other
    assert (best.action, best.discard, other.discard) == ("push", "9p", "9p")
    assert " ".join(str(result).split()).startswith(
        f"Push with 9p, which is also your safest tile: ~{best.points:,.0f} points, against ~0 "
        "points for folding after it."
    )


def test_a_fold_with_the_only_tile_that_the_hand_can_spare_names_it_once():
    result = play("riichi", "1559m19p19s123456z", riichi="5m", draws=0)
    assert str(result).startswith("Fold with 5m: ~0 points, against ~0 points for playing on after")
