"""The lesson's picture on Home."""

import numpy as np

from pages.ui.charts import axes
from pages.ui.charts.plot import Plot
from pages.ui.data.classification import Simulated

from . import charts
from .scene import Scene


def picture(scene: Scene) -> Plot:
    assert isinstance(scene.cases, Simulated)
    population, grid = scene.cases.tally, np.linspace(-3, 5, 120)
    curves = population.loss_densities(grid, scene.loss)
    marks = {"no": (grid, curves[:, 0]), "yes": (grid, curves[:, 1]), "threshold": (population.boundary(scene.loss),)}
    x, y = axes.Axis("Measurement", grid[0], grid[-1]), axes.from_zero("Loss density", curves)
    return Plot(charts.DENSITIES, x, y, {**marks, "risk": (grid, 0, curves.min(axis=1))})
