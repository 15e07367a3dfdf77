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
from pages.ui import budget, downloads, streamlit_internals, text
from pages.ui.charts import draw
from pages.ui.data import new_rows
from pages.ui.data.regression import Data

Columns = Mapping[str, Any]
LEVEL = 0.9  # of exported intervals, on pages without a level of their own
_PREVIEW_ROWS, _PREVIEW_COLUMNS = 10, 3
_CELL_BYTES = 48  # to encode a cell and predict from it, or to write it out


@dataclass(frozen=True)
class Predictor:
    """`columns` gives the results for encoded rows; `fitted` are the design's rows that the model has seen."""

    design: encoding.Design
    columns: Callable[[np.ndarray], Columns]
    method: str
    fitted: np.ndarray | None = None


def offer(page: str, predictor: Predictor) -> None:
    new_rows.offer("Predict new rows: a file with the same input columns", partial(_show, page, predictor))


def predict(new: tables.NewTable, predictor: Predictor) -> pd.DataFrame:
    """The results and flags of each new row. A row with a missing input has no result."""
    encoded = predictor.design.new_rows(new.frame, predictor.fitted)
    computed = predictor.columns(encoded.X) if len(encoded.rows) else {}
    results = pd.DataFrame(computed, index=encoded.rows).reindex(new.frame.index)
    results["flags"] = ["; ".join(filter(None, both)) for both in zip(new.flags, encoded.flags, strict=True)]
    if not len(encoded.rows):
        raise DataError(
            f"No row has a value for every input (the first: {results['flags'].iloc[0]}). "
            "Mend those cells, or use fewer inputs."
        )
    return results


def _show(page: str, predictor: Predictor, file: new_rows.File) -> None:
    with st.spinner("Predicting…"):
        new = file.read(predictor.design.schema)
        needs = _CELL_BYTES * len(new.frame) * (len(predictor.design.names) + 5)
        with budget.hold(needs, "Predicting these rows", streamlit_internals.stop_if_abandoned):
            results = predict(new, predictor)
    rows, flagged = text.count(len(results), "row"), int((results["flags"] != "").sum())
    for question in new.questions:
        st.warning(text.safe(question))
    draw.remarks(
        f"“{file.name}”: {rows}, {flagged:,} flagged.",
        predictor.method,
        "An unseen category is treated like the most frequent one." if flagged else "",
        *(note for note in new.notes if note not in new.questions),
    )
    shown = min(len(results), _PREVIEW_ROWS)
    st.markdown(f"**Preview**: {shown} of {rows}. The download has them all, with your own columns as you typed them.")
    _preview(new.cells.iloc[:shown, :_PREVIEW_COLUMNS], results[:shown])
    to_write = 3 * len(file.data) + _CELL_BYTES * results.size
    whole = partial(new.to_csv, results)
    downloads.button(f"Predictions (CSV), all {rows}", f"{page}-predictions.csv", whole, "text/csv", to_write)


def _preview(cells: pd.DataFrame, results: pd.DataFrame) -> None:
    """A plain table: Streamlit's own has a button that would download just these rows."""
    both = pd.concat([cells, results], axis=1)
    rows = [["" if pd.isna(cell) else cell for cell in row] for row in both.itertuples(index=False)]
    safe = [[text.safe(text.short(cell, 60)) if isinstance(cell, str) else cell for cell in row] for row in rows]
    draw.table([text.safe(text.short(name)) for name in both.columns], safe)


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
