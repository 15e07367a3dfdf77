"""The lesson's picture on Home."""

from pages.ui.charts import axes, draw
from pages.ui.charts.plot import Plot

from . import charts
from .scene import Scene


def picture(scene: Scene) -> Plot:
    path = scene.fits.path
    kept = path.penalties >= 1e-2
    penalties, weights = path.penalties[kept], path.standardized_weights[kept].T
    named = {f"weight{rank}": (penalties, weights[rank]) for rank in range(charts.NAMED_WEIGHTS)}
    x, y = axes.logarithmic("Penalty λ", penalties[0], penalties[-1]), axes.around("Weight", weights)
    return Plot(charts.PATH, x, y, {**named, "others": draw.family(penalties, weights[len(named) :])})
