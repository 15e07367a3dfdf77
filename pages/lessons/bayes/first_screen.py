"""Plausible curves and two bands, as points arrive."""

from dataclasses import replace

import numpy as np

from core import ridge
from pages.ui import text
from pages.ui.charts import axes, draw
from pages.ui.charts.moving import each, said
from pages.ui.charts.plot import Plot, Series
from pages.ui.charts.words import Block
from pages.ui.data import sources
from pages.ui.lesson.board import Board
from pages.ui.links import controls
from pages.ui.links.link import Link
from pages.ui.text import brief, number, percent

from . import canvas, charts
from .scene import Scene, evidence, first_rows, is_hopeless

_PLAUSIBLE = 6
_HOPELESS = (
    "In the textbook form one prior covers the intercept and every raw input, whatever its size, and here the fit "
    "can't follow the data. **Use the standard form** instead."
)


def board(scene: Scene) -> Board:
    data, level, on = scene.data, scene.level, canvas.of(scene)
    forecasts = [posterior.predict(on.features) for posterior in scene.posteriors]
    series: dict[str, Series | None] = {
        "predictive": on.band(np.array([new.interval(level) for new in forecasts])),
        "mean_band": on.band(np.array([new.mean_interval(level) for new in forecasts])),
        "test": on.test if scene.detail or not data.is_curve else None,
    }
    if data.is_curve:
        drawn = (
            belief.sample_curves(on.features, _PLAUSIBLE, data.rng(sources.EXPERIMENTS)) for belief in scene.posteriors
        )
        series["samples"] = draw.family(on.places, each([curves.T for curves in drawn]))
        series["training"] = canvas.arriving(scene)
    if data.is_curve and scene.detail:
        series["fit"] = on.places, each([new.mean for new in forecasts])
        series["ridge"] = on.places, each([_ridge(scene, count, on.features) for count in scene.counts])
        series["truth"] = (on.places, data.population.mean(on.places)) if data.population else None
    subject = "the curve" if data.is_curve else "the average"
    headlines = (
        f"{_when(count)}, {subject} is typically known to **±{number(inner)}**, but the next point only to "
        f"**±{number(outer)}**: more data never remove its noise."
        for count, (inner, outer) in zip(scene.counts, scene.reaches, strict=True)
    )
    curves = "Each thin line is a curve that could have produced the points seen. " if data.is_curve else ""
    inside = "the *true curve*" if data.is_curve else "the *average* of such rows"
    reading: list[Block] = [
        f"{curves}The inner band is where the model is {level:.0%} sure that {inside} lies. A single point "
        "also has noise of its own, so it needs the outer band.",
        said(
            f"Of {text.count(len(data.test), 'test point')} that the model hasn't seen, the outer band holds "
            f"**{percent(outer)}**. It aims at {level:.0%}; luck, above all with few points seen, or a wrong model can "
            f"put it off. The inner band isn't meant to hold points, and holds **{percent(inner)}**."
            for inner, outer in scene.coverage
        ),
    ]
    pictures = [Plot(charts.BANDS if data.is_curve else charts.ROW_INTERVALS, on.x, on.y, series)]
    if scene.detail:
        pictures.append(_held(scene))
    if _shows_beliefs(scene):
        reading.append(_beliefs_in_words(scene))
    notes = () if data.population else evidence(data, scene.beliefs.model).notes
    return Board(
        _HOPELESS if is_hopeless(scene) else said(headlines),
        tuple(pictures),
        tuple(reading),
        (
            "Each ± is half the height of its band: the middle value over the test points.",
            scene.beliefs.model.description if scene.detail else "",
            canvas.sampled(scene),
            *notes,
            *scene.posteriors[-1].notes,
        ),
    )


def beside(link: Link, scene: Scene) -> None:
    if is_hopeless(scene):
        changes = dict.fromkeys(("book", "sigma", "sw", "lam"))
        controls.button(link, "Use the standard form", changes, key="standard", type="primary")
    if _shows_beliefs(scene):
        beliefs(link, scene)


def beliefs(link: Link, scene: Scene) -> None:
    controls.slider(link, scene.sigma_slider)
    controls.slider(link, scene.sigma_w_slider)


def thumbnail(scene: Scene) -> Plot:
    on, data, count = canvas.of(scene), scene.data, scene.counts.index(20)
    new, rows = scene.posteriors[count].predict(on.features), data.train[:20]
    bands = {"predictive": new.interval(scene.level), "mean_band": new.mean_interval(scene.level)}
    series: dict[str, Series] = {name: (on.places, *ends) for name, ends in bands.items()}
    return Plot(charts.BANDS, on.x, on.y, series | {"training": (data.x[rows], data.y[rows])})


def _when(count: int) -> str:
    return f"After **{text.count(count, 'point')}**" if count else "Before any data"


def _shows_beliefs(scene: Scene) -> bool:
    return scene.detail or scene.beliefs_are_set


def _beliefs_in_words(scene: Scene) -> str:
    start = "σ and σ_w start at the values that make all the training rows, seen or not, most probable."
    if scene.data.population:
        start = "σ starts at the true noise."
    penalty = scene.posteriors[-1].penalty
    if scene.follows_ridge:
        start = f"σ_w follows ridge's λ = {brief(penalty)} until you move it."
    return (
        "The model assumes noise of standard deviation **σ** and, before any data, weights of about **σ_w**: its "
        "**prior**. The centre of the bands, the **posterior mean**, is the ridge fit at "
        f"λ = σ²/σ_w² = {number(penalty)}. {start}"
    )


def _held(scene: Scene) -> Plot:
    counts = np.array(scene.counts, dtype=float)
    counts[counts == 0] = np.nan  # a log axis has no place for it
    series: dict[str, Series] = {
        "mean_band": (counts[counts > 0], scene.coverage[counts > 0, 0]),
        "predictive": (counts[counts > 0], scene.coverage[counts > 0, 1]),
        "level": {"y": scene.level},
        "now": (each(counts), each(scene.coverage)),
    }
    x, y = axes.logarithmic("Points seen", 0.9, counts[-1] * 1.1), axes.shares("Test points inside")
    return Plot(charts.HELD, x, replace(y, high=1.1, ticks=(0, 0.25, 0.5, 0.75, 1)), series)


def _ridge(scene: Scene, count: int, features: np.ndarray) -> np.ndarray:
    """Fitted afresh, to show that it lands on the posterior mean."""
    if not count:
        return np.full(len(features), np.nan)
    beliefs = scene.beliefs
    rows, penalty = first_rows(scene.data, beliefs.model, count), (beliefs.sigma / beliefs.sigma_w) ** 2
    path = ridge.path(*rows, [penalty], standardize=False, penalize_intercept=beliefs.model.textbook)
    return path.predict(features)[:, 0]
