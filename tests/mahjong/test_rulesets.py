"""Mahjong's winning rules as data, and shanten under each."""

from fractions import Fraction

import pytest
import xiangting

from drawodds import DrawoddsError, odds, play, simulate
from drawodds.asking.situating import read_game
from drawodds.games.notation import format_hand, parse_hand
from drawodds.games.presets import preset_text
from drawodds.importers.loader import load_game
from drawodds.mahjong.ruleset import ruleset
from drawodds.questions.evaluate import evaluate
from drawodds.questions.queries import check_question
from tests.helpers.situations import situation_of
from tests.helpers.variants import PRESETS, hands, plain_shanten


@pytest.mark.parametrize(
    ("preset", "wild"), [*((name, None) for name in PRESETS), ("mahjong", "7z"), ("sichuan", "9s")]
)
@pytest.mark.parametrize("extra", [0, 1])
def test_shanten_agrees_with_every_target(preset, wild, extra):
    size = load_game(preset).seats["me"] + extra
    situation = situation_of(preset, {"me": size}, wild=wild)
    tree, rules = (
        check_question(situation, "shanten").by_seat["me"].question,
        ruleset(situation.game, situation.wild),
    )
    for hand in hands(situation.game, size, 25):
        assert evaluate(tree, [hand]) == plain_shanten(rules, rules.tiles(hand))


def test_three_player_shanten_agrees_with_xiangting():
    situation = situation_of("sanma")
    tree, rules = (
        check_question(situation, "shanten").by_seat["me"].question,
        ruleset(situation.game),
    )
    for hand in hands(situation.game, 13, 500):
        theirs = xiangting.calculate_replacement_number(
            list(rules.tiles(hand)), xiangting.PlayerCount.THREE
        )
        assert evaluate(tree, [hand]) == theirs - 1


@pytest.mark.parametrize("preset", PRESETS)
def test_the_exact_table_agrees_with_sampling(preset):
    answer = simulate(preset, "shanten", trials=300_000, seed=1, compare=True).answers[0]
    seen = {outcome.value: outcome.probability for outcome in answer.distribution}
    for outcome in answer.exact.distribution:
        assert seen.get(outcome.value, 0) == pytest.approx(outcome.probability, abs=0.004)


def test_a_dealt_win_in_sichuan():
    """From an independent count."""
    answer = odds("sichuan", "shanten < 0", deal="me=14", exact=True).answers[0]
    assert answer.fraction == Fraction(390407419, 46209632117575)


def test_a_five_takes_in_the_red_one():
    assert (
        odds("riichi", "count('5m') + 10 * count(red)", holds="me=055m", deal="me=3")
        .answers[0]
        .mean
        == 13
    )


@pytest.mark.parametrize(
    ("game", "typed", "written"),
    [
        ("mahjong", "78m234p567s11z(2222s)", "78m234p567s11z (2222s)"),
        ("mahjong", "11z 0220s [3333p]", "11z (2222s) [3333p]"),
        ("riichi", "r5m55m (5555p)", "055m (0555p)"),
        ("riichi", "m11,p0555", "11m (0555p)"),
    ],
)
def test_closed_kans_and_red_fives(game, typed, written):
    game = load_game(game)
    assert format_hand(game, parse_hand(game, typed)) == written
    assert parse_hand(game, written) == parse_hand(game, typed)


@pytest.mark.parametrize(
    ("preset", "old", "new", "message"),
    [
        ("taiwan", "me = 16", "me = 13", "holds 16 tiles"),
        ("taiwan", 'forms = ["standard"]', "", "the only form"),
        ("sichuan", '"seven-pairs"]', '"seven-pairs", "thirteen-orphans"]', "all three suits"),
        ("hongzhong", '["standard"]', '["thirteen-orphans"]', "lacks some"),
        (
            "sichuan",
            "[winning]",
            '[attributes.tile]\nrow = ["9m", "1m", "2m"]\n[winning]',
            "the rows",
        ),
        ("riichi", "copies = 4", "copies = 5", "at most four"),
        ("riichi", "[winning]", "[winning]\nfour_are_two_pairs = true", "usual sets"),
        ("taiwan", "sets = 5", "set = 5", "Did you mean 'sets'"),
    ],
)
def test_a_file_that_does_not_fit_its_rules_is_refused(preset, old, new, message):
    assert read_game(preset_text(preset)).winning
    with pytest.raises(DrawoddsError, match=message):
        read_game(preset_text(preset).replace(old, new))


def test_a_stored_game_with_goals_alone_opens_whatever_its_seats():
    game = read_game(preset_text("mahjong").replace("me = 13", "me = 7"))
    assert play(game, "123m45p11z", exact=True).waits == {"3p": 4, "6p": 4}
