import numpy as np
import pytest
from sklearn.linear_model import Ridge

from core import double_descent, simulate
from core.errors import DataError


def test_the_weights_are_the_pseudoinverses_or_ridges_on_each_number_of_columns():
    rng = np.random.default_rng(0)
    X, y, counts = rng.normal(size=(10, 40)), rng.normal(size=10), [1, 6, 10, 40]
    X[:, 2] = X[:, 1]
    plain, ridge = (double_descent.nested_weights(X, y, counts, penalty) for penalty in (0, 0.3))
    for place, count in enumerate(counts):
        assert plain[:count, place] == pytest.approx(np.linalg.pinv(X[:, :count], rcond=1e-12) @ y)
        assert ridge[:count, place] == pytest.approx(Ridge(0.3 * count, fit_intercept=False).fit(X[:, :count], y).coef_)
        assert not plain[count:, place].any()


def test_random_walks_have_unit_variance_in_any_units_and_one_value_at_one_x():
    x = np.append(np.linspace(0, 1, 200), 0)
    features, rescaled = (double_descent.random_walks(at, 4000, np.random.default_rng(0)) for at in (x, 50 * x + 2000))
    assert features.var() == pytest.approx(1, abs=0.05)
    assert np.allclose(rescaled, features)
    assert (features[0] == features[-1]).all()


def test_the_risk_peaks_at_as_many_features_as_rows_and_falls_again_and_ridge_has_no_peak():
    counts, errors = [1, 6, 16, 20, 24, 200], []
    for seed in range(100):
        rng = np.random.default_rng(seed)
        x, y = simulate.Curve().draw(120, rng)
        X = double_descent.random_walks(x, 200, rng)
        fits = (double_descent.nested_weights(X[:20], y[:20], counts, penalty) for penalty in (0, 0.3))
        errors.append([np.mean((X[20:] @ weights - y[20:, None]) ** 2, axis=0) for weights in fits])
    plain, ridge = np.median(errors, axis=0)
    assert np.sign(np.diff(plain)).tolist() == [-1, 1, 1, -1, -1]
    assert plain[3] > 10 * plain[-1]
    assert ridge[2:].max() < ridge[1]


def test_bad_input_is_refused_in_words():
    with pytest.raises(DataError, match="two different values"):
        double_descent.random_walks([1, 1], 3, np.random.default_rng(0))
    with pytest.raises(DataError, match="from 1 to 2"):
        double_descent.nested_weights(np.eye(2), [1, 2], [3])
