"""Decisions: the costs set the threshold, not 0.5 and not the best accuracy."""

from pathlib import Path

import numpy as np
import streamlit as st

from core import decision
from pages.lessons.decisions import probabilities, threshold, views
from pages.lessons.decisions import scene as scenes
from pages.ui.charts import draw
from pages.ui.data import classification
from pages.ui.data.classification import Real
from pages.ui.lesson import exports, lesson, predictions
from pages.ui.lesson.board import Board
from pages.ui.lesson.lesson import Lesson, Onward, Tab, View
from pages.ui.links.keys import CLASSIFICATION, Key
from pages.ui.links.link import Link
from pages.ui.links.settings import Number
from pages.ui.text import number, percent

from . import thumbnail
from .scene import Scene

APPLIED = (
    "Decisions follow the loss matrix alone: the share of positives and the referrals under “In use” aren't applied."
)


def _build(link: Link) -> Scene:
    scene = scenes.build(link)
    for setting in (
        probabilities._CONFIDENCE,
        probabilities._SPREAD,
        Number("prev", "", 0.05, 0.001, 0.999, 0.01, snap=False),
        Number("refer", "", 0.3, -1e9, 1e9, 0.05, snap=False),
    ):
        link.get(setting)
    return scene


def _blank(_: Scene) -> Board:
    return Board("", ())


def _first(link: Link, scene: Scene) -> None:
    cases, _loss, figures = scene.cases, scene.loss, scene.figures
    threshold.miss_slider(link, scene)
    left, right = st.columns(2)
    with left:
        threshold.expected_loss_chart(scene, half=(0.5,), threshold=(threshold.thresholds(scene),))
    with right:
        threshold.density_chart(scene)
    shaded = "the shaded area" if isinstance(cases, Real) else "the shaded Bayes risk, which no rule beats"
    draw.reading(
        f"{threshold.in_words(scene)} That costs **{number(figures['risk'])}** per case ({shaded}), and is right "
        f"{percent(figures['accuracy'])} of the time. A threshold of 0.5 costs **{number(figures['half_risk'])}**, "
        f"and is right {percent(figures['half_accuracy'])} of the time."
    )
    draw.remarks(
        "Each curve on the right is what one decision would cost there: how common each class is, times its loss.",
        *(cases.notes if isinstance(cases, Real) else ()),
    )
    threshold.matrix_editor(link, scene)


def _exports(scene: Scene) -> exports.Exports:
    cases, loss, _figures = scene.cases, scene.loss, scene.figures

    def decided(p: np.ndarray) -> predictions.Columns:
        rule = {"threshold": scene.rule.threshold} if threshold.thresholds(scene) else {}
        return {
            f"probability of {cases.names[1]}": p,
            **rule,
            "decision": np.array(cases.names)[decision.decide(p, loss)],
        }

    def rules() -> predictions.Columns:
        compared = views.comparison(scene)
        tables = np.array(list(compared.values()))
        cells = ("true negatives", "false positives", "false negatives", "true positives")
        return {
            "rule": list(compared),
            "mean loss": decision.table_risk(tables, loss),
            **dict(zip(cells, tables.reshape(-1, 4).T, strict=True)),
        }

    def by_threshold() -> predictions.Columns:
        thresholds = cases.tally.thresholds if isinstance(cases, Real) else views.THRESHOLDS
        return {"threshold": thresholds, "mean loss": decision.table_risk(cases.tally.tables_at(thresholds), loss)}

    tables, predictor = {"Rules compared": rules, "Loss by threshold": by_threshold}, None
    if isinstance(cases, Real):
        real: Real = cases
        rows, actual = real.design.rows[real.rows] + 1, real.y.astype(int)
        tables["Scored rows"] = lambda: {"row": rows, "actual": np.array(real.names)[actual], **decided(real.p)}
        predictor = predictions.Predictor(
            real.design,
            lambda X: decided(classification.probabilities(real, X)),
            f"{classification.method(real)} {APPLIED}",
        )
    return exports.Exports(scene.code, tables, predictor)


def _onward(link: Link, scene: Scene) -> Onward:
    _cases, _loss, _figures = scene.cases, scene.loss, scene.figures
    return Onward("data", "try every lesson on your own file")


LESSON = Lesson(
    name="decisions",
    title="Decisions",
    question="Where should the threshold be?",
    task=CLASSIFICATION,
    myth="0.5, or the best accuracy, is the right threshold",
    keys=(*lesson.KEYS, *classification.KEYS, *map(Key, ("tn", "fp", "fn", "tp", "conf", "spread", "prev", "refer"))),
    build=_build,
    tabs=(
        Tab("Threshold", (View(token="threshold", board=_blank, below=_first),)),
        Tab("Score and ROC", (View(token="score", board=_blank, below=lambda link, scene: views.score(scene)),)),
        Tab("Regions", (View(token="regions", board=_blank, below=lambda link, scene: views.plane(link, scene)),)),
        Tab(
            "Calibration",
            (
                View(
                    token="calibration", board=_blank, below=lambda link, scene: probabilities.reliability(link, scene)
                ),
            ),
        ),
        Tab(
            "Models", (View(token="models", board=_blank, below=lambda link, scene: probabilities.models(link, scene)),)
        ),
        Tab("In use", (View(token="use", board=_blank, below=lambda link, scene: views.in_use(link, scene)),)),
    ),
    exports=_exports,
    thumbnail=thumbnail.picture,
    onward=_onward,
    maths=Path(__file__).with_name("maths.md"),
)
