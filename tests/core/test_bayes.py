import pickle

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.integrate import quad
from scipy.stats import multivariate_normal, norm
from sklearn.linear_model import BayesianRidge

from core import bayes, ridge
from core.errors import DataError
from tests.core.regression_cases import ordinary
from tests.core.regression_oracle import DEFAULT, FORMS, RAW, TEXTBOOK

VARIANCES = {"noise_variance": 0.7, "prior_variance": 3.0}
every_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


def with_ones(X):
    return np.insert(X, 0, 1, axis=1)


@pytest.mark.parametrize("shape", [(15, 3), (3, 6), (0, 2)])
def test_posterior_has_the_textbook_mean_and_covariance(shape):
    (X, y), new = ordinary(*shape), ordinary(40, shape[1], seed=1)[0]
    design, features = with_ones(X), with_ones(new)
    covariance = np.linalg.inv(design.T @ design / 0.7 + np.eye(shape[1] + 1) / 3)
    mean, variance = covariance @ design.T @ y / 0.7, np.sum(features @ covariance * features, axis=1)
    posterior = bayes.posterior(X, y, **VARIANCES, **TEXTBOOK)
    prediction = posterior.predict(new)
    assert_allclose([posterior.intercept, *posterior.weights], mean, rtol=1e-10)
    assert_allclose([prediction.mean_sd**2, prediction.sd**2], [variance, 0.7 + variance], rtol=1e-10)
    assert_allclose(prediction.interval(0.8), norm(features @ mean, np.sqrt(0.7 + variance)).interval(0.8))
    assert_allclose(prediction.mean_interval(0.8), norm(features @ mean, np.sqrt(variance)).interval(0.8))
    assert posterior.notes == ()


def test_posterior_is_likelihood_times_prior_over_evidence():
    x, y = np.array([0.5, 1, 2]), np.array([1.0, 0, 3])
    posterior = bayes.posterior(x, y, **VARIANCES, **TEXTBOOK)
    at_zero = posterior.predict([0])

    def joint(intercept):
        """With the slope integrated out."""
        return multivariate_normal.pdf(y - intercept, cov=0.7 * np.eye(3) + 3 * np.outer(x, x)) * norm.pdf(
            intercept, scale=3**0.5
        )

    for intercept in (-1, 0.3, 2):
        density = norm.pdf(intercept, at_zero.mean[0], at_zero.mean_sd[0])
        assert joint(intercept) / np.exp(posterior.log_evidence) == pytest.approx(density, rel=1e-10)


def test_evidence_integrates_a_free_intercept_against_a_flat_prior_of_density_one():
    X, y = ordinary(5, 2)
    given_intercept = multivariate_normal(cov=0.7 * np.eye(5) + 3 * X @ X.T)
    evidence = quad(lambda intercept: given_intercept.pdf(y - intercept), -60, 60, epsabs=0)[0]
    assert bayes.posterior(X, y, **VARIANCES, **RAW).log_evidence == pytest.approx(np.log(evidence), rel=1e-9)


@every_form
def test_posterior_mode_is_ridge_at_the_ratio_of_the_variances(form):
    X, y = ordinary(20, 4)
    posterior, path = bayes.posterior(X, y, **VARIANCES, **form), ridge.path(X, y, [0.7 / 3], **form)
    assert posterior.penalty == 0.7 / 3
    assert_allclose([posterior.intercept, *posterior.weights], [*path.intercepts, *path.weights[0]], rtol=1e-12)
    assert_allclose(posterior.predict(X).mean, path.predict(X)[:, 0], rtol=1e-12)


def test_predictive_band_is_narrowest_at_the_data_and_includes_the_intercepts_uncertainty():
    posterior = bayes.posterior([100, 101, 102], [1, 2, 4], noise_variance=1, prior_variance=1, **RAW)
    assert_allclose(posterior.predict([101, 0]).sd, [1.154700538, 58.32380875], rtol=1e-9)


def test_data_remove_uncertainty_about_the_curve_but_not_the_noise():
    X, y = ordinary(5000, 2)
    bands = [p.predict([[1, 1]]) for p in bayes.posterior_sequence(X, y, [1, 5, 50, 500, 5000], **VARIANCES)]
    assert (np.diff([band.mean_sd[0] for band in bands]) < 0).all()
    assert bands[-1].mean_sd[0] < 0.03
    assert 0.7 < bands[-1].sd[0] ** 2 < 0.701


