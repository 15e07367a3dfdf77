import numpy as np
import pytest

from core import ridge, splits
from core.errors import DataError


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


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: splits.folds(3, 5, None), "fewer folds"),
        (lambda: splits.hold_out(1, 0.5, None), "at least 2 rows"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(DataError, match=cause):
        call()
