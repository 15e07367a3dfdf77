"""Predictions for a file of new rows, read as the training table was."""

import re
from functools import partial

import pandas as pd
import streamlit as st

from core import study, tables
from pages.ui import downloads, text
from pages.ui.data import new_rows, upload

from . import display
from .findings import Caution, Grid, Part, amount, small

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 10, 4
_GAP = "missing "  # how such a flag starts
_MORE_THAN_A_GAP = re.compile(f"(?:^|; )(?!{_GAP}).")
_TO_WRITE = 8  # times the size of the file and of the results


def show(model: study.Model) -> None:
    st.subheader("Many cases", anchor=False)
    with st.container(key="many-cases"):
        new_rows.offer("A file of new rows with the same input columns", partial(_show, model))


def preview(model: study.Model, name: str, table: tables.NewTable, results: pd.DataFrame) -> list[Part]:
    """Words and a small plain table. Streamlit's own would have a button that downloads just these rows."""
    own = table.cells.iloc[:_PREVIEW_ROWS, :_PREVIEW_COLUMNS]
    counts = results["flags"].value_counts().drop("", errors="ignore")
    flagged = int(counts.sum())
    unlike = sum(count for flags, count in counts.items() if _MORE_THAN_A_GAP.search(flags))
    reasons = f": {unlike:,} for a value that the model doesn't know, and {flagged - unlike:,} for gaps alone"
    rows = []
    for (_, cells), (_, result) in zip(own.iterrows(), results.head(_PREVIEW_ROWS).iterrows(), strict=True):
        typed = ["" if pd.isna(cell) else text.short(cell, 20) for cell in cells]
        rows.append([text.safe(cell) for cell in (*typed[:1], *_outcome(model, result), *typed[1:])])
    names = [text.safe(text.short(column, 20)) for column in own]
    outcome = ["Decision", "Its probability"] if model.classes else ["Prediction", "90% interval"]
    title = f"Preview: the first {len(rows)} of {len(results):,} rows" if len(rows) < len(results) else "Preview"
    return [
        f"“{text.safe(name)}”: **{text.count(len(results), 'row')}** predicted, {flagged:,} of them flagged"
        f"{reasons if flagged else ''}.",
        *(Caution(text.safe(question)) for question in table.questions),
        Grid(title, [*names[:1], *outcome, "Flags", *names[1:]], rows),
        small(
            "The download has every row, with all its own columns as they were typed.",
            "Extrapolation means a value outside the range that the study saw." if unlike else "",
            *(note for note in table.notes if note not in table.questions),
        ),
    ]


def _show(model: study.Model, file: new_rows.File) -> None:
    with st.spinner("Predicting…", show_time=True):
        table = file.read(model.schema)
        earlier, results = file.predicted or (None, pd.DataFrame())
        # Each study has its own tuple of inputs, which a change of costs keeps.
        if not (earlier and earlier.inputs is model.inputs and earlier.loss == model.loss):
            with upload.reading(file.name, file.data):
                results = study.predict_table(model, table)
            file.predicted = model, results
    display.parts("many", preview(model, file.name, table, results))
    needs = _TO_WRITE * (len(file.data) + int(results.memory_usage().sum()))
    label = f"Predictions (CSV), all {text.count(len(results), 'row')}"
    downloads.button(label, "predictions.csv", partial(table.to_csv, results), "text/csv", needs)


def _outcome(model: study.Model, result: pd.Series) -> list[str]:
    gaps_last = sorted(result["flags"].split("; "), key=lambda flag: flag.startswith(_GAP))
    flags = text.short("; ".join(gaps_last), 44)
    if model.classes:
        return [text.short(result["decision"], 24), text.percent(result[f"probability {result['decision']}"]), flags]
    width = result["high"] - result["low"]
    value, low, high = (amount(result[part], model.unit, width) for part in ("prediction", "low", "high"))
    return [value, f"{low} to {high}", flags]
