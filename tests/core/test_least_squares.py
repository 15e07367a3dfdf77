from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal

from core import least_squares
from core.errors import DataError
from tests.core.regression_cases import NIST_FOLDER, NIST_SETS, nist_digits, ordinary
from tests.core.regression_oracle import RAW, Ridge, digits

refined_or_not = pytest.mark.parametrize("refine", [True, False])


@pytest.mark.skipif(not NIST_FOLDER.exists(), reason="NIST's reference files come with Debian's gretl-data package")
@pytest.mark.parametrize("name", NIST_SETS)
def test_every_certified_nist_coefficient_has_twelve_digits(name):
    assert nist_digits(name) >= 12


@refined_or_not
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("shape", [(12, 3), (2500, 4)])
def test_fit_matches_statsmodels(shape, intercept, refine):
    X, y = ordinary(*shape)
    fit = least_squares.fit(X, y, intercept=intercept, refine=refine)
    expected = sm.OLS(y, sm.add_constant(X) if intercept else X).fit()
    assert_allclose([fit.intercept, *fit.weights], [0] * (not intercept) + list(expected.params), rtol=1e-11)
    assert_allclose(fit.predict(X), expected.fittedvalues, atol=1e-11)
    assert (fit.rank, fit.unique, fit.notes) == (shape[1] + intercept, True, ())


def test_fit_minimises_empirical_squared_risk_and_is_linear_in_the_weights_not_in_x():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 6, 40)
    y = 3 * np.sin(x) + rng.normal(size=40)
    features = np.column_stack([np.sin(x), np.exp(-x)])
    fit = least_squares.fit(features, y)
    design, best = sm.add_constant(features), np.append(fit.intercept, fit.weights)
    rivals = best + 1e-3 * rng.normal(size=(200, 3))
    assert np.mean((y - rivals @ design.T) ** 2, axis=1).min() > np.mean((y - fit.predict(features)) ** 2)
    assert_allclose(design.T @ design @ best, design.T @ y, rtol=1e-12)


@refined_or_not
def test_square_invertible_design_interpolates(refine):
    x, y = np.arange(6.0), [3, 1, 4, 1, 5, 9]
    radial = np.exp(-((x[:, None] - x) ** 2))
    fit = least_squares.fit(radial, y, intercept=False, refine=refine)
    assert_allclose(fit.weights, np.linalg.solve(radial, y), rtol=1e-12)
    assert_allclose(fit.predict(radial), y, rtol=1e-12)
    assert fit.unique


@refined_or_not
@pytest.mark.parametrize(
    ("X", "rank", "cause"),
    [
        (ordinary(5, 9)[0], 5, "more weights (10) than rows (5)"),
        (ordinary(5, 2)[0][:, [0, 1, 1]] * [1, 1, 4], 3, "combinations of others"),
        (np.column_stack([np.arange(5), np.full(5, 0.1)]), 2, "constant"),
    ],
)
def test_solution_that_is_not_unique_is_reported_and_has_minimum_norm(X, rank, cause, refine):
    y = np.array([3.0, 1, 4, 1, 5])
    fit = least_squares.fit(X, y, refine=refine)
    assert_allclose(fit.weights, np.linalg.pinv(X - X.mean(axis=0), rcond=1e-10) @ (y - y.mean()), atol=1e-12)
    assert (fit.rank, fit.unique, len(fit.notes)) == (rank, False, 1)
    assert cause in fit.notes[0]


@refined_or_not
def test_column_in_small_units_is_not_dropped(refine):
    X = np.column_stack([[1e8, 2e8, 3e8, 4e8, 5e8], [0.1, 0.4, 0.2, 0.5, 0.3]])
    fit = least_squares.fit(X, [3, 10, 7, 14, 11], refine=refine)
    assert_allclose(fit.weights, [1e-8, 20], rtol=1e-13)
    assert fit.intercept == pytest.approx(0, abs=1e-13)
    assert (fit.rank, fit.notes) == (3, ())


def test_rounding_in_a_sum_of_large_columns_does_not_replace_a_small_column():
    rng = np.random.default_rng(0)
    large, medium, small = rng.integers(-(10**9), 10**9, 12), rng.integers(-9, 9, 12), rng.normal(size=12) * 1e-12
    fit = least_squares.fit(np.column_stack([large, medium, large + medium, small]), 1e12 * small + medium)
    assert fit.rank == 4
    assert fit.weights[3] == pytest.approx(1e12, rel=1e-6)