def test_input_that_has_not_varied_keeps_its_prior_unless_it_must_be_standardised():
    raw, standardised = (bayes.posterior([2], [5], **VARIANCES, **form) for form in (RAW, DEFAULT))
    assert_allclose(raw.predict([2, 4]).mean, [5, 5])
    assert_allclose(raw.predict([2, 4]).mean_sd ** 2, [0.7, 0.7 + 4 * 3])
    assert_allclose(standardised.predict([2, 4]).mean_sd ** 2, [0.7, 0.7])
    assert raw.notes == ()
    assert "left out" in standardised.notes[0]


@pytest.mark.parametrize("penalize_intercept", [False, True])
def test_sequence_equals_separate_posteriors_and_keeps_no_rows(penalize_intercept):
    (X, y), counts = ordinary(3000, 3), [0, 1, 2, 2, 7, 3000][not penalize_intercept :]
    options = {**VARIANCES, "penalize_intercept": penalize_intercept}
    for count, posterior in zip(counts, bayes.posterior_sequence(X, y, counts, **options), strict=True):
        alone = bayes.posterior(X[:count], y[:count], standardize=False, **options)
        assert_allclose(posterior.predict(X[:5]).interval(0.9), alone.predict(X[:5]).interval(0.9), rtol=1e-10)
        assert posterior.log_evidence == pytest.approx(alone.log_evidence, rel=1e-10)
        assert len(pickle.dumps(posterior)) < 2000


@every_form
def test_sampled_curves_have_the_posteriors_mean_and_spread(form):
    X, y = ordinary(6, 2)
    posterior, count = bayes.posterior(X, y, **VARIANCES, **form), 40_000
    curves, band = posterior.sample_curves(X + 1, count, np.random.default_rng(0)), posterior.predict(X + 1)
    assert_allclose((curves.mean(axis=1) - band.mean) / band.mean_sd, 0, atol=4 / count**0.5)
    assert_allclose(curves.std(axis=1), band.mean_sd, rtol=4 / (2 * count) ** 0.5)


@pytest.mark.parametrize("penalize_intercept", [False, True])
def test_sampled_curves_move_a_little_with_each_new_row(penalize_intercept):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 3))
    sequence = bayes.posterior_sequence(
        X, rng.normal(size=300), range(150, 301), **VARIANCES, penalize_intercept=penalize_intercept
    )
    scores = []
    for posterior in sequence:
        band, curves = posterior.predict(np.eye(3)), posterior.sample_curves(np.eye(3), 5, np.random.default_rng(1))
        scores.append((curves - band.mean[:, None]) / band.mean_sd[:, None])
    assert np.abs(np.diff(scores, axis=0)).max() < 0.2


@pytest.mark.parametrize(("known", "rows"), [(True, 6), (False, 200)], ids=["known variances", "fitted variances"])
@pytest.mark.parametrize("form", [RAW, TEXTBOOK], ids=["free intercept", "textbook"])
def test_ninety_percent_intervals_cover_ninety_percent(known, rows, form):
    rng, covered = np.random.default_rng(0), []
    for _ in range(600):
        X = rng.normal(size=(rows + 50, 4))
        y = with_ones(X) @ rng.normal(0, 3**0.5, 5) + rng.normal(0, 0.7**0.5, len(X))
        seen = X[:rows], y[:rows]
        posterior = bayes.posterior(*seen, **VARIANCES, **form) if known else bayes.maximize_evidence(*seen, **form)
        low, high = posterior.predict(X[rows:]).interval(0.9)
        covered.append((low <= y[rows:]) & (y[rows:] <= high))
    assert np.mean(covered) == pytest.approx(0.9, abs=0.015)


def test_evidence_maximum_matches_scikit_learn():
    X, y = ordinary(40, 5)
    no_hyperprior = dict.fromkeys(["alpha_1", "alpha_2", "lambda_1", "lambda_2"], 0)
    expected = BayesianRidge(fit_intercept=False, tol=1e-14, **no_hyperprior).fit(with_ones(X), y)
    best = bayes.maximize_evidence(X, y, **TEXTBOOK)
    assert_allclose([best.noise_variance, best.prior_variance], [1 / expected.alpha_, 1 / expected.lambda_], rtol=1e-9)
    assert best.notes == ()


@every_form
def test_no_nearby_variances_have_more_evidence(form):
    X, y = ordinary(12, 3)
    best = bayes.maximize_evidence(X, y, **form)
    for noise, prior in [(1.001, 1), (0.999, 1), (1, 1.001), (1, 0.999)]:
        variances = {"noise_variance": noise * best.noise_variance, "prior_variance": prior * best.prior_variance}
        assert bayes.posterior(X, y, **variances, **form).log_evidence < best.log_evidence


