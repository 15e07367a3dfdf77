"""Predictions for a file of new rows, read as the training table was."""

from functools import partial

import pandas as pd
import streamlit as st

from core import study
from pages.ui import text
from pages.ui.data import new_rows, upload

from .findings import amount


def show(model: study.Model) -> None:
    st.subheader("Many cases", anchor=False)
    with st.container(key="many-cases"):
        new_rows.offer("A file of new rows with the same input columns", partial(_show, model))


def _show(model: study.Model, file: new_rows.File) -> None:
    with st.spinner("Predicting…", show_time=True):
        table = file.read(model.schema)
        earlier, results = file.predicted or (None, pd.DataFrame())
        # Each study has its own tuple of inputs, which a change of costs keeps.
        if not (earlier and earlier.inputs is model.inputs and earlier.loss == model.loss):
            with upload.reading(file.name, file.data):
                results = study.predict_table(model, table)
            file.predicted = model, results
    new_rows.show_results(file, results, partial(_outcome, model), "predictions.csv")


def _outcome(model: study.Model, result: pd.Series) -> dict[str, str]:
    if model.classes:
        probability = text.percent(result[f"probability {result['decision']}"])
        return {"Decision": text.short(result["decision"], 24), "Its probability": probability}
    width = result["high"] - result["low"]
    value, low, high = (amount(result[part], model.unit, width) for part in ("prediction", "low", "high"))
    return {"Prediction": value, "90% prediction interval": f"{low} to {high}"}
