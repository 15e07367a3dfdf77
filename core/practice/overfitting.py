"""Problems on training and test error, and on bias and variance."""

import numpy as np

from ._problem import Problem, distinct, generator, integers, one_of

__all__ = ["chosen_degree", "error_at_a_point", "expected_error", "generalisation_gap", "held_out_error"]


@generator
def held_out_error(rng: np.random.Generator) -> Problem:
    """What is the MSE, on the test points `x`, `y`, of the parabola with these `weights` (of 1, x and x²)?"""
    weights = np.array([one_of(rng, 1, 2, 3), one_of(rng, 2, 3), one_of(rng, -1, 1)])
    x, residuals = distinct(rng, -2, 4, 3), integers(rng, -4, 4, 3)
    fitted = np.polynomial.polynomial.polyval(x, weights)
    return Problem(
        given={"x": x, "y": fitted + residuals, "weights": weights},
        steps={"fitted": fitted, "residuals": residuals},
        answer=np.mean(residuals**2),
        slips={"sum for mean": np.sum(residuals**2), "not squared": np.mean(abs(residuals))},
    )


@generator
def generalisation_gap(rng: np.random.Generator) -> Problem | None:
    """What is the generalisation gap of a fit with these `training` and `test` residuals?"""
    training, test = integers(rng, -2, 2, 5), integers(rng, -5, 5, 3)
    training_error, test_error = np.mean(training**2), np.mean(test**2)
    if training.sum() or test_error < 2 * training_error:
        return None
    return Problem(
        given={"training": training, "test": test},
        steps={"training_error": training_error, "test_error": test_error},
        answer=test_error - training_error,
        slips={
            "sum for mean": test @ test - training @ training,
            "reversed": training_error - test_error,
            "test error alone": test_error,
        },
    )


@generator
def chosen_degree(rng: np.random.Generator) -> Problem:
    """Which error should be reported, given the `training`, `validation` and `test` errors of these `degrees`?"""
    degrees, best = np.array([1, 2, 3, 5, 9]), int(rng.integers(1, 4))
    training = distinct(rng, 2, 20, 5)[::-1] / 10
    validation = training[best] + (2 + 7 * abs(np.arange(5) - best) + integers(rng, 0, 3, 5)) / 10
    test = validation + integers(rng, 2, 5, 5) / 10
    test[best + rng.choice([-1, 1])] = test[best] - 0.1 * rng.integers(1, 3)
    validation, test = validation.round(1), test.round(1)
    return Problem(
        given={"degrees": degrees, "training": training, "validation": validation, "test": test},
        steps={"best": best},
        answer=test[best],
        slips={
            "validation error reported": validation[best],
            "chosen by test error": test.min(),
            "chosen by training error": test[-1],
        },
    )


@generator
def expected_error(rng: np.random.Generator) -> Problem:
    """What is the expected test error at an input where fits have this `bias` and `variance`, with this `noise_sd`?"""
    bias, variance = one_of(rng, -1.5, -0.8, -0.5, 0.4, 0.6, 1.2, 2), one_of(rng, 0.2, 0.3, 0.5, 0.8, 1.5)
    noise_sd = one_of(rng, 0.4, 0.5, 0.6, 1.5, 2)
    return Problem(
        given={"bias": bias, "variance": variance, "noise_sd": noise_sd},
        steps={"squared_bias": bias**2, "noise": noise_sd**2},
        answer=bias**2 + variance + noise_sd**2,
        slips={
            "noise left out": bias**2 + variance,
            "bias not squared": bias + variance + noise_sd**2,
            "sd for variance": bias**2 + variance + noise_sd,
        },
    )


@generator
def error_at_a_point(rng: np.random.Generator) -> Problem | None:
    """What is the variance, or else the squared bias, of these `predictions` of a `truth`? See `asks_variance`."""
    predictions, truth, asks_variance = integers(rng, 2, 14, 4), one_of(rng, 5, 6, 7, 8, 9, 10), bool(rng.integers(2))
    mean = predictions.mean()
    if mean % 1 or mean == truth:
        return None
    variance, squared_bias = predictions.var(), (mean - truth) ** 2
    own_slip = {"divided by n − 1": predictions.var(ddof=1)} if asks_variance else {"bias not squared": mean - truth}
    return Problem(
        given={"predictions": predictions, "truth": truth, "asks_variance": asks_variance},
        steps={"mean": mean, "variance": variance, "squared_bias": squared_bias},
        answer=variance if asks_variance else squared_bias,
        slips={"both together": variance + squared_bias, **own_slip},
    )