@pytest.mark.parametrize("small_effect", [1.5, 3])
def test_the_higher_of_two_evidence_peaks_is_found(small_effect):
    rng = np.random.default_rng(0)
    Z = rng.normal(size=(30, 2))
    X, y = Z * [1e3, 1e-2], Z @ [3, small_effect] + rng.normal(size=30)
    U, s, _ = np.linalg.svd(with_ones(X))
    # Each row holds the variances of Uᵀy at one ratio σ_w²/σ², in units of σ², whose best value has a closed form.
    shapes = 1 + np.outer(np.logspace(-10, 10, 2001), np.pad(s**2, (0, 27)))
    noise = np.mean((U.T @ y) ** 2 / shapes, axis=1, keepdims=True)
    profile = norm.logpdf(U.T @ y, scale=np.sqrt(noise * shapes)).sum(axis=1)
    assert np.sum(np.diff(np.sign(np.diff(profile))) < 0) >= 2
    assert 0 <= bayes.maximize_evidence(X, y, **TEXTBOOK).log_evidence - profile.max() < 1e-3


def test_pure_noise_gives_flat_predictions_and_a_note():
    best = bayes.maximize_evidence([-2, -1, 0, 1, 2], [1, -1, 0, -1, 1.1])
    assert best.noise_variance == pytest.approx(np.var([1, -1, 0, -1, 1.1], ddof=1))
    assert_allclose(best.predict([-2, 2]).mean, 0.02)
    assert "every weight at zero" in best.notes[0]


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([1, 2, 3, 4], [3, 5, 7, 9], "no noise"),
        ([[4, 0], [-4, 1], [0, -1]], [4, -4, 0], "no noise"),
        ([1, 2, 3], [5, 5, 5], "never varies"),
    ],
)
def test_exact_fit_gives_tight_finite_intervals_and_a_note(X, y, message):
    best = bayes.maximize_evidence(X, y, **RAW)
    assert_allclose(best.predict(X).interval(0.9), [y, y], atol=1e-3)
    assert best.noise_variance > 0
    assert message in best.notes[0]


@pytest.mark.parametrize("rows", [5, 60])
def test_reference_posterior_gives_the_classical_intervals(rows):
    (X, y), new = ordinary(rows, 3), ordinary(8, 3, seed=1)[0]
    classical, posterior = sm.OLS(y, with_ones(X)).fit(), bayes.reference_posterior(X, y)
    expected, prediction = classical.get_prediction(with_ones(new)), posterior.predict(new)
    assert_allclose(np.transpose(prediction.interval(0.9)), expected.conf_int(obs=True, alpha=0.1), rtol=1e-8)
    assert_allclose(np.transpose(prediction.mean_interval(0.9)), expected.conf_int(alpha=0.1), rtol=1e-8)
    assert posterior.noise_variance == pytest.approx(classical.scale, rel=1e-10)
    assert (posterior.degrees_of_freedom, posterior.notes) == (rows - 4, ())


def test_reference_posterior_counts_a_repeated_input_once():
    X, y = ordinary(9, 2)
    once, twice = bayes.reference_posterior(X, y), bayes.reference_posterior(X[:, [0, 1, 1]], y)
    assert_allclose(twice.predict(X[:, [0, 1, 1]]).interval(0.9), once.predict(X).interval(0.9))
    assert "no unique solution" in twice.notes[0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bayes.posterior([], [], **VARIANCES, **RAW), "at least 1 row"),
        (lambda: bayes.posterior([1], [1], noise_variance=0, prior_variance=1), "noise variance must be"),
        (lambda: bayes.posterior([1], [1], noise_variance=1e-300, prior_variance=1e300), "too large or too small"),
        (lambda: bayes.posterior([1], [1], **VARIANCES).predict([1]).interval(95), "between 0 and 1"),
        (lambda: bayes.posterior_sequence([1, 2], [1, 2], [2, 1], **VARIANCES), "ascend"),
        (lambda: bayes.posterior_sequence([1, 2], [1, 2], [0], **VARIANCES), "from 1"),
        (lambda: bayes.posterior_sequence([1, 2], [1, 2], [3], **VARIANCES), "at most 2"),
        (lambda: bayes.maximize_evidence([1], [1]), "at least 2 rows"),
        (lambda: bayes.reference_posterior([1, 2], [1, 3]), "noise can't be estimated"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(DataError, match=message):
        call()
