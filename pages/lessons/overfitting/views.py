"""Deeper views of overfitting: other samples, larger samples, and folds."""

import numpy as np
import streamlit as st

from core import bias_variance, overfitting, residuals, splits
from pages.ui.cache import cached
from pages.ui.charts import axes, draw
from pages.ui.data import sources
from pages.ui.data.regression import Data, without_rounding
from pages.ui.lesson import plots
from pages.ui.text import number

from . import charts
from .scene import MAX_DEGREE, Scene

DEGREES = axes.counting("Polynomial degree", 0, MAX_DEGREE)
_DRAWN_FITS, _REDRAWS, _REPEATS, _FOLDS = 20, 200, 21, 5
_MOST_ROWS = 5_000  # in a learning curve on real data


def redraws(scene: Scene) -> None:
    data, degree = scene.data, scene.degree
    grid, fits, average = _fits(data)
    left, right = st.columns(2) if data.population else (st.container(), st.container())
    with left:
        curves = fits[:, :, degree]
        mean = None if average is None else (grid, average[:, degree])
        draw.chart(
            charts.REDRAWS, *plots.plane(data), fits=draw.family(grid, curves), mean=mean, truth=plots.truth(data)
        )
    if (parts := _decomposition(data)) is None:
        draw.reading(
            f"Each line is a degree-{degree} fit to the training rows redrawn with replacement. How far they spread "
            "is the fit's **variance**. Its **bias** needs the true curve, so switch to simulated data to see that."
        )
        return
    with right:
        degrees, biased = np.arange(MAX_DEGREE + 1.0), parts.noise + parts.bias_squared
        draw.chart(
            charts.DECOMPOSITION,
            DEGREES,
            axes.from_zero(plots.ERROR, parts.risk, parts.measured_risk),
            noise=plots.columns_of(degrees, 0, parts.noise),
            bias=plots.columns_of(degrees, parts.noise, biased),
            variance=plots.columns_of(degrees, biased, parts.risk),
            measured=(degrees, parts.measured_risk),
            chosen=(degree,),
        )
    bias = float(without_rounding(parts.bias_squared, data.y.var())[degree])
    draw.reading(
        f"At degree {degree} the average fit misses the true curve by **bias² {number(bias)}**, "
        f"and single fits scatter around it with **variance {number(parts.variance[degree])}**. "
        f"With noise {number(parts.noise)}, they add up to the risk, {number(parts.risk[degree])}; "
        f"{_REDRAWS} redraws measure {number(parts.measured_risk[degree])}."
    )
    draw.remarks(
        "Only the noise is redrawn, and risk is measured at the training x. Between and beyond those points a high "
        "degree can do far worse, as the first tab shows."
    )


def learning(scene: Scene) -> None:
    data, degree, curve = scene.data, scene.degree, _learning(scene.data)
    sizes = curve.sizes
    y = axes.errors(plots.ERROR, [data.y.var(), curve.risk[1, -1].min()], curve.training_error, curve.risk, below=20)
    training, new = (np.maximum(values[:, :, degree], y.low) for values in (curve.training_error, curve.risk))
    draw.chart(
        charts.LEARNING,
        axes.logarithmic("Training rows", sizes[0], sizes[-1] * 1.02),
        y,
        training=(sizes, training[1]),
        training_range=(sizes, training[0], training[2]),
        new=(sizes, new[1]),
        new_range=(sizes, new[0], new[2]),
        floor={"y": data.population.noise_variance} if data.population else None,
    )
    fitted, fresh = (
        without_rounding(values[1, :, degree], data.y.var()) for values in (curve.training_error, curve.risk)
    )
    draw.reading(
        f"Overfitting is a matter of degree and data together. With {sizes[0]} rows, degree {degree} typically has "
        f"training error {number(fitted[0])} and error **{number(fresh[0])}** on new data. With {sizes[-1]:,} rows "
        f"these are {number(fitted[-1])} and **{number(fresh[-1])}**."
    )
    source = "fresh samples" if data.population else "random subsets of the training rows, scored on test rows"
    draw.remarks(
        f"Medians and middle halves over {_REPEATS} {source}.", plots.floored(y, curve.training_error[:, :, degree])
    )


