import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import logit
from sklearn.metrics import roc_auc_score, roc_curve

from core import calibration, classifiers, decision
from core.errors import DataError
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


def test_log_odds_keep_apart_cases_whose_probabilities_round_to_one():
    rng = np.random.default_rng(0)
    y = np.arange(400) % 2
    X = (1.6 * y + rng.normal(size=400))[:, None] + 0.1 * rng.normal(size=(400, 100))
    areas = []
    for classes in (y, 1 - y):
        scored = classifiers.out_of_sample("naive_bayes", X, classes, np.arange(400) % 5)
        areas.append(decision.rank(classes, log_odds=scored.log_odds).auc)
        assert areas[-1] == pytest.approx(roc_auc_score(classes, scored.log_odds), rel=1e-14)
        assert decision.rank(classes, scored.probability).auc < areas[-1] - 0.01
    assert areas[0] == areas[1]


@pytest.mark.parametrize("loss", LOSSES)
def test_log_odds_and_their_probabilities_give_the_same_ranking_where_nothing_rounds(loss):
    y, p = scored()
    p = np.clip(p, 0.01, 0.99)
    by_odds, by_probability = decision.rank(y, log_odds=logit(p)), decision.rank(y, p)
    assert_array_equal(by_odds.table(loss), by_probability.table(loss))
    assert_array_equal(by_odds.risks(loss), by_probability.risks(loss))
    assert_allclose(by_odds.thresholds, by_probability.thresholds)


def test_recalibrated_scores_keep_their_order_as_log_odds():
    scores, y = np.append(np.linspace(-2, 2, 40), [90, 91, 92]), np.append(np.arange(40) > 15, [0, 1, 1])
    y[[10, 20]] = 1, 0
    folds = np.append(np.full(40, -1), [0, 0, 0])
    assert decision.rank(y[40:], calibration.out_of_sample(y, scores, folds)).auc == 0.5
    assert decision.rank(y[40:], log_odds=calibration.out_of_sample_log_odds(y, scores, folds)).auc == 1


@pytest.mark.parametrize("given", [{}, {"p": [0, 1], "log_odds": [0, 1]}])
def test_a_ranking_needs_one_kind_of_score(given):
    with pytest.raises(DataError, match="either"):
        decision.rank([0, 1], **given)
