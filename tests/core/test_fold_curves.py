import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from core import fold_curves, splits
from core.two_classes import Gaussians

LOSS = np.array([[0, 1], [4, 0]])


def test_the_last_size_is_cross_validation_and_smaller_ones_do_worse():
    rng = np.random.default_rng(0)
    X, y = Gaussians(0.3, 2, 2, 2).draw(1_000, rng)
    folds = splits.folds(len(y), 5, rng, y)
    fits = fold_curves.fit(X, y, folds, [6, 100, 790, 5_000], rng)
    assert fits.sizes.tolist() == [6, 100, 800]
    p = cross_val_predict(
        LogisticRegression(C=1e12, tol=1e-12), X, y, cv=PredefinedSplit(folds), method="predict_proba"
    )
    assert fits.probability[0, -1] == pytest.approx(p[:, 1], abs=1e-5)
    risks = fits.risks(LOSS)
    assert risks[0, -1] == pytest.approx(LOSS[y, (p[:, 1] >= 0.2) * 1].mean())
    assert (risks[:, 0] > risks[:, -1]).all()


def test_a_long_table_is_thinned_without_losing_a_rare_class_or_scoring_the_past():
    rng = np.random.default_rng(1)
    X, y = Gaussians(0.0005, 2).draw(60_000, rng)
    fits = fold_curves.fit(X, y, splits.validation_set(len(y), 0.3, None), [10], rng)
    assert len(fits.rows) == pytest.approx(6_000, abs=2)
    assert fits.rows.min() >= 42_000
    assert y[fits.rows].any()
