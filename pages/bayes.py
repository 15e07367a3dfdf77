"""Bayesian regression: a band for the curve is not a band for new points."""

import numpy as np
import streamlit as st

from pages.lessons.bayes import bands, views
from pages.lessons.bayes import scene as scenes
from pages.site import shell
from pages.ui import text
from pages.ui.charts import draw
from pages.ui.lesson import exports, penalised
from pages.ui.lesson import runner as lesson
from pages.ui.links import controls
from pages.ui.text import brief, number, percent

link = shell.begin()
scene = scenes.build(link)
data, beliefs, posterior, figures = scene.data, scene.beliefs, scene.posterior, scene.figures
lesson.introduce(link, data)
controls.slider(link, scene.slider, idle_in=("evidence",))


def two_bands() -> None:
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


def with_intervals(X: np.ndarray) -> exports.Columns:
    new = posterior.predict(scene.expand(X))
    return {
        **exports.interval_columns(new.mean, new.interval(scene.level), scene.level),
        "sd": new.sd,
        "sd of the curve": new.mean_sd,
    }


def coefficients() -> exports.Columns:
    basis = penalised.basis(data, beliefs.model)
    return exports.coefficient_columns(basis, data.design.names, {"posterior mean": scenes.mean_on_basis(scene)})


def coverage() -> exports.Columns:
    held = {
        "share in the band for the curve": scene.coverage[:, 0],
        "share in the band for a new point": scene.coverage[:, 1],
    }
    return {"observations seen": scene.slider.values, **held}


controls.tabs(
    link,
    {
        "bands": ("Two bands", two_bands),
        "update": ("Prior to posterior", lambda: views.update(scene)),
        "evidence": ("Evidence", lambda: views.evidence(scene)),
        "noise": ("Unknown noise", lambda: views.unknown_noise(scene)),
        "coverage": ("Does it hold?", lambda: views.coverage(scene)),
    },
)
for column, slider in zip(st.columns(2), (scene.sigma_slider, scene.sigma_w_slider), strict=True):
    with column:
        controls.slider(link, slider, idle_in=("evidence", "noise"))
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
lesson.qualify(data)
exports.offer(
    link,
    data,
    scene.code,
    {
        "Intervals": lambda: exports.row_columns(data, with_intervals, scene.seen),
        "Coefficients": coefficients,
        "Coverage": coverage,
    },
    exports.Predictor(
        data.design,
        with_intervals,
        f"Intervals are the posterior predictive ones after {text.count(scene.seen, 'observation')}.",
        scene.rows if scene.seen else None,
    ),
)
lesson.step_to(link, "decisions", "turn a probability into a decision")
shell.maths(r"""
Suppose $y = w^\top \phi(x)$ plus $N(0, \sigma^2)$ noise, and believe beforehand that $w \sim N(0, \sigma_w^2 I)$.
Posterior $\propto$ likelihood $\times$ prior is then Gaussian, with covariance and mean

$$
S = \left(\Phi^\top \Phi / \sigma^2 + I / \sigma_w^2\right)^{-1}, \qquad m = S \, \Phi^\top y / \sigma^2
$$

Its logarithm is
$-\left(\lVert y - \Phi w \rVert^2 + \frac{\sigma^2}{\sigma_w^2} \lVert w \rVert^2\right) / 2\sigma^2$ plus
a constant, so its peak (the MAP) is ridge with $\lambda = \sigma^2 / \sigma_w^2$.

At a new $x$ the **curve** has variance $\phi^\top S \phi$, which data remove. A **new point** has variance
$\sigma^2 + \phi^\top S \phi$, and $\sigma^2$ stays. A free intercept has a flat prior: it needs one point before
anything can be said, and adds its own uncertainty. Switch to the textbook form to start from the prior alone.
""")
