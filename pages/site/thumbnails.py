"""A small picture of each lesson, drawn from its default scene."""

from functools import cache
from typing import Any

import numpy as np

from pages.lessons.bayes import charts as bayes_charts
from pages.lessons.bayes import scene as bayes
from pages.lessons.decisions import charts as decision_charts
from pages.lessons.decisions import scene as decisions
from pages.lessons.least_squares import charts as line_charts
from pages.lessons.least_squares import scene as least_squares
from pages.lessons.overfitting import charts as overfitting_charts
from pages.lessons.overfitting import scene as overfitting
from pages.lessons.ridge import charts as ridge_charts
from pages.lessons.ridge import scene as ridge
from pages.lessons.risk import charts as risk_charts
from pages.lessons.risk import scene as risk
from pages.ui.charts import axes, display, draw
from pages.ui.charts.marks import Chart
from pages.ui.data.classification import Simulated
from pages.ui.lesson import plots
from pages.ui.links.keys import Page
from pages.ui.links.link import Link

_Picture = tuple[Chart, axes.Axis, axes.Axis, dict[str, display.Series | None]]


def show(page: Page) -> None:
    figure, spec = _spec(page, display.LARGE.get())
    draw.show(figure, spec, height=130)


@cache
def _spec(page: Page, _large: bool) -> tuple[Chart, dict[str, Any]]:
    figure, x, y, series = _PICTURES[page.name](Link(page, {}))
    spec = display.spec(figure, x, y, series, {layer.name: "" for layer in figure.layers})
    return figure, spec | {"encoding": {name: parts | {"axis": None} for name, parts in spec["encoding"].items()}}


def _risk(link: Link) -> _Picture:
    outcomes, x = risk.build(link).outcomes, axes.Axis("Waiting time", 0, 30)
    edges = x.grid(121)
    density = outcomes.density(edges)
    marks = {"density": (edges[1:], 0, density), "mean": (outcomes.mean,), "median": (outcomes.quantile(0.5),)}
    return risk_charts.DISTRIBUTION, x, axes.from_zero("Density", density), dict(marks)


def _least_squares(link: Link) -> _Picture:
    scene = least_squares.build(link)
    fits, x = scene.fits, scene.frame.x_axis
    marks = {"training": (fits.x, fits.y), "fit": (x.grid(), fits.predict(x.grid()))}
    return line_charts.CURVE, x, scene.frame.y_axis, {**marks, "squares": (fits.x, fits.y, fits.predict(fits.x))}


def _overfitting(link: Link) -> _Picture:
    scene = overfitting.build(link)
    x, y = plots.plane(scene.data)
    fit = x.grid(), scene.fits.curve.predict(x.grid())[:, scene.degree]
    return overfitting_charts.POLYNOMIAL, x, y, plots.scatter(scene.data) | {"fit": fit}


def _ridge(link: Link) -> _Picture:
    path = ridge.build(link).fits.path
    kept = path.penalties >= 1e-2
    penalties, weights = path.penalties[kept], path.standardized_weights[kept].T
    named = {f"weight{rank}": (penalties, weights[rank]) for rank in range(ridge_charts.NAMED_WEIGHTS)}
    x, y = axes.logarithmic("Penalty λ", penalties[0], penalties[-1]), axes.around("Weight", weights)
    return ridge_charts.PATH, x, y, {**named, "others": draw.family(penalties, weights[len(named) :])}


def _bayes(link: Link) -> _Picture:
    scene = bayes.build(link)
    x, y = plots.plane(scene.data, 0.1)
    grid, data = x.grid(80), scene.data
    new = scene.posterior.predict(scene.expand(grid))
    bands = {"predictive": (grid, *new.interval(scene.level)), "mean_band": (grid, *new.mean_interval(scene.level))}
    return (
        bayes_charts.BANDS,
        x,
        y,
        {**bands, "fit": (grid, new.mean), "training": (data.x[scene.rows], data.y[scene.rows])},
    )


def _decisions(link: Link) -> _Picture:
    scene = decisions.build(link)
    assert isinstance(scene.cases, Simulated)
    population, grid = scene.cases.tally, np.linspace(-3, 5, 120)
    curves = population.loss_densities(grid, scene.loss)
    marks = {"no": (grid, curves[:, 0]), "yes": (grid, curves[:, 1]), "threshold": (population.boundary(scene.loss),)}
    x, y = axes.Axis("Measurement", grid[0], grid[-1]), axes.from_zero("Loss density", curves)
    return decision_charts.DENSITIES, x, y, {**marks, "risk": (grid, 0, curves.min(axis=1))}


_PICTURES = {
    "risk": _risk,
    "least_squares": _least_squares,
    "overfitting": _overfitting,
    "ridge": _ridge,
    "bayes": _bayes,
    "decisions": _decisions,
}
