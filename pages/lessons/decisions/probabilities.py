"""Deeper views of where a rule's probabilities come from: their calibration, and the model that learns them."""

from dataclasses import replace

import numpy as np
import streamlit as st

from core import calibration, classifiers, decision, excess_risk, splits
from pages.ui.cache import cached
from pages.ui.charts import axes, draw
from pages.ui.data import sources
from pages.ui.data.classification import FOLDS, Real, Simulated
from pages.ui.lesson import plots
from pages.ui.links import controls
from pages.ui.links.link import Link
from pages.ui.links.settings import Number, Steps
from pages.ui.text import number

from . import charts, threshold
from .scene import Scene

_CONFIDENCE = Steps(
    "conf", "Overconfidence: the model's log-odds are multiplied by", 3.0, (0.2, 0.33, 0.5, 1.0, 2.0, 3.0, 5.0)
)
_SPREAD = Number("spread", "Spread of the positive class (1 makes the best boundary straight)", 2.0, 1, 3, 0.25)
_CASES, _SIZES, _REPEATS = 5_000, (10, 20, 50, 100, 200, 500, 1_000), 30


def reliability(link: Link, scene: Scene) -> None:
    cases, seed, confidence = scene.cases, 0, 1.0
    if isinstance(cases, Simulated):
        controls.slider(link, _CONFIDENCE)
        seed, confidence = link.get(sources.SEED), link.get(_CONFIDENCE)
    versions = _calibrated(cases, seed, confidence)
    (given, before, _), (mended, after, _) = versions
    left, right = st.columns([3, 2])
    with left:
        draw.chart(
            charts.RELIABILITY,
            threshold.probability_axis(scene, "Predicted probability of"),
            axes.shares("Share that really were"),
            diagonal=([0, 1], [0, 1]),
            given=(given.predicted, given.observed),
            spread=plots.uprights(given.predicted, given.low, given.high),
            recalibrated=(mended.predicted, mended.observed),
        )
    risks = [decision.table_risk(ranking.table(scene.loss), scene.loss) for ranking in (before, after)]
    with right:
        rows = zip(("As predicted", "Recalibrated"), risks, (brier for *_, brier in versions), strict=True)
        draw.table(("Probabilities", "Mean loss", "Brier score"), rows)
        draw.remarks(
            "The Brier score is the mean squared error of the probabilities. Recalibration is a logistic curve, "
            "fitted without the rows that it is scored on.",
            f"Measured on {_CASES:,} simulated cases." if isinstance(cases, Simulated) else "",
        )
    draw.reading(
        "A threshold from costs assumes that the probabilities mean what they say, which puts the points on the "
        f"diagonal. Taken as they are, these give a mean loss of **{number(risks[0])}**; recalibrated, "
        f"**{number(risks[1])}**."
    )


def models(link: Link, scene: Scene) -> None:
    cases, spread, seed = scene.cases, 1.0, 0
    if isinstance(cases, Simulated):
        controls.slider(link, _SPREAD)
        spread, seed = link.get(_SPREAD), link.get(sources.SEED)
    curves = _learning(cases, tuple(scene.loss.flat), spread, seed)
    known = curves if isinstance(curves, excess_risk.LearningCurves) else None
    sizes, floor = curves.sizes, [known.bayes_risk] if known else []
    left, right = st.columns(2)
    with left:
        draw.chart(
            charts.LEARNING,
            axes.logarithmic("Training rows", sizes[0] / 1.05, sizes[-1] * 1.05),
            axes.around("Mean loss on new cases", curves.risk, floor),
            classifiers.MODELS,
            bayes={"y": floor} if known else None,
            **{model: (sizes, risks) for model, risks in zip(curves.models, curves.risk, strict=True)},
        )
    titles = [classifiers.MODELS[model] for model in curves.models]
    with right:
        ends = (f"{sizes[0]} rows", f"{sizes[-1]:,} rows")
        if known:
            parts = np.column_stack([known.approximation, known.estimation[:, [0, -1]]])
            rows = ((title, *values) for title, values in zip(titles, np.where(parts > 1e-9, parts, 0), strict=True))
            draw.table(("Excess risk", "Approximation", *(f"Estimation, {end}" for end in ends)), rows)
        else:
            draw.table(("Mean loss", *ends), zip(titles, curves.risk[:, 0], curves.risk[:, -1], strict=True))
    lesson = "The Bayes risk of real data is unknown, so the excess over it can be split on simulated data only."
    if known:
        lesson = (
            f"Each one's excess over the Bayes risk, {number(known.bayes_risk)}, is **approximation** error (the best "
            "boundary of its shape isn't the best there is) plus **estimation** error (the fit misses that boundary)."
        )
    draw.reading(
        "Logistic regression is discriminative: it learns the probability directly. The others are generative: they "
        f"learn what each class looks like, and apply Bayes' rule. {lesson}"
    )
    own_settings = (
        "This comparison splits at random and has its own model settings: the row order and the penalty don't apply."
    )
    stubborn = (
        "When a model is wrong, some estimation error stays for good, since the fit aims at likelihood, "
        "not at your costs."
    )
    draw.remarks("All four see the same samples; the lines are means over them.", stubborn if known else own_settings)


@cached
def _calibrated(
    cases: Simulated | Real, seed: int, confidence: float
) -> list[tuple[calibration.Reliability, decision.Ranking, float]]:
    """The probabilities as predicted, and then recalibrated."""
    rng = sources.rng(seed, sources.EXPERIMENTS)
    if isinstance(cases, Real):
        y, p = cases.y, cases.p
    else:
        X, labels = cases.tally.draw(_CASES, rng)
        y, p = labels.astype(float), calibration.distort(cases.tally.probability(X), confidence)
    both = (p, calibration.out_of_sample(y, p, splits.folds(len(y), min(FOLDS, len(y)), rng, y)))
    return [(calibration.reliability(y, each), decision.rank(y, each), calibration.brier(y, each)) for each in both]


@cached
def _learning(cases: Simulated | Real, cells: tuple[float, ...], spread: float, seed: int) -> excess_risk.Curves:
    arguments = (
        np.reshape(cells, (2, 2)),
        tuple(classifiers.MODELS),
        _SIZES,
        _REPEATS,
        sources.rng(seed, sources.EXPERIMENTS),
    )
    if isinstance(cases, Real):
        return excess_risk.held_out_curves(cases.design.X, cases.design.y, *arguments)
    return excess_risk.learning_curves(replace(cases.tally, spread=spread, inputs=2), *arguments)
