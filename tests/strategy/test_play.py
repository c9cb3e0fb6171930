import random
from fractions import Fraction
from itertools import pairwise
from math import comb, sqrt

import pytest

from drawodds import DrawoddsError, play
from drawodds.mahjong.rules import meets_goal
from drawodds.mahjong.ruleset import USUAL
from drawodds.mahjong.tiles import FORMS, TILES
from drawodds.strategy.advice import Request
from drawodds.strategy.any_deck import question, search
from drawodds.strategy.any_deck.search import Position, solve_optimally
from drawodds.strategy.graph.model import WIN
from drawodds.strategy.mahjong import deepening, one_search, seven_pairs
from drawodds.strategy.mahjong.discards import Searches
from tests.helpers import oracles
from tests.helpers.best_play import assert_no_worse, assert_values, tiles
from tests.helpers.oracles import position

SEEDS = range(25)


def dealt(seed, kinds, *sizes):
    cards = random.Random(seed).sample([kind for kind in kinds for _ in range(4)], sum(sizes))
    parts = [cards[sum(sizes[:at]) :][:size] for at, size in enumerate(sizes)]
    return [tuple(part.count(kind) for kind in range(34)) for part in parts]


def solved(hand, wall, goal="any", draws=18, detours=None):
    """What the solver says of each discard, before rounding is undone or a floor is applied."""
    request = Request(TILES, hand, wall, sum(hand) % 3 == 2, min(draws, sum(wall)), (4,) * 34)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(deepening, "_SAFE_PORTION", 1)
        return deepening.solve(Searches(goal, request, USUAL, None), detours, None).kept


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "kinds", [[0, 1, 2, 3, 4, 5, 27], [0, 27, 28, 29, 30]], ids=["suit", "honours"]
)
def test_direct_play_is_exact_and_a_floor_under_the_best(kinds, seed):
    hand, wall = dealt(seed, kinds, 7, 8)
    result = play(**position(hand, wall), goal="standard", exact=True)
    assert_values(result, oracles.direct_play(hand, wall, oracles.is_any_win))
    assert solved(hand, wall, "standard")[None].exact.win_by == pytest.approx(
        result.win_by, abs=1e-12
    )
    draws, chances = oracles.best_play(hand, wall, oracles.is_any_win)
    assert draws is None or draws <= result.fraction
    assert all(floor <= best + 1e-12 for floor, best in zip(result.win_by, chances, strict=True))


@pytest.mark.parametrize("seed", SEEDS)
def test_seven_pairs_is_optimal(seed):
    hand, wall = dealt(seed, range(8), 13, 7)
    expected = oracles.best_seven_pairs(hand, wall)
    assert_values(play(**position(hand, wall), goal="seven-pairs"), expected)


@pytest.mark.parametrize(
    ("hand", "wall"),
    [
        ("1122334455678m", "66678m"),  # the plain rule wins by draw 4 less often
        ("1122334455678m", "67899m11p"),
        ("1122334455667m", "6678m"),
        ("1122334455678m", "666777888m"),
    ],
)
def test_seven_pairs_on_walls_where_the_plain_rule_can_lose(hand, wall):
    hand, wall = tiles(hand), tiles(wall)
    expected = oracles.best_seven_pairs(hand, wall)
    assert_values(play(**position(hand, wall), goal="seven-pairs"), expected)


@pytest.mark.parametrize("others", ["", "9m", "99m11p", "999m1111p", "11m999m111p2222p"])
def test_the_plain_rule_is_optimal_when_every_single_has_three_copies(others):
    hand, wall = tiles("1122334455678m"), tiles(f"666777888m{others}")
    start = [Position([0] * 34, hand, wall, range(34))]
    plain, best = (
        solve_optimally(model, start, sum(wall), 10**8)[0].exact
        for model in (seven_pairs.PLAIN_RULE, seven_pairs.EVERY_MOVE)
    )
    assert plain.fraction == best.fraction
    assert plain.win_by == pytest.approx(best.win_by, abs=1e-12)


