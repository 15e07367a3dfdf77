"""Ridge regression: how much should the weights shrink?"""

from pathlib import Path

import streamlit as st

from pages.lessons.ridge import scene as scenes
from pages.lessons.ridge import views
from pages.ui import text
from pages.ui.charts import draw
from pages.ui.data import regression, sources
from pages.ui.lesson import exports, lesson, penalised, plots, predictions
from pages.ui.lesson.board import Board
from pages.ui.lesson.lesson import Lesson, Onward, Tab, View
from pages.ui.links import controls
from pages.ui.links.keys import REGRESSION, Key
from pages.ui.links.link import Link
from pages.ui.text import brief, number

from . import thumbnail
from .scene import Scene


def _build(link: Link) -> Scene:
    scene = scenes.build(link)

    return scene


def _blank(_: Scene) -> Board:
    return Board("", ())


def _first(link: Link, scene: Scene) -> None:
    data, curve, figures = scene.data, scene.curve, scene.figures
    controls.slider(link, scene.slider)
    for column, chart in zip(st.columns(3), (views.fit_chart, views.path_chart, views.validation_chart), strict=True):
        with column:
            chart(scene)
    judge = "the validation set" if scene.tuning.method == "holdout" else "cross-validation (CV)"
    shown = {name: number(value) for name, value in figures.items()}
    sentence = (
        "λ is a charge on large weights, so more of it gives a stiffer fit. "
        f"At λ = {brief(scene.penalty)} {judge} puts the mean squared error at **{shown['validation_error']}**. "
        f"On test rows, which tuning never saw, it is **{shown['test_error']}**, "
        f"against {shown['least_squares_test_error']} for least squares. "
        f"Validation picks λ = **{brief(curve.best_penalty)}**"
    )
    if others := [other.best_penalty for other in scenes.reshuffled(scene, 5, work=3e8)]:
        sentence += (
            f"; over {text.count(len(others), 'other shuffle')} of the same rows it picks {views.spread_of(others)}"
        )
    draw.reading(f"{sentence}.")
    with st.container(horizontal=True):
        for name, penalty in (("best λ", curve.best_penalty), ("one-standard-error λ", curve.one_se_penalty)):
            controls.button(link, f"Go to the {name}, {brief(penalty)}", {"lam": repr(penalty)}, key=name)
    at_end = curve.best_index in (0, len(curve.penalties) - 1)
    draw.remarks(
        plots.typical_miss(data, figures["test_error"]),
        f"With this λ, {text.count(len(scene.fits.basis.powers), 'weight')} can bend as much as "
        f"{shown['degrees_of_freedom']} free ones: the effective degrees of freedom.",
        "Validation scores part of the training rows with a fit to the rest.",
        "The one-standard-error (1-SE) λ is the largest that scores within a standard error of the best.",
        "The best λ is at the end of the range, beyond which the fit hardly changes." if at_end else "",
        scene.model.description,
        plots.sampled_points(data),
        *scene.fits.path.notes,
        *curve.notes,
    )


def _exports(scene: Scene) -> exports.Exports:
    data, curve, _figures = scene.data, scene.curve, scene.figures

    def by_penalty() -> predictions.Columns:
        freedom = scene.fits.path.degrees_of_freedom
        return {
            "penalty": curve.penalties,
            "degrees of freedom": freedom,
            "validation MSE": curve.mean_error,
            "standard error": curve.standard_error,
        }

    tables = {
        "Coefficients": lambda: views.coefficients(scene),
        "Error by penalty": by_penalty,
        "Fitted rows": lambda: exports.row_columns(data, lambda X: {"prediction": scene.predict(X)}),
    }
    return exports.Exports(scene.code, tables, predictions.conformal(data, scene.predict))


def _onward(link: Link, scene: Scene) -> Onward:
    data, _curve, _figures = scene.data, scene.curve, scene.figures
    carried = link.spelled_out("x", "deg", "book", "lam") | {"seen": str(len(data.train))}
    return Onward("bayes", f"read λ = {brief(scene.penalty)} as a prior belief, and get intervals", carried)


LESSON = Lesson(
    name="ridge",
    title="Ridge",
    question="How much should the weights shrink?",
    task=REGRESSION,
    myth="There is one true λ, and its CV score is the test error",
    keys=(*lesson.KEYS, *regression.KEYS, *sources.SPLIT_KEYS, *penalised.KEYS, *map(Key, ("cv", "k", "shuffle"))),
    build=_build,
    tabs=(
        Tab("Fit, path and CV", (View(token="fit", board=_blank, below=_first),)),
        Tab("Coefficients", (View(token="weights", board=_blank, below=lambda link, scene: views.weights(scene)),)),
        Tab("Other shuffles", (View(token="shuffles", board=_blank, below=lambda link, scene: views.shuffles(scene)),)),
    ),
    exports=_exports,
    thumbnail=thumbnail.picture,
    onward=_onward,
    maths=Path(__file__).with_name("maths.md"),
)
