"""The lesson's picture on Home."""

from pages.ui.charts.plot import Plot

from . import charts
from .scene import Scene


def picture(scene: Scene) -> Plot:
    fits, x = scene.fits, scene.frame.x_axis
    marks = {"training": (fits.x, fits.y), "fit": (x.grid(), fits.predict(x.grid()))}
    return Plot(charts.CURVE, x, scene.frame.y_axis, {**marks, "squares": (fits.x, fits.y, fits.predict(fits.x))})
