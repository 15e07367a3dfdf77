"""Do intervals hold what they promise? Measured coverage, and split-conformal intervals, which assume no model."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import ceil, inf

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats, Result, share, vector
from .bayes import Posterior
from .errors import DataError


@dataclass(frozen=True, eq=False)
class CoverageStudy(Result):
    """For each nominal level, the share of new points inside each kind of interval."""

    levels: Floats
    predictive: Floats
    mean_band: Floats
    conformal: Floats
    conformal_is_finite: bool


def coverage(y: ArrayLike, low: ArrayLike, high: ArrayLike) -> float:
    """The share of y within its interval, ends included."""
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
    """Mean coverage over samples (X, y, new X, new y). Conformal fits the first half of X and measures on the rest."""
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
