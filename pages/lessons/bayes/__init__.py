"""Bayesian regression: a band for the curve is not a band for new points."""

from pathlib import Path

import numpy as np
import streamlit as st

from pages.lessons.bayes import bands, views
from pages.lessons.bayes import scene as scenes
from pages.ui import text
from pages.ui.charts import draw
from pages.ui.data import regression, sources
from pages.ui.lesson import exports, lesson, penalised, predictions
from pages.ui.lesson.board import Board
from pages.ui.lesson.lesson import Lesson, Onward, Tab, View
from pages.ui.links import controls
from pages.ui.links.keys import REGRESSION, Key, Scope
from pages.ui.links.link import Link
from pages.ui.text import brief, number, percent

from . import thumbnail
from .scene import Scene


def _build(link: Link) -> Scene:
    scene = scenes.build(link)

    return scene


def _blank(_: Scene) -> Board:
    return Board("", ())


def _first(link: Link, scene: Scene) -> None:
    data, beliefs, posterior, figures = scene.data, scene.beliefs, scene.posterior, scene.figures
    controls.slider(link, scene.slider)
    left, right = st.columns([2, 1])
    with left:
        bands.bands_chart(scene)
    with right:
        bands.held_chart(scene)
    when = f"After {text.count(scene.seen, 'observation')}" if scene.seen else "Before any data"
    inner, outer = (percent(figures[name]) for name in ("mean_band_coverage", "predictive_coverage"))
    draw.reading(
        f"The inner {scene.level:.0%} band is for the curve, the *average* y at each x; the outer adds the noise, and "
        f"is for *one new point*. {when} they hold **{inner}** and **{outer}** of the "
        f"{text.count(len(data.test), 'test point')}. Data narrow the inner one towards nothing, but the outer only to "
        f"the noise. Their centre, the posterior mean, is the ridge fit at λ = σ²/σ_w² = {number(posterior.penalty)}."
    )
    for column, slider in zip(st.columns(2), (scene.sigma_slider, scene.sigma_w_slider), strict=True):
        with column:
            controls.slider(link, slider)
    start = (
        "σ starts at the true noise."
        if data.population
        else "σ and σ_w start where the evidence of all training rows, seen or not, is highest."
    )
    if scene.follows_ridge:
        start = f"σ_w follows ridge's λ = {brief(posterior.penalty)} until you move it."
    notes = () if data.population else scenes.evidence(data, beliefs.model).notes
    meaning = "σ is the noise's standard deviation, and σ_w how large you expect the weights to be before any data."
    draw.remarks(meaning, start, beliefs.model.description, bands.sampled(scene), *notes, *posterior.notes)


def _exports(scene: Scene) -> exports.Exports:
    data, beliefs, posterior, _figures = scene.data, scene.beliefs, scene.posterior, scene.figures

    def with_intervals(X: np.ndarray) -> predictions.Columns:
        new = posterior.predict(scene.expand(X))
        return {
            **predictions.interval_columns(new.mean, new.interval(scene.level), scene.level),
            "sd": new.sd,
            "sd of the curve": new.mean_sd,
        }

    def coefficients() -> predictions.Columns:
        basis = penalised.basis(data, beliefs.model)
        return exports.coefficient_columns(basis, data.design.names, {"posterior mean": scenes.mean_on_basis(scene)})

    def coverage() -> predictions.Columns:
        held = {
            "share in the band for the curve": scene.coverage[:, 0],
            "share in the band for a new point": scene.coverage[:, 1],
        }
        return {"observations seen": scene.slider.values, **held}

    return exports.Exports(
        scene.code,
        {
            "Intervals": lambda: exports.row_columns(data, with_intervals, scene.seen),
            "Coefficients": coefficients,
            "Coverage": coverage,
        },
        predictions.Predictor(
            data.design,
            with_intervals,
            f"Intervals are the posterior predictive ones after {text.count(scene.seen, 'observation')}.",
            scene.rows if scene.seen else None,
        ),
    )


def _onward(link: Link, scene: Scene) -> Onward:
    _data, _beliefs, _posterior, _figures = scene.data, scene.beliefs, scene.posterior, scene.figures
    return Onward("decisions", "turn a probability into a decision")


LESSON = Lesson(
    name="bayes",
    title="Bayes",
    question="Where will the next point fall?",
    task=REGRESSION,
    myth="A 95% band for the curve holds 95% of new points",
    keys=(
        *lesson.KEYS,
        *regression.KEYS,
        *sources.SPLIT_KEYS,
        *penalised.KEYS,
        *(Key(name, Scope.TARGET) for name in ("sigma", "sw", "seen")),
        Key("level"),
    ),
    build=_build,
    tabs=(
        Tab("Two bands", (View(token="bands", board=_blank, below=_first),)),
        Tab("Prior to posterior", (View(token="update", board=_blank, below=lambda link, scene: views.update(scene)),)),
        Tab("Evidence", (View(token="evidence", board=_blank, below=lambda link, scene: views.evidence(scene)),)),
        Tab(
            "Unknown noise", (View(token="noise", board=_blank, below=lambda link, scene: views.unknown_noise(scene)),)
        ),
        Tab("Does it hold?", (View(token="coverage", board=_blank, below=lambda link, scene: views.coverage(scene)),)),
    ),
    exports=_exports,
    thumbnail=thumbnail.picture,
    onward=_onward,
    maths=Path(__file__).with_name("maths.md"),
)
