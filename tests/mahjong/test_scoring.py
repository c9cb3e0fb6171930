"""Riichi scores: against the `mahjong` package, and the kernel against the plain scorer."""

import random
import re
from dataclasses import replace

import pytest
from mahjong.agari import Agari

from drawodds.mahjong.scoring import Conditions, Meld, Score, dora_of, score
from drawodds.mahjong.tiles import TILES
from drawodds.strategy.mahjong.quick_score import packed
from tests.helpers.winning_hands import (
    EVERY_YAKU,
    counts,
    figures,
    quick,
    their_score,
    winning_hands,
    yaku_seen,
)

EAST, SOUTH = TILES.index("1z"), TILES.index("2z")
RIICHI = {"riichi": 1, "menzen tsumo": 1}


def hand(text):
    suits = re.findall(r"(\d+)(\D)", text)
    return counts(TILES.index(n + suit) for numbers, suit in suits for n in numbers)


@pytest.fixture(scope="module")
def wins():
    return winning_hands(8000, seed=1)


@pytest.fixture(scope="module")
def scores(wins):
    return [score(*win.arguments) for win in wins]


def test_every_yaku_occurs_open_and_closed(wins, scores):
    assert set(yaku_seen(wins, scores)) == EVERY_YAKU
    assert None in scores


def test_scores_equal_the_mahjong_package(wins, scores):
    for win, own in zip(wins, scores, strict=True):
        assert figures(own) == their_score(win), win


def test_the_kernel_equals_the_plain_scorer(wins, scores):
    for win, own in zip(wins, scores, strict=True):
        assert quick(*win.arguments) == (own.points if own else 0), win


def test_with_one_tile_changed_only_wins_score(wins):
    rng, outcomes = random.Random(2), set()
    for win in wins:
        tiles, drawn = list(win.tiles), (win.winning_tile + rng.choice([-3, -1, 1, 2])) % len(TILES)
        tiles[win.winning_tile] -= 1
        tiles[drawn] += 1
        if tiles[drawn] + sum(meld.tiles[drawn] for meld in win.conditions.melds) > 4:
            continue
        arguments = tuple(tiles), drawn, 0, replace(win.conditions, declared=True)
        own = score(*arguments)
        assert quick(*arguments) == (own.points if own else 0), arguments
        if not win.conditions.melds:
            assert bool(own) == Agari().is_agari(tiles), arguments
            outcomes.add(bool(own))
    assert outcomes == {False, True}


@pytest.mark.parametrize(
    ("text", "tile", "yaku", "fu", "points"),
    [
        ("234m567p23467888s", "2s", {**RIICHI, "pinfu": 1, "tanyao": 1}, 20, 5200),
        ("234m567p23467888s", "3s", {**RIICHI, "tanyao": 1}, 30, 4000),
        ("112233m567p23488s", "2m", {**RIICHI, "iipeikou": 1}, 30, 4000),
        ("223344m567p23488s", "6p", {**RIICHI, "iipeikou": 1, "tanyao": 1}, 30, 7900),
        ("111222333m789p99s", "1m", {**RIICHI, "pinfu": 1, "iipeikou": 1, "junchan": 3}, 20, 12000),
        ("11223344556677z", "1z", {"tsuuiisou": 13}, 25, 32000),
        ("11122555666777z", "2z", {"suuankou": 13, "daisangen": 13, "tsuuiisou": 13}, 60, 96000),
    ],
)
def test_known_hands(text, tile, yaku, fu, points):
    arguments = hand(text), TILES.index(tile), 0, Conditions((), SOUTH, EAST, ())
    assert score(*arguments) == Score(yaku, sum(yaku.values()), fu, points)
    assert quick(*arguments) == points


@pytest.mark.parametrize(
    ("text", "tile", "melds"),
    [
        ("123m567p23455s", "1m", ["678m"]),  # dora and red fives are no yaku
        ("234m567p23455s", "2m", []),  # a set short
        ("234m567p23467888s", "2m", ["678m"]),  # a set over
        ("234m567p23467888s", "9m", []),  # the winning tile is not held
        ("1111m2244p6688s11z", "1z", []),  # four alike are not two pairs
        ("89m1234p567s12344z", "8m", []),  # no run across suits, or of honours
    ],
)
def test_hands_that_score_nothing(text, tile, melds):
    called = tuple(Meld(hand(meld), closed=False) for meld in melds)
    arguments = hand(text), TILES.index(tile), 1, Conditions(called, SOUTH, EAST, (1,))
    assert score(*arguments) is None
    assert quick(*arguments) == 0


@pytest.mark.parametrize("pair", ["1m 2m", "9m 1m", "9s 1s", "4z 1z", "5z 6z", "7z 5z"])
def test_dora_follow_their_indicators(pair):
    indicator, dora = map(TILES.index, pair.split())
    assert dora_of(indicator) == dora


def test_more_dora_than_the_kernel_holds_are_refused():
    with pytest.raises(ValueError, match="at most 10 dora"):
        packed(Conditions((), SOUTH, EAST, tuple(range(11))))
