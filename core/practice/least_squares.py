"""Problems on fitting a line by least squares."""

import numpy as np

from .._arrays import Floats
from ._problem import Problem, distinct, generator, integers, one_of

__all__ = ["intercept", "line_error", "noise_variance", "normal_equations", "slope"]


@generator
def line_error(rng: np.random.Generator) -> Problem:
    """What is the mean squared error of the line with this `intercept` and `slope`, on the points `x`, `y`?"""
    x, residuals = distinct(rng, 0, 6, 4), integers(rng, -3, 3, 4)
    intercept, slope = one_of(rng, 1, 2, 3, 4), one_of(rng, 2, 3)
    fitted = intercept + slope * x
    return Problem(
        given={"x": x, "y": fitted + residuals, "intercept": intercept, "slope": slope},
        steps={"fitted": fitted, "residuals": residuals},
        answer=np.mean(residuals**2),
        slips={
            "sum for mean": np.sum(residuals**2),
            "not squared": np.mean(abs(residuals)),
            "intercept left out": np.mean((residuals + intercept) ** 2),
        },
    )


@generator
def slope(rng: np.random.Generator) -> Problem | None:
    """What is the slope of the least-squares line through the points `x`, `y`?"""
    x, y = _points(rng)
    if x.mean() % 1 or y.mean() % 1:
        return None
    dx, dy = x - x.mean(), y - y.mean()
    return Problem(
        given={"x": x, "y": y},
        steps={"x_mean": x.mean(), "y_mean": y.mean(), "dx": dx, "dy": dy, "xy": dx @ dy, "xx": dx @ dx},
        answer=dx @ dy / (dx @ dx),
        slips={
            "not centred": x @ y / (x @ x),
            "upside down": dx @ dx / (dx @ dy),
            "end points only": (y[-1] - y[0]) / (x[-1] - x[0]),
        },
    )


@generator
def intercept(rng: np.random.Generator) -> Problem:
    """What is the least-squares intercept, given the means, and the centred sums of products `xy` and squares `xx`?"""
    x_mean, y_mean, xx = one_of(rng, 2, 3, 4, 5, 6), one_of(rng, 7, 9, 10, 12, 15, 20), one_of(rng, 10, 20, 40, 50)
    fitted_slope = one_of(rng, -1.5, -0.8, -0.5, 0.4, 0.6, 1.2, 1.5, 2.5)
    return Problem(
        given={"x_mean": x_mean, "y_mean": y_mean, "xx": xx, "xy": fitted_slope * xx},
        steps={"slope": fitted_slope},
        answer=y_mean - fitted_slope * x_mean,
        slips={
            "added": y_mean + fitted_slope * x_mean,
            "upside down": y_mean - x_mean / fitted_slope,
            "slope for intercept": fitted_slope,
        },
    )


@generator
def normal_equations(rng: np.random.Generator) -> Problem:
    """What is the entry in this `row` (from 0) of Φᵀy, for a line through the points `x`, `y`? Φ's rows are (1, x)."""
    (x, y), row = _points(rng), int(rng.integers(2))
    entries = np.array([y.sum(), x @ y])
    return Problem(
        given={"x": x, "y": y, "row": row},
        steps={"column": x**row, "entries": entries},
        answer=entries[row],
        slips={"other column": entries[1 - row], "mean for sum": entries[row] / len(x)},
    )


@generator
def noise_variance(rng: np.random.Generator) -> Problem | None:
    """What is the maximum-likelihood noise variance, if a least-squares line leaves these `residuals`?"""
    x, residuals = np.arange(1.0, 6), integers(rng, -4, 4, 5)
    residuals[-2:] = np.linalg.solve(np.array([[1, 1], x[-2:]]), [-residuals[:3].sum(), -residuals[:3] @ x[:3]]).round()
    if abs(residuals).max() > 6:  # the last two were solved for, so that the normal equations hold
        return None
    rss = residuals @ residuals
    return Problem(
        given={"x": x, "residuals": residuals},
        steps={"rss": rss},
        answer=rss / len(x),
        slips={"sum for mean": rss, "divided by n − 2": rss / (len(x) - 2), "sd for variance": np.sqrt(rss / len(x))},
    )


def _points(rng: np.random.Generator) -> tuple[Floats, Floats]:
    x = distinct(rng, 0, 7, 4)
    return x, 3 + one_of(rng, 1, 2) * x + integers(rng, -3, 3, 4)
