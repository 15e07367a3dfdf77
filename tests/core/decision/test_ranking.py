import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import roc_auc_score, roc_curve

from core import decision
from tests.core.classification_cases import LOSSES

GRID = np.arange(21) / 20


def scored(rows=300):
    rng = np.random.default_rng(0)
    p = rng.choice(GRID, rows)
    return (rng.random(rows) < 0.1 + 0.6 * p).astype(int), p


def test_no_threshold_splits_tied_scores():
    ranking = decision.rank([0, 0, 1, 1], [0.2, 0.5, 0.5, 0.8])
    assert (ranking.best_accuracy, ranking.best_accuracy_threshold, ranking.auc) == (0.75, 0.5, 0.875)
    assert ranking.thresholds.tolist() == [0.2, 0.5, 0.8, 1]
    assert decision.rank([0, 1], [0.3, 0.1 + 0.2]).auc == 0.5
    assert decision.rank([0, 1], [-0.0, 0.0]).auc == 0.5


def test_the_roc_curve_agrees_with_scikit_learn():
    y, p = scored()
    ranking = decision.rank(y, p)
    fpr, tpr, _ = roc_curve(y, p, drop_intermediate=False)
    assert_allclose(ranking.false_positive_rate[::-1], fpr)
    assert_allclose(ranking.true_positive_rate[::-1], tpr)
    assert ranking.auc == pytest.approx(roc_auc_score(y, p))
    assert ranking.prevalence == y.mean()
    assert ranking.best_accuracy == max(np.mean((p >= t) == y) for t in ranking.thresholds)
    assert ranking.best_accuracy == np.mean((p >= ranking.best_accuracy_threshold) == y)


@pytest.mark.parametrize("loss", LOSSES)
def test_the_ranking_equals_counting_row_by_row(loss):
    y, p = scored()
    ranking = decision.rank(y, p)
    risks = [np.array(loss)[y, (p >= t).astype(int)].mean() for t in ranking.thresholds]
    assert_allclose(ranking.risks(loss), risks, atol=1e-14)
    assert_allclose(decision.table_risk(ranking.tables_at(ranking.thresholds), loss), risks, atol=1e-14)
    assert_array_equal(ranking.table(loss), decision.confusion(y, decision.decide(p, loss)))
