import numpy as np
import pytest

from core import features, least_squares
from core.errors import DataError


def test_the_polynomial_map_gives_each_input_its_powers_and_no_cross_terms():
    X = [[2, 3, 0], [1, 5, 1], [4, 7, 0]]
    basis = features.polynomial_basis(X, 3, rescale=False)
    assert basis.transform(X)[0].tolist() == [2, 4, 8, 3, 9, 27, 0]
    assert basis.names(["a", "b", "flag"]) == ("a", "a²", "a³", "b", "b²", "b³", "flag")
    assert features.polynomial_basis([2000, 2001, 2009], 9, rescale=False).transform([2009])[0, -1] == pytest.approx(
        2009**9
    )


def test_coefficients_come_back_in_the_original_units():
    X = np.random.default_rng(0).uniform([100, -3], [200, 9], (30, 2))
    y = 7 + 2 * X[:, 0] - 0.01 * X[:, 0] ** 2 + 0.5 * X[:, 1] ** 3
    basis = features.polynomial_basis(X, 3)
    scaling = features.standardizer(basis.transform(X))
    fit = least_squares.fit(scaling.transform(basis.transform(X)), y)
    raw = basis.raw_coefficients(*scaling.undo(fit.intercept, fit.weights))
    assert raw == pytest.approx([7, 2, -0.01, 0, 0, 0, 0.5], abs=1e-9)


def test_standardising_divides_by_n_and_zeroes_a_constant():
    X = [[1e-200, 0.1], [2e-200, 0.1], [3e-200, 0.1]]
    assert features.standardizer(X).transform(X) == pytest.approx(np.array([[-1, 0], [0, 0], [1, 0]]) * 1.5**0.5)


def test_radial_bumps_on_the_points_are_symmetric_and_interpolate():
    x, y = np.array([0.0, 1, 3, 4]), np.array([1.0, -2, 0, 5])
    design = features.RadialBasis(x, 2.0).transform(x)
    assert design[0, 2] == design[2, 0] == pytest.approx(np.exp(-9 / 8))
    assert least_squares.fit(design, y, intercept=False).weights == pytest.approx(np.linalg.inv(design) @ y)
    assert features.radial_basis(x, 2).centres.tolist() == [1, 3]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: features.check_size(400_001, 50, ""), "20,000,050 cells"),
        (lambda: features.polynomial_basis(np.arange(300).reshape(3, 100), 11), "1,100 model columns"),
        (lambda: features.polynomial_basis([1e99, 2e99, 4e99], 9, rescale=False).transform([1e99]), "too large"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(DataError, match=cause):
        call()
