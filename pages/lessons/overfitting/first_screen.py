"""The fit beside its two errors, which are traced out as the degree rises."""

from dataclasses import replace

import numpy as np

from core import overfitting
from pages.ui.charts import axes
from pages.ui.charts.moving import each, said
from pages.ui.charts.plot import Plot, Series
from pages.ui.charts.words import Block
from pages.ui.lesson import plots
from pages.ui.lesson.board import Board
from pages.ui.text import number, percent

from . import charts
from .scene import DEGREE, Scene

_DEGREES = np.array(DEGREE.stops)
_REACHED = _DEGREES[None] <= _DEGREES[:, None]  # [stop, degree]


def board(scene: Scene) -> Board:
    data, fits = scene.data, scene.fits
    zones, outside = overfitting.zones(fits.training, fits.test), _share_outside(scene)
    headlines = (
        f"At degree {degree} the error (average squared miss) is **{number(fits.training[degree])}** on the training "
        f"points it learned from, and **{number(fits.test[degree])}** on new test points.{_verdict(zones, degree)}"
        for degree in _DEGREES
    )
    reading: list[Block] = [
        "A higher degree always gets at least as close to the training points, so their error never rises. Only "
        "points that the fit hasn't seen can tell a better model from a closer one.",
        said(_extrapolation(share) for share in outside),
    ]
    if scene.detail:
        reading.append(said(_details(scene, degree) for degree in _DEGREES))
    return Board(
        said(headlines),
        (_fit(scene, outside), _errors(scene, zones)),
        tuple(reading),
        remarks=(
            "Degrees are shaded as underfit (too stiff) or overfit (too flexible) where the test error is over a "
            "quarter above the lowest.",
            f"With only {len(data.test)} test points, that error is rough." if len(data.test) < 30 else "",
            "The input was suggested from all rows, so among many weak ones its test error may flatter."
            if scene.input_suggested
            else "",
            plots.sampled_points(data),
            *fits.curve.notes,
        ),
    )


def thumbnail(scene: Scene) -> Plot:
    x, y = plots.plane(scene.data)
    fit = x.grid(), scene.fits.curve.predict(x.grid())[:, scene.degree]
    return Plot(charts.POLYNOMIAL, x, y, plots.scatter(scene.data) | {"fit": fit})


def _fit(scene: Scene, outside: np.ndarray) -> Plot:
    data, (x, y) = scene.data, plots.plane(scene.data)
    first, last = data.x[data.train].min(), data.x[data.train].max()
    shown = np.where(outside > 0.5, 1.0, np.nan)[:, None]
    wider_end = x.high if x.high - last > first - x.low else x.low
    series: dict[str, Series | None] = {
        "fit": (x.grid(), each(scene.fits.curve.predict(x.grid()).T)),
        "outside": {"x": each(shown * [x.low, last]), "x2": [first, x.high], "y": y.low, "y2": y.high},
        "warning": {"x": each(shown * wider_end), "y": y.value(np.array(0.06)), "text": "Extrapolation"},
    }
    return Plot(charts.POLYNOMIAL, x, y, plots.scatter(data) | series)


def _errors(scene: Scene, zones: overfitting.Zones) -> Plot:
    fits, population = scene.fits, scene.data.population
    floor = [population.noise_variance] if population else []
    y = axes.errors("Error", [fits.training[0], fits.test.min(), *floor], fits.training, fits.test)
    y = axes.logarithmic("Error (log scale)", y.low / 1.2, y.high * 1.3)  # room for the labels
    reached = np.where(_REACHED | scene.detail, 1.0, np.nan)
    series: dict[str, Series | None] = {
        "training": (_DEGREES, each(reached * fits.training)),
        "test": (_DEGREES, each(reached * fits.test)),
        "training_now": (each(_DEGREES), each(fits.training)),
        "test_now": (each(_DEGREES), each(fits.test)),
        **_zones(zones, reached, y),
    }
    if scene.detail:
        series |= {
            "gap": plots.uprights(each(_DEGREES), each(fits.training), each(fits.test)),
            "left_out": (_DEGREES, fits.leave_one_out),
            "pick": (fits.best, fits.leave_one_out[fits.best]),
            "risk": None if fits.risk is None else (_DEGREES, fits.risk),
            "floor": {"y": floor} if floor else None,
        }
    return Plot(charts.ERRORS, replace(charts.DEGREES, ticks=tuple(_DEGREES[::3].tolist())), y, series)


def _zones(zones: overfitting.Zones, reached: np.ndarray, y: axes.Axis) -> dict[str, Series | None]:
    """Each appears once the slider has reached it."""
    named = {name: span for name, span in (("Underfit", zones.underfit), ("Overfit", zones.overfit)) if span}
    if not named:
        return {}
    first, last = np.array([(span[0], span[-1]) for span in named.values()]).T
    shown = reached[:, first]
    # A name that is centred on a narrow zone at either end would be cut off.
    anchors = np.select([first == 0, last == _DEGREES[-1]], [first - 0.3, last + 0.3], (first + last) / 2)
    return {
        "zones": {"x": each(shown * (first - 0.5)), "x2": last + 0.5, "y": y.low, "y2": y.high},
        "zone_names": {"x": each(shown * anchors), "y": y.value(np.array(0.96)), "text": list(named)},
    }


def _verdict(zones: overfitting.Zones, degree: int) -> str:
    if degree in zones.underfit:
        return " Too stiff: it **underfits**."
    return " Too flexible: it **overfits**." if degree in zones.overfit else ""


def _share_outside(scene: Scene) -> np.ndarray:
    """By degree, the share of the avoidable error that arises beyond the training points. Known when simulated."""
    data, predict = scene.data, scene.fits.curve.predict
    if data.population is None:
        return np.zeros(len(_DEGREES))
    return data.population.excess_share_outside(predict, data.x[data.train].min(), data.x[data.train].max())


def _extrapolation(share: float) -> str:
    if share <= 0.5:
        return ""
    return (
        "In the grey strips, beyond the outermost training points, nothing holds the curve in place. Predicting "
        f"there is **extrapolation**, and here it causes **{percent(share)}** of the error that a perfect fit would "
        "avoid."
    )


def _details(scene: Scene, degree: int) -> str:
    fits = scene.fits
    sentences = [
        f"The **gap**, test minus training error, is {number(fits.test[degree] - fits.training[degree])}.",
        "**Leave-one-out** predicts each training point from the others, so it can choose without the test points. "
        f"It picks degree {fits.best}, whose test error is {number(fits.test[fits.best])}.",
        plots.typical_miss(scene.data, fits.test[degree]),
    ]
    if fits.risk is not None and scene.data.population:
        sentences.append(
            f"The **true risk**, the error over all possible new points, is {number(fits.risk[degree])} at degree "
            f"{degree}. No fit gets below the **noise floor**, {number(scene.data.population.noise_variance)}."
        )
    return " ".join(sentences)
