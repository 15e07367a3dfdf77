from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import roc_auc_score, roc_curve

from core import decision
from core.errors import DataError
from core.two_classes import Gaussians
from tests.core.classification_cases import ANY_NUMBER, LOSSES, QUICK

GRID = np.arange(21) / 20
TENTHS = arrays(int, (2, 2), elements=st.integers(-9, 9), fill=st.nothing())


def exact_losses(p, loss):
    return [(1 - p) * Fraction(loss[0][d]) + p * Fraction(loss[1][d]) for d in (0, 1)]


def scored(rows=300):
    rng = np.random.default_rng(0)
    p = rng.choice(GRID, rows)
    return (rng.random(rows) < 0.1 + 0.6 * p).astype(int), p


def test_the_loss_matrix_is_truth_by_decision():
    loss = [[0, 1], [4, 0]]
    assert_allclose(decision.expected_losses(0.3, loss), [[1.2, 0.7]])
    assert decision.decide([0.1, 0.3], loss).tolist() == [0, 1]
    assert decision.threshold(loss) == 0.2
    assert decision.threshold([[0, 1], [5, 0]]) == 1 / 6
    assert decision.confusion([0, 0, 0, 1], [1, 1, 0, 0]).tolist() == [[1, 2], [1, 0]]
    assert decision.empirical_risk([0, 0, 0, 1], [1, 1, 0, 0], loss) == 1.5


def test_zero_one_loss_picks_the_most_probable_class():
    assert decision.decide([0, 0.49, 0.5, 0.51, 1], [[0, 1], [1, 0]]).tolist() == [0, 0, 1, 1, 1]


@QUICK
@given(TENTHS, st.integers(-9999, 9999), st.integers(-9999, 9999))
def test_decisions_minimise_expected_loss_whatever_is_added_to_a_row(tenths, first, second):
    losses = [exact_losses(Fraction(k, 20), tenths.tolist()) for k in range(21)]
    best = [int(one <= zero) for zero, one in losses]
    assert decision.decide(GRID, tenths / 10).tolist() == best
    assert decision.decide(GRID, (tenths + np.array([[first], [second]]) * 10**6) / 10).tolist() == best
    assert decision.decide(GRID, tenths * 0.1 + [[first / 1000], [second / 1000]]).tolist() == best


@pytest.mark.parametrize(
    ("loss", "kind", "threshold"),
    [
        ([[-2, 1], [0.5, -1.5]], "above", 0.6),
        ([[3, 0], [0, 1]], "below", 0.75),
        ([[1, 0], [2, 0]], "always", None),
        ([[0, 1], [0, 2]], "never", None),
        ([[1, 1], [2, 2]], "indifferent", None),
        ([[0, 0], [1, 0]], "always", 0),
        ([[1, 0], [0, 0]], "always", 1),
        ([[0, 1], [0, 0]], "above", 1),
        ([[0, 0], [0, 1]], "below", 0),
    ],
)
def test_every_kind_of_matrix_is_described(loss, kind, threshold):
    assert (decision.rule(loss).kind, decision.rule(loss).threshold) == (kind, threshold)
    if threshold is None:
        with pytest.raises(DataError, match={"always": "1 always", "never": "0 always"}.get(kind, "the same")):
            decision.threshold(loss)
    else:
        assert decision.threshold(loss) == threshold


@pytest.mark.parametrize("costs", [(3, 2), (0.3, 0.2), (0.1 + 0.2, 0.2), (3e-200, 2e-200)])
@pytest.mark.parametrize("p", [0.6, 0.1 * 6, np.nextafter(0.6, 0)])
def test_a_tie_goes_to_class_one_in_every_count(costs, p):
    loss = [[0, costs[0]], [costs[1], 0]]
    ranking = decision.rank([0, 1], [0.6 - 1e-10, p])
    assert decision.decide([0.6 - 1e-10, p], loss).tolist() == [0, 1]
    assert decision.decide([p, 0.6 + 1e-10], -np.array(loss)).tolist() == [1, 0]
    assert decision.referral(loss, 99).decide(p).tolist() == [1]
    assert ranking.table(loss).tolist() == [[1, 0], [0, 1]]
    assert ranking.tables_at(decision.threshold(loss)).tolist() == [[[1, 0], [0, 1]]]


def test_thresholds_near_zero_and_one_are_not_blurred_by_the_tie_rule():
    assert decision.decide([0, 0.999999e-30, 1e-30], [[0, 1e-30], [1, 0]]).tolist() == [0, 0, 1]
    assert decision.decide([1 - 2e-14, 1 - 5e-15], [[0, 1], [1e-14, 0]]).tolist() == [0, 1]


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


def test_the_standard_error_from_counts_equals_that_from_rows():
    rows = np.repeat([-1, 2, 7, 0.5], [5, 3, 2, 4])
    error = decision.table_standard_error([[5, 3], [2, 4]], [[-1, 2], [7, 0.5]])
    assert error == pytest.approx(rows.std(ddof=1) / np.sqrt(14))


def test_reweighting_keeps_each_class_s_error_rate():
    shares = decision.reweight([[[30, 10], [5, 15]], [[1, 0], [1, 1]]], 0.2)
    assert_allclose(shares, [[[0.6, 0.2], [0.05, 0.15]], [[0.8, 0], [0.1, 0.1]]])


def test_shifting_the_prior_gives_the_probabilities_of_the_other_population():
    x = np.linspace(-20, 8, 15)
    shifted = decision.shift_prior(Gaussians(0.3, 2).probability(x), 0.3, 0.02)
    assert_allclose(shifted, Gaussians(0.02, 2).probability(x), rtol=1e-12)
    assert decision.shift_prior([0, 1], 0.3, 0.02).tolist() == [0, 1]


