"""The Bayes page's first charts: the two bands, and the share of test rows that each holds."""

from dataclasses import replace

import numpy as np

from core import ridge
from pages.ui.cache import cached
from pages.ui.charts import axes, draw
from pages.ui.charts.plot import Series
from pages.ui.data import sources
from pages.ui.data.regression import Data
from pages.ui.lesson import plots

from . import charts
from . import scene as scenes
from .scene import Beliefs, Scene

_ROWS, _SAMPLE_CURVES = 50, 5


def bands_chart(scene: Scene) -> None:
    data, level = scene.data, scene.level
    x, y, places, X = canvas(scene)
    new = scene.posterior.predict(X)
    if not data.is_curve:
        predictive, mean_band = (
            plots.uprights(places, *band) for band in (new.interval(level), new.mean_interval(level))
        )
        draw.chart(charts.ROW_INTERVALS, x, y, predictive=predictive, mean_band=mean_band, **points(scene))
        return
    samples = scene.posterior.sample_curves(X, _SAMPLE_CURVES, data.rng(sources.EXPERIMENTS))
    draw.chart(
        charts.BANDS,
        x,
        y,
        predictive=(places, *new.interval(level)),
        mean_band=(places, *new.mean_interval(level)),
        fit=(places, new.mean),
        ridge=(places, _ridge(data, scene.beliefs, scene.seen).predict(X)[:, 0]) if scene.seen else ([], []),
        samples=draw.family(places, samples.T),
        truth=plots.truth(data),
        **points(scene),
    )


def held_chart(scene: Scene) -> None:
    counts = np.array(scene.slider.values)
    shown, now = counts > 0, scene.coverage[counts == scene.seen][0] if scene.seen else []
    draw.chart(
        charts.HELD,
        axes.logarithmic("Observations seen", 1, counts[-1] * 1.1),
        replace(axes.shares("Test rows inside"), high=1.03),
        mean_band=(counts[shown], scene.coverage[shown, 0]),
        predictive=(counts[shown], scene.coverage[shown, 1]),
        level={"y": scene.level},
        now=(scene.seen, now),
    )


def canvas(scene: Scene) -> tuple[axes.Axis, axes.Axis, np.ndarray, np.ndarray]:
    """Axes, the places along x at which to draw bands, and the features there."""
    data = scene.data
    x, y = plots.plane(data, 0.12, 0.35)
    if data.is_curve:
        return x, y, x.grid(120), scene.expand(x.grid(120))
    rows = _ranked(data)
    x = axes.Axis("Test rows, sorted by actual value", 0, len(rows) + 1)
    return x, y, np.arange(len(rows)) + 1.0, scene.expand(data.design.X[rows])


def points(scene: Scene) -> dict[str, Series]:
    data = scene.data
    if not data.is_curve:
        return {"test": (np.arange(len(_ranked(data))) + 1, data.y[_ranked(data)])}
    seen, test = scene.rows[: draw.MOST_POINTS // 2], draw.some(data.test, draw.MOST_POINTS // 3)
    seen = draw.some(scene.rows, len(seen)) if data.ordered else seen
    return {"training": (data.x[seen], data.y[seen]), "test": (data.x[test], data.y[test])}


def sampled(scene: Scene) -> str:
    shown = sum(len(np.atleast_1d(series[0])) for series in points(scene).values() if isinstance(series, tuple))
    return plots.sampled(shown, len(scene.data.test) + scene.seen * scene.data.is_curve)


def _ranked(data: Data) -> np.ndarray:
    rows = draw.some(data.test, _ROWS)
    return rows[np.argsort(data.y[rows], kind="stable")]


@cached
def _ridge(data: Data, beliefs: Beliefs, count: int) -> ridge.Path:
    penalty, textbook = (beliefs.sigma / beliefs.sigma_w) ** 2, beliefs.model.textbook
    return ridge.path(
        *scenes.first_rows(data, beliefs.model, count), [penalty], standardize=False, penalize_intercept=textbook
    )