@pytest.mark.parametrize(
    ("hand", "seen", "method"),
    [
        ("1122m3344p5567s1z", "9m", "optimal"),
        ("1122m3344p5567s1z", "6s", "direct"),
        ("111222m333p4455s", "9m", "direct"),
    ],
)
def test_seven_pairs_on_a_long_wall_is_called_optimal_only_where_proved(hand, seen, method):
    assert play("mahjong", hand, seen=seen, goal="seven-pairs").play == method


@pytest.mark.parametrize("wall", ["9m1p55z3s", "99m11p7z2m", "19m1p4z", "1m5z"])
def test_thirteen_orphans_is_optimal(wall):
    hand, wall = tiles("15m9p19s1234567z2p"), tiles(wall)
    result = play(**position(hand, wall), goal="thirteen-orphans")
    assert_values(result, oracles.best_play(hand, wall, oracles.is_thirteen_orphans))
    assert result.play == "optimal"


GOALS = {
    "sets(3) >= 1 and sets(2) >= 2": lambda h: max(h) >= 3 and sum(n >= 2 for n in h) >= 2,
    "run(1) >= 4": lambda h: all(h[:4]) or all(h[1:]),
    "count(a) == 0 and count(b or c) >= 3": lambda h: h[0] == 0 and h[1] + h[2] >= 3,
    "fewest() >= 1": all,
}


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("seed", range(8))
def test_a_question_as_the_goal_is_optimal(goal, seed):
    hand, wall = (counts[:5] for counts in dealt(seed, range(5), 4, 8))
    deck = ",".join(f"{name}=4" for name in "abcde")
    seen = {name: 4 - held - left for name, held, left in zip("abcde", hand, wall, strict=True)}
    held = dict(zip("abcde", hand, strict=True))
    result = play(deck, held, deal="me=4", seen=seen, goal=goal, draws=8)
    assert_values(result, oracles.best_play(hand, wall, GOALS[goal]))
    targets = oracles.targets(hand, wall, GOALS[goal])
    missing = [[max(t - h, 0) for t, h in zip(target, hand, strict=True)] for target in targets]
    assert result.distance == min(map(sum, missing), default=None)
    nearest = [lacks for lacks in missing if sum(lacks) == result.distance]
    assert set(result.useful) == {"abcde"[k] for lacks in nearest for k in oracles.kinds(lacks)}


@pytest.mark.parametrize(
    "asked",
    [
        {"goal": "beats('AA')"},
        {"goal": "beats ('AA')"},
        {"goal": "answers", "term": {"answers": "beats('AA')"}},
    ],
)
def test_a_play_to_beat_leaves_the_wall_however_the_goal_is_written(asked):
    seen = "333444555666677788889999TTTTJJJJQQQQKKKK"
    result = play("doudizhu", "3457", deal="landlord=4", seen=seen, draws=2, **asked)
    assert result.wall == 8  # AA2222 and the jokers
    assert result.win_by == pytest.approx((0, (comb(4, 2) + 1) / comb(8, 2)))  # 22, or the jokers


def test_a_goal_past_the_budget_is_refused(monkeypatch):
    monkeypatch.setattr(question, "STEPS", 10_000)
    with pytest.raises(DrawoddsError, match="too large"):
        play("poker", "AhKh2c3d7s", goal="straight_flush", draws=18)


def test_a_goal_past_the_budget_has_the_chances_of_the_draws_that_fit(monkeypatch):
    arguments = {"game": "a=4,b=4,c=4,d=3,e=2", "hand": "a,b,b,c,e", "deal": {"hand": 4}}
    whole = play(**arguments, goal="sets(2) >= 2 and count(d) >= 1")
    monkeypatch.setattr(question, "STEPS", 1_500)
    some = play(**arguments, goal=whole.goal, verify=20_000, seed=1)
    assert some.within_draws
    assert 2 <= some.draws < whole.draws
    assert some.expected_draws is None
    truth = {each.card: pytest.approx(each.win_by[: some.draws]) for each in whole.discards}
    assert {each.card: each.win_by for each in some.discards} == truth
    assert some.verified.probability == pytest.approx(some.discards[0].win_by[-1], abs=0.015)


