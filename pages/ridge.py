"""Ridge regression: how much should the weights shrink?"""

import streamlit as st

from pages.lessons.ridge import scene as scenes
from pages.lessons.ridge import views
from pages.site import shell
from pages.ui import text
from pages.ui.charts import draw
from pages.ui.lesson import exports, plots
from pages.ui.lesson import runner as lesson
from pages.ui.links import controls
from pages.ui.text import brief, number

link = shell.begin()
scene = scenes.build(link)
data, curve, figures = scene.data, scene.curve, scene.figures
lesson.introduce(link, data)
controls.slider(link, scene.slider)


def fit_path_and_curve() -> None:
    for column, chart in zip(st.columns(3), (views.fit_chart, views.path_chart, views.validation_chart), strict=True):
        with column:
            chart(scene)
    judge = "the validation set" if scene.tuning.method == "holdout" else "cross-validation (CV)"
    shown = {name: number(value) for name, value in figures.items()}
    sentence = (
        "λ is a charge on large weights, so more of it gives a stiffer fit. "
        f"At λ = {brief(scene.penalty)} {judge} puts the mean squared error at **{shown['validation_error']}**. "
        f"On test rows, which tuning never saw, it is **{shown['test_error']}**, "
        f"against {shown['least_squares_test_error']} for least squares. "
        f"Validation picks λ = **{brief(curve.best_penalty)}**"
    )
    if others := [other.best_penalty for other in scenes.reshuffled(scene, 5, work=3e8)]:
        sentence += (
            f"; over {text.count(len(others), 'other shuffle')} of the same rows it picks {views.spread_of(others)}"
        )
    draw.reading(f"{sentence}.")
    with st.container(horizontal=True):
        for name, penalty in (("best λ", curve.best_penalty), ("one-standard-error λ", curve.one_se_penalty)):
            controls.button(link, f"Go to the {name}, {brief(penalty)}", {"lam": repr(penalty)}, key=name)
    at_end = curve.best_index in (0, len(curve.penalties) - 1)
    draw.remarks(
        plots.typical_miss(data, figures["test_error"]),
        f"With this λ, {text.count(len(scene.fits.basis.powers), 'weight')} can bend as much as "
        f"{shown['degrees_of_freedom']} free ones: the effective degrees of freedom.",
        "Validation scores part of the training rows with a fit to the rest.",
        "The one-standard-error (1-SE) λ is the largest that scores within a standard error of the best.",
        "The best λ is at the end of the range, beyond which the fit hardly changes." if at_end else "",
        scene.model.description,
        plots.sampled_points(data),
        *scene.fits.path.notes,
        *curve.notes,
    )


def by_penalty() -> exports.Columns:
    freedom = scene.fits.path.degrees_of_freedom
    return {
        "penalty": curve.penalties,
        "degrees of freedom": freedom,
        "validation MSE": curve.mean_error,
        "standard error": curve.standard_error,
    }


controls.tabs(
    link,
    {
        "fit": ("Fit, path and CV", fit_path_and_curve),
        "weights": ("Coefficients", lambda: views.weights(scene)),
        "shuffles": ("Other shuffles", lambda: views.shuffles(scene)),
    },
)
lesson.qualify(data)
tables = {
    "Coefficients": lambda: views.coefficients(scene),
    "Error by penalty": by_penalty,
    "Fitted rows": lambda: exports.row_columns(data, lambda X: {"prediction": scene.predict(X)}),
}
exports.offer(link, data, scene.code, tables, exports.conformal(data, scene.predict))
carried = link.spelled_out("x", "deg", "book", "lam") | {"seen": str(len(data.train))}
lesson.step_to(link, "bayes", f"read λ = {brief(scene.penalty)} as a prior belief, and get intervals", carried)
shell.maths(r"""
Ridge minimises the *sum* of squared errors plus a penalty on the weights:

$$
\lVert y - \Phi w \rVert^2 + \lambda \lVert w \rVert^2
\quad\Rightarrow\quad w = (\Phi^\top \Phi + \lambda I)^{-1} \Phi^\top y
$$

That is the textbook form. By default the inputs are standardised and the intercept is left free, so that units don't
matter. As $\lambda \to 0$ the fit becomes least squares; as $\lambda \to \infty$ it becomes the mean of $y$ (zero in
the textbook form).

Along a direction in which $\Phi$ has singular value $s$, the fit keeps the share $s^2 / (s^2 + \lambda)$. These shares
add up to the **effective degrees of freedom**, not counting a free intercept.

Cross-validation fits on some training rows and scores on the others, with the same folds for every $\lambda$. The
winning score is the least of many noisy estimates, so it tends to flatter; test rows are kept aside to report on it.
""")
