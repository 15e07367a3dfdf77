"""What a fit's misses say: its score, its Gaussian likelihood, and whether the noise looks Gaussian."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ._arrays import Floats, Result, finite, matrix, positive, vector, whole
from .errors import DataError

__all__ = ["Shape", "line_errors", "log_likelihood", "mean_squared_error", "shape"]


@dataclass(frozen=True, eq=False)
class Shape(Result):
    """How n residuals compare with Gaussian noise.

    Attributes:
        observed: (n,), the residuals, standardised and sorted.
        expected: (n,), the Gaussian quantiles that they would match.
        skewness: 0 for Gaussian noise, and positive with a long upper tail.
        excess_kurtosis: 0 for Gaussian noise, and positive with heavy tails.
    """

    observed: Floats
    expected: Floats
    skewness: float
    excess_kurtosis: float


def mean_squared_error(y: ArrayLike, predictions: ArrayLike) -> Floats:
    """The mean squared error, (k,), of each column of `predictions` (n, k) for y (n,). It may be infinite."""
    columns = matrix(predictions, "predictions")
    if not len(columns):
        raise DataError("There are no rows to score. Give at least one.")
    with np.errstate(over="ignore"):
        return np.mean((columns - vector(y, "y", len(columns))[:, None]) ** 2, axis=0)


def line_errors(x: ArrayLike, y: ArrayLike, pivot: float, height: float, slopes: ArrayLike) -> Floats:
    """The mean squared error, (k,), on x (n,) and y (n,) of the line through (pivot, height) at each of k slopes."""
    run = vector(x, "x") - pivot
    rise = vector(y, "y", len(run)) - height
    spread = mean_squared_error(run, np.zeros(len(run)))[0]
    best = np.mean(run * rise) / spread if spread else 0.0
    return mean_squared_error(rise, best * run)[0] + spread * (vector(slopes, "slopes") - best) ** 2


def log_likelihood(error: ArrayLike, rows: int, noise_variance: float) -> Floats:
    """The log likelihood −(n/2)·(ln 2πσ² + MSE/σ²) under independent Gaussian noise, in the shape of `error`.

    `error` holds mean squared errors over n = `rows` rows. The likelihood peaks where the error is least.
    """
    variance = positive(noise_variance, "The noise variance")
    return -whole(rows, "The number of rows") / 2 * (np.log(2 * np.pi * variance) + finite(error, "error") / variance)


def shape(residuals: ArrayLike) -> Shape:
    """The quantiles, skewness and kurtosis of the residuals (n,). They must be at least 3, and not all equal."""
    ordered = np.sort(vector(residuals, "residuals"))
    if len(ordered) < 3 or ordered[0] == ordered[-1]:
        raise DataError("The residuals have no shape to show. Use more rows or fewer features.")
    unit = ordered / np.abs(ordered).max()
    z = (unit - unit.mean()) / unit.std()
    expected = special.ndtri((np.arange(len(z)) + 0.5) / len(z))
    return Shape(z, expected, float(np.mean(z**3)), float(np.mean(z**4) - 3))