def test_one_hot_columns_of_a_long_table_are_seen_to_be_dependent():
    group = np.sort(np.random.default_rng(0).choice(4, 100_000, p=[0.7, 0.2, 0.099, 0.001]))
    fit = least_squares.fit(np.eye(4)[group], 2.0 * group, refine=False)
    assert_allclose(fit.weights, [-3, -1, 1, 3], rtol=1e-11)
    assert (fit.rank, len(fit.notes)) == (4, 1)


def test_refinement_gives_the_solution_for_the_numbers_as_given():
    rng = np.random.default_rng(0)
    X = rng.uniform(3, 9, (30, 1)) ** np.arange(1, 10)
    y = 1000 * rng.normal(size=30)
    fit, oracle = least_squares.fit(X, y), Ridge(X, y, 0, **RAW)
    assert digits([fit.intercept, *fit.weights], [oracle.intercept, *oracle.weights]) >= 14.5


def test_refinement_sums_over_every_block_of_a_long_table():
    x = np.repeat(np.arange(3000.0), 2)
    fit = least_squares.fit(np.column_stack([x, x**2, x**3]), 1 + x + x**2 + x**3 + 1e9 * (-1) ** np.arange(6000))
    assert_allclose([fit.intercept, *fit.weights], 1, rtol=1e-14)


def test_no_inputs_give_the_mean_or_zero():
    nothing = np.empty((3, 0))
    assert_array_equal(least_squares.fit(nothing, [1, 2, 6]).predict(nothing), [3, 3, 3])
    assert_array_equal(least_squares.fit(nothing, [1, 2, 6], intercept=False).predict(nothing), [0, 0, 0])


@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_extreme_units_are_fitted(unit):
    x, y = np.array([1, 2, 4, 8]) * unit, np.array([3, 5, 9, 17]) * unit
    fit = least_squares.fit(x, y)
    assert_allclose([fit.intercept, *fit.weights], [unit, 2], rtol=1e-14)
    assert_allclose(least_squares.fit_polynomial(x, y, 1).coefficients, [unit, 2], rtol=1e-14)


def test_polynomial_coefficients_are_exact_for_years():
    x, wanted = np.arange(2000, 2012), [Fraction(7), Fraction(-3, 2), Fraction(1, 4), Fraction(1, 8)]
    y = [float(sum(c * int(year) ** k for k, c in enumerate(wanted))) for year in x]
    fit = least_squares.fit_polynomial(x, y, 3)
    assert_allclose(fit.coefficients, np.array(wanted, dtype=float), rtol=1e-15)
    assert (fit.unique, fit.notes) == (True, ())


def test_polynomial_of_too_high_a_degree_says_so_and_takes_the_lowest_degree_that_fits():
    fit = least_squares.fit_polynomial([0, 1, 1, 2], [1, 1, 3, 5], 4)
    assert_allclose(fit.coefficients, [1, 0, 1, 0, 0], atol=1e-15)
    assert_allclose(fit.predict([3]), [10])
    assert not fit.unique
    assert "above degree 2" in fit.notes[0]


def test_results_are_read_only_and_do_not_follow_later_changes_to_the_data():
    x, y = np.array([0.0, 1, 2]), np.array([1.0, 3, 5])
    line, polynomial = least_squares.fit(x, y), least_squares.fit_polynomial(x, y, 1)
    x[:], y[:] = 7, 7
    assert_allclose(polynomial.coefficients, [1, 2])
    assert_allclose(line.predict([4]), [9])
    assert not line.weights.flags.writeable
    assert not polynomial.coefficients.flags.writeable


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: least_squares.fit([], []), "at least 1 row"),
        (lambda: least_squares.fit([1, 2], [1, 2, 3]), "3 values for 2 rows"),
        (lambda: least_squares.fit([1, np.nan], [1, 2]), "missing"),
        (lambda: least_squares.fit([1, 2], [1, 2]).predict([[1, 2]]), "fitted on 1"),
        (lambda: least_squares.fit([1e-300, 2e-300], [0, 1e300]), "Change their units"),
        (lambda: least_squares.fit_polynomial([1, 2], [1, 2], 1.5), "whole number"),
        (lambda: least_squares.fit_polynomial([1, 2, 3], [1, 2, 4], 2).predict([1e200]), "too large"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(DataError, match=message):
        call()
