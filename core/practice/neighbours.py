"""Problems on k nearest neighbours. No answer depends on how a tie is broken."""

import numpy as np

from .. import neighbours
from .._arrays import Floats
from ._problem import Problem, distinct, generator, integers, one_of, tenths

__all__ = ["bayes_error", "leave_one_out", "neighbourhood", "standardised_distance", "vote"]


@generator
def vote(rng: np.random.Generator) -> Problem | None:
    """What share of the `k` rows of `X` nearest to the `query` are of class 1? The rows' classes are `y`."""
    X, query, k = integers(rng, 0, 6, 12).reshape(6, 2), integers(rng, 2, 4, 2), 3
    squared = ((X - query) ** 2).sum(axis=1)
    if len(set(squared)) < len(X) or not squared.all():
        return None
    y, voters = integers(rng, 0, 1, 6), neighbours.nearest(X, [query], k)[0]
    return Problem(
        given={"X": X, "y": y, "query": query, "k": k},
        steps={"squared": squared, "voters": voters},
        answer=y[voters].mean(),
        slips={"other class": 1 - y[voters].mean(), "everyone votes": y.mean()},
    )


@generator
def leave_one_out(rng: np.random.Generator) -> Problem | None:
    """What is the leave-one-out error rate with one neighbour, for the inputs `x` and the classes `y`?"""
    x, y = distinct(rng, 0, 20, 6), integers(rng, 0, 1, 6)
    if not np.diff(x, 2).all():
        return None
    nearest = neighbours.nearest(x, x, 2)[:, 1]
    wrong = int((y[nearest] != y).sum())
    return Problem(
        given={"x": x, "y": y},
        steps={"nearest": nearest, "wrong": wrong},
        answer=wrong / len(x),
        slips={"nothing held out": 0, "count for rate": wrong, "accuracy": 1 - wrong / len(x)},
    )


@generator
def standardised_distance(rng: np.random.Generator) -> Problem:
    """How far apart are the `first` and `second` row, once each input is divided by its standard deviation, `sd`?"""
    sd = np.array([one_of(rng, 4, 5, 8, 10), one_of(rng, 200, 400, 500)])
    first = np.array([one_of(rng, 25, 30, 35, 40), one_of(rng, 2000, 2400, 3000)])
    gaps: Floats = rng.choice([0.5, 1, 1.5, 2, 3], 2, replace=False)
    return Problem(
        given={"first": first, "second": first + gaps * sd, "sd": sd},
        steps={"gaps": gaps},
        answer=np.hypot(*gaps),
        slips={"not standardised": np.hypot(*gaps * sd), "root left out": gaps @ gaps, "gaps added": gaps.sum()},
    )


@generator
def bayes_error(rng: np.random.Generator) -> Problem | None:
    """What is the Bayes error rate, of three groups with these `shares` and probabilities `p` of class 1?"""
    shares, p = tenths(rng, 3), distinct(rng, 1, 9, 3) / 10
    if not p[0] < 0.5 < p[2]:
        return None
    wrong = np.minimum(p, 1 - p)
    return Problem(
        given={"shares": shares, "p": p},
        steps={"wrong": wrong},
        answer=shares @ wrong,
        slips={"shares ignored": wrong.mean(), "accuracy": 1 - shares @ wrong, "always class 0": shares @ p},
    )


@generator
def neighbourhood(rng: np.random.Generator) -> Problem:
    """How long is the side of a cube that holds `k` of the `rows`, spread evenly over so many `inputs`?"""
    k, rows, inputs = one_of(rng, 5, 10, 20), one_of(rng, 200, 500, 1000, 2000), one_of(rng, 3, 4, 5, 10, 20)
    share = k / rows
    return Problem(
        given={"k": k, "rows": rows, "inputs": inputs},
        steps={"share": share},
        answer=share ** (1 / inputs),
        slips={"volume for side": share, "square root": share**0.5, "divided by the inputs": share / inputs},
    )
