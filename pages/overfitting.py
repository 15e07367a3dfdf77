"""Overfitting: a lower training error is not a better model."""

import numpy as np
import streamlit as st

from core import features, least_squares
from pages.lessons.overfitting import charts, views
from pages.lessons.overfitting import scene as scenes
from pages.site import shell
from pages.ui.charts import axes, draw
from pages.ui.lesson import exports, plots
from pages.ui.lesson import runner as lesson
from pages.ui.links import controls
from pages.ui.text import number

link = shell.begin()
scene = scenes.build(link)
data, fits, degree = scene.data, scene.fits, scene.degree
lesson.introduce(link, data)
controls.slider(link, scenes.DEGREE)


def predict(X: np.ndarray) -> np.ndarray:
    return fits.curve.predict(X)[:, degree]


def fit_and_errors() -> None:
    degrees, best = fits.curve.degrees, fits.best
    errors = {"training": fits.training, "test": fits.test, "left_out": fits.leave_one_out}
    left, right = st.columns(2)
    with left:
        x, y = plots.plane(data)
        draw.chart(charts.POLYNOMIAL, x, y, fit=(x.grid(), predict(x.grid())), **plots.scatter(data))
    with right:
        floor = [data.population.noise_variance] if data.population else []
        y = axes.errors(plots.ERROR, [fits.training[0], fits.test.min(), *floor], *errors.values())
        shown = {name: np.maximum(values, y.low) for name, values in errors.items()}
        draw.chart(
            charts.ERRORS,
            views.DEGREES,
            y,
            risk=None if fits.risk is None else (degrees, fits.risk),
            floor={"y": floor} if floor else None,
            best=(best,),
            chosen=(degree,),
            gap=plots.uprights(degree, shown["training"][degree], shown["test"][degree]),
            **{name: (degrees, values) for name, values in shown.items()},
        )
    verdict = "Leave-one-out, which predicts each training row from the others, picks "
    if degree == best:
        verdict += "**this degree** as the best."
    else:
        verdict += (
            f"**degree {best}**, with training error {number(fits.training[best])} and test error "
            f"{number(fits.test[best])}."
        )
    draw.reading(
        f"Degree {degree} has mean squared error **{number(fits.training[degree])}** on the training rows that it was "
        f"fitted to, and **{number(fits.test[degree])}** on test rows: a gap of {number(scene.figures['gap'])}. "
        f"{verdict} Training error can't choose, because it never rises with the degree."
    )
    suggested = data.table and data.table.upload and "x1" not in link.query()
    draw.remarks(
        plots.typical_miss(data, fits.test[degree]),
        "The input was suggested from all rows, so among many weak ones its test error may flatter."
        if suggested
        else "",
        plots.sampled_points(data),
        plots.floored(y, *errors.values()),
        *fits.curve.notes,
    )


def by_degree() -> exports.Columns:
    known = {} if fits.risk is None else {"true risk": fits.risk}
    errors = {"training MSE": fits.training, "test MSE": fits.test, "leave-one-out MSE": fits.leave_one_out}
    return {"degree": fits.curve.degrees, **errors, **known}


def coefficients() -> exports.Columns:
    x, y, used = data.x[data.train], data.y[data.train], min(degree, fits.curve.highest_unique_degree)
    if not used:
        return {"term": ["intercept"], "coefficient": least_squares.fit_polynomial(x, y, 0).coefficients}
    basis = features.polynomial_basis(x, used)
    fit = least_squares.fit(basis.transform(x), y)
    return exports.coefficient_columns(basis, data.design.names, {"coefficient": (fit.intercept, fit.weights)})


controls.tabs(
    link,
    {
        "fit": ("Fit and error", fit_and_errors),
        "bias": ("Bias and variance", lambda: views.redraws(scene)),
        "learning": ("More data", lambda: views.learning(scene)),
        "folds": ("Folds", lambda: views.folds(scene)),
    },
)
lesson.qualify(data)
tables = {
    "Error by degree": by_degree,
    "Coefficients": coefficients,
    "Fitted rows": lambda: exports.row_columns(data, lambda X: {"prediction": predict(X)}),
}
exports.offer(link, data, scene.code, tables, exports.conformal(data, predict))
carried = {"deg": str(max(degree, 1))} | ({"x": link.spelled_out("x1")["x1"]} if data.table else {})
lesson.step_to(link, "ridge", f"keep degree {max(degree, 1)}, and tame it by shrinking its weights", carried)
shell.maths(r"""
Every polynomial of degree $d$ is also one of degree $d+1$, so the least training error can't rise with $d$. But a fit
chosen on the training rows is flattered by them. The **generalisation gap** is test error minus training error.

For a new $Y$ at $x$, averaged over training samples, with true curve $f$ and mean fit $\bar h$,

$$
E[(Y - h(x))^2] = \underbrace{\sigma^2}_{\text{noise}} + \underbrace{(\bar h(x) - f(x))^2}_{\text{bias}^2}
+ \underbrace{E[(h(x) - \bar h(x))^2]}_{\text{variance}}
$$

Leave-one-out needs no refits: leaving out row $i$ turns its residual $r_i$ into $r_i / (1 - H_{ii})$, where $H$ is the
matrix that maps $y$ to the fitted values. It chooses the degree here, so that the test rows only report.
""")
