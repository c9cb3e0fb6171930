"""Best play for points, by a player alone."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from math import comb

import pytest

import drawodds
from drawodds import DrawoddsError
from drawodds.importers.loader import load_game
from drawodds.mahjong.scoring import Conditions, Meld, dora_of, score
from tests.helpers.points_oracle import direct_points, tile_of, without

play = partial(drawodds.play, alone=True)
DECK = Counter({card.name: card.copies for card in load_game("riichi").cards})


def cards(written):
    return [digit + group[-1] for group in written.split() for digit in group[:-1]]


def small_wall(seed, winning, meld):
    """A winning hand, of which a few tiles are in a wall with some of their neighbours."""
    chance, target = random.Random(seed), cards(winning)
    rest = DECK - Counter(target + cards(meld))
    near = [c for c in rest.elements() if any(abs(tile_of(c) - tile_of(t)) < 2 for t in target)]
    reds = [card for card in near if card[0] == "0"]
    others = chance.sample([card for card in near if card[0] != "0"], 8 - len(reds)) + reds
    chance.shuffle(target)
    gone = chance.choice((2, 3))
    hand, wall = target[gone:] + others[:gone], target[:gone] + others[gone:]
    indicator = chance.choice(sorted(rest - Counter(others)))
    return tuple(sorted(hand)), tuple(sorted(wall)), indicator, rest - Counter([*others, indicator])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("goal", "winning", "meld"),
    [
        ("standard", "345m 406p 56788s 555z", ""),
        ("standard", "223344m 556607p 22z", ""),
        ("standard", "234m 567p 23455s", "678m"),
        ("standard", "123m 789p 44z 777z", "406s"),
        ("seven-pairs", "2255m 4405p 66s 1177z", ""),
        ("triplets", "222333m 055p 44s", "777z"),
        ("triplets", "222333444m 055p 66s", ""),
    ],
)
def test_direct_play_agrees_with_an_exhaustive_search(goal, winning, meld, seed):
    hand, wall, indicator, seen = small_wall(seed, winning, meld)
    melded = Counter(map(tile_of, cards(meld)))
    melds = (Meld(tuple(melded[tile] for tile in range(34)), False),) if meld else ()
    conditions = Conditions(melds, tile_of("2z"), tile_of("1z"), (dora_of(tile_of(indicator)),))
    written = "".join(hand) + (f" [{meld}]" if meld else "")
    result = play("riichi", written, goal=goal, seen=seen, dora=indicator, draws=5, exact=True)
    assert result.wall == len(wall)
    assert {each.card for each in result.discards} <= set(hand)
    for each in result.discards:
        kept = without(hand, each.card)
        distance, points = direct_points(kept, wall, 5, goal, conditions, meld.count("0"))
        assert (each.distance, each.points) == (distance, pytest.approx(points, rel=1e-10))
    points = [each.points for each in result.discards]
    assert points == sorted(points, reverse=True)


def test_a_wait_with_no_yaku_is_thrown():
    result = play("riichi", "23m567p22345s [678m]", exact=True, draws=10)
    assert result.waits == {"1m": 4, "4m": 4}
    assert [(win.card, win.points) for win in result.wins] == [("1m", 0), ("4m", 1100)]
    chance = 1 - comb(119, 10) / comb(123, 10)
    assert (result.win_by[-1], result.points) == pytest.approx((chance, 1100 * chance))
    assert result.expected_draws == pytest.approx(124 / 5)


def test_detours_find_a_yaku_that_direct_play_lacks():
    hand = "12m567p22345s [678m]"
    result = play("riichi", hand)
    assert play("riichi", hand, exact=True).points == 0 < result.points
    assert result.floor is None


@pytest.mark.parametrize("meld", ["777p", "555z"])
def test_detours_reach_complete_hands_with_no_tile_to_spare(meld):
    result = play("riichi", f"5p [123m] [999m] [678s] [{meld}]", draws=1)
    collected = sum(win.copies * win.points for win in result.wins)
    assert (collected > 0) == (meld == "555z")
    assert result.points == pytest.approx(collected / result.wall, rel=1e-5)


def test_a_complete_hand_plays_on_only_if_it_has_no_yaku():
    assert play("riichi", "123m567p22345s [678m]").discards[0].card == "1m"
    assert play("riichi", "234m567p22345s [678m]").discards == ()


def test_a_red_five_is_listed_apart_and_goes_last():
    result = play("riichi", "123456789m1134p", exact=True)
    assert result.useful == {"2p": 4, "5p": 3, "0p": 1}
    assert [win.han for win in result.wins] == [5, 6, 5]
    orphans = play("riichi", "19m1059p19s123456z", goal="thirteen-orphans")
    assert [each.card for each in orphans.discards[:2]] == ["5p", "0p"]


def test_only_bars_a_win_that_the_hand_is_ready_for():
    result = play("riichi", "123m567p3467888s", only="not orphan", verify=20_000, seed=1, draws=8)
    assert result.distance == 2
    assert result.win_by[0] == 0
    assert result.verified.points == pytest.approx(result.points, rel=0.08)


def test_closed_hands_take_as_many_draws_as_without_scores():
    hand = "222567m34p33667s1z"
    scored, plain = (play(game, hand, exact=True) for game in ("riichi", "mahjong"))
    assert scored.expected_draws == pytest.approx(plain.expected_draws)
    assert (
        scored.discards[0].upgrades.keys() - {"0m", "0p", "0s"} == plain.discards[0].upgrades.keys()
    )
    assert scored.win_by[-1] <= plain.win_by[-1] + 1e-12


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize(
    "hand", ["2340m4556p34788s1z", "1133m4405p668s127z", "24m456p2278s3z [555z]"]
)
def test_real_tiles_collect_the_points(hand, exact):
    result = play("riichi", hand, dora="3p", draws=12, exact=exact, verify=20_000, seed=1)
    low, high = result.verified.points_interval
    margin = (high - low) / 4
    assert low - margin < result.points < high + margin
    assert result.verified.probability == pytest.approx(result.win_by[-1], abs=0.012)
    if not exact:  # detours must find more than direct play does, which is their floor
        assert result.points > play("riichi", hand, dora="3p", draws=12, exact=True).points


def test_any_is_never_below_a_form():
    hand, options = "1133m4455p668s127z", {"seen": "3m4p6s77z", "draws": 12}
    best = {each.card: each.points for each in play("riichi", hand, **options).discards}
    for goal in ("standard", "seven-pairs"):
        own = {e.card: e.points for e in play("riichi", hand, goal=goal, **options).discards}
        valued = [card for card in own if own[card]]
        assert len(valued) >= 5
        assert all(own[card] <= best[card] for card in valued)
        assert any(own[card] < best[card] for card in valued)


@pytest.mark.parametrize("wind", ["east", "E", "1z", "東", "东风"])
def test_the_dealer_collects_more(wind):
    result = play("riichi", "234m567p3467888s", seat_wind=wind, dora="5p", exact=True)
    assert result.wall == 122
    assert result.wins[0].points == 12_000
    assert "Dora: indicator 5p, so the dora is 6p" in result.setup.rules


@pytest.mark.parametrize(
    ("game", "hand", "options", "cause"),
    [
        ("riichi", "23m567p22345s", {}, "meld"),
        ("riichi", "2300m567p346788s", {}, "0m"),
        ("riichi", "234m567p3467888s", {"dora": "88s"}, "too many"),
        ("riichi", "234m567p3467888s", {"dora": "123456z"}, "at most 5"),
        ("riichi", "234m567p3467888s", {"round_wind": "5z"}, "round_wind= takes"),
        ("riichi", "234m567p3467888s", {"wild": "7z"}, "wild"),
        ("riichi", "234m567p3467888s", {"goal": "ready", "dora": "1z"}, "only changes scores"),
        ("mahjong", "234m567p3467888s", {"seat_wind": "east"}, "only changes scores"),
    ],
)
def test_refusals(game, hand, options, cause):
    with pytest.raises(DrawoddsError, match=cause):
        play(game, hand, **options)


def test_the_text_shows_each_wait(command):
    options = "--exact", "--draws", "10", "--seat-wind", "S"
    text = command("play", "riichi", "23m567p22345s [678m]", *options)[1]
    assert "Points within 10 draws: at least 319.9" in text
    assert "no yaku, so it is thrown" in text


def best_by_recursion(hand, wall, draws, conditions, keeps):
    """A ready hand that may swap `keeps` drawn tiles in. As in the search, no tile is used up."""

    @cache
    def wins(hand, declared):
        given, found = replace(conditions, declared=declared), {}
        for card in wall:
            held = Counter(map(tile_of, (*hand, card)))
            if won := score(tuple(held[tile] for tile in range(34)), tile_of(card), 0, given):
                found[card] = won.points
        return found

    def left(hand, card):
        return wall[card] - max(hand.count(card) - start.count(card), 0)

    @cache
    def value(hand, drawn, keeps, declared, silent_on=None):
        if drawn == draws:
            return 0
        size, paid = wall.total() - drawn, wins(hand, declared)
        stay = (
            value(hand, drawn + 1, keeps, True)
            if declared
            else best(hand, drawn + 1, keeps, silent_on)
        )
        gain = 0
        for card in wall:
            options = [stay]
            if keeps and not declared:
                swaps = (tuple(sorted(without((*hand, card), out))) for out in set(hand))
                options += [
                    best(kept, drawn + 1, keeps - 1, silent_on)
                    for kept in swaps
                    if wins(kept, True)
                ]
            gain += left(hand, card) * (paid.get(card, max(options)) - stay)
        return stay + gain / size

    def best(hand, drawn, keeps, silent_on):
        free = value(hand, drawn, keeps, False, silent_on)
        is_barred = frozenset(wins(hand, True)) == silent_on
        return free if is_barred else max(free, value(hand, drawn, keeps, True))

    start = hand
    declared, holding_off = value(hand, 0, keeps, True), value(hand, 0, keeps, False)
    silent = value(hand, 0, keeps, False, frozenset(wins(hand, True)))
    return declared, silent if declared >= holding_off else holding_off


@pytest.mark.parametrize(
    ("written", "live", "declares"),
    [
        ("234567m 23499s 46p", "5p 7778888p 111222333444555z", False),
        ("234m 567p 23499s 34p", "22255p 66p 11122233344455566z", True),
    ],
)
def test_riichi_is_collected_only_by_keeping_the_wait(written, live, declares):
    hand, wall = tuple(sorted(cards(written))), Counter(cards(live))
    seen = DECK - Counter(hand) - wall
    result = play("riichi", "".join(hand), seen=seen, draws=5, detours=1, verify=200_000, seed=1)
    conditions = Conditions((), tile_of("2z"), tile_of("1z"), ())
    declared, free = best_by_recursion(hand, wall, 5, conditions, 1)
    assert (result.riichi.declared, result.riichi.free) == pytest.approx((declared, free), rel=1e-5)
    assert result.riichi.declare == declares == (declared >= free)
    assert result.points == pytest.approx(max(declared, free), rel=1e-5)
    assert result.verified.points == pytest.approx(result.points, rel=0.02)
    assert result.verified.probability == pytest.approx(result.win_by[-1], abs=0.005)
    assert ("Declare riichi" if declares else "Stay silent") in str(result)
