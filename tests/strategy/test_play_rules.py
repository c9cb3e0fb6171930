"""Best play under each game's rules, against a search over every target and every draw."""

import random
from functools import cache
from itertools import combinations_with_replacement

import numpy as np
import pytest
import xiangting

from drawodds import DrawoddsError, play
from drawodds.importers.loader import load_game
from drawodds.mahjong.rules import meets_goal
from drawodds.mahjong.ruleset import ruleset
from drawodds.mahjong.shapes import goal_for
from drawodds.mahjong.tiles import TILES, is_run
from drawodds.strategy.any_deck import question
from drawodds.strategy.mahjong.outlook import distances
from tests.helpers import oracles
from tests.helpers.best_play import assert_no_worse, assert_values, tiles
from tests.helpers.oracles import kinds, moved, named
from tests.helpers.variants import PRESETS, hands, plain_shanten


def standing(rules, hand):
    goal = goal_for(rules.winning.forms, sum(hand) // 3, rules=rules)
    return distances([goal], [hand], np.subtract(rules.copies, hand).tolist())[0][0]


@pytest.mark.parametrize("name", PRESETS)
def test_distance_and_the_plain_rule_agree_with_a_search_over_targets(name):
    game = load_game(name)
    rules = ruleset(game)
    for hand in map(rules.tiles, hands(game, 3 * rules.winning.sets + 2, 60)):
        distance = plain_shanten(rules, hand) + 1
        assert standing(rules, hand).distance == distance, hand
        assert meets_goal("any", hand, (), rules) == (distance == 0), hand


def test_sanma_agrees_with_xiangting():
    game = load_game("sanma")
    rules = ruleset(game)
    for hand in map(rules.tiles, hands(game, 13, 500)):
        theirs = xiangting.calculate_replacement_number(list(hand), xiangting.PlayerCount.THREE)
        assert standing(rules, hand).distance == theirs, hand


def winning_rule(game, sets, wild, barred, among, *, triplets=False):
    """Whether a hand wins, by a list of every winning hand near these kinds."""
    winning, one = ruleset(load_game(game)).winning, np.eye(34, dtype=np.int8)
    near = {k + step for k in among for step in ((-1, 0, 1) if wild else (0,))} & {*range(34)}
    near = sorted(near - set(barred))
    groups = [3 * one[k] for k in near]
    if not triplets:
        groups += [one[k : k + 3].sum(0) for k in near if is_run(k) and {k + 1, k + 2} <= set(near)]
    bodies = combinations_with_replacement(groups, sets)
    wins = [sum(body) + 2 * one[k] for body in bodies for k in near]
    if "seven-pairs" in winning.forms and sets == 4 and not triplets:
        pairs = (2 * one[list(some)].sum(0) for some in combinations_with_replacement(near, 7))
        wins += [own for own in pairs if own.max() <= 2 + 2 * winning.four_are_two_pairs]
    wins = np.array(wins)
    wins = wins[wins[:, :27].reshape(-1, 3, 9).any(axis=2).sum(axis=1) <= winning.most_suits]

    @cache
    def is_win(hand):
        natural = [0 if kind in wild else held for kind, held in enumerate(hand)]
        return bool((wins >= natural).all(axis=1).any())

    return is_win


SMALL = {  # the game, its sets left to make, the kinds in play, those wild, and those barred
    "two suits": ("sichuan", 2, [0, 1, 2, 9, 10, 11, 18], [], []),
    "wild": ("hongzhong", 2, [0, 1, 3, 4, 9, 18, 33], [33], []),
    "fifth copies": ("hongzhong", 2, [0, 9, 18, 20, 33], [33], []),
    "two wild kinds": ("mahjong", 2, [0, 1, 2, 4, 27, 28, 31], [1, 31], []),
    "wild, in two suits": ("sichuan", 2, [0, 1, 2, 9, 11, 18], [2], []),
    "only": ("mahjong", 2, [0, 1, 2, 3, 27, 28, 29], [], [0, 28]),
    "only, and wild": ("mahjong", 2, [0, 1, 2, 27, 28, 29, 31], [31], [0, 28]),
    "missing tiles": ("sanma", 2, [0, 8, 9, 10, 11, 27], [], []),
    "five sets": ("taiwan", 5, [0, 1, 2, 3, 4, 5, 27], [], []),
    "four as two pairs": ("sichuan", 4, [0, 3, 6, 9, 12, 18], [], []),
}


SMALL_FOR_TRIPLETS = {
    "mahjong": ("mahjong", 4, [0, 1, 2, 3, 27, 28], [], []),
    "sichuan": ("sichuan", 2, [0, 1, 2, 9, 18], [], []),
    "sichuan, whole": ("sichuan", 4, [0, 1, 2, 9, 10, 18], [], []),
    "hongzhong": ("hongzhong", 2, [0, 1, 2, 9, 18, 33], [33], []),
    "sanma": ("sanma", 2, [0, 9, 10, 11, 27], [], []),
    "taiwan": ("taiwan", 5, [0, 1, 2, 3, 4, 5, 27], [], []),
    "only, with a wild tile": ("mahjong", 2, [0, 1, 2, 27, 28, 31], [31], [0]),
}


def small_position(case, seed):
    game, sets, among, wild, barred = (SMALL | SMALL_FOR_TRIPLETS)[case]
    cards = random.Random(seed).sample(among * 4, 3 * sets + 8)
    hand, wall = (tuple(map(part.count, range(34))) for part in (cards[7:], cards[:7]))
    seen = np.subtract(ruleset(load_game(game)).copies, hand) - wall
    options = {"game": game, "hand": named(hand), "seen": named(seen.tolist()), "exact": True}
    options["deal"] = f"me={sum(hand)}"
    options["wild"] = [TILES[kind] for kind in wild] or None
    options["only"] = " and ".join(f"not '{TILES[kind]}'" for kind in barred) or None
    return hand, wall, options


@cache
def small_rule(case):
    game, sets, among, wild, barred = SMALL[case]
    return winning_rule(game, sets, wild, barred, among)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("case", SMALL)
def test_direct_play_agrees_with_an_exhaustive_search(case, seed):
    hand, wall, options = small_position(case, seed)
    result = play(**options, draws=18, verify=200, seed=1)
    expected = oracles.direct_play(hand, wall, small_rule(case))
    if case == "four as two pairs":  # each form alone may do better than the nearest together
        best = oracles.best_play(hand, wall, small_rule(case))[1]
        for low, chance, high in zip(expected[1], result.win_by, best, strict=True):
            assert low - 1e-12 <= chance <= high + 1e-12
    else:
        assert_values(result, expected)
    assert result.verified.hits == (0 if expected[0] is None else 200)
    ready = play(**options, goal="ready", draws=18, verify=200, seed=1)
    assert ready.verified.hits == result.verified.hits


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("case", SMALL_FOR_TRIPLETS)
def test_triplets_agree_with_an_exhaustive_search(case, seed):
    game, sets, among, wild, barred = SMALL_FOR_TRIPLETS[case]
    hand, wall, options = small_position(case, seed)
    is_win = winning_rule(game, sets, wild, barred, among, triplets=True)
    expected = oracles.direct_play(hand, wall, is_win)
    result = play(**options, goal="triplets", draws=18, verify=200, seed=1)
    assert_values(result, expected)
    assert result.verified.hits == (0 if expected[0] is None else 200)
    rules = ruleset(load_game(game))
    if not (barred or wild):
        for kind in kinds(wall):
            drawn = moved(hand, kind, 1)
            assert meets_goal("triplets", drawn, (), rules) == is_win(drawn)


@pytest.mark.parametrize(
    ("game", "hand", "distance"),
    [
        ("mahjong", "11m22p33s4455667z", 4),
        ("mahjong", "123m456p789s11122z", 6),  # it has won, but with runs
        ("mahjong", "1111m222p333s4455z", 1),
        ("mahjong", "1111m222p333s444z", 2),  # there is no fifth 1m
        ("mahjong", "111222333m444p55s", 0),
        ("mahjong", "11m22p [333s] (4444z) [5555z]", 1),
        ("mahjong", "11m22p [333s] [444z] [567s]", None),
        ("hongzhong", "11m22p777z [444s] [567s]", None),
        ("hongzhong", "111m22p33s59s7777z", 1),
        ("sichuan", "111222m333p44p55s", 3),  # one suit must go
    ],
)
def test_the_distance_to_triplets(game, hand, distance):
    assert play(game, hand, goal="triplets", exact=True).distance == distance


@pytest.mark.parametrize(
    ("game", "hand"),
    [
        ("mahjong", "2223344m55p667s1z"),
        ("riichi", "22234m555p66s [777z]"),
        ("sichuan", "2223344m55667p1s"),
        ("hongzhong", "222334m55p6678s7z"),
        ("sanma", "2223344p55667s1z"),
        ("taiwan", "2223344m55p667s1112z"),
    ],
)
def test_detours_to_triplets_take_no_win_with_a_run(game, hand):
    result = play(game, hand, goal="triplets", draws=12, detours=2, verify=40_000, seed=1)
    assert result.distance > 1
    assert result.win_by[0] == 0
    assert result.play == "detours"
    assert result.verified.probability == pytest.approx(result.win_by[-1], abs=0.015)
    assert (result.verified.points or 0) == pytest.approx(result.points or 0, rel=0.06)


@pytest.mark.parametrize(
    ("game", "hand"), [("mahjong", "111m234p567s11223z"), ("poker", "AhAsAd2c3d")]
)
def test_a_users_term_beats_the_goal_triplets(game, hand):
    result = play(game, hand, goal="triplets", term={"Triplets": "sets(3) >= 1"}, draws=2)
    assert result.win_by == (1, 1)


def test_triplets_need_the_standard_form(tmp_path):
    game = tmp_path / "pairs.toml"
    game.write_text('format = 1\nextends = "mahjong"\n[winning]\nforms = ["seven-pairs"]\n')
    with pytest.raises(DrawoddsError, match="triplets does not win"):
        play(str(game), "11m22p33s4455667z", goal="triplets")


@pytest.mark.parametrize(
    ("hand", "options", "void"),
    [
        ("9m2346789p134579s", {"only": "suit != m"}, ["9m"]),
        ("9m2346789p134579s", {"only": "suit != m", "exact": False}, ["9m"]),
        ("9m2346789p134579s", {"only": "suit != m and not orphan"}, ["9m"]),
        ("19m234678p134579s", {"only": "suit != m"}, ["1m", "9m"]),
        ("19m234678p134579s", {"only": "suit != m", "wild": "1m"}, ["9m"]),
        ("9m2346p579s [111p] [111s]", {}, ["9m"]),
    ],
)
def test_the_void_suit_goes_first(hand, options, void):
    options = {"exact": True, "draws": 14} | options
    result = play("sichuan", hand, **options)
    assert list(result.best) == void
    for place, each in enumerate(result.discards):
        assert (each.card in void) == (place < len(void)) == (not each.forbidden)
    first = result.discards[0]
    assert result.win_by == first.win_by
    assert (result.expected_draws, result.floor) == (first.expected_draws, first.floor)
    assert "(forbidden)" in str(result)
    assert [row["discard"] for row in result.rows() if not row["forbidden"]] == void


@pytest.mark.parametrize(
    ("game", "hand", "only"),
    [
        ("sichuan", "12346789p134579s", "suit != m"),
        ("sichuan", "9m2346789p134579s", "not orphan"),
        ("sichuan", "9m2346789p134579s", None),
        ("mahjong", "9m2346789p134579s", "suit != m"),
    ],
)
def test_no_discard_is_forbidden_without_a_void_tile(game, hand, only):
    assert not any(each.forbidden for each in play(game, hand, only=only, exact=True).discards)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("case", SMALL)
def test_useful_tiles_waits_and_upgrades_follow_their_definitions(case, seed):
    hand, wall, options = small_position(case, seed)
    possible = oracles.targets(hand, wall, small_rule(case))

    def outlook(hand, wall):
        lacked = np.maximum(np.reshape(possible, (-1, 34)) - hand, 0)
        lacked = lacked[(lacked <= wall).all(axis=1)]
        distance = min(lacked.sum(axis=1).tolist(), default=None)
        return distance, lacked[lacked.sum(axis=1) == distance].any(axis=0) * wall

    def widens(kind):
        drawn, rest = moved(hand, kind, 1), moved(wall, kind, -1)
        after = [outlook(moved(drawn, thrown, -1), rest) for thrown in kinds(drawn)]
        return any(own == distance and wider.sum() > useful.sum() for own, wider in after)

    distance, useful = outlook(hand, wall)
    result = play(**options)
    assert (result.distance, result.useful) == (distance, named(useful))
    assert result.waits == (result.useful if distance == 1 else None)
    assert result.upgrades == {
        TILES[k]: wall[k] for k in kinds(wall) if not useful[k] and widens(k)
    }


@pytest.mark.parametrize(
    ("game", "hand", "options"),
    [
        ("sichuan", "1123m4457p2299s15s", {"only": "suit != m"}),
        ("hongzhong", "1357m2468p1599s77z", {}),
        ("mahjong", "1199m19p119s12355z", {"wild": "5z", "seen": "4444z"}),
        ("taiwan", "123789m456p234679s15z", {}),
    ],
)
def test_discards_are_worth_the_hands_that_they_leave_and_play_out_so(game, hand, options):
    result = play(game, hand, exact=True, draws=8, verify=10_000, seed=1, **options)
    assert result.verified.probability == pytest.approx(result.win_by[-1], abs=0.02)
    for discard in (result.discards[0], result.discards[-1]):
        kept = named(moved(tiles(hand), TILES.index(discard.card), -1))
        seen = {"seen": [discard.card, *options.get("seen", "").split()]}
        alone = play(game, kept, exact=True, draws=8, **options | seen)
        assert (alone.useful, alone.upgrades) == (discard.useful, discard.upgrades)
        assert discard.win_by is None or alone.win_by == pytest.approx(discard.win_by, abs=1e-12)


def test_detours_with_wild_tiles_achieve_their_estimate():
    result = play("hongzhong", "1357m2468p15599s7z", detours=1, draws=9, verify=20_000, seed=1)
    assert result.win_by[-1] > result.floor.win_by[-1]
    assert result.verified.probability == pytest.approx(result.win_by[-1], abs=0.025)


@pytest.mark.parametrize("hand", ["1111m2299m1355p19s", "11223m4457p2299s1s"])
def test_a_goal_is_never_below_one_of_its_forms(hand):
    whole = play("sichuan", hand, seen="3366m78p")
    for form in ("standard", "seven-pairs"):
        assert_no_worse(whole, play("sichuan", hand, seen="3366m78p", goal=form))


def test_melds_count_towards_the_limit_on_suits():
    assert play("sichuan", "345m678m789p1p (2222m)", exact=True).distance == 1
    assert play("sichuan", "345m678m789p1p (2222s)", exact=True).distance == 5
    assert play("sichuan", "1234m [111p] [111s] [999m]").distance is None


def test_a_red_five_is_the_last_to_go_and_is_shown(command):
    hand = "123m0p123789s1115z"
    result, text = (
        play("mahjong", hand, seen="5p5z", exact=True),
        command("play", "mahjong", hand)[1],
    )
    assert [d.card for d in result.discards if d.waits] == ["5z", "0p"]
    assert result.hand == hand
    assert f"Hand: {hand}" in text
    assert "\n0p " in text


def test_ready_ranks_by_waits_and_keeps_red_fives_apart():
    best = play("riichi", "222567m346p33366s", goal="ready", exact=True).discards[0]
    assert (best.card, best.waits) == ("6p", {"2p": 4, "5p": 3, "0p": 1})


def test_shanten_as_a_goal_points_to_ready(monkeypatch):
    monkeypatch.setattr(question, "STEPS", 1_000)
    with pytest.raises(DrawoddsError, match="goal='ready'"):
        play("mahjong", "123m456p789s1357z", goal="shanten <= 0", draws=18)


def test_only_that_leaves_no_target_is_explained():
    result = play("mahjong", "123m456p789s1134z", only="'1m'")
    assert result.distance is None
    assert any("only=" in note for note in result.setup.notes)


@pytest.mark.parametrize(
    ("game", "hand", "options", "message"),
    [
        ("taiwan", "123m456p789s1134z", {"goal": "seven-pairs"}, "does not win in this game"),
        ("sichuan", "123456m1134p [789p]", {}, "meld 1 is a run, but this game has no chi"),
        ("sanma", "123p1134z [999m] [789s]", {}, "meld 2 is a run"),
        ("taiwan", "123m456p789s112233z", {}, "needs 16 to draw"),
        ("mahjong", "123m456p1134z [789s]", {"only": "suit != s"}, "a meld has 7s"),
        ("mahjong", "123m456p789s1134z", {"only": "False"}, "no tile meets"),
        ("mahjong", "123m456p789s1134z", {"only": "orphn"}, "orphan"),
        ("mahjong", "123m456p789s1134z", {"only": "m", "goal": "count(m) > 4"}, "named goals"),
        ("riichi", "123m456p789s1134z", {"goal": "ready", "wild": "5z"}, "wild"),
    ],
)
def test_refusals(game, hand, options, message):
    with pytest.raises(DrawoddsError, match=message):
        play(game, hand, **options)