def folds(scene: Scene) -> None:
    data, degree = scene.data, scene.degree
    numbers, by_degree = _folds(data)
    errors, rounds = by_degree[:, degree], np.arange(len(by_degree)) + 1
    overall = float(np.average(errors, weights=np.bincount(numbers)))
    shown = draw.some(np.arange(len(numbers)), 80)
    x, turn = np.meshgrid(data.x[data.train[shown]], rounds)
    held, y = numbers[shown] + 1 == turn, axes.counting("Round", 1, len(rounds))
    left, right = st.columns([3, 2])
    with left:
        draw.chart(charts.FOLDS, plots.plane(data)[0], y, training=(x[~held], turn[~held]), held=(x[held], turn[held]))
    with right:
        x_axis = axes.errors(plots.ERROR, [data.y.var(), by_degree.min()], by_degree, above=1e3)
        pinned = np.clip([*errors, overall], x_axis.low, x_axis.high)
        draw.chart(charts.FOLD_ERRORS, x_axis, y, errors=(pinned[:-1], rounds), mean=(pinned[-1],))
    draw.reading(
        f"Cross-validation cuts the training rows into {len(rounds)} folds. Each round fits on all but one and is "
        f"scored on that one, so no row is scored by a fit that saw it. At degree {degree} the rounds run from "
        f"{number(errors.min())} to {number(errors.max())}, and give **{number(overall)}** over all rows. "
        "Leave-one-out is the same with one row per fold."
    )
    beyond = "Errors beyond the axis are drawn at its ends." if (pinned[:-1] != errors).any() else ""
    draw.remarks(plots.sampled(len(shown), len(numbers)), beyond)


@cached
def _fits(data: Data) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
    """A grid, fits to other samples on it, and where the truth is known their exact average: the fit without noise."""
    x, grid, rng = data.x[data.train], plots.plane(data)[0].grid(100), data.rng(sources.EXPERIMENTS)
    if data.population:
        average = overfitting.degree_curve(x, data.population.mean(x), MAX_DEGREE).predict(grid)
        return grid, bias_variance.redrawn_fits(data.population, x, MAX_DEGREE, grid, _DRAWN_FITS, rng), average
    return grid, bias_variance.bootstrap_fits(x, data.y[data.train], MAX_DEGREE, grid, _DRAWN_FITS, rng), None


@cached
def _decomposition(data: Data) -> bias_variance.Decomposition | None:
    x, rng = data.x[data.train], data.rng(sources.EXPERIMENTS)
    return bias_variance.decompose(data.population, x, MAX_DEGREE, _REDRAWS, rng) if data.population else None


@cached
def _learning(data: Data) -> bias_variance.LearningCurve:
    rng, most = data.rng(sources.EXPERIMENTS), 1_000 if data.population else min(len(data.train), _MOST_ROWS)
    sizes = np.unique(np.geomspace(min(20, most // 2 + 1), most, 8).round()).astype(int).tolist()
    if data.population:
        return bias_variance.learning_curve(
            data.population.draw, data.population.risk, sizes, MAX_DEGREE, _REPEATS, rng
        )
    test = draw.some(data.test, _MOST_ROWS)

    def subset(size: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        rows = rng.choice(data.train, size, replace=False)
        return data.x[rows], data.y[rows]

    return bias_variance.learning_curve(
        subset,
        lambda predict: residuals.mean_squared_error(data.y[test], predict(data.x[test])),
        sizes,
        MAX_DEGREE,
        _REPEATS,
        rng,
    )


@cached
def _folds(data: Data) -> tuple[np.ndarray, np.ndarray]:
    rows = len(data.train)
    numbers = splits.folds(rows, max(min(_FOLDS, rows), 2), None if data.ordered else data.rng(sources.FOLDING))
    errors = bias_variance.fold_errors(data.x[data.train], data.y[data.train], MAX_DEGREE, numbers)
    return numbers, without_rounding(errors, data.y.var())
