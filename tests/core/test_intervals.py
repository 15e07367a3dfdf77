import numpy as np
import pytest

from core import bayes, intervals, simulate
from core.errors import DataError


def rng(seed=0):
    return np.random.default_rng(seed)


def test_the_conformal_margin_is_the_right_order_statistic():
    assert intervals.conformal_margin(-np.arange(1, 20), 0.9) == 18
    assert intervals.conformal_margin(np.arange(1, 10), 0.9) == 9
    assert intervals.conformal_margin(np.arange(1, 9), 0.9) == np.inf
    assert intervals.coverage([0, 1, 2, 3], [0] * 4, [2] * 4) == 0.75


@pytest.mark.parametrize("shape", ["gaussian", "skewed", "uneven"])
def test_conformal_intervals_hold_where_the_gaussian_model_is_wrong(shape):
    population, draws = simulate.Curve("line", 0.3, shape), rng()
    samples = ((*population.draw(198, draws), *population.draw(200, draws)) for _ in range(200))
    study = intervals.coverage_study(
        samples, lambda X, y: bayes.posterior(X, y, noise_variance=0.09, prior_variance=1), [0.7, 0.9]
    )
    assert study.conformal == pytest.approx([0.7, 0.9], abs=0.015)
    assert (abs(study.predictive[0] - 0.7) < 0.015) == (shape == "gaussian")
    assert study.mean_band[1] < 0.5


@pytest.mark.parametrize(
    "call",
    [
        lambda: intervals.coverage([], [], []),
        lambda: intervals.coverage_study([], bayes.maximize_evidence, [0.9]),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(DataError):
        call()


@pytest.mark.parametrize("count", [2, 9, 40])
def test_coverage_at_every_count_is_that_of_a_study_on_so_many_rows(count):
    rng, levels, variances = np.random.default_rng(0), [0.5, 0.9], {"noise_variance": 1.0, "prior_variance": 2.0}
    samples = [tuple(rng.normal(size=shape) for shape in ((40, 3), 40, (50, 3), 50)) for _ in range(4)]
    together = intervals.coverage_by_count(
        samples, lambda X, y, counts: bayes.posterior_sequence(X, y, counts, **variances), [2, 9, 40], levels
    )
    alone = [
        intervals.coverage_study(
            [(X[:count], y[:count], *new)], lambda X, y: bayes.posterior(X, y, **variances, standardize=False), levels
        )
        for X, y, *new in samples
    ]
    at = [2, 9, 40].index(count)
    for kind in ("predictive", "mean_band", "conformal"):
        assert getattr(together, kind)[at] == pytest.approx(np.mean([getattr(one, kind) for one in alone], axis=0))
    assert together.standard_error[at] == pytest.approx(np.std([one.predictive for one in alone], axis=0, ddof=1) / 2)
