"""What a visitor takes away from a lesson: its tables, predictions for new rows, and a script."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from core import encoding, features, intervals, tables
from core.errors import DataError
from pages.ui import text
from pages.ui.charts import draw
from pages.ui.data import intake
from pages.ui.data.classification import Real, Simulated
from pages.ui.data.regression import Data
from pages.ui.links.link import Link

from . import script

Columns = Mapping[str, Any]
LEVEL = 0.9  # of exported intervals, on pages without a level of their own
_PREVIEW_ROWS = 200


@dataclass(frozen=True)
class Predictor:
    """`columns` gives the results for encoded rows; `fitted` are the design's rows that the model has seen."""

    design: encoding.Design
    columns: Callable[[np.ndarray], Columns]
    method: str
    fitted: np.ndarray | None = None


def offer(
    link: Link,
    data: Data | Real | Simulated | None,
    code: str,
    contents: Mapping[str, Callable[[], Columns]],
    predictor: Predictor | None = None,
) -> None:
    """`contents` maps a table's name to what computes it, which happens only on a click."""
    with st.expander("Download tables, predictions and a script", key="exports", on_change="rerun") as folded:
        if not folded.open:
            return
        page = link.page
        with st.container(horizontal=True):
            for name, columns in contents.items():
                _csv_button(f"{name} (CSV)", f"{page.name}-{name.lower().replace(' ', '-')}.csv", columns)
            source = script.write(page.title, data, code)
            _button("Python script", f"reproduce_{page.name}.py", source, "text/x-python")
            if data and data.table and data.table.upload and data.table.upload.name == intake.PASTED:
                _button("The pasted cells, for the script", intake.PASTED, data.table.upload.data, "text/plain")
        st.caption("To save a chart as an image, point at it or tab to it, and choose “Download as PNG”.")
        if predictor:
            try:
                _predictions(page.name, predictor)
            except DataError as error:
                st.warning(text.safe(error))


def predictions(frame: pd.DataFrame, predictor: Predictor) -> pd.DataFrame:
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


def conformal(data: Data, predict: Callable[[np.ndarray], np.ndarray]) -> Predictor:
    """For a fit without a noise model of its own: the test rows' misses set the width of the intervals."""

    def columns(X: np.ndarray) -> Columns:
        margin = intervals.conformal_margin(data.y[data.test] - predict(data.design.X[data.test]), LEVEL)
        centre, reach = predict(X), margin if np.isfinite(margin) else np.nan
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


def coefficient_columns(
    basis: features.PolynomialBasis, names: Sequence[str], fits: Mapping[str, tuple[float, np.ndarray]]
) -> Columns:
    """Each fit (intercept, weights on the basis) in the original units, and beside that on the scaled inputs.

    High raw powers can cancel beyond a computer's precision, so the scaled terms are the ones to compute with.
    """
    columns: dict[str, Any] = {"term": ["intercept", *basis.names(names)]} | {
        name: basis.raw_coefficients(*fit) for name, fit in fits.items()
    }
    if (basis.powers > 1).any():
        centres, scales = basis.scaling.centre.tolist(), basis.scaling.scale.tolist()
        terms = (
            f"(({names[at]} - {centres[at]!r}) / {scales[at]!r})^{power}"
            for at, power in zip(basis.inputs, basis.powers, strict=True)
        )
        columns["scaled term (compute with these)"] = ["intercept", *terms]
        columns |= {f"{name}, scaled": np.append(*fit) for name, fit in fits.items()}
    return columns


def row_columns(data: Data, predict: Callable[[np.ndarray], Columns], seen: int | None = None) -> Columns:
    """Rows of the data in table order, numbered from 1, with the results for them."""
    rows = np.argsort(data.design.rows)
    kind = np.select([np.isin(rows, data.test), np.isin(rows, data.train[:seen])], ["test", "training"], "not yet seen")
    shown = {f"input: {data.design.names[0]}": data.x[rows]} if data.is_curve else {}
    return {
        "row": data.design.rows[rows] + 1,
        "set": kind,
        **shown,
        "actual": data.y[rows],
        **predict(data.design.X[rows]),
    }


def _predictions(page: str, predictor: Predictor) -> None:
    intake.uploader(intake.NEW_ROWS, "Predict new rows: a file with the same input columns")
    intake.report(intake.NEW_ROWS)
    if (new := intake.held(intake.NEW_ROWS)) is None:
        return
    with st.spinner("Predicting…"):
        results = predictions(new.table.frame, predictor)
    flagged = int((results.iloc[:, -1] != "").sum())
    draw.remarks(
        f"“{new.name}”: {text.count(len(results), 'row')}, {flagged:,} flagged.",
        predictor.method,
        "An unseen category is treated like the most frequent one." if flagged else "",
    )
    st.dataframe(results.head(_PREVIEW_ROWS), hide_index=True, alt="The first new rows, with predictions and flags")
    _button("Predictions (CSV)", f"{page}-predictions.csv", lambda: tables.to_csv(results), "text/csv")


def _csv_button(label: str, filename: str, columns: Callable[[], Columns]) -> None:
    _button(label, filename, lambda: tables.to_csv(pd.DataFrame(columns())), "text/csv")


def _button(label: str, filename: str, data: Any, mime: str) -> None:
    st.download_button(label, data, filename, mime, key=filename, on_click="ignore", icon=":material/download:")
