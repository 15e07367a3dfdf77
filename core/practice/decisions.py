"""Problems on decisions between two classes. A loss matrix is `loss[truth][decision]`, and class 1 is positive."""

import numpy as np

from .._arrays import Floats
from ._problem import Problem, distinct, generator, integers, one_of, tenths

__all__ = ["bayes_risk", "confusion_rate", "least_expected_loss", "posterior_probability", "threshold"]


@generator
def threshold(rng: np.random.Generator) -> Problem:
    """From which probability of the positive class on is it best to decide positive, under this `loss`?"""
    loss = _loss(rng)
    false_positive, false_negative = loss[0, 1], loss[1, 0]
    return Problem(
        given={"loss": loss},
        steps={},
        answer=false_positive / (false_positive + false_negative),
        slips={
            "transposed": false_negative / (false_positive + false_negative),
            "odds for probability": false_positive / false_negative,
            "losses ignored": 0.5,
        },
    )


@generator
def least_expected_loss(rng: np.random.Generator) -> Problem:
    """What is the expected `loss` of the best decision, for a case that is positive with this `probability`?"""
    loss, probability = _loss(rng), one_of(rng, 0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8)
    chances = np.array([1 - probability, probability])
    expected = chances @ loss
    return Problem(
        given={"loss": loss, "probability": probability},
        steps={"expected": expected, "decision": int(expected[1] <= expected[0])},
        answer=expected.min(),
        slips={"transposed": (chances @ loss.T).min(), "worse decision": expected.max(), "added": expected.sum()},
    )


@generator
def posterior_probability(rng: np.random.Generator) -> Problem:
    """How probable is the positive class after a positive test, at this `prevalence`, `recall` and `specificity`?"""
    prevalence = one_of(rng, 0.01, 0.02, 0.05, 0.1, 0.2)
    recall, specificity = one_of(rng, 0.7, 0.8, 0.9, 0.95), one_of(rng, 0.8, 0.85, 0.9, 0.95, 0.98)
    true, false = prevalence * recall, (1 - prevalence) * (1 - specificity)
    return Problem(
        given={"prevalence": prevalence, "recall": recall, "specificity": specificity},
        steps={"true": true, "false": false},
        answer=true / (true + false),
        slips={
            "recall for precision": recall,
            "not divided": true,
            "specificity not complemented": true / (true + (1 - prevalence) * specificity),
        },
    )


@generator
def confusion_rate(rng: np.random.Generator) -> Problem:
    """What is this `rate` (recall, specificity or precision), given the `counts` as [truth][decision]?"""
    (tn,), (fp, fn), (tp,) = integers(rng, 40, 90, 1), integers(rng, 3, 25, 2), integers(rng, 10, 40, 1)
    parts = {"recall": (tp, fn), "specificity": (tn, fp), "precision": (tp, fp), "accuracy": (tp + tn, fp + fn)}
    rates = {name: right / (right + wrong) for name, (right, wrong) in parts.items()}
    rate = ("recall", "specificity", "precision")[rng.integers(3)]
    return Problem(
        given={"counts": np.array([[tn, fp], [fn, tp]]), "rate": rate},
        steps={"right": parts[rate][0], "wrong": parts[rate][1]},
        answer=rates[rate],
        slips={name: value for name, value in rates.items() if name != rate},
    )


@generator
def bayes_risk(rng: np.random.Generator) -> Problem | None:
    """What is the Bayes risk under this `loss`, for groups with these `shares` and chances of being `positive`?"""
    loss, shares, positive = _loss(rng), tenths(rng, 3), distinct(rng, 1, 9, 3) / 10
    chances = np.column_stack([1 - positive, positive])
    expected = chances @ loss
    least = expected.min(axis=1)
    if len(set(expected.argmin(axis=1))) == 1:  # one decision for all would need no input
        return None
    return Problem(
        given={"loss": loss, "shares": shares, "positive": positive},
        steps={"expected": expected, "least": least},
        answer=shares @ least,
        slips={
            "shares ignored": least.mean(),
            "transposed": shares @ (chances @ loss.T).min(axis=1),
            "losses ignored": shares @ chances.min(axis=1),
        },
    )


def _loss(rng: np.random.Generator) -> Floats:
    false_positive, false_negative = rng.choice([1, 2, 3, 4, 5, 6, 8, 9, 12], 2, replace=False)
    return np.array([[0.0, false_positive], [false_negative, 0.0]])
