"""The multinomial fit against scikit-learn, its optimality conditions, and the two-class fit."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from core import logistic, multinomial
from core.errors import DataError


def cases(rows, columns, classes, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1))
    y = (X @ rng.normal(size=(columns, classes)) + rng.gumbel(size=(rows, classes))).argmax(axis=1)
    y[:classes] = np.arange(classes)
    return X * 10 ** rng.uniform(-1, 1, columns) + 3, y


SHAPES = [(300, 4, 3), (200, 10, 7), (25, 60, 4)]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("standardize", [False, True])
def test_it_agrees_with_scikit_learn(shape, standardize):
    X, y = cases(*shape)
    scale = X.std(axis=0) if standardize else 1
    theirs = LogisticRegression(C=0.5, solver="newton-cholesky", tol=1e-13).fit(X / scale, y)
    ours = multinomial.fit(X, y, penalty=2, standardize=standardize)
    np.testing.assert_allclose(ours.weights * scale, theirs.coef_, atol=1e-8)
    np.testing.assert_allclose(ours.probabilities(X), theirs.predict_proba(X / scale), atol=1e-8)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("penalty", [1e-5, 1, 1e4])
def test_the_gradient_vanishes(shape, penalty):
    X, y = cases(*shape, seed=1)
    model = multinomial.fit(X, y, penalty=penalty, standardize=False)
    odds = np.exp(model.intercepts + X @ model.weights.T)
    misses = odds / odds.sum(axis=1, keepdims=True) - np.eye(shape[2])[y]
    np.testing.assert_allclose(misses.sum(axis=0), 0, atol=1e-7)
    np.testing.assert_allclose(misses.T @ X + penalty * model.weights, 0, atol=1e-6)
    assert model.notes == ()


def test_two_classes_are_logistic_regression_at_half_the_penalty():
    X, y = cases(100, 3, 2)
    expected = logistic.fit(X, y, penalty=1.5).probability(X)
    np.testing.assert_allclose(multinomial.fit(X, y, penalty=3).probabilities(X)[:, 1], expected, atol=1e-9)


def test_a_column_constant_but_for_rounding_gets_no_weight():
    X = np.column_stack([np.arange(6), [0.3, 0.1 + 0.2, 0.3, 0.3, 0.1 + 0.2, 0.3]])
    model = multinomial.fit(X, [0, 1, 0, 2, 1, 2])
    assert not model.weights[:, 1].any()
    assert "Input 2" in model.notes[0]


@pytest.mark.parametrize(("y", "penalty"), [([0, 0, 0], 1), ([0, 2, 2], 1), ([0, 0.5, 1], 1), ([0, 1, 2], 0)])
def test_bad_classes_and_penalties_are_refused(y, penalty):
    with pytest.raises(DataError):
        multinomial.fit([1, 2, 3], y, penalty=penalty)
