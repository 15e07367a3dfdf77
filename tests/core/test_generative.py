import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import generative
from tests.core.classification_cases import awkward, exact_generative, noisy, sample

NAMES = ["lda", "qda", "naive_bayes"]
ON_A_LINE = np.array([[0, 0], [1, 1], [2, 2], [3, 0], [4, 2], [5, 1]]), [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("case", awkward())
def test_probabilities_are_bayes_rule_on_the_fitted_densities_to_eight_digits(name, case):
    X, y = awkward()[case]
    model = getattr(generative, name)(X, y)
    assert_allclose(model.probability(X), exact_generative(name, X, y, X), rtol=1e-8)
    assert model.notes == ()


@pytest.mark.parametrize("name", NAMES)
def test_probabilities_near_zero_keep_their_digits(name):
    X, y = noisy()
    X[y == 1] += 12
    expected = exact_generative(name, X, y, X)
    assert 0 < expected.min() < 1e-60
    assert_allclose(getattr(generative, name)(X, y).probability(X), expected, rtol=1e-8)


def test_lda_by_hand_uses_the_unbiased_pooled_variance():
    # Means 1 and 5, pooled variance (2 + 2) / (5 − 2): the log-odds are log(2/3) + 3·(x − 3).
    model = generative.lda([0, 1, 2, 4, 6], [0, 0, 0, 1, 1])
    assert_allclose(model.log_odds([3, 4, 1e18]), np.log(2 / 3) + np.array([0, 3, 3e18]))


def test_a_singular_class_is_shrunk_and_named_and_the_sound_one_is_left_alone():
    X, y = ON_A_LINE
    model, new = generative.qda(X, y, class_names=("well", "ill")), [[2, 1], [3, 2], [2.5, 0]]
    assert [("“well”" in note, "shrunk" in note) for note in model.notes] == [(True, True)]
    assert_allclose(model.probability(new), exact_generative("qda", X, y, new, shrunk=[0]), rtol=1e-10)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("units", [0.001, [1e-200, 1e200]])
def test_units_change_neither_the_probabilities_nor_the_shrinking(name, units):
    for X, y in (ON_A_LINE, noisy(inputs=2)):
        plain, scaled = getattr(generative, name)(X, y), getattr(generative, name)(X * units, y)
        assert_allclose(scaled.probability(X * units), plain.probability(X), rtol=1e-10)
        assert scaled.notes == plain.notes


@pytest.mark.parametrize("name", NAMES)
def test_an_input_that_is_constant_in_each_class_is_shrunk(name):
    X, y = np.array([[0.1], [0.1], [0.1], [0.7], [0.7]]), [0, 0, 0, 1, 1]
    model = getattr(generative, name)(X, y)
    assert len(model.notes) == (1 if name == "lda" else 2)
    assert_allclose(model.probability([0.3, 0.5]), exact_generative(name, X, y, [[0.3], [0.5]], [0, 1]), rtol=1e-10)


@pytest.mark.parametrize("name", ["qda", "naive_bayes"])
def test_a_class_of_one_row_borrows_the_overall_spread(name):
    X, y = noisy(8, 2)[0], [0] * 7 + [1]
    model = getattr(generative, name)(X, y)
    assert ["“1”" in note for note in model.notes] == [True]
    assert_allclose(model.probability(X), exact_generative(name, X, y, X, shrunk=[1]), rtol=1e-10)


@pytest.mark.parametrize("name", ["qda", "naive_bayes"])
def test_a_very_narrow_class_is_not_mistaken_for_a_singular_one(name):
    X, y = noisy()
    X[y == 1, 0] *= 1e-13
    model = getattr(generative, name)(X, y)
    assert model.notes == ()
    assert_allclose(model.log_odds(X[y == 1]).min(), np.log(1e13), atol=5)


@pytest.mark.parametrize("name", ["lda", "qda"])
def test_repeated_and_constant_inputs_change_nothing(name):
    X, y = noisy()
    padded = np.column_stack([X, X[:, 0] - 2 * X[:, 1], np.full(40, 0.1)])
    model = getattr(generative, name)(padded, y)
    assert_allclose(model.probability(padded), exact_generative(name, X, y, X), rtol=1e-10)
    assert "Input 5" in model.notes[0]
    assert ["combinations" in note for note in model.notes] == [False, True]


def test_naive_bayes_counts_a_repeated_input_twice():
    X, y = noisy()
    X = X[:, [0, 0, 1]]
    assert_allclose(generative.naive_bayes(X, y).probability(X), exact_generative("naive_bayes", X, y, X), rtol=1e-10)


def test_naive_bayes_shrinks_only_the_variance_that_is_zero():
    X, y = noisy(inputs=2)
    X[y == 1, 1] = 0
    first = generative.naive_bayes(X[:, 0], y).log_odds(X[:, 0])
    second = generative.naive_bayes(X[:, 1], y).log_odds(X[:, 1])
    assert_allclose(generative.naive_bayes(X, y).log_odds(X), first + second - np.log(y.sum() / (1 - y).sum()))


def test_lda_with_more_columns_than_rows_is_the_shrunk_estimate():
    X, y = noisy(5, 8)[0], [0, 1, 1, 0, 1]
    new = noisy(4, 8, seed=1)[0]
    assert_allclose(generative.lda(X, y).probability(new), exact_generative("lda", X, y, new, [0, 1]), rtol=1e-8)


@pytest.mark.parametrize("name", ["lda", "qda"])
def test_columns_too_close_to_tell_apart_get_a_note(name):
    X, y = noisy()
    model = getattr(generative, name)(np.column_stack([X[:, :2], X[:, 0] + 1e-9 * X[:, 2]]), y)
    assert ["digits" in note for note in model.notes] == [True]


def test_qda_on_breast_cancer_needs_no_shrinking():
    assert generative.qda(*sample("cancer", "diagnosis", "malignant")).notes == ()
