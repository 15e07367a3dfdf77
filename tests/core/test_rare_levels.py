import numpy as np

from core import classifiers, rare_levels

ROWS = np.arange(200)
X_VALUES = np.random.default_rng(0).normal(size=200)
NOISY = np.where(ROWS < 6, ROWS == 0, X_VALUES + np.random.default_rng(1).normal(size=200) > 0) * 1


def notes(y, penalty=0.0):
    X, folds = np.column_stack([X_VALUES, ROWS < 6, ROWS % 3 == 0]), ROWS % 5
    given = classifiers.out_of_sample("logistic", X, y, folds, penalty=penalty).notes
    return " ".join(rare_levels.explain(given, X, y, folds, ["x", "town = Ely", "town = York"], ["well", "ill"]))


def test_a_level_that_is_one_sided_once_a_fold_is_held_out_is_named_in_place_of_the_general_warning():
    assert "with “town = Ely” (1 of 6 “ill”) are of one class" in notes(NOISY)
    assert "perfectly" not in notes(NOISY)
    assert notes(NOISY, penalty=1) == ""


def test_the_general_warning_stays_when_the_other_rows_are_separated_too():
    both = notes(np.where(ROWS < 6, 0, X_VALUES > 0))
    assert "Ely" in both
    assert "perfectly" in both