@pytest.mark.parametrize("loss", LOSSES)
def test_moving_the_loss_decides_as_moving_the_probabilities_does(loss):
    moved = decision.loss_for_prevalence(loss, 0.5, 0.2)
    assert_array_equal(decision.decide(GRID, moved), decision.decide(decision.shift_prior(GRID, 0.5, 0.2), loss))
    table = [[8, 2], [3, 7]]
    assert decision.table_risk(table, moved) == pytest.approx(decision.table_risk(decision.reweight(table, 0.2), loss))


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("point", [(0.2, 0.7), (0, 1), (1, 1)])
def test_the_equal_cost_line_costs_the_same_from_edge_to_edge(loss, point):
    def risk(fpr, tpr):
        return (np.array([[0.7 * (1 - fpr), 0.7 * fpr], [0.3 * (1 - tpr), 0.3 * tpr]]) * loss).sum()

    ends = decision.equal_cost_line(loss, 0.3, *point)
    assert_allclose([risk(*end) for end in ends], risk(*point), atol=1e-14)
    assert ((ends.min(axis=0) <= point) & (point <= ends.max(axis=0))).all()
    assert ends[0, 0] <= ends[1, 0]
    if decision.rule(loss).kind != "indifferent":
        assert_allclose(np.abs(ends - 0.5).max(axis=1), 0.5)


def test_referral_has_two_thresholds_and_counts_its_own_cost():
    referral = decision.referral([[0, 1], [4, 0]], 0.3)
    assert (referral.low, referral.high) == (0.075, 0.7)
    assert referral.decide([0.075, 0.076, 0.69, 0.7]).tolist() == [0, 2, 2, 1]
    outcome = referral.outcome([1, 0, 1, 0, 0], [0.01, 0.5, 0.5, 0.9, 0.02])
    assert (outcome.risk, outcome.referred) == pytest.approx((5.6 / 5, 0.4))


def test_rounding_does_not_turn_a_tie_into_a_referral():
    referral = decision.referral([[0, 1], [4, 0]], 0.3)
    assert referral.decide(np.nextafter([0.075, 0.7], 0.5)).tolist() == [0, 1]


def test_a_referral_keeps_its_own_copy_of_the_loss():
    loss = np.array([[0.0, 1], [4, 0]])
    referral = decision.referral(loss, 0.3)
    loss[:] = 0
    assert referral.outcome([1], [0.01]).risk == 4


@pytest.mark.parametrize(("cost", "band"), [(0.8, (None, None)), (9, (None, None)), (0, (0, 1)), (-1, (0, 1))])
def test_referral_at_the_ends_of_its_cost(cost, band):
    referral = decision.referral([[0, 1], [4, 0]], cost)
    assert (referral.low, referral.high) == band


@QUICK
@given(TENTHS, st.integers(-9, 9))
def test_referral_picks_the_cheapest_of_three_actions(tenths, cost):
    losses = [exact_losses(Fraction(k, 20), tenths.tolist()) for k in range(21)]
    best = [2 if cost < min(zero, one) else int(one <= zero) for zero, one in losses]
    referral = decision.referral(tenths / 10, cost / 10)
    for p in (GRID, np.linspace(0, 1, 21)):
        assert referral.decide(p).tolist() == best


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: decision.decide([1.2], LOSSES[0]), "Recalibrate"),
        (lambda: decision.rank([0, 1], [-0.1, 1]), "Recalibrate"),
        (lambda: decision.rank([1, 1], [0.1, 1]), "other class"),
        (lambda: decision.threshold([0, 1, 1, 0]), "2×2"),
        (lambda: decision.equal_cost_line([[0, 0], [1.7e308, -1.7e308]], 0.9, 0, 0), "larger units"),
        (lambda: decision.confusion([0, 1], [0, 2]), "only 0 and 1"),
        (lambda: decision.table_risk([[0, 0], [0, 0]], LOSSES[0]), "not all zero"),
        (lambda: decision.table_risk([[2, -1], [0, 0]], LOSSES[0]), "below zero"),
        (lambda: decision.table_risk([1, 2], LOSSES[0]), "2×2"),
        (lambda: decision.table_standard_error([[1, 0], [0, 0]], LOSSES[0]), "at least 2 rows"),
        (lambda: decision.table_standard_error([[1.5, 2], [0, 0]], LOSSES[0]), "whole counts"),
        (lambda: decision.reweight([[1, 1], [0, 0]], 0.5), "no rows of one class"),
        (lambda: decision.shift_prior([0.5], 0, 0.5), "between 0 and 1"),
        (lambda: decision.referral(LOSSES[0], [1, 2]), "one number"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(DataError, match=message):
        call()


@QUICK
@given(arrays(float, (2, 2), elements=ANY_NUMBER), ANY_NUMBER, arrays(float, 2, elements=st.floats(0, 1)))
def test_any_numbers_give_a_finite_result_or_a_message(loss, cost, p):
    calls = [
        lambda: decision.threshold(loss),
        lambda: decision.expected_losses(p, loss),
        lambda: decision.rank([0, 1], p).risks(loss),
        lambda: decision.rank([0, 1], p).tables_at(cost),
        lambda: decision.table_risk(np.abs(loss), loss),
        lambda: decision.table_standard_error([[3, 1], [abs(cost), 2]], loss),
        lambda: decision.reweight(np.abs(loss), p[0]),
        lambda: decision.shift_prior(p, *p),
        lambda: decision.loss_for_prevalence(loss, *p),
        lambda: decision.equal_cost_line(loss, p[0], *p),
        lambda: decision.referral(loss, cost).outcome([0, 1], p).risk,
    ]
    for call in calls:
        try:
            result = call()
        except DataError:
            continue
        assert np.isfinite(result).all()
