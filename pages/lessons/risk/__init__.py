"""Risk: which prediction is best depends on the loss."""

from pathlib import Path

import streamlit as st

from pages.lessons.risk import charts, views
from pages.lessons.risk import scene as scenes
from pages.ui.charts import axes, draw
from pages.ui.data import regression, sources
from pages.ui.lesson import exports, lesson, predictions
from pages.ui.lesson.board import Board
from pages.ui.lesson.lesson import Lesson, Onward, Tab, View
from pages.ui.links import controls
from pages.ui.links.keys import REGRESSION, Key, Scope
from pages.ui.links.link import Link
from pages.ui.text import number

from . import thumbnail
from .scene import Scene


def _build(link: Link) -> Scene:
    scene = scenes.build(link)
    link.get(views._QUANTILE)
    link.get(sources.SEED)
    return scene


def _blank(_: Scene) -> Board:
    return Board("", ())


def _first(link: Link, scene: Scene) -> None:
    outcomes, yours, figures = scene.outcomes, scene.prediction, scene.figures
    controls.slider(link, scene.slider)
    x = views.prediction_axis(scene)
    grid, edges = x.grid(), x.grid(31 if scene.data else 121)
    mean, median = (figures["mean"],), (figures["median"],)
    first, second, third = st.columns(3)
    with first:
        density = outcomes.density(edges)
        shape = ((edges[:-1] + edges[1:]) / 2, 0, density)
        outcome, y = axes.Axis(scene.name, x.low, x.high), axes.from_zero("How often (density)", density)
        draw.chart(charts.DISTRIBUTION, outcome, y, density=shape, mean=mean, median=median, yours=(yours,))
    with second:
        curve = outcomes.squared_risk(grid)
        y = axes.from_zero("Average squared miss", curve)
        draw.chart(charts.SQUARED, x, y, risk=(grid, curve), mean=mean, yours=(yours, figures["squared_risk"]))
    with third:
        curve = outcomes.absolute_risk(grid)
        y = axes.from_zero("Average absolute miss", curve)
        draw.chart(charts.ABSOLUTE, x, y, risk=(grid, curve), median=median, yours=(yours, figures["absolute_risk"]))
    shown = {name: number(value) for name, value in figures.items()}
    draw.reading(
        "A **loss** prices a miss, and **risk** is its average. "
        f"Predicting {scene.slider.show(yours)} has squared risk "
        f"{shown['squared_risk']} and absolute risk {shown['absolute_risk']}. Squared risk is least at the **mean, "
        f"{shown['mean']}**; absolute risk at the **median, {shown['median']}**. Even there they are "
        f"{shown['least_squared_risk']} and {shown['least_absolute_risk']}, because the outcome itself varies."
    )


def _exports(scene: Scene) -> exports.Exports:
    outcomes, _yours, _figures = scene.outcomes, scene.prediction, scene.figures

    def risks() -> predictions.Columns:
        steps = scene.slider.values
        return {
            "prediction": steps,
            "squared risk": outcomes.squared_risk(steps),
            "absolute risk": outcomes.absolute_risk(steps),
        }

    return exports.Exports(scene.code, {"Risk by prediction": risks})


def _onward(link: Link, scene: Scene) -> Onward:
    _outcomes, _yours, _figures = scene.outcomes, scene.prediction, scene.figures
    return Onward("least_squares", "find the mean curve from data, by least squares")


LESSON = Lesson(
    name="risk",
    title="Risk",
    question="Which prediction is best?",
    task=REGRESSION,
    myth="The best prediction doesn't depend on the loss",
    keys=(*lesson.KEYS, *regression.KEYS, sources.ONE_INPUT, Key("c", Scope.TARGET), Key("skew"), Key("q")),
    build=_build,
    tabs=(
        Tab("Two losses", (View(token="losses", board=_blank, below=_first),)),
        Tab(
            "Unequal costs",
            (View(token="pinball", board=_blank, below=lambda link, scene: views.pinball(link, scene)),),
        ),
        Tab("With an input", (View(token="input", board=_blank, below=lambda link, scene: views.along_x(scene)),)),
        Tab("Yes or no", (View(token="classes", board=_blank, below=lambda link, scene: views.classes(scene)),)),
        Tab(
            "From a sample",
            (View(token="samples", board=_blank, below=lambda link, scene: views.convergence(link, scene)),),
        ),
    ),
    exports=_exports,
    thumbnail=thumbnail.picture,
    onward=_onward,
    maths=Path(__file__).with_name("maths.md"),
)
