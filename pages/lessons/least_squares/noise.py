"""The case for squares: under Gaussian noise they pick the most likely line. And whether the noise looks Gaussian."""

import numpy as np

from core import residuals
from core.errors import DataError
from pages.ui.charts import axes, draw
from pages.ui.charts.moving import each, said
from pages.ui.charts.plot import Plot, Series
from pages.ui.lesson import plots
from pages.ui.lesson.board import Board
from pages.ui.links import controls
from pages.ui.links.link import Link
from pages.ui.text import number

from . import charts, editor, first_screen, points
from .scene import Scene

_ENOUGH, _PLENTY = 100, 400  # points, to show the shape of the noise


def likelihood(scene: Scene) -> Board:
    fits, frame, slopes = scene.fits, scene.frame, np.array(scene.frame.slope.values)
    if not fits.line_error:
        raise DataError(
            "These points lie exactly on a line, so there is no noise to have a likelihood. Move one of them."
        )
    x = points.covering(axes.around("Slope", slopes, margin=0.02), np.array([fits.slope]))
    height = float(fits.line.predict([frame.pivot])[0])
    along, yours, least = (
        residuals.line_errors(fits.x, fits.y, frame.pivot, height, tried) for tried in (x.grid(), slopes, [fits.slope])
    )
    logs, your_logs, (peak,) = (
        residuals.log_likelihood(errors, len(fits.y), fits.line_error) for errors in (along, yours, least)
    )
    panels = (
        (charts.ERROR, axes.from_zero(plots.MSE, along), along, yours, "Lowest error…"),
        (charts.LIKELIHOOD, axes.around("Log-likelihood", logs, margin=0.15), logs, your_logs, "…highest likelihood"),
    )
    drawn = []
    for chart, y, curve, values, title in panels:
        series: dict[str, Series | None] = {
            "curve": (x.grid(), curve),
            "best": (fits.slope,),
            "yours": (each(slopes), each(values)),
        }
        drawn.append(Plot(chart, x, y, series, title=title))
    return Board(
        "If the noise is Gaussian (bell-shaped), the slope with the smallest squares, "
        f"**{number(fits.slope)}**, is also the one that makes these points most probable.",
        tuple(drawn),
        (
            "The **likelihood** says how probable these points would be if they were a line plus Gaussian noise. Its "
            "logarithm is the error turned upside down, so both pick the same slope. With other noise, they needn't.",
            said(
                f"Your slope has error **{number(error)}** and log-likelihood **{number(log)}**; the best has "
                f"{number(fits.line_error)} and {number(peak)}."
                for error, log in zip(yours, your_logs, strict=True)
            ),
        ),
        remarks=(
            "Here every line has the best line's height, not yours, so its error can differ from your score on the "
            "first tab. The variance of the noise is taken to be the best line's error.",
            *scene.remarks,
        ),
        layout="even",
    )


def misses(scene: Scene) -> Board:
    fits = scene.fits
    if not fits.curve_error:
        raise DataError("The fit passes through every point, so it has no misses to look at. Use fewer features.")
    missed = fits.y - fits.predict(fits.x)
    shape, (skewness, kurtosis) = residuals.shape(missed), residuals.gaussian_shape(len(missed))
    return Board(
        f"The case for squares assumes Gaussian (bell-shaped) noise. This fit's {len(missed):,} misses are "
        f"{_verdict(shape)}.",
        (_along_x(scene, missed), _against_gaussian(shape)),
        (
            f"These are the misses, or **residuals**, of the best weighted sum of {scene.terms}, which scores "
            f"{number(fits.curve_error)}. Gaussian noise makes an even cloud along x, and follows the dashed diagonal "
            "when sorted. Lopsided noise bends away from it, and heavy tails (a few huge misses) make an S.",
            f"Their **skewness** (lopsidedness) is **{number(shape.skewness)}**, where this many Gaussian values "
            f"usually give {number(skewness[0])} to {number(skewness[1])}. Their **excess kurtosis** (weight of the "
            f"tails) is **{number(shape.excess_kurtosis)}**, against {number(kurtosis[0])} to {number(kurtosis[1])}.",
        ),
        remarks=(
            "“Usually” is about 19 samples in 20. A cloud that widens means uneven noise, which makes intervals too "
            "narrow where it is wide. A curved cloud means that the fit is missing a shape.",
            "Try “Shape of the noise” among the data's settings." if scene.data.population else "",
            *scene.remarks,
            scene.sampled,
            *fits.curve.notes,
        ),
        layout="even",
    )


def beside_misses(link: Link, scene: Scene) -> None:
    first_screen.curve_controls(link, scene)
    if scene.data.population and len(scene.data.y) < _ENOUGH:
        controls.button(link, f"Use {_PLENTY} points", {"n": str(_PLENTY)})
    editor.undo(link, scene)


def _verdict(shape: residuals.Shape) -> str:
    rows = len(shape.observed)
    skewness, kurtosis = residuals.gaussian_shape(rows)
    rounding = 1e-9  # any three values have the same kurtosis
    unusual = {
        "more lopsided": abs(shape.skewness) > skewness[1],
        "heavier-tailed": shape.excess_kurtosis > kurtosis[1] + rounding,
        "lighter-tailed": shape.excess_kurtosis < kurtosis[0] - rounding,
    }
    if found := [words for words, holds in unusual.items() if holds]:
        return f"**{' and '.join(found)}** than Gaussian noise usually is"
    caveat = ", but so few can't show much" if rows < _ENOUGH else ""
    return f"**no more lopsided or heavy-tailed** than Gaussian noise can be{caveat}"


def _along_x(scene: Scene, missed: np.ndarray) -> Plot:
    y = axes.around("Miss (actual − fitted)", missed, margin=0.1)
    return Plot(charts.RESIDUALS, scene.plane[0], y, scene.scatter(missed) | {"zero": {"y": 0}})


def _against_gaussian(shape: residuals.Shape) -> Plot:
    ends, rows = shape.expected[[0, -1]], draw.some(np.arange(len(shape.expected)))
    x, y = (
        axes.around("Expected of Gaussian noise", ends),
        axes.around("Miss (standard deviations)", shape.observed, ends),
    )
    diagonal = np.linspace(ends[0], ends[1], 20)
    series = {"rows": (shape.expected[rows], shape.observed[rows]), "diagonal": (diagonal, diagonal)}
    return Plot(charts.QUANTILES, x, y, series)
