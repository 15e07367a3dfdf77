import mpmath
import numpy as np
import pytest

from core import simulate
from core.errors import DataError


def rng(seed=0):
    return np.random.default_rng(seed)


@pytest.mark.parametrize("shape", simulate.NOISES)
def test_every_noise_has_the_stated_size(shape):
    population = simulate.Curve("cubic", 0.5, shape)
    x, y = population.draw(1_000_000, rng())
    noise = y - (3 * x**3 - 2 * x)
    assert noise.mean() == pytest.approx(0, abs=2e-3)
    assert noise.std() == pytest.approx(0.5, rel=0.02)
    assert np.array_equal(population.draw(10, rng())[1], y[:10])


@pytest.mark.parametrize("function", simulate.FUNCTIONS)
def test_true_risk_is_the_integral(function):
    population = simulate.Curve(function, 0.2)
    exact = mpmath.quad(lambda x: (x**15 - 0.3 - population.mean(float(x))[0]) ** 2, [-1, -0.2, 0, 0.2, 1]) / 2
    assert population.risk(lambda x: x**15 - 0.3)[0] == pytest.approx(0.04 + float(exact), rel=1e-10)


@pytest.mark.parametrize(
    "call",
    [
        lambda: simulate.Curve("wiggle"),
        lambda: simulate.Curve(noise=0),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(DataError):
        call()


def test_the_share_of_excess_risk_outside_a_range_matches_a_closed_form():
    line = simulate.Curve("line")

    def predict(x):  # off by x², by 1, and not at all
        return line.mean(x)[:, None] + np.column_stack([x**2, np.ones(len(x)), np.zeros(len(x))])

    expected = [1 - (0.3**5 + 0.7**5) / 2, 0.5, 0]
    assert line.excess_share_outside(predict, -0.3, 0.7) == pytest.approx(expected)
