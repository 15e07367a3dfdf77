"""Least squares: linear in the weights, which need not mean a straight line."""

import numpy as np
import streamlit as st

from core import bayes, features
from pages.lessons.least_squares import charts, editing, views
from pages.lessons.least_squares import scene as scenes
from pages.site import shell
from pages.ui import text
from pages.ui.charts import draw
from pages.ui.lesson import exports, plots
from pages.ui.lesson import runner as lesson
from pages.ui.links import controls
from pages.ui.text import number

MOST_SQUARES = 60

link = shell.begin()
scene = scenes.build(link)
data, frame, fits, figures = scene.data, scene.frame, scene.fits, scene.figures
lesson.introduce(link, data)
controls.slider(link, frame.slope, idle_in=("residuals", "unique"))


def by_hand() -> None:
    rows = draw.some(np.arange(len(fits.y)))
    squared = draw.some(rows, MOST_SQUARES)
    points, x, y = (fits.x[rows], fits.y[rows]), fits.x[squared], fits.y[squared]
    plane, grid, ends = (frame.x_axis, scene.y_axis), frame.x_axis.grid(), frame.x_axis.grid(2)
    left, right = st.columns(2)
    with left:
        yours, best = (ends, scene.by_hand(ends)), (ends, fits.line.predict(ends))
        draw.chart(charts.BY_HAND, *plane, training=points, yours=yours, best=best, squares=(x, y, scene.by_hand(x)))
    with right:
        draw.chart(
            charts.CURVE, *plane, training=points, fit=(grid, fits.predict(grid)), squares=(x, y, fits.predict(x))
        )
    size = len(fits.curve.weights)
    powers = ", ".join(fits.basis.names(["x"])) if isinstance(fits.basis, features.PolynomialBasis) else ""
    terms = text.count(size, "bump") if not powers else powers if size <= 4 else f"{size} powers of x"
    moral = "That is still a linear model: linear in its weights, not in x."
    draw.reading(
        "Each square's side is one point's miss, and the score is their average area: lower is better. "
        f"Your line scores **{number(figures['your_error'])}**, and no straight line beats "
        f"**{number(fits.line_error)}**. The best weighted sum of {terms} and a constant scores "
        f"**{number(fits.curve_error)}**. {'Add features, and it can bend.' if powers == 'x' else moral}"
    )
    controls.slider(link, frame.height)
    squares = f"Squares are drawn for {len(squared)} points." if len(squared) < len(rows) else ""
    draw.remarks(plots.sampled(len(rows), len(fits.y)), squares, *fits.curve.notes)


def coefficients() -> exports.Columns:
    basis, curve = fits.basis, fits.curve
    if isinstance(basis, features.PolynomialBasis):
        return exports.coefficient_columns(basis, data.design.names, {"coefficient": (curve.intercept, curve.weights)})
    terms = [f"exp(-((x - {centre!r}) / {basis.width!r})^2 / 2)" for centre in basis.centres.tolist()]
    return {"term": ["intercept", *terms], "coefficient": [curve.intercept, *curve.weights]}


def with_intervals(X: np.ndarray) -> exports.Columns:
    new = bayes.reference_posterior(fits.basis.transform(fits.x), fits.y).predict(fits.basis.transform(X))
    return exports.interval_columns(new.mean, new.interval(exports.LEVEL), exports.LEVEL)


controls.tabs(
    link,
    {
        "fit": ("Beat the fit", by_hand),
        "points": ("Add points", lambda: editing.edit(link, scene)),
        "likelihood": ("Why squares?", lambda: views.likelihood(scene)),
        "residuals": ("Residuals", lambda: views.noise(scene)),
        "unique": ("Too many weights", lambda: views.unique(link, scene)),
    },
)
if scene.added or scene.outlier:
    st.info("These fits and the downloads include points that you added or moved. “Undo edits” is under “Add points”.")
lesson.qualify(data)
exports.offer(
    link,
    data,
    scene.code,
    {
        "Coefficients": coefficients,
        "Fitted rows": lambda: {"x": fits.x, "actual": fits.y, "prediction": fits.predict(fits.x)},
    },
    exports.Predictor(
        data.design, with_intervals, "Intervals are the classical Student-t ones, which assume even, Gaussian noise."
    ),
)
carried = link.spelled_out("x1") | {"deg": str(scene.size)}
lesson.step_to(link, "overfitting", "more features can fit more closely. Is that a better model?", carried)
shell.maths(r"""
The model is $h(x) = b + w^\top \phi(x)$ for any features $\phi$: powers of $x$, bumps, anything fixed in advance.
Stack them as the rows of $\Phi$, with a column of ones. Least squares minimises the empirical squared risk
$\frac1n \lVert y - \Phi w \rVert^2$. Its gradient is zero where

$$
\Phi^\top \Phi \, w = \Phi^\top y
$$

These normal equations describe the answer; it is computed by QR, which loses fewer digits. If $\Phi$ is square and
invertible, $w = \Phi^{-1} y$ interpolates. With fewer rows than weights, or collinear columns, $\Phi^\top \Phi$ is
singular and many $w$ tie. Adding $\lambda I$ makes it invertible for any $\lambda > 0$.

With independent $N(0, \sigma^2)$ noise the log-likelihood is
$-\frac{n}{2} \ln 2\pi\sigma^2 - \lVert y - \Phi w \rVert^2 / 2\sigma^2$, so the same $w$ maximises it.
""")
