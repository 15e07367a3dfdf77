"""The log loss and gradient descent, against scikit-learn, statsmodels and finite differences."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from core import descent, logistic
from core.errors import DataError
from core.two_classes import Gaussians

X, Y = Gaussians(0.4, 1.5, inputs=2).draw(80, np.random.default_rng(0))


def test_the_least_mean_log_loss_is_maximum_likelihood():
    likeliest = sm.Logit(Y, sm.add_constant(X)).fit(disp=False)
    path = descent.descend(X, Y, 2, 2000)
    assert path.weights[-1] == pytest.approx(likeliest.params, rel=1e-9)
    assert path.weights[-1, 1:] == pytest.approx(LogisticRegression(C=np.inf, tol=1e-10).fit(X, Y).coef_[0], rel=1e-6)
    assert path.losses[-1] == pytest.approx(-likeliest.llf / len(Y), rel=1e-12)


def test_the_surface_holds_each_curves_mean_log_loss():
    slopes, intercepts = [-1, 0, 2], [-0.5, 3]
    expected = [[log_loss(Y, expit(b + w * X[:, 0])) for b in intercepts] for w in slopes]
    assert descent.loss_surface(X[:, 0], Y, slopes, intercepts) == pytest.approx(np.array(expected), rel=1e-12)


def test_losses_keep_their_digits_where_the_probability_rounds_to_0_or_1():
    assert descent.log_losses([1000, 1000, 50], [0, 1, 1]) == pytest.approx([1000, 0, np.exp(-50)], rel=1e-14, abs=0)


def test_a_step_goes_against_the_gradient():
    start = np.array([0.3, -1, 2])
    gradient = approx_fprime(start, lambda w: log_loss(Y, expit(w[0] + X @ w[1:])))
    assert descent.descend(X, Y, 0.7, 1, start).weights[1] == pytest.approx(start - 0.7 * gradient, abs=1e-6)


def test_descent_settles_only_below_2_over_the_largest_curvature():
    best = sm.Logit(Y, sm.add_constant(X)).fit(disp=False)
    limit = descent.largest_stable_rate(X, best.params)
    assert limit == pytest.approx(2 / np.linalg.eigvalsh(-best.model.hessian(best.params) / len(Y))[-1], rel=1e-10)
    below, above = (descent.descend(X, Y, share * limit, 500, best.params + 1e-4) for share in (0.98, 1.02))
    assert abs(below.weights[-1] - best.params).max() < 1e-8
    assert abs(above.weights[-1] - best.params).max() > 1e-2


def test_separable_classes_have_no_minimum_until_there_is_a_penalty():
    x, y = [-2, -1, 1, 2], [0, 0, 1, 1]
    path = descent.descend(x, y, 5, 2000)
    assert (np.diff(path.weights[:, 1]) > 0).all() and (np.diff(path.losses) < 0).all()
    assert logistic.fit(x, y).separated
    assert logistic.fit(x, y, penalty=1, standardize=False).weights[0] == pytest.approx(1.006594315)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((X, Y, 0, 5), "learning rate"), ((X, Y + 1, 1, 5), "0 and 1"), ((X, Y, 1, 5, [0]), "start")],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(DataError, match=message):
        descent.descend(*arguments)
