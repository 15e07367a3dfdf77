"""Whether a model's promise still holds on later rows: by their outcomes if they have them, else by their inputs."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from .. import tables
from .._arrays import Floats, Ints
from .._matching import find_columns
from .._words import counted, listed, plain, quoted
from ..errors import DataError
from ..tables._odd_rows import DOUBTFUL
from ._estimate import OutOfFold, assess, margin
from ._formula import Values
from ._model import Model
from ._results import Estimate
from ._shift import shift
from ._summary import figure
from ._target import case_rows
from ._variables import LARGEST, outcomes

_FALSE_SHIFTS = 0.02  # the chance of naming any input when none has moved, at most
# Changes smaller than these raise no alarm, however many rows show them.
_LEAST_RISE = 0.15  # of the stated error
_LEAST_BIAS = 0.25  # of a residual's expected size
_LEAST_SHORTFALL = 0.08  # from a coverage of 90%
_FEW_ROWS = 30
_TIME_BLOCKS = 10


@dataclass(frozen=True)
class Check:
    """What `check` found on `rows` rows. `verdict` says it in a sentence, and `notes` start with that and go on.

    With outcomes, `holds` is false if the error, the bias or the intervals are clearly and materially worse than
    stated. Without them it is false if any input has `shifted`, and the next three are None. `estimate` is the error
    on these rows. `bias` is the mean of predicted less actual: for two classes, of the second's probability, and for
    more None. `coverage` is the share of a number's outcomes that lie within their 90% intervals.
    """

    holds: bool
    verdict: str
    rows: int
    shifted: tuple[str, ...]
    notes: tuple[str, ...]
    estimate: Estimate | None = None
    bias: float | None = None
    coverage: float | None = None


def check(model: Model, frame: pd.DataFrame) -> Check:
    """Scores the model on the rows of `frame`, if it has the target, and says which inputs have shifted.

    The study's group, time and count columns are used again if the frame has them.
    """
    profile, values = model._profile, model._read(frame)[1]
    cases = case_rows(frame, profile.count if profile and _has(frame, profile.count) else None)
    if not len(cases):
        raise DataError("There are no rows to check. Give a table with at least one.")
    values, clusters = [column[cases] for column in values], _clusters(model, frame)[cases]
    if profile and not (_has(frame, profile.group) or profile.time):
        clusters = np.arange(len(cases))
    shifts = _shifts(model, values, len(cases) if profile and profile.time else len(np.unique(clusters)))
    notes = [*shifts.values(), *model.limits]

    y = np.full(len(cases), np.nan)
    if _has(frame, model.target):
        given = find_columns(frame, [model.target])[model.target].iloc[cases]
        y = outcomes(given, model.classes)
        y = np.where(np.abs(y) > LARGEST, np.nan, y)
        if (unreadable := np.isnan(y) & given.notna().to_numpy()).any():
            wanted = f"one of the model's classes, {listed(model.classes)}" if model.classes else "a number"
            problem = f"{quoted(given[unreadable].iloc[0])} in {quoted(model.target)} is not {wanted}"
            if np.isnan(y).all():
                raise DataError(f"{problem}. Correct that column, or remove it to check only the inputs.")
            notes.insert(0, f"{counted(int(unreadable.sum()), 'row')} could not be scored: {problem}.")
    if not (known := ~np.isnan(y)).any():
        if profile is None:
            raise DataError(f"{model.limits[0]} Or give it a table with outcomes in {quoted(model.target)}.")
        verdict = "No input has shifted. Only outcomes can show whether the stated error still holds."
        if shifts:
            verdict = f"{listed(list(shifts))} {'has' if len(shifts) == 1 else 'have'} shifted since training, so "
            verdict += "the stated error may not hold for these rows."
        return Check(not shifts, verdict, len(cases), tuple(shifts), (verdict, *notes))
    scored = _score(model, [column[known] for column in values], y[known], clusters[known])
    return replace(scored, rows=len(cases), shifted=tuple(shifts), notes=(*scored.notes, *notes))


def check_file(model: Model, data: bytes, filename: str, **choices: Any) -> Check:
    """`check` for the bytes of a file, read as `predict_file` does. Rows that look like totals are left out."""
    table, profile = tables.read_like(data, filename, model.schema, **choices), model._profile
    others = [tables.ColumnType(model.target, "text" if model.classes else "number", model.classes, model.unit)]
    if profile and profile.count:
        others.append(tables.ColumnType(profile.count, "number"))
    if profile and profile.group and profile.group not in table.frame:
        others.append(tables.ColumnType(profile.group, "text"))
    if others := [column for column in others if _has(table.cells, column.name)]:
        del table
        schema = replace(model.schema, columns=(*model.schema.columns, *others))
        table = tables.read_like(data, filename, schema, **choices)
    is_case = np.array([DOUBTFUL not in flag for flag in table.flags], dtype=bool)
    found = check(model, table.frame[is_case])
    left_out = [f"Left out {counted(int((~is_case).sum()), 'row')} that may not be data."] * (not is_case.all())
    return replace(found, notes=(*found.notes, *left_out, *(note for note in table.notes if DOUBTFUL not in note)))


def _has(frame: pd.DataFrame, name: str | None) -> bool:
    """Whether the frame has a column of this name, ignoring letter case and spacing. False for None."""
    return name is not None and plain(name) in {plain(str(header)) for header in frame.columns}


def _clusters(model: Model, frame: pd.DataFrame) -> Ints:
    """A number for each row, shared by rows that may err together: those of one stretch of time, or of one group."""
    profile, rows = model._profile, np.arange(len(frame))
    if profile and profile.time:
        clock = [own for own in model._variables if own.input == profile.time]
        times = clock[0].read(find_columns(frame, [profile.time])[profile.time]) if clock else rows
        return np.argsort(np.argsort(times, kind="stable")) * _TIME_BLOCKS // max(len(rows), 1)
    if profile and profile.group and _has(frame, profile.group):
        groups = pd.factorize(find_columns(frame, [profile.group])[profile.group])[0]
        return np.where(groups < 0, groups.max(initial=0) + 1 + rows, groups)
    return rows


def _shifts(model: Model, values: Values, independent: int) -> dict[str, str]:
    """A sentence for each input that has shifted. The study's time column is meant to, and is left out."""
    if (profile := model._profile) is None:
        return {}
    mains = [number for number, variable in enumerate(model._variables) if variable.is_main]
    sizes, level, found = (profile.independent, independent), _FALSE_SHIFTS / len(mains), {}
    for known, number in zip(model.inputs, mains, strict=True):
        variable, scale, before = model._variables[number], model._blend.formula.scales[number], profile.shares[number]
        if known.name != profile.time and (how := shift(known, variable, scale, before, values[number], sizes, level)):
            found[known.name] = how
    return found


