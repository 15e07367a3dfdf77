"""Predictions for a second file, from the fit that a lesson shows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from core import encoding, intervals, tables
from core.errors import DataError
from pages.ui import downloads, text
from pages.ui.charts import draw
from pages.ui.data import intake, upload
from pages.ui.data.regression import Data
from pages.ui.links import state

Columns = Mapping[str, Any]
LEVEL = 0.9  # of exported intervals, on pages without a level of their own
_NEW_ROWS, _PREVIEW_ROWS = "new-rows", 200


@dataclass(frozen=True)
class Predictor:
    """`columns` gives the results for encoded rows; `fitted` are the design's rows that the model has seen."""

    design: encoding.Design
    columns: Callable[[np.ndarray], Columns]
    method: str
    fitted: np.ndarray | None = None


def offer(page: str, predictor: Predictor) -> None:
    shelf = upload.shelf()
    if file := upload.take(intake.widget_key(_NEW_ROWS)):
        intake.renew_widgets()
        shelf[_NEW_ROWS] = file
    st.file_uploader("Predict new rows: a file with the same input columns", key=intake.widget_key(_NEW_ROWS))
    if _NEW_ROWS not in shelf:
        return
    name, content = shelf[_NEW_ROWS]
    st.button(f"Remove “{text.safe(name)}”", on_click=state.later(partial(shelf.pop, _NEW_ROWS, None)))
    with st.spinner("Predicting…"):
        results = predict(tables.read(content, name).frame, predictor)
    flagged = int((results.iloc[:, -1] != "").sum())
    draw.remarks(
        f"“{name}”: {text.count(len(results), 'row')}, {flagged:,} flagged.",
        predictor.method,
        "An unseen category is treated like the most frequent one." if flagged else "",
    )
    st.dataframe(results.head(_PREVIEW_ROWS), hide_index=True, alt="The first new rows, with predictions and flags")
    downloads.button("Predictions (CSV)", f"{page}-predictions.csv", partial(tables.to_csv, results), "text/csv")


def predict(frame: pd.DataFrame, predictor: Predictor) -> pd.DataFrame:
    """The new rows with their results and flags. A row with a missing input has no result."""
    new = predictor.design.new_rows(frame, predictor.fitted)
    if not len(new.rows):
        raise DataError("None of the new rows has a value for every input. Fill the gaps, or use fewer inputs.")
    results = pd.DataFrame(predictor.columns(new.X), index=frame.index[new.rows]).reindex(frame.index)
    results["flags"] = new.flags
    for name in list(results):
        free = name
        while free in frame:  # the file's own column keeps its name
            free += " (model)"
        results = results.rename(columns={name: free})
    return pd.concat([frame, results], axis=1)


def conformal(data: Data, fitted: Callable[[np.ndarray], np.ndarray]) -> Predictor:
    """For a fit without a noise model of its own: the test rows' misses set the width of the intervals."""

    def columns(X: np.ndarray) -> Columns:
        margin = intervals.conformal_margin(data.y[data.test] - fitted(data.design.X[data.test]), LEVEL)
        centre, reach = fitted(X), margin if np.isfinite(margin) else np.nan
        return interval_columns(centre, (centre - reach, centre + reach), LEVEL)

    promise = f"They hold {LEVEL:.0%} of new rows like those, on average, unless the test error guided your choices."
    if data.ordered:
        promise = f"Rows in time order aren't interchangeable, so {LEVEL:.0%} isn't assured for later ones."
    method = (
        "Intervals are split-conformal: their width comes from the misses on "
        f"{text.count(len(data.test), 'test row')}. "
        f"{promise} They are left empty with fewer than 9 test rows."
    )
    return Predictor(data.design, columns, method, data.train)


def interval_columns(centre: np.ndarray, interval: tuple[np.ndarray, np.ndarray], level: float) -> Columns:
    return {"prediction": centre, f"low ({level:.0%})": interval[0], f"high ({level:.0%})": interval[1]}
