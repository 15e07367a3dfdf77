"""Deeper views of risk: quantiles, an input, classes, and samples."""

import numpy as np
import streamlit as st

from core import risk
from pages.ui import text
from pages.ui.cache import cached
from pages.ui.charts import axes, draw
from pages.ui.data import sources
from pages.ui.lesson import plots
from pages.ui.links import controls
from pages.ui.links.link import Link
from pages.ui.links.settings import Number
from pages.ui.text import number, percent

from . import charts
from .scene import MEAN_WAIT, Scene

_QUANTILE = Number("q", "Quantile level τ", 0.9, 0.05, 0.95, 0.05)
_GROUPS, _SAMPLES, _LARGEST_SAMPLE = 12, 15, 10_000


def prediction_axis(scene: Scene) -> axes.Axis:
    return axes.Axis("Prediction", scene.slider.values[0], scene.slider.values[-1])


def pinball(link: Link, scene: Scene) -> None:
    controls.slider(link, _QUANTILE)
    level, outcomes, x = link.get(_QUANTILE), scene.outcomes, prediction_axis(scene)
    best, yours = outcomes.quantile(level), outcomes.pinball_risk(scene.prediction, level)
    x = axes.around(x.title, [x.low, x.high, best], margin=0)
    curve = outcomes.pinball_risk(x.grid(), level)
    y = axes.from_zero("Pinball risk", curve)
    draw.chart(charts.PINBALL, x, y, risk=(x.grid(), curve), quantile=(best,), yours=(scene.prediction, yours))
    draw.reading(
        f"Suppose each unit too low costs {level:.2f} and each unit too high {1 - level:.2f}. The best prediction is "
        f"then the {level:.0%} quantile, **{number(best)}**, with risk {number(outcomes.pinball_risk(best, level))}; "
        f"yours has {number(yours)}. At τ = 0.5 this is half the absolute loss, and the quantile is the median."
    )


def along_x(scene: Scene) -> None:
    places, rows = _conditional(scene)
    predictors = {
        "You": np.full(len(places.x), scene.prediction),
        "Median curve": places.quantiles(0.5),
        "Mean curve": places.means,
    }
    yours, median, mean = splits = [places.split(values) for values in predictors.values()]
    ends = [places.split(np.full(len(places.x), end)).risk for end in (scene.slider.values[0], scene.slider.values[-1])]
    left, right = st.columns([3, 2])
    with left:
        x = axes.around(scene.data.design.names[0] if scene.data else "Hour of the day", rows[0], margin=0.02)
        y = axes.around(scene.name, places.means, [scene.slider.values[0], scene.slider.values[-1]])
        curves = dict(zip(("yours", "median", "mean"), ((places.x, h) for h in predictors.values()), strict=True))
        draw.chart(charts.ALONG_X, x, y, rows=rows, **curves)
    with right:
        order, risks = np.arange(3.0), np.array([split.risk for split in splits])
        bars = {
            "noise": plots.columns_of(order, 0, mean.noise),
            "distance": plots.columns_of(order, mean.noise, risks),
        }
        draw.chart(charts.SPLIT, axes.categories(*predictors), axes.from_zero("Squared risk", ends), **bars)
    absolute = [number(places.absolute_risk(predictors[name])) for name in ("Median curve", "Mean curve")]
    draw.reading(
        f"Once x is known, the best prediction is a curve. Your constant has squared risk **{number(yours.risk)}**: "
        f"noise {number(yours.noise)} plus squared distance from the mean curve {number(yours.distance)}. The mean "
        f"curve leaves only the noise, where the median curve has {number(median.risk)}. Under absolute loss the "
        f"median curve is best: {absolute[0]}, against {absolute[1]} for the mean curve."
    )
    if scene.data:
        draw.remarks(
            f"Here x is cut into {text.count(len(places.x), 'group')} of rows, "
            "and “noise” is the variance within them.",
            plots.sampled(len(rows[0]), len(scene.data.y)),
        )


def classes(scene: Scene) -> None:
    p = 1 - float(scene.outcomes.share_below(scene.prediction))
    wrong = risk.zero_one_risks([0, 1, p])
    draw.chart(
        charts.CLASSES,
        axes.shares("Chance that the answer is “yes”"),
        axes.shares("Chance of guessing wrong"),
        no=([0, 1], wrong[:2, 0]),
        yes=([0, 1], wrong[:2, 1]),
        yours=(p, wrong[2].min()),
    )
    guess = "“yes”" if wrong[2, 1] <= wrong[2, 0] else "“no”"
    draw.reading(
        f"Now ask a yes-or-no question: will the outcome be above {scene.slider.show(scene.prediction)}? That happens "
        f"{percent(p)} of the time. If every wrong guess costs 1 (zero-one loss), guess the more probable answer, "
        f"**{guess}**. You will be wrong {percent(wrong[2].min())} of the time, and no guess does better."
    )


def convergence(link: Link, scene: Scene) -> None:
    samples = _samples(scene, link.get(sources.SEED))
    sizes = np.unique(np.geomspace(1, _LARGEST_SAMPLE, 70).round()).astype(int)
    running = np.array([risk.running_squared_risk(sample, scene.prediction) for sample in samples])
    true = float(scene.outcomes.squared_risk(scene.prediction))
    x = prediction_axis(scene)
    draw.chart(
        charts.CONVERGENCE,
        axes.logarithmic("Sample size n", 1, _LARGEST_SAMPLE),
        axes.from_zero("Squared risk of your prediction", scene.outcomes.squared_risk([x.low, x.high])),
        samples=draw.family(sizes, running[:, sizes - 1]),
        risk={"y": true},
    )
    few, many = (
        f"{number(running[:, n - 1].min())} to {number(running[:, n - 1].max())}" for n in (10, _LARGEST_SAMPLE)
    )
    draw.reading(
        f"In practice the risk, here **{number(true)}**, is unknown. We have only the mean loss on a sample: the "
        f"empirical risk. Over {_SAMPLES} samples it runs from {few} with 10 observations, and from {many} with "
        f"{_LARGEST_SAMPLE:,}."
    )
    draw.remarks("The table stands in for the population, and samples are drawn from it." if scene.data else "")


@cached
def _conditional(scene: Scene) -> tuple[risk.Conditional, tuple[np.ndarray, np.ndarray]]:
    """The distribution at each x, and some observations to draw."""
    if data := scene.data:
        rows = draw.some(data.train)
        return risk.grouped(data.x, data.y, min(_GROUPS, len(data.y) // 5 + 1)), (data.x[rows], data.y[rows])
    places, rng = risk.daily_waits(MEAN_WAIT, scene.skewness or 1), sources.rng(0)
    return places, (np.repeat(places.x, 8), np.concatenate([outcome.draw(8, rng) for outcome in places.outcomes]))


@cached
def _samples(scene: Scene, seed: int) -> np.ndarray:
    return scene.outcomes.draw(_SAMPLES * _LARGEST_SAMPLE, sources.rng(seed)).reshape(_SAMPLES, -1)