@pytest.mark.parametrize("goal", ["any", "ready", "standard", "seven-pairs", "thirteen-orphans"])
@pytest.mark.parametrize("hand", ["222567m34p33667s1z", "1122m3344p5578s19m", "1111m2345p789s112z"])
def test_a_discard_is_worth_the_hand_that_it_leaves(goal, hand):
    options = {"goal": goal, "exact": True, "draws": 18}
    result = play("mahjong", hand, seen="56s", **options)
    for discard in result.discards:
        kept = oracles.named(tiles(hand)) | {
            discard.card: oracles.named(tiles(hand))[discard.card] - 1
        }
        alone = play("mahjong", kept, seen=["56s", discard.card], **options)
        assert (alone.distance, alone.useful) == (discard.distance, discard.useful)
        assert alone.expected_draws == pytest.approx(discard.expected_draws, rel=1e-12)
        assert alone.win_by == pytest.approx(discard.win_by, abs=1e-12)
    last = [discard.win_by[-1] for discard in result.discards]
    assert all(first >= second - 1e-12 for first, second in pairwise(last))
    assert result.win_by[-1] == pytest.approx(max(last), abs=1e-12)


@pytest.mark.parametrize("seed", range(6))
def test_swapping_and_mirroring_suits_changes_nothing(seed):
    hand, seen = dealt(seed, [*range(1, 15), *range(20, 25), 27, 31], 13, 6)

    def swapped(counts):
        return (*counts[9:18][::-1], *counts[18:27][::-1], *counts[:9][::-1], *counts[27:][::-1])

    for options in ({"exact": True}, {"detours": 1}, {"goal": "seven-pairs"}):
        first, second = (
            play("mahjong", oracles.named(h), seen=oracles.named(s), **options)
            for h, s in ((hand, seen), (swapped(hand), swapped(seen)))
        )
        assert first.expected_draws == pytest.approx(second.expected_draws, rel=1e-9)
        assert first.win_by[-1] == pytest.approx(second.win_by[-1], abs=1e-5)


@pytest.mark.parametrize("wall_size", [0, 1, 2, 3, 5, 9, 17, 40])
@pytest.mark.parametrize("seed", range(5))
def test_every_wall_gives_sound_chances(wall_size, seed):
    hand, wall = dealt(seed, range(15), 14, wall_size)
    for kept in solved(hand, wall, draws=40, detours=2).values():
        # A whole wall holds every target, so a hand that has one is sure to win.
        sure = [int(kept.distance is not None)][:wall_size]
        assert kept.exact.win_by[-1:] == pytest.approx(sure, abs=1e-12)
        for chances, noise in ((kept.exact, 1e-12), (kept.estimate, 1e-5)):
            if chances:
                assert len(chances.win_by) == wall_size
                assert all(a <= b + noise for a, b in pairwise((0, *chances.win_by, 1)))
                assert not any(chances.win_by[: (kept.distance or 1) - 1])


@pytest.mark.parametrize("goal", ["standard", "ready"])
@pytest.mark.parametrize("seed", range(30))
def test_no_estimate_wins_before_the_distance(goal, seed):
    hand, wall = dealt(seed, [*range(9), 27, 28], 11, 7)
    for kept in solved(hand, wall, goal, detours=2).values():
        if kept.estimate:
            assert not any(kept.estimate.win_by[: kept.distance - 1])


def test_a_first_discard_is_not_counted_on_to_come_back():
    hand = tiles("222669m8p3445s")
    seen = "1112333344445555668888999m1122223333445555666677778889999p"
    seen += "111122233344556666777888999s1111223334455556666777z"
    wall = tuple(4 - sum(copies) for copies in zip(hand, tiles(seen), tiles("777m"), strict=True))
    kept = solved(hand, wall, "ready", 5, "default")[TILES.index("6m")]
    assert kept.distance == 4
    assert kept.estimate.win_by[:3] == (0, 0, 0)


