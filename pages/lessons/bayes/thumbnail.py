"""The lesson's picture on Home."""

from pages.ui.charts.plot import Plot
from pages.ui.lesson import plots

from . import charts
from .scene import Scene


def picture(scene: Scene) -> Plot:
    x, y = plots.plane(scene.data, 0.1)
    grid, data = x.grid(80), scene.data
    new = scene.posterior.predict(scene.expand(grid))
    bands = {"predictive": (grid, *new.interval(scene.level)), "mean_band": (grid, *new.mean_interval(scene.level))}
    return Plot(
        charts.BANDS,
        x,
        y,
        {**bands, "fit": (grid, new.mean), "training": (data.x[scene.rows], data.y[scene.rows])},
    )
