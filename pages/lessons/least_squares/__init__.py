"""Least squares: linear in the weights, which need not mean a straight line."""

from pathlib import Path

import numpy as np
import streamlit as st

from core import bayes, features
from pages.lessons.least_squares import charts, editing, views
from pages.lessons.least_squares import scene as scenes
from pages.ui import text
from pages.ui.charts import draw
from pages.ui.data import regression, sources
from pages.ui.lesson import exports, lesson, plots, predictions
from pages.ui.lesson.board import Board
from pages.ui.lesson.lesson import Lesson, Onward, Tab, View
from pages.ui.links import controls
from pages.ui.links.keys import REGRESSION, Key, Scope
from pages.ui.links.link import Link
from pages.ui.links.settings import Whole
from pages.ui.text import number

from . import thumbnail
from .scene import Scene

MOST_SQUARES = 60


def _build(link: Link) -> Scene:
    scene = scenes.build(link)
    for setting in (Whole("w", "", 6, 2, 10),):
        link.get(setting)
    return scene


def _blank(_: Scene) -> Board:
    return Board("", ())


def _first(link: Link, scene: Scene) -> None:
    _data, frame, fits, figures = scene.data, scene.frame, scene.fits, scene.figures
    controls.slider(link, frame.slope)
    rows = draw.some(np.arange(len(fits.y)))
    squared = draw.some(rows, MOST_SQUARES)
    points, x, y = (fits.x[rows], fits.y[rows]), fits.x[squared], fits.y[squared]
    plane, grid, ends = (frame.x_axis, scene.y_axis), frame.x_axis.grid(), frame.x_axis.grid(2)
    left, right = st.columns(2)
    with left:
        yours, best = (ends, scene.by_hand(ends)), (ends, fits.line.predict(ends))
        draw.chart(charts.BY_HAND, *plane, training=points, yours=yours, best=best, squares=(x, y, scene.by_hand(x)))
    with right:
        draw.chart(
            charts.CURVE, *plane, training=points, fit=(grid, fits.predict(grid)), squares=(x, y, fits.predict(x))
        )
    size = len(fits.curve.weights)
    powers = ", ".join(fits.basis.names(["x"])) if isinstance(fits.basis, features.PolynomialBasis) else ""
    terms = text.count(size, "bump") if not powers else powers if size <= 4 else f"{size} powers of x"
    moral = "That is still a linear model: linear in its weights, not in x."
    draw.reading(
        "Each square's side is one point's miss, and the score is their average area: lower is better. "
        f"Your line scores **{number(figures['your_error'])}**, and no straight line beats "
        f"**{number(fits.line_error)}**. The best weighted sum of {terms} and a constant scores "
        f"**{number(fits.curve_error)}**. {'Add features, and it can bend.' if powers == 'x' else moral}"
    )
    controls.slider(link, frame.height)
    squares = f"Squares are drawn for {len(squared)} points." if len(squared) < len(rows) else ""
    draw.remarks(plots.sampled(len(rows), len(fits.y)), squares, *fits.curve.notes)
    if scene.added or scene.outlier:
        st.info(
            "These fits and the downloads include points that you added or moved. “Undo edits” is under “Add points”."
        )


def _exports(scene: Scene) -> exports.Exports:
    data, _frame, fits, _figures = scene.data, scene.frame, scene.fits, scene.figures

    def coefficients() -> predictions.Columns:
        basis, curve = fits.basis, fits.curve
        if isinstance(basis, features.PolynomialBasis):
            return exports.coefficient_columns(
                basis, data.design.names, {"coefficient": (curve.intercept, curve.weights)}
            )
        terms = [f"exp(-((x - {centre!r}) / {basis.width!r})^2 / 2)" for centre in basis.centres.tolist()]
        return {"term": ["intercept", *terms], "coefficient": [curve.intercept, *curve.weights]}

    def with_intervals(X: np.ndarray) -> predictions.Columns:
        new = bayes.reference_posterior(fits.basis.transform(fits.x), fits.y).predict(fits.basis.transform(X))
        return predictions.interval_columns(new.mean, new.interval(predictions.LEVEL), predictions.LEVEL)

    return exports.Exports(
        scene.code,
        {
            "Coefficients": coefficients,
            "Fitted rows": lambda: {"x": fits.x, "actual": fits.y, "prediction": fits.predict(fits.x)},
        },
        predictions.Predictor(
            data.design,
            with_intervals,
            "Intervals are the classical Student-t ones, which assume even, Gaussian noise.",
        ),
    )


def _onward(link: Link, scene: Scene) -> Onward:
    _data, _frame, _fits, _figures = scene.data, scene.frame, scene.fits, scene.figures
    carried = link.spelled_out("x1") | {"deg": str(scene.size)}
    return Onward("overfitting", "more features can fit more closely. Is that a better model?", carried)


LESSON = Lesson(
    name="least_squares",
    title="Least squares",
    question="Can you beat the fit?",
    task=REGRESSION,
    myth="Linear means a straight line",
    keys=(
        *lesson.KEYS,
        *regression.KEYS,
        sources.ONE_INPUT,
        *(Key(name, Scope.TARGET) for name in ("slope", "height", "pts")),
        *map(Key, ("basis", "m", "out", "w")),
    ),
    build=_build,
    tabs=(
        Tab("Beat the fit", (View(token="fit", board=_blank, below=_first),)),
        Tab("Add points", (View(token="points", board=_blank, below=lambda link, scene: editing.edit(link, scene)),)),
        Tab(
            "Why squares?", (View(token="likelihood", board=_blank, below=lambda link, scene: views.likelihood(scene)),)
        ),
        Tab("Residuals", (View(token="residuals", board=_blank, below=lambda link, scene: views.noise(scene)),)),
        Tab(
            "Too many weights",
            (View(token="unique", board=_blank, below=lambda link, scene: views.unique(link, scene)),),
        ),
    ),
    exports=_exports,
    thumbnail=thumbnail.picture,
    onward=_onward,
    maths=Path(__file__).with_name("maths.md"),
)
