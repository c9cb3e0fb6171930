"""Steps on random deals: ties, wide lanes, many classes, sample deals and refusals."""

from math import comb, sqrt

import pytest

from drawodds import DrawoddsError, deal, odds, simulate

TRIALS = 100_000
LONDON = ["mulligan(2 <= count(land) <= 5)", "draw(2)"]


def answers(game, question, *then, **options):
    return simulate(game, question, then=then, **{"trials": TRIALS, "seed": 1} | options).answers


def near(chance, trials=TRIALS):
    return pytest.approx(chance, abs=5 * sqrt(chance * (1 - chance) / trials))


def test_london_mulligans_and_their_history():
    [answer] = answers("land=24,other=36", "count(land) >= 3", *LONDON)
    assert answer.trials == TRIALS
    assert answer.probability == near(0.8821211367997834)
    assert answer.history.mulligans[:2] == (near(137172 / 162545), near(0.1336901))
    assert sum(answer.history.mulligans) == pytest.approx(1)
    assert 0 < answer.history.forced < answer.history.mulligans[3]


def test_counts_do_not_depend_on_threads():
    one, three = (
        answers("land=24,other=36", "count(land)", *LONDON, trials=3e6, threads=threads)
        for threads in (1, 3)
    )
    assert one == three


def test_a_tie_makes_every_set_of_real_cards_as_likely():
    step = "discard(most=2, prefer=-count())"
    [answer] = answers("a=4,b=2,c=1", "10 * count(a) + count(b)", step, deal="me=7")
    sets = {22: 6, 31: 8, 32: 4, 40: 1, 41: 2}
    found = {outcome.value: outcome.probability for outcome in answer.distribution}
    assert found == {value: near(count / 21) for value, count in sets.items()}
    assert answer.history.by_chance == (1,)


@pytest.mark.parametrize("step", ["discard(most=1)", "discard(most=1, prefer=-count())"])
def test_chance_decides_only_between_cards_that_are_told_apart(step):
    [answer] = answers("a=2,b=2,c=2", "count(a) == 1", step, deal="me=2")
    assert answer.history.by_chance == (near(8 / 15),)


def test_a_tie_goes_to_throwing_fewer_cards():
    [answer] = answers("a=3,b=3", "count() == 4", "discard(prefer=count(a))", deal="me=4")
    assert (answer.probability, answer.history.by_chance) == (1, (0,))


@pytest.mark.parametrize(("others", "scale"), [(117, 1), (1990, 1), (50, 10**12)])
def test_lanes_of_any_width(others, scale):
    steps = f"look(9, take=2, prefer={scale} * count(a))", "draw(3)"
    [answer] = answers(f"a=10,b={others}", "count(a) == 0", *steps, deal="me=4")
    assert answer.probability == near(comb(others, 16) / comb(others + 10, 16))


def test_a_choice_among_52_classes():
    step = "look(4, take=3, prefer=category)"
    [answer] = answers("poker", "category >= 5", step, deal="me=2", holds="me=AsKs")
    truth = odds("poker", "category >= 5", deal="me=6", holds="me=AsKs").answers[0].probability
    flush = (comb(11, 3) * 39 + comb(11, 4)) / comb(50, 4)
    assert flush < answer.probability <= truth
    [answer] = answers("poker", "flush", step, deal="me=2", holds="me=AsKs", given="category < 6")
    assert answer.hits / TRIALS == near(flush)


def test_other_seats_never_get_the_cards_set_aside():
    steps = "draw(until=count(key) == 1)", "discard(key)"
    options = {"deal": "me=0,you=1", "holds": "you=other"}
    assert answers("key=1,other=9", "you.count(key)", *steps, **options)[0].mean == 0
    [answer] = answers(
        "key=1,other=9", "you.count(key) == 1", "discard(key)", deal="me=1,you=3", holds="me=key"
    )
    assert answer.hits == 0


def test_a_sweep_and_a_range_of_draws():
    swept = answers("a=1,b=9", "count(a) == 1", "draw(1)", deal="me=1..3")
    ranged = answers("a=1,b=9", "count(a) == 1", "draw(1..3)", deal="me=1")
    assert [answer.draw for answer in ranged] == [1, 2, 3]
    for each in (swept, ranged):
        assert [answer.probability for answer in each] == [near(0.2), near(0.3), near(0.4)]


def test_sample_deals_are_the_hands_after_the_steps():
    found = deal(
        "poker", deal="me=5,you=3", holds={"me": "2c", "you": "As"}, then="redraw('2c')",
        given="me.count(K) >= 2", count=50, seed=1,
    )  # fmt: skip
    assert len(found.deals) == 50
    for hands in found.deals:
        mine, yours = hands["me"].split(), hands["you"].split()
        assert (len(mine), len(yours), len({*mine, *yours} - {"2c"})) == (5, 3, 8)
        assert "As" in yours
        assert hands["me"].count("K") >= 2


def test_the_first_sample_deals_take_their_share_of_mulligans():
    step = "mulligan(count(suit == h) >= 1, most=1)"
    found = deal("poker", deal="me=2", then=step, count=400, seed=1).deals
    kept_two = sum(len(hands["me"].split()) == 2 for hands in found)
    assert kept_two / 400 == near(1 - comb(39, 2) / comb(52, 2), 400)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("redraw(best)", "always exact"),
        ("draw(count(A) - 1)", "negative"),
        ("draw(20)", "too few cards"),
        ("discard(prefer=category)", "too many ways"),
    ],
)
def test_refusals(step, cause):
    options = {"deal": "me=20,you=20", "then": step}
    with pytest.raises(DrawoddsError, match=cause):
        simulate("poker", "me.count(A)", trials=1e13, **options)
    with pytest.raises(DrawoddsError, match=cause):
        deal("poker", **options)


def test_sample_deals_refuse_a_range_of_draws():
    with pytest.raises(DrawoddsError, match="not a range"):
        deal("poker", then="draw(0..2)")
