"""Each tail against SciPy's."""

import pytest
from scipy import special

from drawodds.auditing import tails


def close(value):
    return pytest.approx(value, rel=1e-7, abs=1e-250)


@pytest.mark.parametrize("freedom", [1, 2, 9, 153, 5_000, 31_984])
@pytest.mark.parametrize("ratio", [0, 0.01, 0.9, 1, 1.05, 3, 40, 1e5])
def test_chi_square(freedom, ratio):
    expected = special.chdtrc(freedom, freedom * ratio)
    assert tails.chi_square_above(freedom, freedom * ratio) == close(expected)


@pytest.mark.parametrize(
    ("count", "mean"), [(1, 1e-20), (3, 0.2), (50, 1e-9), (9_000, 9_100), (400_000, 1e-12), (1, 0)]
)
def test_poisson(count, mean):
    assert tails.poisson_at_least(count, mean) == close(special.pdtrc(count - 1, mean))


@pytest.mark.parametrize(
    ("count", "trials", "chance"),
    [(0, 5, 0.3), (5, 5, 0.3), (70, 200, 0.25), (150_600, 500_000, 0.3), (2, 1_000, 1e-12)],
)
def test_binomial(count, trials, chance):
    expected = special.bdtr(count, trials, chance), special.bdtrc(count - 1, trials, chance)
    assert tails.binomial_tails(count, trials, chance) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("score", [-9, -0.3, 0, 2])
def test_normal(score):
    assert tails.normal_either_side(score) == close(2 * special.ndtr(-abs(score)))


@pytest.mark.parametrize("freedom", [1, 4, 12])
@pytest.mark.parametrize("level", [0.01, 0.01 / 45])
def test_the_shift_that_is_caught(freedom, level):
    expected = special.chndtrinc(special.chdtri(freedom, level), freedom, 0.2)
    assert tails.shift_caught(freedom, level, 0.8) == pytest.approx(expected, rel=1e-5)