@pytest.mark.parametrize("hand", ["222567m34p33667s1z", "123m456p789s11234z"])
def test_detours_reach_the_floor_unaided(hand):
    hand = tiles(hand)
    for kept in solved(hand, tuple(4 - held for held in hand), "standard", detours=1).values():
        assert kept.estimate.win_by[-1] >= kept.exact.win_by[-1] - 1e-5
        assert kept.estimate.expected_draws <= kept.exact.expected_draws + 1e-9


def mid_game(seed):
    """A hand that is rich in pairs, with 55 tiles seen."""
    shuffler = random.Random(seed)
    pairs = shuffler.sample(range(34), 4) * 2
    rest = [kind for kind in range(34) for _ in range(4 - pairs.count(kind))]
    shuffler.shuffle(rest)
    hand, wall = pairs + rest[:6], rest[61:]
    return position(*(tuple(map(cards.count, range(34))) for cards in (hand, wall)))


@pytest.mark.parametrize(
    ("seed", "options"),
    [*((seed, {"exact": True}) for seed in range(6)), (0, {}), (1, {}), (2, {"detours": 1})],
)
def test_a_goal_is_never_below_one_of_its_forms(seed, options):
    results = {
        goal: play(**mid_game(seed), goal=goal, **options) for goal in (*FORMS, "any", "ready")
    }
    for form in FORMS:
        assert_no_worse(results["any"], results[form])
        assert_no_worse(results["ready"], results[form], sooner=1)


@pytest.mark.parametrize("game", ["mahjong", "riichi"])
def test_an_estimate_on_a_short_wall_is_what_its_strategy_achieves(game):
    seen = "1133344455666799m3445556667788p1112234446788899s1122233344455z"
    arguments = {"game": game, "hand": "222578m34p33567s6z", "seen": seen, "draws": 20}
    arguments["alone"] = True
    result = play(**arguments, verify=100_000, seed=1)
    best, verified = result.discards[0], result.verified
    assert best.estimate
    assert best.win_by[-1] == pytest.approx(verified.probability, abs=0.01)
    assert (best.points or 0) == pytest.approx(verified.points or 0, rel=0.03)
    assert best.points or best.win_by[-1] >= best.floor.win_by[-1]
    assert play(**arguments).discards == result.discards


def test_verifying_changes_no_value():
    arguments = {"game": "riichi", "hand": "123m456p789s11234z", "draws": 6}
    assert play(**arguments, verify=100, seed=1).discards == play(**arguments).discards


@pytest.mark.parametrize(
    ("game", "hand", "options", "draws"),
    [
        ("mahjong", "123m456p789s1122z", {}, 18),  # (123 - 39 - 14) / 4, rounded up
        ("mahjong", "123m456p789s1122z", {"seen": "1199m1199p"}, 16),  # 62 / 4
        ("mahjong", "123m456p789s11223z", {"seen": "1199m1199p"}, 15),  # 61 / 4, rounded down
        ("riichi", "123m456p789s1122z", {"seen": "1199m1199p", "dora": "33z"}, 16),
        ("sichuan", "123456789m1122p", {}, 14),
        ("taiwan", "123456m456p789s1122z", {}, 14),
        ("sanma", "123456p789s1122z", {"seen": "1199m1199p"}, 16),
        ("sichuan", "123456789m1122p", {"seen": " ".join(["3456789p123456789s"] * 4)}, 1),
    ],
)
def test_the_draws_are_the_players_share_of_the_wall(game, hand, options, draws):
    assert play(game, hand, **options, exact=True).draws == draws


def test_shanten_ignores_what_is_seen_and_distance_does_not():
    result = play("mahjong", "123m456p12789s11z", seen="3333s", exact=True)
    assert (result.distance, result.shanten) == (2, 0)


@pytest.mark.parametrize("hand", ["234m2468p2345688s", "147m258p369s12345z", "23456789m345p55s"])
def test_a_report_fits_one_screen(command, hand):
    lines = command("play", "riichi", hand, "--dora", "7s")[1].splitlines()
    assert lines[0].startswith(("Best", "Points", "Distance", "Declare", "Stay"))
    assert len(lines) <= 30
    assert max(map(len, lines)) <= 100
    assert len(command("play", "riichi", hand, "--dora", "7s", "--all")[1].splitlines()) > 30


