import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import integrate, stats

from core import decision
from core.errors import DataError
from core.two_classes import Gaussians
from tests.core.classification_cases import ANY_NUMBER, LOSSES, QUICK

SCREENING = [[0, 1], [4, 0]]
POPULATIONS = [
    Gaussians(0.3, separation, spread, inputs)
    for separation, spread in [(2, 1), (2, 2), (1.5, 0.5), (2, 1.05), (0, 1.5)]
    for inputs in (1, 2)
]


def along(population, t):
    return np.outer(t, np.ones(population.inputs)) / np.sqrt(population.inputs)


@pytest.mark.parametrize("inputs", [1, 2])
def test_the_worked_example_has_its_known_boundary_and_bayes_risk(inputs):
    population = Gaussians(0.3, 2, inputs=inputs)
    assert population.boundary(SCREENING) == pytest.approx((0.730502,), abs=5e-7)
    assert population.bayes_risk(SCREENING) == pytest.approx(0.285337, abs=5e-7)


@pytest.mark.parametrize("population", POPULATIONS, ids=str)
def test_the_true_probability_is_bayes_rule_on_the_class_densities(population):
    X = np.random.default_rng(0).normal(0, 5, (30, population.inputs))
    mean = along(population, population.separation)
    zero, one = 0.7 * stats.norm.pdf(X).prod(axis=1), 0.3 * stats.norm.pdf(X, mean, population.spread).prod(axis=1)
    assert_allclose(population.joint_densities(X), np.column_stack([zero, one]), rtol=1e-11)
    assert_allclose(population.probability(X), one / (zero + one), rtol=1e-11)


@pytest.mark.parametrize("population", POPULATIONS, ids=str)
def test_the_boundary_is_where_the_expected_losses_are_equal_and_the_decision_changes(population):
    t = np.linspace(-45, 45, 9001)
    for loss in LOSSES[:8]:
        changes = t[1:][np.diff(decision.decide(population.probability(along(population, t)), loss)) != 0]
        boundary = population.boundary(loss)
        assert_allclose(boundary, changes, atol=0.0101)
        assert_allclose(*decision.expected_losses(population.probability(along(population, boundary)), loss).T)


def test_the_boundary_moves_towards_class_zero_as_a_miss_costs_more():
    boundaries = [Gaussians(0.5, 2).boundary([[0, 1], [miss, 0]])[0] for miss in np.exp([-2, 0, 2])]
    assert_allclose(boundaries, [2, 1, 0], atol=1e-14)


@pytest.mark.parametrize("population", POPULATIONS, ids=str)
def test_the_bayes_risk_is_the_area_under_the_lower_loss_density(population):
    points, tolerance = (40_001, 1e-7) if population.inputs == 1 else (301, 1e-4)
    axis = np.linspace(-10, 13, points)
    X = np.stack(np.meshgrid(*[axis] * population.inputs), axis=-1).reshape(-1, population.inputs)
    for loss in LOSSES:
        area = np.minimum(*population.loss_densities(X, loss).T).sum() * (axis[1] - axis[0]) ** population.inputs
        assert population.bayes_risk(loss) == pytest.approx(area, abs=tolerance)


@pytest.mark.parametrize("population", POPULATIONS, ids=str)
def test_no_threshold_beats_the_bayes_risk(population):
    tables = population.tables_at(np.linspace(0, 1, 201))
    for loss in LOSSES:
        least, bayes = decision.table_risk(tables, loss).min(), population.bayes_risk(loss)
        assert least >= bayes - 1e-14
        assert decision.rule(loss).kind == "below" or least == pytest.approx(bayes, abs=1e-14)


@pytest.mark.parametrize("population", POPULATIONS, ids=str)
def test_a_large_sample_approaches_the_exact_tables_and_auc(population):
    X, y = population.draw(200_000, np.random.default_rng(0))
    ranking, thresholds = decision.rank(y, population.probability(X)), [-1, 0, 0.1, 0.25, 0.5, 0.9, 2]
    assert_allclose(ranking.tables_at(thresholds) / len(y), population.tables_at(thresholds), atol=0.004)
    assert_allclose(ranking.table(LOSSES[3]) / len(y), population.table(LOSSES[3]), atol=0.004)
    assert ranking.auc == pytest.approx(population.auc, abs=0.004)


