"""A prediction for one case that is typed in. What is typed stays on the visitor's shelf, and out of the address."""

from collections.abc import Sequence
from datetime import datetime

import pandas as pd
import streamlit as st

from core import study
from core.errors import DataError
from pages.ui import text
from pages.ui.charts import axes
from pages.ui.data import upload
from pages.ui.links import state, typed

from . import charts, display
from .findings import Caution, Figures, Lead, Part, amount, name

_IN_VIEW, _MOST_CLASSES = 8, 6
_LARGEST = 1e100
_MISSING, _OTHER = "(missing)", "(any other)"


def show(model: study.Model) -> None:
    st.subheader("One case", anchor=False)
    st.markdown("It starts as a typical row, with the main inputs first. Leave a field empty if it is unknown.")
    rank = {effect.input: place for place, effect in enumerate(model.effects)}
    inputs = sorted(model.inputs, key=lambda known: rank.get(known.name, len(model.effects)))
    entered = upload.shelf().setdefault("case", {})
    with st.container(horizontal=True, vertical_alignment="bottom", key="case-main"):
        _fields(inputs[:_IN_VIEW], entered)
    if others := inputs[_IN_VIEW:]:
        folded = st.expander(text.count(len(others), "more input"), key="case-more", on_change=state.later())
        with folded, st.container(horizontal=True, vertical_alignment="bottom", key="case-others"):
            _fields(others if folded.open else (), entered)
    try:
        values = {known.name: [value_of(known, entered.get(known, _typical(known)))] for known in inputs}
        parts = describe(model, model.predict(pd.DataFrame(values)).iloc[0])
    except DataError as error:
        parts = [Caution(text.safe(error))]
    display.parts("case", parts)


def value_of(known: study.Input, written: str) -> float | str | None:
    """What a field says, as `model.predict` takes it."""
    if known.kind == "text":
        return None if written == _MISSING and written not in known.levels else written
    if not (written := written.strip()):
        return None
    try:
        if known.kind == "date":
            return datetime.fromisoformat(written).replace(tzinfo=None).isoformat()
        if known.unit == "%":
            written = f"{written.removesuffix('%')}%"
        elif known.unit:
            written = written.replace(known.unit, "")
        return typed.number(written, -_LARGEST, _LARGEST)
    except DataError as error:
        raise DataError(f"In “{known.name}”: {error}") from None
    except ValueError:
        raise DataError(f"In “{known.name}”: type a date as year-month-day, like {known.typical}.") from None


def describe(model: study.Model, result: pd.Series) -> list[Part]:
    """`result` is one row of `model.predict`."""
    flags: list[Part] = [Caution(text.safe(f"Take care: {result['flags']}."))] if result["flags"] else []
    if not model.classes:
        value, low, high = (
            text.safe(amount(result[part], model.unit, result["high"] - result["low"]))
            for part in ("prediction", "low", "high")
        )
        return [Lead(f"Predicted {name(model.target)}: **{value}**. The 90% interval is {low} to {high}."), *flags]
    chances = {label: float(result[f"probability {label}"]) for label in model.classes}
    likeliest = sorted(chances, key=lambda label: -chances[label])
    decision = result["decision"]
    lead = f"Decide **{name(decision)}**, whose probability is {text.percent(chances[decision])}."
    if chances[decision] < chances[likeliest[0]]:
        lead += f" {name(likeliest[0])} is likelier, but deciding that is expected to cost more."
    drawn = [label for label in model.classes if label in likeliest[:_MOST_CLASSES]]
    captions = [f"{text.short(label)}: {text.percent(chances[label])}" for label in drawn]
    bars = {"model": charts.bars([chances[label] for label in drawn])}
    return [
        Lead(lead),
        *flags,
        Figures((charts.rows("The case's classes", captions, axes.shares("Probability"), bars),)),
    ]


def _fields(inputs: Sequence[study.Input], entered: dict[study.Input, str]) -> None:
    for known in inputs:
        key, label = f"case-{hash(known)}", text.safe(text.short(known.name, 40))
        st.session_state.setdefault(key, entered.get(known, _typical(known)))
        if known.kind == "text":
            options = dict.fromkeys((*known.levels, _OTHER, _MISSING))
            entered[known] = st.selectbox(label, options, key=key, on_change=state.later())
            continue
        seen = text.safe(f"The study saw {_written(known, known.low)} to {_written(known, known.high)}.")
        label += text.safe(f" ({known.unit})") if known.unit else ""
        entered[known] = st.text_input(label, key=key, help=seen, autocomplete="off", on_change=state.later()) or ""


def _typical(known: study.Input) -> str:
    return _written(known, known.typical) or _OTHER


def _written(known: study.Input, value: float | str | None) -> str:
    if isinstance(value, float):
        return f"{value * (100 if known.unit == '%' else 1):.15g}"
    return str(value).replace("T", " ") if known.kind == "date" else str(value)
