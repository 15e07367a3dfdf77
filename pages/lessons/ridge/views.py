"""The ridge page's three charts, and its deeper views: the weights, and other shuffles."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from core import ridge
from core.errors import DataError
from pages.ui import text
from pages.ui.charts import axes, draw
from pages.ui.charts.plot import Series
from pages.ui.lesson import exports, plots, predictions
from pages.ui.text import brief, number

from . import charts
from .scene import Scene, reshuffled

_MOST_PATHS, _MOST_SHUFFLES, _LONGEST_TABLE = 30, 30, 25


def fit_chart(scene: Scene) -> None:
    data = scene.data
    x, y = plots.plane(data)
    if data.is_curve:
        draw.chart(charts.CURVE, x, y, fit=(x.grid(), scene.predict(x.grid())), **plots.scatter(data))
        return
    training, test = ((data.y[rows], scene.predict(data.design.X[rows])) for rows in plots.drawn(data))
    actual, predicted = (
        axes.Axis(f"{word} {text.short(data.target)}", y.low, y.high) for word in ("Actual", "Predicted")
    )
    draw.chart(charts.AGREEMENT, actual, predicted, training=training, test=test, diagonal=([y.low, y.high],) * 2)


def path_chart(scene: Scene) -> None:
    path, names = scene.fits.path, scene.fits.basis.names([text.short(name, 18) for name in scene.data.design.names])
    penalties, weights = path.penalties, path.standardized_weights.T
    # The weights that matter most among fits that validation accepts.
    order = np.argsort(-np.abs(weights[:, scene.curve.best_index]), kind="stable")[:_MOST_PATHS]
    named, others = np.sort(order[: charts.NAMED_WEIGHTS]), order[charts.NAMED_WEIGHTS :]
    series: dict[str, Series] = {f"weight{rank}": (penalties, weights[column]) for rank, column in enumerate(named)}
    draw.chart(
        charts.PATH,
        _penalty_axis(scene),
        axes.signed_logarithmic("Weight per standard deviation", weights[order], float(scene.data.y.std())),
        {f"weight{rank}": names[column] for rank, column in enumerate(named)}
        | {"others": text.count(len(others), "other")},
        others=draw.family(penalties[::2], weights[others][:, ::2]) if len(others) else None,
        chosen=(scene.penalty,),
        **series,
    )


def validation_chart(scene: Scene) -> None:
    curve, tests = scene.curve, scene.fits.test_error
    penalties, errors, spread = curve.penalties, curve.mean_error, curve.standard_error
    y = axes.errors(plots.ERROR, [errors.min(), errors[-1]], errors - spread, errors + spread, tests, below=3, above=4)
    draw.chart(
        charts.VALIDATION_CURVE,
        _penalty_axis(scene),
        y,
        curve=(penalties, errors),
        spread=(penalties, errors - spread, errors + spread),
        best=(curve.best_penalty, errors[curve.best_index]),
        one_se=(curve.one_se_penalty, errors[curve.one_se_index]),
        chosen=(scene.penalty,),
        test=(scene.penalty, tests[scene.index]),
    )


def coefficients(scene: Scene) -> predictions.Columns:
    fits = scene.fits
    both = {"Ridge": (fits.path, scene.index), "Least squares": (fits.plain, 0)}
    chosen = {name: (path.intercepts[at], path.weights[at]) for name, (path, at) in both.items()}
    return exports.coefficient_columns(fits.basis, scene.data.design.names, chosen)


def weights(scene: Scene) -> None:
    data, table, figures = scene.data, pd.DataFrame(coefficients(scene)).iloc[:, :3], scene.figures
    left, right = st.columns(2)
    with left:
        st.markdown(f"**Coefficients in the original units**, at λ = {brief(scene.penalty)}")
        if len(table) <= _LONGEST_TABLE:
            draw.table(list(table), ((text.safe(term), *values) for term, *values in table.itertuples(index=False)))
        else:
            st.dataframe(table, hide_index=True, alt="Ridge and least-squares coefficients in the original units")
        rounded = "Raw powers nearly cancel, so don't compute with these: use the download's scaled terms."
        draw.remarks(rounded if scene.model.degree > 1 else "", *scene.fits.plain.notes)
    with right:
        st.markdown(f"**Mean squared error on the {text.count(len(data.test), 'test row')}**, which tuning never saw")
        picks = {"Your": scene.index, "Best": scene.curve.best_index, "1-SE": scene.curve.one_se_index}
        path, tests = scene.fits.path, scene.fits.test_error
        rows: list[tuple[str, float, float]] = [
            ("Least squares", scene.fits.plain.degrees_of_freedom[0], figures["least_squares_test_error"]),
            *(
                (f"{name} λ, {brief(path.penalties[at])}", path.degrees_of_freedom[at], tests[at])
                for name, at in picks.items()
            ),
        ]
        draw.table(("Fit", "Degrees of freedom", "Test error"), rows)
        st.markdown(_elsewhere(scene))


def shuffles(scene: Scene) -> None:
    if scene.tuning.shuffle is None:
        raise DataError(
            "Nothing is shuffled here: leave-one-out, and folds in row order, give the same curve every time. "
            "Choose k-fold validation on shuffled rows to see the choice of λ scatter."
        )
    with st.spinner("Reshuffling…", show_time=True):
        curves = [scene.curve, *reshuffled(scene, _MOST_SHUFFLES - 1, work=1e10)]
    penalties, risk, x = scene.curve.penalties, scene.fits.risk, _penalty_axis(scene)
    errors, picks = np.array([curve.mean_error for curve in curves]), np.array([curve.best_index for curve in curves])
    scores = errors[np.arange(len(picks)), picks]
    left, right = st.columns([3, 2])
    with left:
        draw.chart(
            charts.SHUFFLES,
            x,
            axes.errors(
                plots.ERROR, [scores.min(), errors[:, -1].max()], errors, [] if risk is None else risk, above=3
            ),
            curves=draw.family(penalties, errors),
            best=(penalties[picks], scores),
            risk=None if risk is None else (penalties, risk),
            chosen=(scene.penalty,),
        )
    with right:
        places, counts = np.unique(picks, return_counts=True)
        half = np.sqrt(penalties[-1] / penalties[0]) ** (1 / (len(penalties) - 1))
        draw.chart(
            charts.PICKS,
            x,
            axes.from_zero("Shuffles", counts),
            counts={"x": penalties[places] / half, "x2": penalties[places] * half, "y": 0, "y2": counts},
            truth=None if risk is None else (penalties[risk.argmin()],),
            chosen=(scene.penalty,),
        )
    sentence = (
        f"Over {text.count(len(curves), 'shuffle')} of the same training rows, "
        f"the best λ is {spread_of(penalties[picks])}."
    )
    if risk is not None:
        sentence += (
            f" The winners' CV scores average {number(scores.mean())}, while their true risks average "
            f"{number(risk[picks].mean())}. True risk is least at λ = {brief(penalties[risk.argmin()])}."
        )
    draw.reading(f"{sentence} A CV score is an estimate, from the same rows that picked the winner.")


def spread_of(penalties: Any) -> str:
    low, high = min(penalties), max(penalties)
    return f"**{brief(low)}** every time" if low == high else f"anywhere from **{brief(low)}** to **{brief(high)}**"


def _elsewhere(scene: Scene) -> str:
    alpha = f"Ridge(alpha={scene.penalty!r}"
    if scene.model.textbook:
        return f"**The same fit in scikit-learn:** `{alpha}, fit_intercept=False)` on the basis with a column of ones."
    converted = ridge.glmnet_lambda(scene.penalty, scene.data.y[scene.data.train])
    return (
        f"**The same λ elsewhere**, on the same basis and training rows:\n"
        f"- scikit-learn: `{alpha})` after a `StandardScaler`\n"
        f"- R: `glmnet(x, y, alpha = 0, lambda = {converted:.6g})`, which is λ · sd(y) / n"
    )


def _penalty_axis(scene: Scene) -> axes.Axis:
    return axes.logarithmic("Penalty λ", scene.slider.values[0], scene.slider.values[-1])
