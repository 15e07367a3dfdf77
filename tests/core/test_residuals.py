import numpy as np
import pytest
from scipy import stats

from core import least_squares, residuals, simulate
from core.errors import DataError


def rng(seed=0):
    return np.random.default_rng(seed)


def test_least_squares_is_maximum_likelihood_under_gaussian_noise():
    x, y = simulate.Curve("line").draw(30, rng())
    fit = least_squares.fit(x, y)
    slopes = fit.weights[0] + np.linspace(-1, 1, 41)
    height = fit.predict([0.4])[0]
    direct = [stats.norm.logpdf(y, height + slope * (x - 0.4), 0.3).sum() for slope in slopes]
    logs = residuals.log_likelihood(residuals.line_errors(x, y, 0.4, height, slopes), 30, 0.09)
    assert logs == pytest.approx(direct, rel=1e-12)
    assert np.argmax(direct) == 20


def test_residuals_show_skew_and_heavy_tails():
    shapes = {name: simulate.Curve("line", 1, name).observe(np.zeros(5_000), rng()) for name in ("skewed", "heavy")}
    for noise in shapes.values():
        shape = residuals.shape(noise)
        assert (shape.skewness, shape.excess_kurtosis) == pytest.approx((stats.skew(noise), stats.kurtosis(noise)))
    assert residuals.shape(shapes["skewed"]).skewness > 1.5
    assert residuals.shape(shapes["heavy"]).excess_kurtosis > 3
    assert residuals.shape([3, 1, 2, 9]).expected == pytest.approx(stats.norm.ppf([0.125, 0.375, 0.625, 0.875]))


@pytest.mark.parametrize(
    "call",
    [
        lambda: residuals.shape([1, 1, 1]),
        lambda: residuals.mean_squared_error([], []),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(DataError):
        call()
