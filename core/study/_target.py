"""Reads the column to predict, and the column that says how many cases each row stands for."""

import numpy as np
import pandas as pd

from .. import columns, tables
from .._arrays import Floats, Ints
from .._matching import find_columns
from .._traits import has_more_values
from .._words import counted, listed, quoted
from ..errors import DataError
from . import _variables
from ._dataset import MOST_CLASSES
from ._variables import LARGEST, varies

FEWEST_ROWS = 12


def class_names(values: pd.Series) -> tuple[str, ...]:
    """The classes in their order, or none if the column is a number with more than two values."""
    if _variables.kind(values) == "number":
        numbers = pd.Series(_variables.numbers(values))
        if has_more_values(numbers, 2):
            return ()
        values = numbers
    return tuple(columns.labels(values).cat.categories)


def read_target(values: pd.Series) -> tuple[Floats, tuple[str, ...]]:
    """The target as numbers or class numbers, with NaN in the gaps, and the names of its classes."""
    name, kind = quoted(values.name), _variables.kind(values)
    if kind == "date":
        raise DataError(f"{name} holds dates. Choose a number or a class as the target, such as a count of days.")
    classes, y = class_names(values), _variables.numbers(values) if kind == "number" else None
    known = int(values.count() if y is None else np.count_nonzero(~np.isnan(y)))
    if known < FEWEST_ROWS:
        raise DataError(
            f"Too few rows: {name} has a value in {counted(known, 'row')}, and a study needs {FEWEST_ROWS}. Add rows."
        )
    if len(classes) == 1 or (y is not None and not varies(np.nanmin(y), np.nanmax(y))):
        raise DataError(f"{name} is constant: it has the same value in every row. Choose a target that varies.")
    if y is not None and not classes:
        if np.nanmax(np.abs(y)) > LARGEST:
            raise DataError(f"{name} has values beyond {LARGEST:g}. Give it in larger units.")
        return y, ()
    if len(classes) > MOST_CLASSES:
        raise DataError(
            f"{name} has {len(classes):,} classes, and the limit is {MOST_CLASSES}. Merge classes or, if it should "
            "hold numbers, correct the cells that don't."
        )
    y = _variables.outcomes(values, classes)
    if lone := [classes[place] for place in np.flatnonzero(np.bincount(y[y >= 0].astype(np.int64)) == 1)]:
        raise DataError(
            f"In {name}, only one row has the class {listed(lone)}, so it can't be both learned and checked. "
            "Add rows of that class, merge it with another, or remove its row."
        )
    return y, classes


def case_rows(frame: pd.DataFrame, count: str | None) -> Ints:
    """The position in `frame` of each case: every row, as many times as its column `count` says."""
    if count is None:
        return np.arange(len(frame))
    column = find_columns(frame, [count])[count]
    counts = _variables.numbers(column)
    if (wrong := ~((counts >= 0) & (counts % 1 == 0))).any():
        cell = column.iloc[wrong.argmax()]
        raise DataError(
            f"{quoted(count)} must count cases in whole numbers from 0, but row {wrong.argmax() + 1:,} has "
            f"{'no value' if pd.isna(cell) else quoted(cell)}. Correct it, or choose no count column."
        )
    if counts.sum() > (most := min(tables.MAX_ROWS, tables.MAX_CELLS // frame.shape[1])):
        raise DataError(
            f"{quoted(count)} adds up to {counts.sum():,.0f} cases, and the limit for this table is {most:,}. "
            "Divide the counts by a round number, such as 10, and round them."
        )
    return np.repeat(np.arange(len(frame)), counts.astype(np.int64))