@pytest.mark.parametrize("spread", [0.5, 0.93, 1.02, 1.08, 1.09, 3])
def test_round_regions_have_the_mass_that_integration_gives(spread):
    population = Gaussians(0.3, 2, spread, 2)
    low, high = population.boundary(SCREENING)
    middle, radius = (low + high) / 2, (high - low) / 2

    def inside(mean, sd):
        def slice_at(t):
            half = np.sqrt((t - low) * (high - t))
            return np.exp(-(((t - mean) / sd) ** 2) / 2) / sd * (2 * stats.norm.cdf(half / sd) - 1)

        ends = max(middle - radius, mean - 9 * sd), min(middle + radius, mean + 9 * sd)
        return integrate.quad(slice_at, *ends, epsabs=1e-12, epsrel=1e-12)[0] / np.sqrt(2 * np.pi)

    assert_allclose(
        population.table(SCREENING)[:, int(spread < 1)], [0.7 * inside(0, 1), 0.3 * inside(2, spread)], 1e-9
    )


def test_the_auc_of_concentric_classes_has_a_closed_form():
    assert Gaussians(0.3, 0, 2, 1).auc == pytest.approx(2 / np.pi * np.arctan(2), rel=1e-9)
    assert Gaussians(0.3, 0, 0.5, 2).auc == pytest.approx(4 / 5, rel=1e-9)


@pytest.mark.parametrize("inputs", [1, 2])
@pytest.mark.parametrize("spread", [1 - 1e-15, 1 + 1e-12])
def test_almost_equal_spreads_give_almost_the_same_answers(inputs, spread):
    equal, close = Gaussians(0.3, 2, 1, inputs), Gaussians(0.3, 2, spread, inputs)
    assert_allclose(close.tables_at([0, 0.2, 0.7, 1]), equal.tables_at([0, 0.2, 0.7, 1]), atol=1e-11)
    assert close.auc == pytest.approx(equal.auc, abs=1e-9)


@pytest.mark.parametrize(("inputs", "spread"), [(1, 0.5), (1, 1), (1, 2), (2, 1)])
def test_tiny_error_rates_across_a_flat_boundary_keep_their_digits(inputs, spread):
    population = Gaussians(0.5, 24, spread, inputs)
    (_, alarms), (misses, _) = population.table(LOSSES[0])
    # Swapping the classes, and measuring in the other's spread, swaps the two errors.
    (_, mirrored_misses), (mirrored_alarms, _) = Gaussians(0.5, 24 / spread, 1 / spread, inputs).table(LOSSES[0])
    assert 0 < alarms < 1e-14
    assert_allclose([alarms, misses], [mirrored_alarms, mirrored_misses], rtol=1e-8)
    if spread == 1:
        assert_allclose([alarms, misses], stats.norm.sf(12) / 2, rtol=1e-8)


def test_identical_classes_leave_only_the_prior_and_its_tie():
    population = Gaussians(0.6, 0)
    assert population.boundary(SCREENING) == ()
    assert_allclose(population.table([[0, 3], [2, 0]]), [[0, 0.4], [0, 0.6]])
    assert_allclose(population.table([[3, 0], [0, 2]]), [[0, 0.4], [0, 0.6]])
    assert_allclose(population.tables_at(0.6 + 1e-14), [[[0, 0.4], [0, 0.6]]])
    assert_allclose(population.table([[0, 4], [2, 0]]), [[0.4, 0], [0.6, 0]])


def test_equal_settings_are_one_cache_key():
    assert len({Gaussians(0.3, 2), Gaussians(np.array(0.3), np.array(2.0), 1, 1.0), Gaussians(0.3, 3)}) == 2


@pytest.mark.parametrize("settings", [(0, 1), (1, 1), (0.5, -1), (0.5, 1e300), (0.5, 1, 0), (0.5, 1, 1, 3)])
def test_impossible_settings_are_refused(settings):
    with pytest.raises(DataError, match="must be"):
        Gaussians(*settings)


@QUICK
@given(st.floats(5e-324, 1 - 1e-16), st.floats(0, 1000), st.floats(0.001, 1000), st.integers(1, 2), ANY_NUMBER)
def test_any_settings_give_shares_that_add_up(prior, separation, spread, inputs, number):
    population = Gaussians(prior, separation, spread, inputs)
    tables = population.tables_at([0, 1e-300, 0.5, 1, number])
    assert (tables >= 0).all()
    assert_allclose(tables.sum(axis=2), [[1 - prior, prior]] * 5, atol=1e-15)
    assert 0.5 <= population.auc <= 1
    assert np.isfinite(population.loss_densities([[number] * inputs], SCREENING)).all()
    assert population.bayes_risk(SCREENING) <= min(1 - prior, 4 * prior) + 1e-12