def test_a_finished_riichi_hand_is_scored(command):
    wins = play("riichi", "123456789m345p55s").wins
    assert {win.card: win.points for win in wins if win.card in ("9m", "5s")} == {
        "9m": 8000,  # riichi, tsumo, pinfu and a straight
        "5s": 7900,  # no pinfu: 4 han and 30 fu
    }
    assert "7,900 to 8,000 points" in command("play", "riichi", "123456789m345p55s")[1]
    assert "has no yaku" in command("play", "riichi", "[123m]456m789p34555s", "--exact")[1]


def test_the_headline_has_the_best_rows_figures_and_every_tie(command):
    hand = "1245m345678p2378s"
    result, text = play("mahjong", hand, exact=True), command("play", "mahjong", hand, "--exact")[1]
    best = result.discards[0]
    assert best.expected_draws > result.expected_draws
    assert text.startswith(f"Best by direct play: {best.card}\n")
    assert f"Expected draws: at most {best.expected_draws:.4f}" in text
    assert f"Distance: {best.distance} (shanten {best.distance - 1})" in text
    assert "Best discard: 2z or 3z or 4z\n" in command("play", "mahjong", "123m456p789s11234z")[1]


@pytest.mark.parametrize(
    ("game", "hand", "options", "note"),
    [
        ("poker", "AhKh7h2c3d", {"goal": "flush", "detours": 1}, "detours= is ignored"),
        ("poker", "AhKh7h2c3d", {"goal": "flush", "deal": "me=5,you=5"}, "ignored for you"),
        ("poker", "AhKh7h2c3d", {"goal": "flush", "draws": 50}, "only 47 draws"),
        ("mahjong", "1122m3344p5567s1z", {"goal": "seven-pairs", "detours": 0}, "detours= is"),
        (
            "mahjong",
            "159m19p169s12355z",
            {"goal": "thirteen-orphans", "detours": 1},
            "detours= is",
        ),
        ("mahjong", "123m456p78s11122z", {"goal": "ready", "detours": 1}, "already met"),
        ("mahjong", "123m456p789s11122z", {"verify": 10}, "verify= has nothing"),
        ("mahjong", "1122m3344p55s [777z]", {"goal": "seven-pairs", "verify": 10}, "cannot win"),
    ],
)
def test_an_ignored_option_gets_a_note(game, hand, options, note):
    assert any(note in each for each in play(game, hand, **options).setup.notes)


def test_options_that_are_used_get_no_note():
    assert not play("mahjong", "123m456p78s11122z", detours=1, verify=10, seed=1).setup.notes


@pytest.mark.parametrize("kinds", [range(9), range(6, 13), [0, 1, 2, 27, 28, 29], range(7)])
def test_the_plain_rule_of_a_win_agrees_with_the_mahjong_package(kinds):
    hands = [dealt(seed, kinds, 14)[0] for seed in range(400)]
    hands += [tiles("19m19p19s12345677z"), tiles("19m19p18s12345677z"), tiles("1133m5577p2299s11z")]
    wins = [meets_goal("any", hand, ()) for hand in hands]
    assert wins == list(map(oracles.is_any_win, hands))
    assert 2 < sum(wins) < len(wins)


def test_a_hand_whose_wait_is_dead_is_not_ready():
    hand = tiles("123m456p13s111227z")
    assert meets_goal("ready", hand, tiles("2s"))
    assert not meets_goal("ready", hand, tiles("1345s7z"))


@pytest.mark.parametrize("goal", ["any", "ready", "seven-pairs"])
@pytest.mark.parametrize("seed", range(12))
def test_exact_play_always_wins_with_real_tiles_on_a_whole_wall(goal, seed):
    hand, wall = dealt(seed, [*range(5), *range(27, 34)], 14, 12 + seed)
    result = play(**position(hand, wall) | {"draws": 40}, goal=goal, exact=True, verify=500, seed=1)
    assert result.verified.hits == (0 if result.distance is None else 500)


