import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal

from core import classifiers, generative, logistic
from core.errors import DataError
from core.two_classes import Gaussians
from tests.core.classification_cases import ANY_NUMBER, QUICK, noisy

NAMES = list(classifiers.MODELS)


@pytest.mark.parametrize("name", NAMES)
def test_generative_and_discriminative_models_both_approach_the_true_probability(name):
    population = Gaussians(0.3, 2, inputs=2)
    X, y = population.draw(40_000, np.random.default_rng(0))
    assert np.abs(classifiers.fit(name, X, y).probability(X) - population.probability(X)).mean() < 0.004


@pytest.mark.parametrize("name", NAMES)
def test_each_row_is_scored_by_the_model_that_never_saw_it(name):
    X, y = noisy()
    folds = np.arange(40) % 4 - 1
    result = classifiers.out_of_sample(name, X, y, folds, penalty=2)
    assert_array_equal(result.rows, [row for row in range(40) if row % 4])
    for row, p in zip(result.rows, result.probability, strict=True):
        seen = X[folds != folds[row]], y[folds != folds[row]]
        model = logistic.fit(*seen, penalty=2) if name == "logistic" else getattr(generative, name)(*seen)
        assert p == pytest.approx(model.probability(X[[row]])[0], rel=1e-12)


def test_notes_from_the_folds_are_given_once():
    X, y = noisy()
    X[y == 1, 0] = 0
    notes = classifiers.out_of_sample("qda", X, y, np.arange(40) % 4, class_names=("no", "yes")).notes
    assert ["“yes”" in note for note in notes] == [True]


@pytest.mark.parametrize(
    ("folds", "message"),
    [
        ([0, 1, 2, 2], "no row of class “yes”"),
        ([0, 0, 1, 2], "no row of class “no”"),
        ([-1, -1, -1, -1], "whole numbers"),
        ([0, 1, 0, 1.5], "whole numbers"),
        ([0, 1, 0, -2], "whole numbers"),
        ([0, 1], "one value per row"),
    ],
)
def test_unusable_folds_are_explained(folds, message):
    with pytest.raises(DataError, match=message):
        classifiers.out_of_sample("lda", [1, 2, 3, 4], [0, 0, 1, 1], folds, class_names=("no", "yes"))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([1, 2], [1, 1], "Every row is in class “yes”"),
        ([1, 2], [1, 2], "only 0 and 1"),
        ([1, 2, 3], [0, 1], "one value per row"),
        ([1, np.nan], [0, 1], "missing"),
        ([], [], "no rows"),
    ],
)
def test_unusable_data_are_explained(name, X, y, message):
    with pytest.raises(DataError, match=message):
        classifiers.fit(name, X, y, class_names=("no", "yes"))


def test_an_unknown_model_lists_the_known_ones():
    with pytest.raises(DataError, match="naive_bayes"):
        classifiers.fit("forest", *noisy())


@pytest.mark.parametrize("name", NAMES)
def test_a_model_neither_changes_its_data_nor_depends_on_them_later(name):
    X, y = noisy()
    model = classifiers.fit(name, X, y)
    before = model.probability(X)
    assert_array_equal(X, noisy()[0])
    X[:] = 0
    assert_array_equal(model.probability(noisy()[0]), before)
    with pytest.raises(DataError, match="fitted on 3"):
        model.probability(X[:, :2])


@QUICK
@given(st.sampled_from(NAMES), st.integers(0, 999), st.integers(4, 30), st.integers(1, 6), st.integers(-100, 100))
def test_row_order_units_and_the_choice_of_positive_class_do_not_matter(name, seed, rows, inputs, power):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, 4, (rows, inputs)), np.arange(rows) % 2
    order, moved = rng.permutation(rows), (X + 1000) * rng.uniform(-9, 9, inputs) * 10.0**power
    plain, other = classifiers.fit(name, X, y), classifiers.fit(name, moved[order], 1 - y[order])
    assert_allclose(1 - other.probability(moved), plain.probability(X), atol=1e-8)
    assert len(other.notes) == len(plain.notes)


@pytest.mark.parametrize("name", NAMES)
@QUICK
@given(arrays(float, st.tuples(st.integers(3, 7), st.integers(0, 3)), elements=ANY_NUMBER), ANY_NUMBER)
def test_any_numbers_give_probabilities_or_a_message(name, X, penalty):
    try:
        p = classifiers.fit(name, X[1:], np.arange(len(X) - 1) % 2, penalty=abs(penalty)).probability(X)
    except DataError as error:
        assert "units" in str(error)
    else:
        assert ((p >= 0) & (p <= 1)).all()
