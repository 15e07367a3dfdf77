"""Do intervals hold what they promise? Measured coverage, and split-conformal intervals, which assume no model."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import inf

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri

from ._arrays import Floats, Result, share, vector
from .bayes import Posterior
from .errors import DataError

__all__ = ["CoverageByCount", "CoverageStudy", "conformal_margin", "coverage", "coverage_by_count", "coverage_study"]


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
    sizes = np.sort(np.abs(vector(residuals, "residuals")))
    return float(_margins(sizes, np.array([share(level, "The level")]))[0])


def coverage_study(
    samples: Iterable[tuple[Floats, Floats, Floats, Floats]],
    fit: Callable[[Floats, Floats], Posterior],
    levels: ArrayLike,
) -> CoverageStudy:
    """The mean coverage over `samples`, each of them (X, y, new X, new y), at `levels` (k,) between 0 and 1.

    `fit(X, y)` gives a posterior. The conformal interval fits the first half of X and is sized on the rest.
    """
    levels, shares, finite_margins = vector(levels, "levels"), [], True
    for X, y, new_X, new_y in samples:
        half = (len(y) + 1) // 2
        full, partial = fit(X, y).predict(new_X), fit(X[:half], y[:half])
        residuals, sizes = y[half:] - partial.predict(X[half:]).mean, np.abs(new_y - partial.predict(new_X).mean)
        margins = [conformal_margin(residuals, level) for level in levels]
        finite_margins &= inf not in margins
        shares.append(
            [
                [coverage(new_y, *full.interval(level)) for level in levels],
                [coverage(new_y, *full.mean_interval(level)) for level in levels],
                [float(np.mean(sizes <= margin)) for margin in margins],
            ]
        )
    if not shares:
        raise DataError("There are no samples to check. Give at least one.")
    predictive, mean_band, conformal = np.mean(shares, axis=0)
    return CoverageStudy(levels, predictive, mean_band, conformal, finite_margins)


@dataclass(frozen=True, eq=False)
class CoverageByCount(Result):
    """The share of new points inside each kind of interval, (c, k): after each of c counts of rows, at k levels.

    Attributes:
        predictive: inside the Bayesian interval for a new y.
        mean_band: inside the interval for the curve.
        conformal: inside the split-conformal interval, which is infinitely wide with too few rows.
        standard_error: of `predictive`, from its spread over the samples; 0 for a single sample.
    """

    predictive: Floats
    mean_band: Floats
    conformal: Floats
    standard_error: Floats


def coverage_by_count(
    samples: Iterable[tuple[Floats, Floats, Floats, Floats]],
    fit: Callable[[Floats, Floats, list[int]], Sequence[Posterior]],
    counts: Sequence[int],
    levels: ArrayLike,
) -> CoverageByCount:
    """`coverage_study` on the first rows of each sample, for each of the `counts` at once.

    `fit(X, y, counts)` gives a posterior for each of some ascending counts, as `bayes.posterior_sequence` does.
    """
    levels = vector(levels, "levels")
    reach = ndtri([(1 + share(level, "The level")) / 2 for level in levels])
    needed = sorted({*counts, *((count + 1) // 2 for count in counts)})
    shares = []
    for X, y, new_X, new_y in samples:
        posteriors = dict(zip(needed, fit(X, y, needed), strict=True))
        forecasts = {count: posterior.predict(new_X) for count, posterior in posteriors.items()}
        by_count = []
        for count in counts:
            half, full = (count + 1) // 2, forecasts[count]
            sizes, half_sizes = (np.abs(new_y - forecasts[rows].mean)[:, None] for rows in (count, half))
            measured = y[half:count] - posteriors[half].predict(X[half:count]).mean
            margins = _margins(np.sort(np.abs(measured)), levels)
            inside = sizes <= np.outer(full.sd, reach), sizes <= np.outer(full.mean_sd, reach), half_sizes <= margins
            by_count.append(np.mean(inside, axis=1))
        shares.append(by_count)
    if not shares:
        raise DataError("There are no samples to check. Give at least one.")
    by_kind: Floats = np.moveaxis(np.array(shares), 2, 0)
    spread = by_kind[0].std(axis=0) / np.sqrt(max(len(shares) - 1, 1))
    predictive, mean_band, conformal = by_kind.mean(axis=1)
    return CoverageByCount(predictive=predictive, mean_band=mean_band, conformal=conformal, standard_error=spread)


def _margins(ascending_sizes: Floats, levels: Floats) -> Floats:
    places = np.ceil(np.round((len(ascending_sizes) + 1) * levels, 9)).clip(1).astype(int)
    return np.append(ascending_sizes, inf)[places - 1]