@pytest.mark.parametrize(
    ("searcher", "name", "game", "hand", "goal"),
    [
        (one_search, "explore", "mahjong", "222567m34p33667s", "standard"),
        (one_search, "explore", "mahjong", "3456m4567p3456s1z", "ready"),
        (search, "_explore", "mahjong", "1122m3344p5567s1z", "seven-pairs"),
        (search, "_explore", "poker", "AhKh7h2c3d", "flush"),
    ],
)
def test_verify_catches_a_wrong_winning_edge(monkeypatch, searcher, name, game, hand, goal):
    explore = getattr(searcher, name)

    def wins_too_soon(*arguments, **options):
        graph, *rest = explore(*arguments, **options)
        if options.get("tiles", True):  # only the graph that is played out
            graph.edge_choice[: graph.first_edge[1]] = WIN
        return graph, *rest

    options = {"goal": goal, "exact": True, "verify": 2_000, "seed": 1}
    assert play(game, hand, **options).verified.hits > 100
    monkeypatch.setattr(searcher, name, wins_too_soon)
    assert play(game, hand, **options).verified.hits == 0


@pytest.mark.parametrize(
    ("game", "hand", "options", "model_error"),
    [
        ("mahjong", "222567m34p33667s1z", {"exact": True}, 0),
        ("mahjong", "147m2589p3469s11z", {"exact": True, "goal": "ready"}, 0),
        ("mahjong", "111222m333p4455s9m", {"goal": "seven-pairs", "seen": "9m5s1z"}, 0),
        ("mahjong", "159m19p169s12355z", {"goal": "thirteen-orphans", "draws": 50}, 0),
        ("mahjong", "123m456p1234566z", {"goal": "standard", "exact": True, "draws": 50}, 0),
        ("mahjong", "1199m1199p115z37s", {"exact": True, "seen": "55z33s77s"}, 0),
        ("mahjong", "1199m1199p15z357s", {"exact": True, "seen": "55z33s77s", "goal": "ready"}, 0),
        ("mahjong", "1234567z", {"goal": "standard", "exact": True, "draws": 50}, 0),
        ("poker", "AhKh2c3d7s", {"goal": "count(h) >= 4 and count(A) >= 1", "draws": 6}, 0),
        ("mahjong", "123m456p789s11234z", {"detours": 1}, 0.02),
        ("mahjong", "234578m1689p357s1z", {"detours": 1}, 0.02),
    ],
)
def test_playing_the_strategy_out_achieves_its_value(game, hand, options, model_error):
    result = play(game, hand, verify=100_000, seed=1, **options)
    chance = result.win_by[-1]
    bound = 5 * sqrt(chance * (1 - chance) / 100_000) + model_error
    assert result.verified.probability == pytest.approx(chance, abs=bound)


@pytest.mark.parametrize(
    ("hand", "options", "chance"),
    [
        # mahjong-win-prob prints these four for the best discard.
        ("3456m4567p3456s11z", {"exact": True}, pytest.approx(0.5621, abs=5e-5)),
        ("234578m1689p357s1z", {"exact": True}, pytest.approx(0.1511, abs=5e-5)),
        ("13579m2468p1357s1z", {"exact": True}, pytest.approx(0.0961, abs=5e-5)),
        ("234578m1689p357s1z", {"detours": 1}, pytest.approx(0.2203, abs=0.015)),
        ("123m456p789s1134z", {"detours": 1}, pytest.approx(0.39, abs=0.01)),
        ("123m456p789s1134z", {"detours": 2}, pytest.approx(0.46, abs=0.01)),
        ("456m4567p3456s11z", {"detours": 0}, pytest.approx(0.64, abs=0.01)),
    ],
)
def test_known_chances_to_win_in_17_draws(hand, options, chance):
    assert play("mahjong", hand, draws=17, goal="standard", **options).win_by[-1] == chance


