import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from scipy.special import expit, logit
from sklearn import metrics

from core import decision, scoring
from core.errors import DataError
from core.two_classes import Gaussians

USUAL, REVERSED = np.array([[0, 1], [4, 0]]), np.array([[2, 0], [-1, 3]])
POPULATION = Gaussians(0.3, 2)


def cases(rows, rng, population=POPULATION):
    X, y = population.draw(rows, rng)
    return y, population.probability(X)


def test_with_many_differing_rows_a_difference_is_the_paired_t_interval():
    y, p = cases(20_000, np.random.default_rng(0))
    first, second = (p >= 0.2) * 1, (p >= 0.6) * 1
    found, paired = scoring.difference(y, first, second, USUAL), stats.ttest_rel(USUAL[y, first], USUAL[y, second])
    assert (found.first, found.second) == pytest.approx((USUAL[y, first].mean(), USUAL[y, second].mean()))
    assert found.margin == pytest.approx(np.ptp(paired.confidence_interval()) / 2, rel=1e-3)
    assert found.is_clear
    same = scoring.difference(y, first, first, USUAL)
    assert (same.margin, same.is_clear) == (0, False)


@pytest.mark.parametrize(
    ("miss", "thresholds", "prevalence"), [(4, (0.2, 0.5), None), (4, (0.2, 0.67), 0.05), (100, (0.005, 0.02), None)]
)
def test_the_interval_covers_the_true_difference_even_when_the_dear_mistake_is_rare(miss, thresholds, prevalence):
    rng, loss, covered = np.random.default_rng(1), [[0, 1], [miss, 0]], []
    true = np.subtract(
        *decision.table_risk(decision.reweight(POPULATION.tables_at(thresholds), prevalence or 0.3), loss)
    )
    for _ in range(600):
        y, p = cases(300, rng)
        found = scoring.difference(y, p >= thresholds[0], p >= thresholds[1], loss, prevalence)
        covered.append(abs(found.first - found.second - true) <= found.margin)
    assert np.mean(covered) > 0.93


def test_an_action_without_a_column_is_refused():
    with pytest.raises(DataError, match="a column for each action"):
        scoring.difference([0, 1], [0, 2], [0, 1], USUAL)


@pytest.mark.parametrize(("loss", "side"), [(USUAL, np.greater_equal), (REVERSED, np.less_equal)])
def test_the_cost_curve_decides_on_the_side_that_the_loss_does_ties_included(loss, side):
    y, p = cases(200, np.random.default_rng(2))
    p, thresholds = p.round(1), np.linspace(0, 1, 11).round(1)
    paid = np.array([loss[y, side(p, threshold) * 1] for threshold in thresholds])
    assert_allclose(scoring.risk_by_threshold(decision.rank(y, p), thresholds, loss), paid.mean(axis=1))
    mixed = 0.9 * paid[:, y == 0].mean(axis=1) + 0.1 * paid[:, y == 1].mean(axis=1)
    assert_allclose(scoring.risk_by_threshold(decision.rank(y, p), thresholds, loss, 0.1), mixed)


@pytest.mark.parametrize("loss", [USUAL, REVERSED, [[0, -1], [4, 0]], [[0, 1], [0, 0]]])
@pytest.mark.parametrize(("intercept", "slope"), [(0, 1), (0, 3), (0.7, 0.3), (0.2, -1), (-2, 0)])
def test_the_cost_of_distorted_probabilities_is_the_integral_of_their_decisions(loss, intercept, slope):
    x = np.linspace(-7, 9, 80_001)
    decided = decision.decide(expit(intercept + slope * (logit(0.3) + 2 * x - 2)).clip(1e-9, 1 - 1e-9), loss)
    density = 0.7 * stats.norm.pdf(x) * np.take(loss[0], decided) + 0.3 * stats.norm.pdf(x, 2) * np.take(
        loss[1], decided
    )
    exact = scoring.distorted_risk(POPULATION, loss, intercept, slope)
    assert exact == pytest.approx(density.sum() * (x[1] - x[0]), abs=1e-4)


def test_precision_and_recall_are_scikit_learns():
    y, p = cases(200, np.random.default_rng(3))
    expected = metrics.precision_score(y, p > 0.2), metrics.recall_score(y, p > 0.2)
    assert scoring.precision_recall(decision.confusion(y, p > 0.2)) == pytest.approx(expected)
    assert_allclose(scoring.precision_recall([[5, 0], [2, 0]]), [np.nan, 0])


def test_typical_cases_and_rows_have_the_whole_table_to_within_one_case():
    rng, thresholds = np.random.default_rng(4), np.linspace(0.05, 0.95, 19)
    few = decision.rank(*scoring.typical_cases(POPULATION, 100, rng))
    assert abs(few.tables_at(thresholds) - 100 * POPULATION.tables_at(thresholds)).max() < 1
    y, p = cases(5_000, rng)
    rows = scoring.typical_rows(y, p, 100, rng)
    assert len(set(rows)) == 100
    # Half a case more, since the classes' sizes are rounded.
    whole = decision.rank(y, p).tables_at(thresholds) / 50
    assert abs(decision.rank(y[rows], p[rows]).tables_at(thresholds) - whole).max() < 1.5


def test_a_short_table_is_drawn_whole_and_a_rare_class_is_never_left_out():
    rng = np.random.default_rng(5)
    assert sorted(scoring.typical_rows(*cases(37, rng), 100, rng)) == list(range(37))
    assert scoring.typical_cases(Gaussians(0.001, 2), 100, rng)[0].sum() == 1