def _score(model: Model, values: Values, y: Floats, clusters: Ints) -> Check:
    """Tests the model's error, bias and coverage on these rows against those stated, each at a level of about 1%."""
    stated, predicted, rows = model.estimate, model._blend.predict(values), np.arange(len(y))
    if model.classes:
        shares = (np.bincount(y.astype(np.int64), minlength=len(model.classes)) + 1e-9) / (len(y) + 1e-6)
        baseline = np.tile(shares, (len(y), 1))
    else:
        baseline = np.full(len(y), y.mean())
    estimate = assess(OutOfFold(rows, 0 * rows, clusters, y, predicted, baseline), stated.loss, rows)[0]
    shown = "{:.1%}".format if stated.measure == "error rate" else figure
    error = f"the {stated.measure} is {shown(estimate.value)}, against the {shown(stated.value)} that was stated"
    then = min(model._profile.independent, stated.rows) if model._profile else stated.rows
    now, stated_doubt = len(np.unique(clusters)), stated.high - stated.value
    # A few rows say little about their own spread, so their doubt is at least what the study's implies for so few.
    new_doubt = max(estimate.value - estimate.low, stated_doubt * np.sqrt(then / len(y)) if now < _FEW_ROWS else 0)
    doubt = 1.2 * np.hypot(new_doubt, stated_doubt)
    rounding = 0 if model.classes else 1e-6 * stated.baseline
    faults = [error] if estimate.value - stated.value > max(doubt, _LEAST_RISE * abs(stated.value), rounding) else []
    notes = [
        f"On {counted(len(y), 'row')} with an outcome, {error}. The 95% intervals are {shown(estimate.low)} to "
        f"{shown(estimate.high)}, and {shown(stated.low)} to {shown(stated.high)}."
    ]
    bias, coverage = None, None
    if len(model.classes) <= 2:
        residuals = (predicted[:, 1] if model.classes else predicted) - y
        size = float(np.sqrt(predicted.prod(axis=1).mean())) if model.classes else stated.value
        bias, doubt = float(residuals.mean()), 1.96 * size * np.sqrt(1 / then + 1 / len(y))
        what = f"probabilities of {quoted(model.classes[1])}" if model.classes else "predictions"
        amount = f"{figure(100 * abs(bias))} percentage points" if model.classes else figure(abs(bias))
        words = f"{what} are {amount} too {'high' if bias > 0 else 'low'} on average"
        notes.append(f"The bias: {words}.")
        if abs(bias) > max(1.5 * max(doubt, margin(residuals, clusters)), _LEAST_BIAS * size, rounding):
            faults.append(words)
    if model._intervals is not None:
        low, high = model._intervals.around(predicted, values, model._blend.formula.scales)
        coverage = float(np.mean((low - rounding <= y) & (y <= high + rounding)))
        words = f"the 90% intervals hold {coverage:.0%} of the outcomes"
        notes.append(f"The coverage: {words}.")
        if 0.9 - coverage > max(2.6 * np.sqrt(0.09 / then + 0.09 / now) + 0.5 / now, _LEAST_SHORTFALL):
            faults.append(words)
    verdict = f"The promise holds: {error}."
    if faults:
        verdict = f"The promise does not hold: {'; '.join(faults)}. Run the study again on recent rows."
    elif len(y) < _FEW_ROWS:
        notes.append(f"With only {counted(len(y), 'row')}, only a large change would show.")
    return Check(not faults, verdict, len(y), (), (verdict, *notes), estimate, bias, coverage)
