"""Simulation, and the experiments that the deeper tabs run on it."""

import mpmath
import numpy as np
import pytest
from scipy import stats

from core import bayes, bias_variance, intervals, least_squares, overfitting, residuals, simulate, uniqueness, updating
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


@pytest.mark.parametrize("shape", ["gaussian", "uneven"])
def test_bias_variance_and_noise_add_up_to_the_risk(shape):
    population, x, draws = simulate.Curve("sine", 0.4, shape), np.linspace(-1, 1, 15), rng(1)
    parts = bias_variance.decompose(population, x, 6, 400, rng())
    y, new = (population.observe(np.tile(x, 40_000), draws).reshape(-1, 15).T for _ in range(2))
    for degree in (0, 2, 6):
        fits = np.vander(x, degree + 1) @ np.polyfit(x, y, degree)
        assert parts.variance[degree] == pytest.approx(fits.var(axis=1).mean(), rel=0.02)
        assert parts.bias_squared[degree] == pytest.approx(
            np.mean((fits.mean(axis=1) - np.sin(np.pi * x)) ** 2), abs=1e-3
        )
        assert parts.risk[degree] == pytest.approx(np.mean((new - fits) ** 2), rel=0.01)
    assert parts.measured_risk == pytest.approx(parts.risk, rel=0.04)


def test_a_learning_curve_reports_quartiles_so_that_wild_fits_dont_rule_it():
    population, risks = simulate.Curve(), []

    def score(predict):
        risks.append(population.risk(predict))
        return risks[-1]

    curve = bias_variance.learning_curve(population.draw, score, [20, 2_000], 12, 101, rng())
    small = np.array(risks)[::2, 12]
    assert curve.risk[1, 0, 12] == np.median(small) < small.mean() / 100
    assert curve.training_error[1, 1, 12] < 0.09 < curve.risk[1, 1, 12] < 0.091


def test_fold_errors_and_bootstrap_fits_equal_refits():
    x = np.arange(1.0, 7)
    assert bias_variance.fold_errors(x, x**2, 1, [0, 1] * 3)[:, 1].mean() == pytest.approx(15.2222, abs=5e-5)
    rows = rng().choice(6, 6)
    fits = bias_variance.bootstrap_fits(x, x**2, 1, [0, 10], 1, rng())
    assert fits[0, :, 1] == pytest.approx(np.polyval(np.polyfit(x[rows], x[rows] ** 2, 1), [0, 10]))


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


def test_too_many_weights_tie_until_a_penalty_picks_one():
    design, y = rng().normal(size=(3, 5)), np.array([1.0, 2, 4])
    others = uniqueness.equally_good_weights(design, y, 4, rng())
    assert others @ design.T == pytest.approx(np.tile(y, (4, 1)))
    assert (np.linalg.norm(others, axis=1) > 1.01 * np.linalg.norm(np.linalg.pinv(design) @ y)).all()
    assert not len(uniqueness.equally_good_weights(design[:, :3], y, 4, rng()))
    textbook = np.linalg.solve(design.T @ design + 0.1 * np.eye(5), design.T @ y)
    assert uniqueness.penalized_weights(design, y, 0.1) == pytest.approx(textbook)


@pytest.mark.parametrize("rows", [0, 1, 2, 9])
def test_the_posterior_outline_is_a_level_set_of_prior_times_likelihood(rows):
    x, y = rng().normal(size=(2, rows))
    outlines = updating.line_outlines(x, y, noise_variance=0.25, prior_variance=4)

    def likelihood(w):
        return stats.norm.logpdf(y, w[:, :1] + w[:, 1:] * x, 0.5).sum(axis=1)

    def product(w):
        return likelihood(w) + stats.norm.logpdf(w, 0, 2).sum(axis=1)

    assert product(outlines.posterior) - product(outlines.mean[None]) == pytest.approx(np.log(0.05))
    assert np.hypot(*outlines.prior.T) == pytest.approx(2 * stats.chi2.ppf(0.95, 2) ** 0.5)
    design = np.column_stack([np.ones(rows), x])
    assert outlines.sd**2 == pytest.approx(np.linalg.inv(design.T @ design / 0.25 + np.eye(2) / 4).diagonal())
    if rows >= 2:
        peak = likelihood(np.polyfit(x, y, 1)[None, ::-1])
        assert likelihood(outlines.likelihood) - peak == pytest.approx(np.log(0.05))


def test_the_conformal_margin_is_the_right_order_statistic():
    assert intervals.conformal_margin(-np.arange(1, 20), 0.9) == 18
    assert intervals.conformal_margin(np.arange(1, 10), 0.9) == 9
    assert intervals.conformal_margin(np.arange(1, 9), 0.9) == np.inf
    assert intervals.coverage([0, 1, 2, 3], [0] * 4, [2] * 4) == 0.75


@pytest.mark.parametrize("shape", ["gaussian", "skewed", "uneven"])
def test_conformal_intervals_hold_where_the_gaussian_model_is_wrong(shape):
    population, draws = simulate.Curve("line", 0.3, shape), rng()
    samples = ((*population.draw(198, draws), *population.draw(200, draws)) for _ in range(200))
    study = intervals.coverage_study(
        samples, lambda X, y: bayes.posterior(X, y, noise_variance=0.09, prior_variance=1), [0.7, 0.9]
    )
    assert study.conformal == pytest.approx([0.7, 0.9], abs=0.015)
    assert (abs(study.predictive[0] - 0.7) < 0.015) == (shape == "gaussian")
    assert study.mean_band[1] < 0.5


@pytest.mark.parametrize(
    "call",
    [
        lambda: simulate.Curve("wiggle"),
        lambda: simulate.Curve(noise=0),
        lambda: residuals.shape([1, 1, 1]),
        lambda: residuals.mean_squared_error([], []),
        lambda: intervals.coverage([], [], []),
        lambda: intervals.coverage_study([], bayes.maximize_evidence, [0.9]),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(DataError):
        call()


def test_the_gap_averages_twice_the_noise_per_weight_and_row():
    population, x, draws, gaps = simulate.Curve(noise=0.5), np.linspace(-1, 1, 20), rng(), []
    for _ in range(1_000):
        curve = overfitting.degree_curve(x, population.observe(x, draws), 9)
        gaps.append(residuals.mean_squared_error(population.observe(x, draws), curve.predict(x)) - curve.training_error)
    assert np.mean(gaps, axis=0)[[3, 9]] == pytest.approx(2 * 0.25 * np.array([4, 10]) / 20, abs=0.012)
