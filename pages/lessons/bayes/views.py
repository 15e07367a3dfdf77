"""Deeper views of Bayesian regression: updating, evidence, unknown noise and coverage."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import streamlit as st

from core import bayes, features, intervals, splits, updating
from core.errors import DataError
from pages.ui import text
from pages.ui.cache import cached
from pages.ui.charts import axes, draw
from pages.ui.charts.plot import Series
from pages.ui.data import sources
from pages.ui.data.regression import Data
from pages.ui.lesson import plots
from pages.ui.lesson.penalised import MAX_DEGREE, Model
from pages.ui.text import number, percent

from . import charts
from . import scene as scenes
from .bands import canvas, points
from .scene import Beliefs, Scene

_NEW_POINTS = 200
_LEVELS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)
_WORK = 4e9  # multiplications that one view may spend on repeated fits


def update(scene: Scene) -> None:
    data, beliefs = scene.data, scene.beliefs
    scaling, centre = _line_units(data)
    x, y = scaling.transform(data.x[scene.rows])[:, 0], data.y[scene.rows] - centre
    outlines, reach = updating.line_outlines(x, y, **beliefs.arguments), 3 * max(beliefs.sigma_w, data.y.std() / 2)
    left, right = st.columns(2)
    with left:
        draw.chart(
            charts.WEIGHT_SPACE,
            axes.Axis("Intercept", -reach, reach),
            axes.Axis("Slope", -reach, reach),
            prior=tuple(outlines.prior.T),
            likelihood=tuple(outlines.likelihood.T),
            posterior=tuple(outlines.posterior.T),
            mode=tuple(outlines.mean),
        )
    with right:
        x_axis, y_axis = plots.plane(data)
        ends, rows = x_axis.grid(2), draw.some(scene.rows)
        line = bayes.posterior(x, y, **beliefs.arguments, standardize=False, penalize_intercept=True)
        lines = centre + line.sample_curves(scaling.transform(ends), 20, data.rng(sources.EXPERIMENTS)).T
        draw.chart(
            charts.LINES, x_axis, y_axis, samples=draw.family(ends, lines), training=(data.x[rows], data.y[rows])
        )
    draw.reading(
        f"Take a straight line, so that there are two weights to draw. The **prior** says which lines were plausible "
        f"beforehand, the **likelihood** which ones explain the data, and the **posterior** is their product. After "
        f"{text.count(scene.seen, 'observation')} the slope is {number(outlines.mean[1])} with standard deviation "
        f"**{number(outlines.sd[1])}**; the prior's was {number(beliefs.sigma_w)}."
    )
    draw.remarks(
        f"Each outline is where its function falls to 1/20 of its peak. Here {data.design.names[0]} is standardised "
        f"and {data.target} is centred, and both weights have the prior."
    )


def evidence(scene: Scene) -> None:
    data, model = scene.data, scene.beliefs.model
    logs = _evidence_by_degree(data, model.textbook)
    degrees, best = np.arange(1, len(logs) + 1), int(logs.argmax()) + 1
    x, y = axes.counting("Polynomial degree", 1, MAX_DEGREE), axes.around("Log evidence", logs)
    draw.chart(charts.EVIDENCE, x, y, evidence=(degrees, logs), best=(best,), chosen=(model.degree,))
    draw.reading(
        "The evidence is how probable a model made the data before it saw them. "
        "A flexible model spreads its bets over more data sets, so it pays for weights that it doesn't need. "
        f"On all {len(data.train):,} training rows it is highest at **degree {best}**, "
        "and no rows were held out to find that."
    )
    stopped = f"Degrees above {len(logs)} would take too long on this table." if len(logs) < MAX_DEGREE else ""
    draw.remarks("Each degree has the σ and σ_w that suit it best.", stopped)


def unknown_noise(scene: Scene) -> None:
    data, level, width = scene.data, scene.level, len(scene.posterior.weights)
    if scene.seen < width + 2:
        raise DataError(
            f"Without a prior, {width + 1} weights and the noise need at least {width + 2} observations. "
            "Move the slider to the right, or lower the degree."
        )
    fit, covered = _reference(data, scene.beliefs.model, scene.seen, level)
    x, y, places, X = canvas(scene)
    student = fit.predict(X)
    bands = {
        "student": student.interval(level),
        "gaussian": replace(student, degrees_of_freedom=np.inf).interval(level),
    }
    series: dict[str, Series] = {name: (places, *band) for name, band in bands.items()}
    if not data.is_curve:
        series = {f"{name}_rows": plots.uprights(places, *band) for name, band in bands.items()}
    draw.chart(charts.UNKNOWN_NOISE, x, y, **series, **points(scene))
    draw.reading(
        f"Usually σ is unknown too. With a flat prior it is estimated as {number(fit.noise_variance**0.5)} on "
        f"{fit.degrees_of_freedom:,} degrees of freedom, and the doubt about it widens the interval into a Student-t: "
        f"the classical prediction interval. At the {level:.0%} level it holds **{percent(covered[0])}** of the test "
        f"rows; taking the estimate for the truth holds {percent(covered[1])}."
    )
    draw.remarks(*fit.notes)


def coverage(scene: Scene) -> None:
    data, level = scene.data, scene.level
    if scene.seen < 2:
        raise DataError("A conformal interval needs rows to fit and rows to measure on. Move the slider to the right.")
    study, repeats = _study(data, scene.beliefs, scene.seen, level)
    curves = {name: (study.levels, getattr(study, name)) for name in ("predictive", "mean_band", "conformal")}
    x, y = axes.shares("Nominal level"), axes.shares("New points inside")
    draw.chart(charts.CALIBRATION, x, y, diagonal=([0, 1], [0, 1]), **curves)
    at, half = study.levels.tolist().index(level), study.levels.tolist().index(0.5)
    held = f"**{percent(study.predictive[at])}** of new points"
    measured = f"holds **{percent(study.conformal[at])}**"
    if intervals.conformal_margin(np.zeros(scene.seen // 2), level) == np.inf:
        measured = f"with only {scene.seen // 2} of those it is **infinitely wide** at this level"
    if at != half:
        held += f", and at 50% it holds {percent(study.predictive[half])}"
        measured += f"; at 50% it holds {percent(study.conformal[half])}"
    draw.reading(
        f"At the {level:.0%} level the band for a new point holds {held}. Its promise rests on the model. "
        f"A split-conformal interval just measures the misses on half of the rows, and {measured}."
    )
    how = "fresh samples" if data.population else "random splits"
    draw.remarks(
        f"Averaged over {repeats} {how}." if repeats > 1 else "Measured once, on the test rows.",
        "To break the model, make the noise skewed or uneven." if data.population else "",
        "Conformal intervals hold on average over x, for new rows that are like the old ones.",
        "" if study.conformal_is_finite else "With this few rows, those at the highest levels are infinitely wide.",
    )


@cached
def _line_units(data: Data) -> tuple[features.Scaling, float]:
    return features.standardizer(data.x[data.train]), float(data.y[data.train].mean())


@cached
def _evidence_by_degree(data: Data, textbook: bool) -> np.ndarray:
    rows, width = len(data.y), len(data.design.names)
    widest = min(features.MAX_FEATURES, features.MAX_CELLS / rows, (_WORK / rows) ** 0.5)
    degrees = range(1, int(np.clip(widest // width, 1, MAX_DEGREE)) + 1)
    return np.array([scenes.evidence(data, Model(degree, textbook)).log_evidence for degree in degrees])


@cached
def _reference(data: Data, model: Model, count: int, level: float) -> tuple[bayes.ReferencePosterior, list[float]]:
    fit = bayes.reference_posterior(*scenes.first_rows(data, model, count))
    student = fit.predict(scenes.expand(data, model, data.design.X[data.test]))
    both = (student, replace(student, degrees_of_freedom=np.inf))
    return fit, [intervals.coverage(data.y[data.test], *new.interval(level)) for new in both]


@cached
def _study(data: Data, beliefs: Beliefs, count: int, level: float) -> tuple[intervals.CoverageStudy, int]:
    model, rng = beliefs.model, data.rng(sources.EXPERIMENTS)
    X = scenes.expand(data, model, data.design.X)
    repeats = 1 if data.ordered else int(np.clip(_WORK / 4 / (len(X) * (X.shape[1] + 40) ** 2), 1, 60))

    def samples() -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]]:
        for _ in range(repeats):
            if data.population:
                x, y = data.population.draw(count + _NEW_POINTS, rng)
                fresh = scenes.expand(data, model, x)
                yield fresh[:count], y[:count], fresh[count:], y[count:]
            else:
                train, test = (
                    splits.hold_out(len(X), data.test_share or 0, rng) if repeats > 1 else (data.train, data.test)
                )
                yield X[train[:count]], data.y[train[:count]], X[test], data.y[test]

    def fit(X: np.ndarray, y: np.ndarray) -> bayes.Posterior:
        return bayes.posterior(X, y, **beliefs.arguments, standardize=False, penalize_intercept=model.textbook)

    return intervals.coverage_study(samples(), fit, sorted({*_LEVELS, level})), repeats