@pytest.mark.parametrize(
    ("game", "hand", "options", "words"),
    [
        (
            "mahjong",
            "123m456p789s1134z",
            ["--exact"],
            ["6 draws: at least 2.72%", "draws: at most 37.2000", "\nat least  0.00%"],
        ),
        (
            "mahjong",
            "123m456p789s11234z",
            ["--exact", "--all"],
            ["win by 6, at least", "draws, at most", "by draw  at least"],
        ),
        (
            "mahjong",
            "123m456p789s1134z",
            ["--all"],
            ["; at least 2.72% by direct", "; at most 37.2000 by direct", "estimate  at least"],
        ),
        (
            "mahjong",
            "147m258p369s1234z",
            ["--exact", "--goal", "thirteen-orphans", "--wild", "5z"],
            ["at least 0.00%"],
        ),
        (
            "riichi",
            "12345678m345p556s",
            ["--exact"],
            ["Points within 6 draws: at least", "points, at least", "% by direct play"],
        ),
    ],
)
def test_a_floor_is_worded_as_one(command, game, hand, options, words):
    text = command("play", game, hand, "--draws", "6", *options)[1]
    assert [each for each in words if each not in text] == []


def test_only_optimal_values_are_called_exact():
    optimal = play("mahjong", "1122m3344p5567s1z", goal="seven-pairs")
    assert "at least" not in str(optimal)
    assert [row["method"] for row in optimal.rows()] == ["exact"]
    direct = play("mahjong", "123m456p789s11223z", goal="ready", exact=True)
    methods = {row["distance"]: row["method"] for row in direct.rows()}
    assert methods == {0: "exact", 1: "floor"}


def test_estimates_are_labelled_and_carry_their_floor():
    result = play("mahjong", "123m456p789s1134z")
    assert (result.play, result.detours, result.estimate) == ("detours", 2, True)
    assert result.fraction is None
    assert result.floor.fraction == play("mahjong", "123m456p789s1134z", exact=True).fraction


def test_what_does_not_fit_the_budget_comes_last_with_no_values(monkeypatch):
    monkeypatch.setattr(deepening, "STATES", 0)
    discards = play("mahjong", "222567m34p33667s1z", exact=True).discards
    assert [d.win_by is None for d in discards] == [False] * 3 + [True] * 7
    assert all(d.distance == 3 and d.useful for d in discards[3:])


def test_a_hand_too_far_for_the_budget_keeps_its_distance(monkeypatch, command):
    monkeypatch.setattr(deepening, "NEAREST_STATES", 0)
    result = play("mahjong", "222567m34p33667s1z", goal="standard")
    assert (result.distance, result.win_by, result.expected_draws) == (2, None, None)
    assert "too far" in command("play", "mahjong", "222567m34p33667s", "--goal", "standard")[1]


def test_too_many_detours_are_refused(monkeypatch):
    monkeypatch.setattr(deepening, "ASKED_STATES", 6_000)
    with pytest.raises(DrawoddsError, match="memory"):
        play("mahjong", "234578m1689p357s1z", detours=3)


def test_a_hand_that_has_won_and_one_that_cannot():
    won = play("mahjong", "123m456p789s11122z", draws=2)
    assert (won.distance, won.fraction, won.win_by) == (0, Fraction(0), (1, 1))
    lost = play("mahjong", "19m19p19s123456z5m", goal="thirteen-orphans", seen="7777z", draws=2)
    assert (lost.distance, lost.expected_draws, lost.win_by) == (None, None, (0, 0))


@pytest.mark.parametrize(
    ("hand", "options", "message"),
    [
        ("123m456p789s112z", {}, "12 tiles"),
        ("123m456p789s11122z [555m]", {}, "17 tiles"),
        ("123m78s11122z [135s]", {}, "meld 1"),
        ("123m78s11122z [345z]", {}, "meld 1"),
        ("11111m2233p4455s", {}, "too many of '1m'"),
        ("123m456p78s11122z", {"goal": "standrad"}, "Did you mean 'standard'"),
        ("123m456p78s11122z", {"goal": "pairs"}, "is a number"),
        ("123m456p78s11122z", {"exact": True, "detours": 1}, "no detours"),
    ],
)
def test_refusals(hand, options, message):
    with pytest.raises(DrawoddsError, match=message):
        play("mahjong", hand, **options)
