"""The fourth answer: where the model goes wrong."""

import numpy as np
import pandas as pd

from core import study
from pages.ui import text
from pages.ui.charts import axes, draw
from pages.ui.charts.plot import Plot
from pages.ui.lesson import plots

from . import charts
from .findings import Figure, Figures, Findings, Grid, Lead, Part, amount, error, name, small

_WORST_ROWS, _INPUTS_BESIDE = 8, 3
_FEW_ROWS = 20


def overall(found: Findings) -> list[Part]:
    return _confusions(found) if found.study.model.classes else _misses(found)


def worst_rows(found: Findings) -> list[Part]:
    model, worst, frame = found.study.model, found.study.worst(_WORST_ROWS), found.setup.table.frame
    recipe, ranked = found.setup.recipe, found.study.importance
    telling = dict.fromkeys((recipe.group, recipe.time, *(entry.input for entry in ranked[:_INPUTS_BESIDE])))
    beside = [column for column in telling if column is not None]
    units = {known.name: known.unit for known in model.inputs}
    rows = []
    for place, row in enumerate(worst.rows):
        actual, predicted = worst.actual[place], worst.predicted[place]
        if actual == predicted:
            continue
        if worst.probabilities is None:
            outcome = [amount(value, model.unit, abs(actual - predicted)) for value in (actual, predicted)]
        else:
            sure = text.percent(worst.probabilities[place, predicted])
            outcome = [text.short(model.classes[actual]), f"{text.short(model.classes[predicted])} ({sure})"]
        cells = [_cell(frame[column].iloc[row], units.get(column, "")) for column in beside]
        rows.append([text.safe(cell) for cell in (f"{row + 1:,}", *outcome, *cells)])
    if not rows:
        return []
    header = ["Row", "Actual", "Decided (probability)" if model.classes else "Predicted"]
    return [
        Grid("The worst rows", [*header, *(text.safe(text.short(column)) for column in beside)], rows),
        small("Rows are counted from the first row of data. Look at these for slips of typing, or a missing input."),
    ]


def by_group(found: Findings) -> list[Part]:
    model, groups = found.study.model, found.study.error_by(found.setup.table.frame, found.by)
    values = [group.error for group in groups]
    captions = [
        f"{text.short(group.group, 26)}: {error(model, group.error)} ({text.count(group.rows, 'row')})"
        for group in groups
    ]
    series = {"held_out": charts.bars(values)}
    figure = charts.rows(f"The error by {found.by}", captions, charts.error_axis(model, values), series)
    worst, overall_error = max(groups, key=lambda group: group.error), text.safe(error(model, model.estimate.value))
    sentence = (
        f"By {name(found.by)}, the error is largest for **{text.safe(text.short(worst.group, 44))}**: "
        f"{text.safe(error(model, worst.error))}, against {overall_error} overall."
    )
    if worst.rows < _FEW_ROWS:
        sentence += f" With only {text.count(worst.rows, 'row')}, that may be chance."
    if min(values) == max(values):
        sentence = f"By {name(found.by)}, the error is {overall_error} throughout."
    return [sentence, Figures((figure,))]


def _misses(found: Findings) -> list[Part]:
    model, held, worst = found.study.model, found.study.held_out, found.study.worst(_WORST_ROWS)
    some = draw.some(np.arange(len(held.rows)))
    target = text.short(model.target, 30)
    x, y = (axes.around(f"{side} {target}", held.actual, held.predicted) for side in ("Predicted", "Actual"))
    if model.unit == "%":
        x, y = charts.as_shares(x), charts.as_shares(y)
    series = {
        "diagonal": (x.grid(20)[1:-1], x.grid(20)[1:-1]),
        "rows": (held.predicted[some], held.actual[some]),
        "worst": (worst.predicted, worst.actual),
    }
    miss = abs(worst.actual[0] - worst.predicted[0])
    predicted, actual = (text.safe(amount(values[0], model.unit, miss)) for values in (worst.predicted, worst.actual))
    return [
        Lead(f"The worst held-out miss predicted **{predicted}** for an actual **{actual}**."),
        Figures((Figure(Plot(charts.AGAINST_ACTUAL, x, y, series), 360),)),
        small("A point above the line was predicted too low.", plots.sampled(len(some), len(held.rows))),
    ]


def _confusions(found: Findings) -> list[Part]:
    classes, counts = found.study.model.classes, found.study.confusion()
    mistakes = counts - np.diag(np.diag(counts))
    truth, decided = divmod(int(mistakes.argmax()), len(classes))
    lead = (
        f"The commonest mistake is to decide {name(classes[decided])} when it is really {name(classes[truth])}: "
        f"**{mistakes.max():,}** of the {counts[truth].sum():,} such held-out rows."
    )
    labels = [text.safe(text.short(label, 24)) for label in classes]
    rows = [
        [f"Really {label}", *(f"**{n:,}**" if column == row else f"{n:,}" for column, n in enumerate(counts[row]))]
        for row, label in enumerate(labels)
    ]
    return [
        Lead(lead if mistakes.any() else "No held-out row was decided wrongly."),
        Grid("Held-out rows, with right decisions in bold", ["Class", *(f"Decided {label}" for label in labels)], rows),
        Figures(tuple(_calibration(found.study, label) for label in found.shown)),
        small("On the line, a probability can be taken at its word: of the cases given 30%, 30% are in the class."),
    ]


def _calibration(finished: study.Study, label: str) -> Figure:
    bins = finished.calibration(label, int(np.clip(finished.estimate.rows**0.5 / 3, 3, 25)))
    x = charts.as_shares(axes.around(f"Probability given to {text.short(label, 22)}", [0, 1], margin=0.03))
    y = charts.as_shares(axes.around("Share that really were", [0, 1], margin=0.03))
    series = {
        "diagonal": (np.linspace(0, 1, 11), np.linspace(0, 1, 11)),
        "range": plots.uprights(bins.predicted, bins.low, bins.high),
        "bins": (bins.predicted, bins.observed),
    }
    return Figure(Plot(charts.CALIBRATION, x, y, series), 330)


def _cell(value: object, unit: str) -> str:
    if pd.isna(value):
        return "(missing)"
    if isinstance(value, float):
        return f"{100 * value:.10g}%" if unit == "%" else f"{value:.10g}"
    return text.short(str(value).removesuffix(" 00:00:00"), 24)
