from collections import Counter
from itertools import combinations
from math import comb, sqrt

import numpy as np
import pytest
from hypothesis import given, settings

from drawodds import DrawoddsError, deal, odds, simulate
from drawodds.base.statistics import mean_with_interval, wilson
from drawodds.games.notation import parse_cards
from drawodds.questions.evaluate import evaluate
from drawodds.questions.queries import check_question
from drawodds.simulation import deals as deal_finder
from drawodds.simulation.blocks import make_job, random_state, run_blocks
from drawodds.simulation.runner import ThreadPool, run_job
from drawodds.simulation.shuffle import Dealer, plan_shuffle
from tests.helpers.generated import brute_force, cases, chances
from tests.helpers.situations import situation_of


def assert_close(answer, exact):
    """Six standard errors, with room for values that are only seen a few times."""
    estimate = chances(answer)
    assert estimate.keys() <= exact.keys()
    for value, chance in exact.items():
        bound = 6 * sqrt(chance * (1 - chance) / answer.trials) + 6 / answer.trials
        assert abs(estimate.get(value, 0) - chance) <= bound


def assert_fits(hits, expected):
    """Chi-square, within five of its standard deviations on either side."""
    statistic = sum((hits.get(key, 0) - count) ** 2 / count for key, count in expected.items())
    freedom = len(expected) - 1
    assert abs(statistic - freedom) < 5 * sqrt(2 * freedom)


def shuffle_for(game, question, seats=None):
    situation = situation_of(game, seats)
    queries = check_question(situation, question).by_seat.values()
    return plan_shuffle(list(queries), situation.table, 0)


@settings(max_examples=300)
@given(cases)
def test_sampling_agrees_with_every_deal(case):
    expected = brute_force(case)
    answers = simulate(**case, trials=30_000, seed=1, threads=1).answers
    for answer, exact in zip(answers, expected, strict=True):
        if exact:
            assert_close(answer, exact)
        else:
            assert answer.trials == 0


@pytest.mark.parametrize(
    ("game", "question", "seats", "width"),
    [
        ("bridge", "north.hcp - south.hcp", None, 1),
        ("bridge", "(north.hcp - 20) // 3 + north.hcp % -4", None, 1),
        ("mahjong", "pairs", None, 2),
        ("a=900,b=700,c=400", "count(a) - count(b)", "hand=400", 2),
        ("bridge", "north.hcp * 1000", None, 4),
        ("bridge", "(north.hcp - 9) * 100000000000000001 // 7", None, 8),
        ("poker", "sum(count(A) == 1)", {f"p{seat}": 3 for seat in range(16)}, 1),
    ],
)
def test_no_width_overflows(game, question, seats, width):
    assert shuffle_for(game, question, seats).program.width == width
    answer = simulate(game, question, deal=seats, trials=200_000, seed=1, compare=True).answers[0]
    assert_close(answer, chances(answer.exact))


def test_every_deal_is_equally_likely():
    deck = ",".join(f"c{card}=1" for card in range(7))
    # Each card adds its own digit, so the value spells the whole deal.
    question = "+".join(f"{3**c} * (p.count(c{c}) + 2 * q.count(c{c}))" for c in range(7))
    result = simulate(deck, question, deal="p=2,q=3", trials=3_000_000, seed=1)
    hits = {outcome.value: outcome.hits for outcome in result.answers[0].distribution}
    assert len(hits) == comb(7, 2) * comb(5, 3)
    assert_fits(hits, dict.fromkeys(hits, 3_000_000 / len(hits)))


def test_picks_are_unbiased_where_16_bits_divide_badly():
    # Without the redraw, a pick below 1,985 would be 0 with chance 34/65536: 3% too often.
    trials = 400_000_000
    answer = simulate("a=1,b=1984", "count(a) == 1", deal="hand=1", trials=trials, seed=1).answers[
        0
    ]
    assert abs(answer.hits - trials / 1985) < 5 * sqrt(trials / 1985)


def test_the_random_streams_are_numpys_sfc64():
    dealer, state = Dealer(shuffle_for("a=1,b=1", "count(a)", "hand=1"), 256), random_state(1, 0)
    reference = np.random.SFC64()
    reference.state = reference.state | {"state": {"state": state[:, 3].copy()}}
    dealer.deal(state, 256)
    reference.random_raw(8)  # 256 picks are 8 steps of every stream
    assert reference.state["state"]["state"].tolist() == state[:, 3].tolist()


@pytest.mark.parametrize("stop", [{"trials": 5_000_003}, {"precision": 0.0005}])
def test_a_seed_gives_the_same_counts_on_any_number_of_threads(stop):
    runs = [simulate("doudizhu", "bombs", seed=7, threads=n, **stop) for n in (1, 2, 5)]
    assert runs[0] == runs[1] == runs[2]
    assert runs[0].answers != simulate("doudizhu", "bombs", seed=8, **stop).answers


def test_a_seed_that_was_picked_repeats_the_run():
    first = simulate("poker", "category", trials=1000)
    assert simulate("poker", "category", trials=1000, seed=first.seed) == first


def test_precision_stops_soon_after_it_is_met():
    answer = simulate("bridge", "north.hcp", precision=0.001, seed=1).answers[0]
    assert 0.0008 < answer.mean_interval[1] - answer.mean <= 0.001


