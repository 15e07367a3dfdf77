"""Do intervals hold what they promise? Measured coverage, and split-conformal intervals, which assume no model."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import ceil, inf

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats, Result, share, vector
from .bayes import Posterior
from .errors import DataError

__all__ = ["CoverageStudy", "conformal_margin", "coverage", "coverage_study"]


@dataclass(frozen=True, eq=False)
class CoverageStudy(Result):
    """The share of new points that fell inside each kind of interval, at each of k levels.

    Attributes:
        levels: (k,), the shares promised.
        predictive: (k,), inside the Bayesian interval for a new y.
        mean_band: (k,), inside the interval for the curve, which isn't meant to hold them.
        conformal: (k,), inside the split-conformal interval.
        conformal_is_finite: False if some level had too few rows for a conformal interval of finite width.
    """

    levels: Floats
    predictive: Floats
    mean_band: Floats
    conformal: Floats
    conformal_is_finite: bool


def coverage(y: ArrayLike, low: ArrayLike, high: ArrayLike) -> float:
    """The share of y (n,) that lies between `low` (n,) and `high` (n,), ends included."""
    y = vector(y, "y")
    if not len(y):
        raise DataError("There are no rows to check. Hold at least one out.")
    return float(np.mean((vector(low, "low", len(y)) <= y) & (y <= vector(high, "high", len(y)))))


def conformal_margin(residuals: ArrayLike, level: float) -> float:
    """The ⌈(n + 1)·level⌉-th smallest |residual| on rows that the fit never saw; infinite with too few rows.

    Prediction ± margin then covers at least `level` of new rows, on average, if they are exchangeable with these.
    """
    misses = np.sort(np.abs(vector(residuals, "residuals")))
    place = max(ceil(round((len(misses) + 1) * share(level, "The level"), 9)), 1)
    return float(misses[place - 1]) if place <= len(misses) else inf


def coverage_study(
    samples: Iterable[tuple[Floats, Floats, Floats, Floats]],
    fit: Callable[[Floats, Floats], Posterior],
    levels: ArrayLike,
) -> CoverageStudy:
    """The mean coverage over `samples`, each of them (X, y, new X, new y), at `levels` (k,) between 0 and 1.

    `fit(X, y)` gives a posterior. The conformal interval fits the first half of X and measures its misses on the rest.
    """
    levels, shares, finite_margins = vector(levels, "levels"), [], True
    for X, y, new_X, new_y in samples:
        half = (len(y) + 1) // 2
        full, partial = fit(X, y).predict(new_X), fit(X[:half], y[:half])
        residuals, misses = y[half:] - partial.predict(X[half:]).mean, np.abs(new_y - partial.predict(new_X).mean)
        margins = [conformal_margin(residuals, level) for level in levels]
        finite_margins &= inf not in margins
        shares.append(
            [
                [coverage(new_y, *full.interval(level)) for level in levels],
                [coverage(new_y, *full.mean_interval(level)) for level in levels],
                [float(np.mean(misses <= margin)) for margin in margins],
            ]
        )
    if not shares:
        raise DataError("There are no samples to check. Give at least one.")
    predictive, mean_band, conformal = np.mean(shares, axis=0)
    return CoverageStudy(levels, predictive, mean_band, conformal, finite_margins)
