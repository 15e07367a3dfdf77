"""Risk: which prediction is best depends on the loss."""

import streamlit as st

from pages.lessons.risk import charts, views
from pages.lessons.risk import scene as scenes
from pages.site import shell
from pages.ui.charts import axes, draw
from pages.ui.lesson import exports
from pages.ui.lesson import runner as lesson
from pages.ui.links import controls
from pages.ui.text import number

link = shell.begin()
scene = scenes.build(link)
outcomes, yours, figures = scene.outcomes, scene.prediction, scene.figures
lesson.introduce(link, scene.data)
controls.slider(link, scene.slider)


def two_losses() -> None:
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


def risks() -> exports.Columns:
    steps = scene.slider.values
    return {
        "prediction": steps,
        "squared risk": outcomes.squared_risk(steps),
        "absolute risk": outcomes.absolute_risk(steps),
    }


controls.tabs(
    link,
    {
        "losses": ("Two losses", two_losses),
        "pinball": ("Unequal costs", lambda: views.pinball(link, scene)),
        "input": ("With an input", lambda: views.along_x(scene)),
        "classes": ("Yes or no", lambda: views.classes(scene)),
        "samples": ("From a sample", lambda: views.convergence(link, scene)),
    },
)
lesson.qualify(scene.data)
exports.offer(link, scene.data, scene.code, {"Risk by prediction": risks})
lesson.step_to(link, "least_squares", "find the mean curve from data, by least squares")
shell.maths(r"""
The risk of a predictor $h$ is its expected loss, $R(h) = E[L(Y, h(X))]$. For a constant $c$, with $\mu = E[Y]$,

$$
E[(Y-c)^2] = E[(Y-\mu)^2] + (\mu - c)^2
$$

because the cross term averages to zero. Only the last term depends on $c$, so the mean is best. Applied at each $x$,
this makes $E[Y \mid X]$ the best predictor, and splits any other's risk into noise plus distance.

The pinball loss charges $\tau$ for each unit too low and $1-\tau$ for each unit too high. The slope of its risk is
$P(Y \le c) - \tau$, which crosses zero at the $\tau$-quantile. Absolute loss is twice the case $\tau = \tfrac12$.

Under zero-one loss, guessing class $k$ has risk $1 - P(Y = k \mid x)$, so the most probable class is best.

The empirical risk $\frac1n \sum_i L(y_i, h(x_i))$ of a *fixed* $h$ tends to $R(h)$ as $n$ grows.
""")
