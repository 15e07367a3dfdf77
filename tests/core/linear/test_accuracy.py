"""Eight digits against mpmath on awkward input, or else a note that says they can't be had."""

import numpy as np
import pytest

from core import bayes, least_squares, ridge
from tests.core.regression_cases import (
    PENALTIES,
    awkward_curves,
    awkward_tables,
    least_squares_digits,
    ordinary,
    penalised_digits,
    polynomial_digits,
)
from tests.core.regression_oracle import ALL_PENALISED, DEFAULT, FORMS, RAW, TEXTBOOK, Ridge

pytestmark = pytest.mark.slow

TABLES, CURVES = awkward_tables(), awkward_curves()
# Here one unit in the last place of the data moves these answers in their eighth digit, or sooner.
ILL_POSED = [
    ("offsets of 1e9", TEXTBOOK, ["path", "k-fold", "leave-one-out", "posterior"]),
    ("offsets of 1e9", ALL_PENALISED, ["path", "k-fold", "leave-one-out", "posterior"]),
    ("duplicates, 18 orders apart", RAW, ["posterior"]),
    ("duplicates, 18 orders apart", TEXTBOOK, ["posterior"]),
]


@pytest.mark.parametrize("name", TABLES)
def test_least_squares_has_eight_digits(name):
    assert least_squares_digits(*TABLES[name]) >= 8
    assert not any("digit" in note for note in least_squares.fit(*TABLES[name]).notes)


@pytest.mark.parametrize("name", CURVES)
def test_polynomials_have_twelve_digits(name):
    assert min(polynomial_digits(*CURVES[name]).values()) >= 12


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize("name", TABLES)
def test_ridge_and_posterior_have_eight_digits_at_every_penalty(name, form):
    excused = [result for case, in_form, results in ILL_POSED if (case, in_form) == (name, form) for result in results]
    for penalty in PENALTIES:
        for result, (digits, notes) in penalised_digits(*TABLES[name], penalty, form).items():
            assert digits >= 8 or (result in excused and notes), (penalty, result, digits)
            if form is DEFAULT and name != "near-collinear columns":
                assert notes == (), (penalty, result)


@pytest.mark.parametrize("form", [DEFAULT, TEXTBOOK], ids=["default", "textbook"])
@pytest.mark.parametrize(
    ("low", "high", "degree"), [(46, 230, 5), (46, 230, 10), (46, 230, 15), (1980, 2020, 3), (1980, 2020, 8)]
)
def test_raw_powers_are_right_or_carry_a_note(low, high, degree, form):
    rng = np.random.default_rng(0)
    x = rng.uniform(low, high, 27).round()
    X, y = x[:, None] ** np.arange(1, degree + 1), x / 50 + rng.normal(size=27)
    for penalty in (1e-14, 1):
        for result, (digits, notes) in penalised_digits(X, y, penalty, form).items():
            assert digits >= 8 or notes, (penalty, result, digits)
            if penalty == 1 and (form is DEFAULT or degree <= 5):
                assert notes == (), result


@pytest.mark.parametrize("form", [RAW, ALL_PENALISED], ids=["raw", "all penalised"])
def test_held_out_row_far_beyond_nearly_collinear_ones_is_right_or_carries_a_note(form):
    X, y = ordinary(24, 3)
    X[:, 1] = X[:, 0] + 1e-9 * X[:, 1]
    X[5, 0] *= 1e4
    for result, (digits, notes) in penalised_digits(X, y, 1e-9, form).items():
        assert digits >= 8 or notes, (result, digits)


def test_leave_one_out_keeps_its_digits_where_high_leverage_meets_collinearity():
    rng = np.random.default_rng(26)
    X, y = rng.uniform(size=(30, 1)) ** np.arange(1, 13), 20 + 0.3 * rng.normal(size=30)
    expected = np.mean(Ridge(X, y, 1e-12, **ALL_PENALISED).left_out_errors() ** 2)
    result = ridge.leave_one_out(X, y, [1e-12], **ALL_PENALISED)
    assert result.mean_error[0] == pytest.approx(expected, rel=1e-8)


def test_one_hot_columns_beside_moderate_powers_are_only_said_to_be_dependent():
    x = np.linspace(46, 230, 30)
    X, y = np.column_stack([np.eye(3)[np.arange(30) % 3], x[:, None] ** np.arange(1, 9)]), np.sin(x)
    assert least_squares_digits(X, y) >= 8
    assert len(least_squares.fit(X, y).notes) == 1


def test_powers_lost_to_rounding_are_not_passed_off_as_exact_dependence():
    x = 1.7e9 + np.arange(20.0)
    assert "no reliable digits" in ridge.path(np.column_stack([x, x * x]), np.sin(x), [1e-30], **TEXTBOOK).notes[0]


def test_notes_tell_doubtful_weights_from_doubtful_predictions():
    X, y = ordinary(30, 2)
    X[:, 1] = X[:, 0] + 1e-11 * X[:, 1]
    assert "Predictions for rows like these are not affected" in ridge.path(X, y, [1e-10]).notes[0]
    assert ridge.leave_one_out(X, y, [1e-10]).notes == ()
    assert "and the predictions with only about" in least_squares.fit(X, y).notes[0]
    assert "and the predictions with only about" in bayes.reference_posterior(X, y).notes[0]
    assert ridge.path(X, y, [1e-20, 1e-10, 1]).notes[0].startswith("At penalties up to 1e-10")


@pytest.mark.parametrize("seed", range(3))
def test_small_correlated_folds_keep_the_digits_that_normal_equations_would_lose(seed):
    rng, folds = np.random.default_rng(seed), np.arange(60) % 3
    X = rng.normal(size=(60, 1)) + 0.005 * rng.normal(size=(60, 4))
    y = 200 * (X[:, 0] - X[:, 1]) + 0.1 * rng.normal(size=60)
    fits = [Ridge(X[folds != k], y[folds != k], 1e-12, **DEFAULT) for k in range(3)]
    exact = np.mean([fit.errors(X[folds == k], y[folds == k]) ** 2 for k, fit in enumerate(fits)])
    assert ridge.cross_validate(X, y, [1e-12], folds).mean_error[0] == pytest.approx(exact, rel=1e-12, abs=0)


def test_an_outlier_in_the_first_row_costs_the_other_folds_no_digits():
    rng, folds = np.random.default_rng(0), np.arange(30) % 3
    x, y = np.append(1e9, rng.normal(size=29))[:, None], rng.normal(size=30)
    fits = [Ridge(x[folds != k], y[folds != k], 1, **DEFAULT) for k in range(3)]
    exact = np.mean([fit.errors(x[folds == k], y[folds == k]) ** 2 for k, fit in enumerate(fits)])
    assert ridge.cross_validate(x, y, [1], folds).mean_error[0] == pytest.approx(exact, rel=1e-12)
