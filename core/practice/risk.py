"""Problems on loss and risk, for a prediction that is one number."""

import numpy as np

from ._problem import Problem, distinct, generator, integers, one_of, tenths

__all__ = ["best_constant", "discrete_risk", "empirical_risk", "least_risk", "risk_from_moments"]


@generator
def empirical_risk(rng: np.random.Generator) -> Problem:
    """What is the empirical risk of this `prediction` on the outcomes `y`? The loss is `squared`, or absolute."""
    y, prediction, squared = integers(rng, 1, 15, 5), one_of(rng, 5, 6, 7, 8, 9, 10), bool(rng.integers(2))
    residuals = y - prediction
    losses, others = (residuals**2, abs(residuals)) if squared else (abs(residuals), residuals**2)
    return Problem(
        given={"y": y, "prediction": prediction, "squared": squared},
        steps={"residuals": residuals, "losses": losses},
        answer=losses.mean(),
        slips={"sum for mean": losses.sum(), "other loss": others.mean(), "signs kept": residuals.mean()},
    )


@generator
def best_constant(rng: np.random.Generator) -> Problem:
    """Which prediction has the least empirical risk on the outcomes `y`? The loss is `squared`, or absolute."""
    y, squared = rng.permutation([*distinct(rng, 1, 12, 4), *integers(rng, 20, 40, 1)]), bool(rng.integers(2))
    mean, median = float(y.mean()), float(np.median(y))
    return Problem(
        given={"y": y, "squared": squared},
        steps={"sorted": np.sort(y)},
        answer=mean if squared else median,
        slips={"other loss": median} if squared else {"other loss": mean, "not sorted": y[2]},
    )


@generator
def least_risk(rng: np.random.Generator) -> Problem | None:
    """What is the least empirical risk that one prediction can have on the outcomes `y`, under squared loss?"""
    y = integers(rng, 1, 16, 4)
    if y.sum() % len(y):
        return None
    mean, residuals = y.mean(), y - y.mean()
    rss = residuals @ residuals
    return Problem(
        given={"y": y},
        steps={"mean": mean, "residuals": residuals},
        answer=rss / len(y),
        slips={"prediction for risk": mean, "sum for mean": rss, "divided by n − 1": rss / (len(y) - 1)},
    )


@generator
def discrete_risk(rng: np.random.Generator) -> Problem:
    """What is the squared-loss risk of this `prediction`, if the `outcomes` have these `probabilities`?"""
    outcomes, probabilities, prediction = distinct(rng, 1, 12, 3), tenths(rng, 3), one_of(rng, 3, 4, 5, 6, 7, 8)
    residuals = outcomes - prediction
    return Problem(
        given={"outcomes": outcomes, "probabilities": probabilities, "prediction": prediction},
        steps={"residuals": residuals, "losses": residuals**2},
        answer=probabilities @ residuals**2,
        slips={
            "probabilities ignored": np.mean(residuals**2),
            "other loss": probabilities @ abs(residuals),
            "squared after averaging": (probabilities @ residuals) ** 2,
        },
    )


@generator
def risk_from_moments(rng: np.random.Generator) -> Problem:
    """What is the squared-loss risk of this `prediction`, for outcomes with this `mean` and standard deviation `sd`?"""
    mean, sd = one_of(rng, 8, 10, 12, 15, 20), one_of(rng, 2, 3, 4, 5, 6)
    distance = one_of(rng, -5, -4, -3, -2, 2, 3, 4, 5)
    return Problem(
        given={"mean": mean, "sd": sd, "prediction": mean + distance},
        steps={"variance": sd**2, "excess": distance**2},
        answer=sd**2 + distance**2,
        slips={"noise left out": distance**2, "sd for variance": sd + distance**2, "distance left out": sd**2},
    )
