"""Mahjong's winning rules as data, and shanten under each."""

import random
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest
import xiangting

from drawodds import DrawoddsError, odds, simulate
from drawodds.api.arguments import read_game, read_situation
from drawodds.games.notation import format_hand, parse_hand
from drawodds.games.presets import preset_text
from drawodds.importers.loader import load_game
from drawodds.mahjong.ruleset import ruleset
from drawodds.questions.evaluate import evaluate
from drawodds.questions.queries import check_question

PRESETS = ("sichuan", "hongzhong", "sanma", "taiwan", "riichi")


@cache
def parts(kinds, sets, pairs):
    """Every way for one suit to make so many sets and pairs."""
    one = np.eye(kinds, dtype=np.int8)
    groups = [*3 * one, *(one[:-2] + one[1:-1] + one[2:] if kinds == 9 else [])]
    chosen = [sum(some, 0 * one[0]) for some in combinations_with_replacement(groups, sets)]
    paired = [sum(some, 0 * one[0]) for some in combinations_with_replacement(2 * one, pairs)]
    return np.unique((np.array(chosen)[:, None] + paired).reshape(-1, kinds), axis=0)


def plain_shanten(rules, tiles):
    """The nearest target, with every part of every suit tried."""
    winning, wilds = rules.winning, sum(tiles[tile] for tile in rules.wild)
    held = np.array([0 if tile in rules.wild else n for tile, n in enumerate(tiles)])
    stock = np.array(rules.copies) + 9 * bool(rules.wild)

    @cache
    def shared(suit, sets, pairs, most):
        own = slice(9 * suit, 9 * suit + 9)
        targets = parts(len(held[own]), sets, pairs)
        fitting = targets[(targets <= np.minimum(stock[own], most)).all(axis=1)]
        return np.minimum(fitting, held[own]).sum(axis=1).max(initial=-99)

    def best(suits, sets, pairs, most):
        if len(suits) == 1:
            return shared(*suits, sets, pairs, most)
        splits = ((s, p) for s in range(sets + 1) for p in range(pairs + 1))
        return max(
            shared(suits[0], s, p, most) + best(suits[1:], sets - s, pairs - p, most)
            for s, p in splits
        )

    found = []
    for suits in combinations(range(3), winning.most_suits):
        found.append(best((*suits, 3), winning.sets, 1, 99))
        if "seven-pairs" in winning.forms:
            found.append(best((*suits, 3), 0, 7, 4 if winning.four_are_two_pairs else 2))
    if "thirteen-orphans" in winning.forms:
        orphans = held[[0, 8, 9, 17, 18, *range(26, 34)]]
        found.append((orphans > 0).sum() + (orphans > 1).any())
    return 3 * winning.sets + 2 - max(found) - wilds - 1


def hands(game, size, count):
    """Drawing from few kinds makes near hands, and fours alike, common."""
    shuffler = random.Random(1)
    for _ in range(count):
        kinds = shuffler.sample(
            range(len(game.cards)), shuffler.choice([7, 9, 14, len(game.cards)])
        )
        kinds = {*kinds, len(game.cards) - 1}
        cards = shuffler.sample([k for k in kinds for _ in range(game.cards[k].copies)], size)
        yield [cards.count(card) for card in range(len(game.cards))]


@pytest.mark.parametrize(
    ("preset", "wild"), [*((name, None) for name in PRESETS), ("mahjong", "7z"), ("sichuan", "9s")]
)
@pytest.mark.parametrize("extra", [0, 1])
def test_shanten_agrees_with_every_target(preset, wild, extra):
    size = load_game(preset).seats["me"] + extra
    situation = read_situation(preset, {"me": size}, None, None, None, None, wild=wild)
    tree, rules = (
        check_question(situation, "shanten").by_seat["me"].question,
        ruleset(situation.game, situation.wild),
    )
    for hand in hands(situation.game, size, 25):
        assert evaluate(tree, [hand]) == plain_shanten(rules, rules.tiles(hand))


def test_three_player_shanten_agrees_with_xiangting():
    situation = read_situation("sanma", None, None, None, None, None)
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
        ("sichuan", '"8m", "9m"],', '"8m", "9m", "1m"],', "the rows disagree"),
        ("sichuan", "copies = 4", "copies = 5", "at most four"),
        ("riichi", "[winning]", "[winning]\nfour_are_two_pairs = true", "usual sets"),
        ("sanma", "sets = 4", "set = 4", "Did you mean 'sets'"),
    ],
)
def test_a_file_that_does_not_fit_its_rules_is_refused(preset, old, new, message):
    assert read_game(preset_text(preset)).winning
    with pytest.raises(DrawoddsError, match=message):
        read_game(preset_text(preset).replace(old, new))
