"""Problems on Bayesian regression with one weight: y = w·x + noise.

The noise has the standard deviation `sigma`, and the prior on w has mean 0 and the standard deviation `sigma_w`.
"""

import numpy as np

from ._problem import Problem, distinct, generator, integers, one_of

__all__ = ["equivalent_penalty", "posterior_mean", "posterior_variance", "prediction_interval", "predictive_variance"]

_Z = 1.96  # standard deviations either side of a normal distribution's mean, for 95%


@generator
def equivalent_penalty(rng: np.random.Generator) -> Problem:
    """At which penalty does ridge give the MAP weights?"""
    sigma, sigma_w = one_of(rng, 0.2, 0.3, 0.5, 1.5, 2, 3, 6), one_of(rng, 0.1, 0.4, 0.5, 2, 4, 5)
    ratio = sigma / sigma_w
    return Problem(
        given={"sigma": sigma, "sigma_w": sigma_w},
        steps={},
        answer=ratio**2,
        slips={"sd for variance": ratio, "upside down": ratio**-2},
    )


@generator
def posterior_variance(rng: np.random.Generator) -> Problem:
    """What is the posterior variance of w, after points at the inputs `x`?"""
    x, sigma, sigma_w = distinct(rng, 1, 5, 2), one_of(rng, 2, 3, 4, 5), one_of(rng, 0.5, 2)
    xx = x @ x
    precision = xx / sigma**2 + 1 / sigma_w**2
    return Problem(
        given={"x": x, "sigma": sigma, "sigma_w": sigma_w},
        steps={"xx": xx, "precision": precision},
        answer=1 / precision,
        slips={
            "not inverted": precision,
            "prior left out": sigma**2 / xx,
            "sd for variance": 1 / (xx / sigma + 1 / sigma_w),
        },
    )


@generator
def posterior_mean(rng: np.random.Generator) -> Problem:
    """What is the posterior mean of w, after the points `x`, `y`?"""
    x, sigma, sigma_w = distinct(rng, 1, 4, 2), one_of(rng, 1, 2, 3, 4), one_of(rng, 0.5, 1, 2)
    y = one_of(rng, 1, 2) * x + integers(rng, -1, 2, 2)
    xy, xx, penalty = x @ y, x @ x, (sigma / sigma_w) ** 2
    return Problem(
        given={"x": x, "y": y, "sigma": sigma, "sigma_w": sigma_w},
        steps={"xy": xy, "xx": xx, "penalty": penalty, "variance": sigma**2 / (xx + penalty)},
        answer=xy / (xx + penalty),
        slips={"prior left out": xy / xx, "sd for variance": xy / (xx + sigma / sigma_w)},
    )


@generator
def predictive_variance(rng: np.random.Generator) -> Problem:
    """What is the predictive variance of a new target at the input `x`, if w has this posterior `variance`?"""
    x, sigma, variance = one_of(rng, 2, 3, 4, 5), one_of(rng, 0.5, 0.8, 1.5, 2), one_of(rng, 0.02, 0.05, 0.1, 0.2, 0.25)
    of_line = x**2 * variance
    return Problem(
        given={"x": x, "sigma": sigma, "variance": variance},
        steps={"of_line": of_line, "noise": sigma**2},
        answer=sigma**2 + of_line,
        slips={
            "noise left out": of_line,
            "input not squared": sigma**2 + x * variance,
            "sd for variance": sigma + of_line,
        },
    )


@generator
def prediction_interval(rng: np.random.Generator) -> Problem:
    """Where does the 95% prediction interval at `x` end, if w has this posterior `mean` and `variance`?"""
    x, sigma = one_of(rng, 2, 3, 4), one_of(rng, 0.5, 1.5, 2, 3)
    mean, variance = one_of(rng, 0.4, 0.5, 0.8, 1.2, 1.5), one_of(rng, 0.04, 0.09, 0.16, 0.25, 0.36)
    centre, of_line = mean * x, x**2 * variance
    total = sigma**2 + of_line
    return Problem(
        given={"x": x, "sigma": sigma, "mean": mean, "variance": variance, "z": _Z},
        steps={"centre": centre, "of_line": of_line, "total": total},
        answer=centre + _Z * np.sqrt(total),
        slips={
            "noise left out": centre + _Z * np.sqrt(of_line),
            "variance for sd": centre + _Z * total,
            "sds added": centre + _Z * (sigma + np.sqrt(of_line)),
            "weight taken as known": centre + _Z * sigma,
        },
    )
