"""The lesson's picture on Home."""

from pages.ui.charts import axes
from pages.ui.charts.plot import Plot

from . import charts
from .scene import Scene


def picture(scene: Scene) -> Plot:
    outcomes, x = scene.outcomes, axes.Axis("Waiting time", 0, 30)
    edges = x.grid(121)
    density = outcomes.density(edges)
    marks = {"density": (edges[1:], 0, density), "mean": (outcomes.mean,), "median": (outcomes.quantile(0.5),)}
    return Plot(charts.DISTRIBUTION, x, axes.from_zero("Density", density), dict(marks))