def test_intervals_cover_the_exact_value_95_times_in_100():
    exact = odds("doudizhu", "landlord.bombs").answers[0]
    runs = [simulate("doudizhu", "landlord.bombs", trials=3000, seed=s) for s in range(1000)]
    answers = [run.answers[0] for run in runs]
    none = exact.distribution[0].probability
    chances_covered = sum(
        low <= none <= high for low, high in (a.distribution[0].interval for a in answers)
    )
    means_covered = sum(
        low <= exact.mean <= high for low, high in (a.mean_interval for a in answers)
    )
    assert 925 <= chances_covered <= 975
    assert 925 <= means_covered <= 975


def test_wilsons_interval_at_the_ends():
    assert wilson(0, 1000) == (0, pytest.approx(0.0038268, abs=1e-7))
    assert wilson(1000, 1000) == (pytest.approx(1 - 0.0038268, abs=1e-7), 1)


@pytest.mark.parametrize("hits", [0, 1, 37, 100])
def test_the_interval_of_a_mean_of_two_values_is_wilsons(hits):
    _, interval = mean_with_interval({-5: 100 - hits, 15: hits}, (-5, 15))
    assert interval == pytest.approx([20 * end - 5 for end in wilson(hits, 100)])


@pytest.mark.parametrize("base", ["0", "count(A)"])
def test_a_means_interval_allows_for_a_prize_that_never_came(base):
    question = f"{base} + 1000000 * (count(rank >= 'T' and s) == 5)"
    exact = odds("poker", question).answers[0].mean
    short = simulate("poker", question, trials=1000, seed=1).answers[0]
    assert short.distribution[-1].value < 5
    assert short.mean_interval[0] <= exact <= short.mean_interval[1]
    assert simulate("poker", question, precision=1, seed=1).dealt > 3_000_000


def test_neighbouring_blocks_and_seeds_are_uncorrelated():
    shuffle, count = shuffle_for("poker", "sets(2) >= 1"), 2000

    def hits(seed, block):
        job = make_job([shuffle], seed, 10**9)._replace(block_deals=256)
        return run_blocks(job, range(block, block + 1))[0].hits_by_value()[1]

    for series in ([hits(1, n) for n in range(count)], [hits(n, 0) for n in range(count)]):
        assert abs(np.corrcoef(series[:-1], series[1:])[0, 1]) < 4.5 / sqrt(count)
        assert np.var(series) == pytest.approx(256 / 4, rel=0.15)


def test_a_condition_that_no_sampled_deal_meets_gives_no_number():
    answer = simulate("bridge", "north.hcp", given="north.spades == 13", trials=1000).answers[0]
    assert (answer.trials, answer.mean, answer.distribution) == (0, None, None)
    with pytest.raises(DrawoddsError, match="never hold"):
        simulate("bridge", "north.hcp", given="north.hcp > 37", trials=1000)


def test_an_interrupt_keeps_the_blocks_so_far_and_few_tasks_were_ever_waiting():
    job = make_job([shuffle_for("poker", "flush")], 1, 10**13)

    class Counting(ThreadPool):
        submitted = 0

        def submit(self, blocks):
            self.submitted += 1
            return super().submit(blocks)

    def interrupt(_tallies, dealt):
        if dealt == 3 * job.block_deals:
            raise KeyboardInterrupt

    pool = Counting(job, 2)
    run = run_job(job, pool, progress=interrupt)
    assert not run.finished
    assert run.tallies[0].hits_by_value() == run_blocks(job, range(3))[0].hits_by_value()
    assert pool.submitted <= 3 + pool.tasks_in_flight()


def test_sample_deals_are_whole_and_meet_the_condition():
    condition = "north.hcp >= 18 and east.spades == 0"
    result = deal("bridge", given=condition, holds="west=2c", count=50, seed=1)
    situation = situation_of("bridge")
    question = check_question(situation, condition).by_seat[None].question
    for hands in result.deals:
        counts = [parse_cards(situation.game, cards) for cards in hands.values()]
        assert evaluate(question, counts)
        assert list(map(sum, counts)) == [13] * 4
        assert list(map(sum, zip(*counts, strict=True))) == [1] * 52
        assert hands["west"].endswith("2")
    assert result == deal("bridge", given=condition, holds="west=2c", count=50, seed=1)


def test_sample_deals_are_uniform_among_those_that_meet_the_condition():
    result = deal(
        "a=1,b=1,c=1,d=1,e=1", deal="p=2,q=1", given="p.count(a or b)", count=21_000, seed=1
    )
    hits = Counter((hands["p"], hands["q"]) for hands in result.deals)
    possible = [
        (f"{first}=1,{second}=1", f"{third}=1")
        for first, second in combinations("abcde", 2)
        for third in "abcde"
        if first in "ab" and third not in (first, second)
    ]
    assert_fits(hits, dict.fromkeys(possible, 1000))


def test_a_condition_too_rare_to_find_says_so(monkeypatch):
    monkeypatch.setattr(deal_finder, "PATIENCE_BLOCKS", 2)
    with pytest.raises(DrawoddsError, match="too rare"):
        deal("bridge", given="all(most(by=suit) == 13)", seed=1)
