"""What a fit's misses say: its score, its Gaussian likelihood, and whether the noise looks Gaussian."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ._arrays import Floats, Result, finite, matrix, positive, vector, whole
from .errors import DataError


@dataclass(frozen=True, eq=False)
class Shape(Result):
    """Sorted standardised residuals beside Gaussian quantiles. Gaussian noise has skewness and excess kurtosis 0."""

    observed: Floats
    expected: Floats
    skewness: float
    excess_kurtosis: float


def mean_squared_error(y: ArrayLike, predictions: ArrayLike) -> Floats:
    """One value for each column of predictions; infinite where it is too large to hold."""
    columns = matrix(predictions, "predictions")
    if not len(columns):
        raise DataError("There are no rows to score. Give at least one.")
    with np.errstate(over="ignore"):
        return np.mean((columns - vector(y, "y", len(columns))[:, None]) ** 2, axis=0)


def line_errors(x: ArrayLike, y: ArrayLike, pivot: float, height: float, slopes: ArrayLike) -> Floats:
    """The mean squared error of the line through (pivot, height) at each slope, without an n × slopes matrix."""
    run = vector(x, "x") - pivot
    rise = vector(y, "y", len(run)) - height
    spread = mean_squared_error(run, np.zeros(len(run)))[0]
    best = np.mean(run * rise) / spread if spread else 0.0
    return mean_squared_error(rise, best * run)[0] + spread * (vector(slopes, "slopes") - best) ** 2


def log_likelihood(error: ArrayLike, rows: int, noise_variance: float) -> Floats:
    """−(n/2)·(ln 2πσ² + MSE/σ²), for independent Gaussian noise: it peaks where the mean squared error bottoms."""
    variance = positive(noise_variance, "The noise variance")
    return -whole(rows, "The number of rows") / 2 * (np.log(2 * np.pi * variance) + finite(error, "error") / variance)


def shape(residuals: ArrayLike) -> Shape:
    ordered = np.sort(vector(residuals, "residuals"))
    if len(ordered) < 3 or ordered[0] == ordered[-1]:
        raise DataError("The residuals have no shape to show. Use more rows or fewer features.")
    unit = ordered / np.abs(ordered).max()
    z = (unit - unit.mean()) / unit.std()
    expected = special.ndtri((np.arange(len(z)) + 0.5) / len(z))
    return Shape(z, expected, float(np.mean(z**3)), float(np.mean(z**4) - 3))
