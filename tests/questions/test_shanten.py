"""`shanten` in every engine, against other packages, `play`, published counts and brute force."""

import random
from collections import Counter
from fractions import Fraction
from importlib.resources import files
from itertools import combinations
from math import comb

import pytest
import xiangting

from drawodds import DrawoddsError, deal, play, simulate
from drawodds.base.budget import Budget
from drawodds.base.errors import TooLargeError
from drawodds.exact import route
from drawodds.exact.fold.blocks import count_by_blocks
from drawodds.games.notation import parse_cards
from drawodds.mahjong.shapes import goal_for
from drawodds.mahjong.tiles import FORMS, TILES
from drawodds.questions.evaluate import evaluate
from drawodds.questions.queries import check_question
from drawodds.strategy.mahjong.outlook import distances
from tests.helpers.sample_hands import SAMPLES, hands, measured
from tests.helpers.situations import situation_of


def checked(question, seats="me=13", holds=None, seen=None, given=(), game="mahjong", term=None):
    situation = situation_of(game, seats, holds, seen, term)
    return next(iter(check_question(situation, question, given).by_seat.values())), situation.table


def counted(*question, **options):
    query, table = checked(*question, **options)
    return route.Counter([query], table, Budget()).count(table)[0]


def shares(ways):
    return {value: Fraction(count, sum(ways.values())) for value, count in ways.items()}


def written(hand):
    return "".join(tile * copies for tile, copies in zip(TILES, hand, strict=True))


def theirs(hand):
    return xiangting.calculate_replacement_number(list(hand), xiangting.PlayerCount.FOUR) - 1


def game_file(folder, copies, extra=""):
    cards = "".join(
        f'[[cards]]\ntile = "{tile}"\nname = "{tile}"\ncopies = {count}\n'
        for tile, count in copies.items()
    )
    path = folder / "tiles.toml"
    path.write_text(
        f'format = 1\nname = "tiles"\ngoals = "mahjong"\n[attributes.tile]\n'
        f"order = {list(copies)}\n{cards}[seats]\nme = 13\n{extra}"
    )
    return str(path)


@pytest.mark.parametrize("sample", SAMPLES)
def test_against_xiangting_and_play(sample):
    query, _ = checked("shanten", f"me={SAMPLES[sample][1]}")
    for hand in hands(*SAMPLES[sample]):
        assert evaluate(query.question, [hand]) == theirs(hand) == measured(hand).distance - 1, hand


@pytest.mark.parametrize("seed", range(6))
def test_a_game_that_lacks_tiles_agrees_with_play(seed, tmp_path):
    shuffler = random.Random(seed)
    copies = [shuffler.choice([0, 1, 2, 3, 4, 4][seed % 2 :]) for _ in TILES]
    game = game_file(tmp_path, {tile: n for tile, n in zip(TILES, copies, strict=True) if n})
    query, _ = checked("shanten", game=game)
    wall = [tile for tile, count in enumerate(copies) for _ in range(count)]
    for _ in range(200):
        tiles = shuffler.sample(wall[shuffler.randrange(len(wall) - 13) :][:40], 13)
        hand = tuple(map(tiles.count, range(34)))
        left = [count - held for count, held in zip(copies, hand, strict=True)]
        cards = tuple(held for held, count in zip(hand, copies, strict=True) if count)
        distance = distances([goal_for(FORMS, 4)], [hand], left)[0][0].distance
        assert evaluate(query.question, [cards]) == distance - 1, hand


def test_the_published_count_of_dealt_wins():
    thirteen, fourteen = counted("shanten", "me=13..14")
    assert sum(thirteen.values()) == comb(136, 13)
    assert list(thirteen) == list(range(7))
    assert shares(fourteen)[-1] == Fraction(12859078207674, comb(136, 14))


QUESTIONS = [
    "shanten",
    "shanten <= 1 and count(suit == 'z') >= 3",
    "shanten * 1000 - pairs + 10 * run(1) + 100 * most(by=suit)",
    "shanten + fewest(by=suit) + min(sets(1), 9) - count(orphan) % 3",
    "shanten / count()",
]


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("size", [7, 13, 14])
def test_counting_against_brute_force(question, size):
    shuffler = random.Random(f"{question} {size}")
    tiles = shuffler.sample([*range(4), *range(7, 11), 26, 27, 28, 33] * 4, size + 8)
    held, wall = tiles[: size - 4], tiles[size - 4 :]
    query, table = checked(
        question,
        f"me={size},you=2",
        holds={"me": written(map(held.count, range(34)))},
        seen=written(4 - tiles.count(tile) for tile in range(34)),
        given=["sets(1) % 3 != 0 or shanten <= 1"],
    )
    dealt = ([tuple(map([*held, *more].count, range(34)))] for more in combinations(wall, 4))
    ways = Counter(evaluate(query.question, each) for each in dealt if evaluate(query.given, each))
    assert ways
    assert shares(count_by_blocks(query, table, Budget())[0]) == shares(ways)


