"""Samples, splits, feature maps and encoding."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core import encoding, features, least_squares, ridge, samples, splits, tables
from core.errors import DataError

CARS = pd.DataFrame(
    {
        "size": [1.0, 2, np.nan, 4, 5],
        "make": pd.Categorical(["b", "a", "a", "a", "c"]),
        "sold": pd.to_datetime(
            ["2000-01-01", "2001-07-02 12:00", "2002-01-01", "2003-01-01", "2004-07-02"], format="mixed"
        ),
        "price": [3.0, 1, 4, 1, 5],
    }
)


@pytest.mark.parametrize("name", samples.CATALOGUE)
def test_a_sample_is_credited_and_reads_like_an_upload_of_its_file(name):
    folder = Path(samples.__file__).parent
    assert f"`{name}.csv`" in (folder / "CREDITS.md").read_text(encoding="utf-8")
    uploaded = tables.read((folder / f"{name}.csv").read_bytes(), f"{name}.csv").frame
    pd.testing.assert_frame_equal(
        samples.load(name), uploaded, check_categorical=False, check_dtype=False, check_exact=True
    )


def test_training_and_test_rows_partition_the_table():
    train, test = splits.hold_out(10, 0.3, np.random.default_rng(0))
    assert (len(test), sorted([*train, *test])) == (3, list(range(10)))
    assert sorted(test) != [7, 8, 9]
    assert splits.hold_out(10, 0.3, None)[1].tolist() == [7, 8, 9]
    assert splits.validation_set(4, 0.5, None).tolist() == [-1, -1, 0, 0]


def test_folds_of_sorted_rows_are_shuffled_seeded_and_stratified():
    classes = np.repeat([0, 1], [90, 10])
    folds = splits.folds(100, 5, np.random.default_rng(0), classes)
    assert np.bincount(folds).tolist() == [20] * 5
    assert np.bincount(folds[classes == 1]).tolist() == [2] * 5
    assert np.array_equal(folds, splits.folds(100, 5, np.random.default_rng(0), classes))
    x = np.arange(1.0, 61)
    shuffled, blocks = (
        ridge.cross_validate(x, x**2, [0], splits.folds(60, 2, rng)).mean_error[0]
        for rng in (np.random.default_rng(0), None)
    )
    assert shuffled < blocks / 5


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


def test_text_dates_and_gaps_are_encoded_with_a_note():
    design = encoding.regression(CARS, "price", ["size", "make", "sold"])
    assert design.names == ("size", "make = b", "make = c", "sold (year)")
    assert design.X.tolist() == [[1, 1, 0, 2000], [2, 0, 0, 2001.5], [4, 0, 0, 2003], [5, 0, 1, 2004.5]]
    assert (design.rows.tolist(), design.y.tolist()) == ([0, 1, 3, 4], [3, 1, 1, 5])
    assert design.notes == ("1 row of 5 left out for gaps in “size” (1).",)
    assert encoding.regression(CARS[:2], "price", ["sold"]).X[:, 0].tolist() == [0, 366 + 182.5]


def test_one_class_against_the_rest_or_against_another():
    assert encoding.classification(CARS, "make", ["price"], "b").y.tolist() == [1, 0, 0, 0, 0]
    pair = encoding.classification(CARS, "make", ["price"], "c", "b")
    assert (pair.y.tolist(), pair.notes) == ([0, 1], ("3 rows of other classes left out.",))


def test_new_rows_are_flagged_for_extrapolation_unseen_categories_and_gaps():
    design = encoding.regression(CARS, "price", ["size", "make"])
    new = pd.DataFrame({"MAKE": pd.Categorical(["B ", "z", "c", None]), "Size": [2.0, 9, 3, 1]})
    encoded = design.new_rows(new, fitted=[0, 1, 2])
    assert encoded.X.tolist() == [[2, 1, 0], [9, 0, 0], [3, 0, 1]]
    assert encoded.flags == (
        "",
        "extrapolation in size; unseen category in make",
        "unseen category in make",
        "missing make",
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: encoding.regression(CARS, "make", ["size"]), "doesn't hold numbers"),
        (lambda: encoding.regression(CARS, "price", []), "at least one input"),
        (lambda: encoding.regression(CARS, "price", ["colour"]), "no column “colour”"),
        (lambda: encoding.regression(CARS.assign(size=np.nan), "price", ["size"]), "No row is complete"),
        (lambda: encoding.regression(CARS.assign(price=1.0), "price", ["size"]), "same in every"),
        (lambda: encoding.regression(CARS.assign(size=1e200), "price", ["size"]), "larger units"),
        (lambda: encoding.classification(CARS, "make", ["size"], "z"), "two classes"),
        (lambda: encoding.regression(CARS, "price", ["size"]).new_rows(CARS[["make"]]), "no column “size”"),
        (
            lambda: encoding.regression(CARS, "price", ["size"]).new_rows(CARS.assign(size=CARS["make"])),
            "should hold numbers",
        ),
        (lambda: features.check_size(400_001, 50, ""), "20,000,050 cells"),
        (lambda: features.polynomial_basis(np.arange(300).reshape(3, 100), 11), "1,100 model columns"),
        (lambda: features.polynomial_basis([1e99, 2e99, 4e99], 9, rescale=False).transform([1e99]), "too large"),
        (lambda: splits.folds(3, 5, None), "fewer folds"),
        (lambda: splits.hold_out(1, 0.5, None), "at least 2 rows"),
        (lambda: samples.load("iris"), "no sample"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(DataError, match=cause):
        call()
