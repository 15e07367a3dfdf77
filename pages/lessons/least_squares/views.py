"""Deeper views of least squares: likelihood, residuals, and when the solution is unique."""

import numpy as np
import streamlit as st

from core import features, least_squares, residuals, uniqueness
from core.errors import DataError
from pages.ui import text
from pages.ui.charts import axes, draw
from pages.ui.data import sources
from pages.ui.lesson import plots
from pages.ui.links import controls
from pages.ui.links.link import Link
from pages.ui.links.settings import Whole
from pages.ui.text import number

from . import charts
from .scene import Scene, make_basis

_FEW, _FRESH, _PENALTY = 6, 400, 0.001


def likelihood(scene: Scene) -> None:
    fits, slopes = scene.fits, np.array(scene.frame.slope.values)
    if not fits.line_error:
        raise DataError(
            "These points lie exactly on a line, so there is no noise to have a likelihood. Use other data."
        )
    best, x = float(fits.line.weights[0]), axes.Axis("Slope", slopes[0], slopes[-1])
    height = float(fits.line.predict([scene.frame.pivot])[0])
    errors = residuals.line_errors(fits.x, fits.y, scene.frame.pivot, height, [*slopes, scene.slope, best])
    logs = residuals.log_likelihood(errors, len(fits.y), fits.line_error)
    panels = (
        (charts.ERROR, axes.from_zero(plots.ERROR, errors), errors),
        (charts.LIKELIHOOD, axes.around("Log-likelihood", logs), logs),
    )
    for column, (figure, y, values) in zip(st.columns(2), panels, strict=True):
        with column:
            draw.chart(figure, x, y, curve=(slopes, values[:-2]), best=(best,), yours=(scene.slope, values[-2]))
    draw.reading(
        f"The likelihood says how probable these points would be, if they were a line plus Gaussian noise. Its log is "
        f"the squared error upside down, so both pick the slope **{number(best)}**, with log-likelihood "
        f"{number(logs[-1])}; yours has {number(logs[-2])}. That is the case for squares, "
        "and it rests on Gaussian noise."
    )
    draw.remarks("The line's height and the noise variance are held at their best values.")


def noise(scene: Scene) -> None:
    data, x, y = scene.data, scene.fits.x, scene.fits.y
    if data.population:
        x, y = data.population.draw(_FRESH, data.rng(sources.EXPERIMENTS))
        expanded = make_basis(scene.kind, x, scene.size).transform(x)
        misses = y - least_squares.fit(expanded, y, refine=False).predict(expanded)
    elif scene.fits.curve_error:
        misses = y - scene.fits.predict(x)
    else:
        raise DataError("The fit passes through every point, so there are no residuals. Use fewer features.")
    shape, rows = residuals.shape(misses), draw.some(np.arange(len(y)))
    left, right = st.columns(2)
    with left:
        y_axis = axes.around("Residual (actual − fitted)", misses)
        draw.chart(charts.RESIDUALS, scene.frame.x_axis, y_axis, rows=(x[rows], misses[rows]), zero={"y": 0})
    with right:
        ends = shape.expected[[0, -1]]
        x_axis, y_axis = (
            axes.around("Gaussian quantile", ends),
            axes.around("Standardised residual", shape.observed, ends),
        )
        draw.chart(
            charts.QUANTILES, x_axis, y_axis, rows=(shape.expected[rows], shape.observed[rows]), diagonal=(ends, ends)
        )
    draw.reading(
        f"Gaussian noise gives an even cloud on the left and a straight line on the right. Skew bends that line, and "
        f"heavy tails turn it into an S; least squares is then no longer the most likely fit. These residuals have "
        f"skewness **{number(shape.skewness)}** and excess kurtosis (tail weight) **{number(shape.excess_kurtosis)}**; "
        "a large Gaussian sample has both near 0."
    )
    fresh = f"A few points can't show a shape, so this is a fit to {_FRESH} new ones. Try “Shape of the noise”."
    causes = (
        "A cloud that widens means uneven noise, which also raises the tail weight, and makes intervals too narrow "
        "where it is wide. A curved cloud means that the fit is missing a shape."
    )
    draw.remarks(causes, fresh if data.population else plots.sampled(len(rows), len(y)))


def unique(link: Link, scene: Scene) -> None:
    data, frame = scene.data, scene.frame
    rows = draw.some(np.unique(data.x, return_index=True)[1], _FEW)
    if len(rows) < 3:
        raise DataError("This view needs an input with at least three different values. Choose another input.")
    x, y, grid = data.x[rows], data.y[rows], frame.x_axis.grid()
    setting = Whole("w", f"Number of weights, for {len(rows)} points", len(rows), 2, 10)
    controls.slider(link, setting)
    count = link.get(setting)
    design, on_grid = (_columns(scene.kind, x, count, at) for at in (x, grid))
    level = data.y.mean()  # fitted about the mean, so that shrinking doesn't depend on where zero is
    fit = least_squares.fit(design, y - level, intercept=False)
    others = uniqueness.equally_good_weights(design, y - level, 6, data.rng(sources.EXPERIMENTS))
    draw.chart(
        charts.UNIQUENESS,
        frame.x_axis,
        frame.y_axis,
        training=(x, y),
        fit=(grid, level + fit.predict(on_grid)),
        others=None if fit.unique else draw.family(grid, level + others @ on_grid.T),
        ridge=None
        if fit.unique
        else (grid, level + on_grid @ uniqueness.penalized_weights(design, y - level, _PENALTY)),
    )
    sizes = f"With {count} weights for {len(rows)} points"
    if not fit.unique:
        draw.reading(
            f"{sizes}, the points fix only {text.count(fit.rank, 'combination')} of the weights, so the solution is "
            f"**not unique**: every grey curve fits just as well. The solid one has the smallest weights. Any penalty "
            f"on their size (here λ = {_PENALTY}) leaves a single answer, and that is ridge regression."
        )
    elif count == len(rows):
        draw.reading(f"{sizes} the design Φ is square, and w = Φ⁻¹y **passes through every point**, noise and all.")
    else:
        draw.reading(
            f"{sizes} there is **exactly one** best fit. Add weights until it passes through them all, then one more."
        )


def _columns(kind: str, x: np.ndarray, count: int, at: np.ndarray) -> np.ndarray:
    """Φ with `count` columns. As many bumps as points sit on the points, which makes Φ symmetric."""
    if kind == "poly":
        return np.column_stack([np.ones(len(at)), features.polynomial_basis(x, count - 1).transform(at)])
    even = features.radial_basis(x, count)
    return (features.RadialBasis(x, even.width) if count == len(x) else even).transform(at)