@pytest.mark.parametrize(
    ("question", "seats", "holds"),
    [
        ("shanten", "me=13", None),
        ("shanten", "me=8", None),
        ("you.shanten", "me=13,you=14", {"you": "1111m2345p", "me": "666p"}),
        ("shanten * 1000 + count(suit == 'z')", "me=13", {"me": "19m19p"}),
        ("(me + you).shanten", "me=13,you=1", {"me": "2223456m"}),
    ],
)
def test_counting_against_sampling(question, seats, holds):
    exact, trials = shares(counted(question, seats, holds)[0]), 300_000
    answer = simulate("mahjong", question, deal=seats, holds=holds, trials=trials, seed=1).answers[
        0
    ]
    sampled = {row.value: row.probability for row in answer.distribution}
    assert sampled.keys() <= exact.keys()
    for value, chance in exact.items():
        assert abs(sampled.get(value, 0) - chance) <= 5 * (chance / trials) ** 0.5 + 2 / trials


def test_deals_meet_the_condition():
    game = situation_of("mahjong").game
    deals = deal("mahjong", given="shanten == 1", count=30, seed=1).deals
    assert [theirs(parse_cards(game, each["me"])) for each in deals] == [1] * 30


def test_as_a_goal_it_plays_as_a_win_does():
    hand, wall = "123456789m1134p", "2p5p1z2z2z"
    game = situation_of("mahjong").game
    seen = written(4 - count for count in parse_cards(game, hand + wall))
    by_question = play("mahjong", hand, goal="shanten < 0", seen=seen)
    assert by_question.fraction == play("mahjong", hand, seen=seen, exact=True).fraction == 2


@pytest.mark.parametrize(
    "question", ["me.shanten < you.shanten", "me.shanten + me.sets(1) * me.sets(3) * me.high(1)"]
)
def test_what_cannot_be_counted_is_too_large(question):
    with pytest.raises(TooLargeError):
        counted(question, "me=13,you=13")


def test_the_budget_holds():
    with pytest.raises(TooLargeError, match="budget"):
        count_by_blocks(*checked("shanten"), Budget(1000))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["mahjong", "shanten", "--deal", "me=12"], "12 tiles"),
        (["mahjong", "shanten", "--deal", "me=16"], "16 tiles"),
        (["mahjong", "shanten", "--deal", "me=10..14"], "12 tiles"),
        (["mahjong", "count(shanten)"], "whole hand"),
        (["mahjong", "shanten()"], "no brackets"),
        (["poker", "shanten"], "mahjong game"),
    ],
)
def test_refusals(refusal, arguments, cause):
    assert cause in refusal("odds", *arguments)


def test_games_that_have_no_shanten(tmp_path):
    with pytest.raises(DrawoddsError, match="no winning hand"):
        checked("shanten", game=game_file(tmp_path, dict.fromkeys(TILES, 1)))
    with pytest.raises(DrawoddsError, match="named 1m to 7z"):
        checked("shanten", game=game_file(tmp_path, dict.fromkeys([*TILES, "flower"], 4)))


def test_other_names_win(tmp_path):
    assert counted("shanten", term={"shanten": "40"}) == [{40: 1}]
    path = tmp_path / "own.toml"
    preset = (files("drawodds.games") / "presets" / "mahjong.toml").read_text("utf-8")
    path.write_text(preset + '[terms.shanten]\nis = "41"\n', "utf-8")
    assert counted("shanten", game=str(path)) == [{41: 1}]


def test_a_games_term_may_use_it(tmp_path):
    terms = '[terms.ready]\nis = "shanten == 0"\n[terms.behind]\nis = "shanten > you.shanten"\n'
    game = game_file(tmp_path, dict.fromkeys(TILES, 4), terms)
    assert counted("ready", "me=1", game=game) == [{1: 136}]


def test_its_meaning_is_restated():
    assert "0 is ready" in simulate("mahjong", "shanten", trials=10).setup.terms["shanten"]
