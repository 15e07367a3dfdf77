"""Turns a frame and the user's choices into a `Dataset`, or raises DataError saying what stands in the way."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .. import columns, tables
from .._arrays import Flags, Floats, Ints
from .._matching import find_columns, level_numbers
from .._traits import glance, has_more_values, is_identifier
from .._words import counted, listed, quoted
from ..errors import DataError
from . import _variables
from ._dataset import FEWEST_TIMES, MOST_CLASSES, Dataset
from ._variables import LARGEST, Variable, gaps, varies

FEWEST_ROWS = 12
_FEWEST_GROUPS = 3


def prepare(
    frame: pd.DataFrame, target: str, inputs: Sequence[str] | None, group: str | None, time: str | None
) -> Dataset:
    roles = find_columns(frame, [name for name in (target, group, time) if name is not None])
    if len({column.name for column in roles.values()}) < 1 + (group is not None) + (time is not None):
        raise DataError("The target, the group and the time must be different columns. Choose another for one of them.")
    y, classes = read_target(roles[target])
    rows = np.flatnonzero(~np.isnan(y))
    notes, warnings = list[str](), list[str]()
    if len(rows) < len(y):
        notes.append(f"{counted(len(y) - len(rows), 'row')} without a value of {quoted(target)} can't be used.")
    # With a time column the groups come again in the rows to predict, so a group is an input like any other.
    reserved = [roles[target].name, *([roles[group].name] if group is not None and time is None else [])]
    chosen = _input_columns(frame, inputs, reserved, notes)
    if len(rows) < len(y):
        chosen = {name: column.iloc[rows] for name, column in chosen.items()}
    named = {str(roles[name].name) for name in (group, time) if name is not None}
    as_text = {str(roles[group].name)} if group is not None else set()
    as_text |= _identifiers(chosen, named, inputs is None, warnings)

    variables, values, constant = list[Variable](), list[Floats | Ints](), list[str]()
    for name, column in list(chosen.items()):
        own = _variables.variables_of(name, column, name in as_text)
        arrays = [variable.read(column) for variable in own]
        if _is_constant(arrays[0]):
            constant.append(name)
            del chosen[name]
            continue
        kept = [place for place, array in enumerate(arrays) if place == 0 or not _is_constant(array[~gaps(array)])]
        variables += [own[place] for place in kept]
        values += [arrays[place] for place in kept]
    if constant:
        notes.append(f"Left out for having the same value, or none, in every row: {listed(constant)}.")
    if not variables:
        why = f"{listed(constant)} never changes" if constant else "there is none but identifiers"
        raise DataError(f"No input can predict {quoted(target)}: {why}. Choose an input that varies.")
    return Dataset(
        target=str(roles[target].name),
        unit=tables.schema(frame.iloc[:0], [roles[target].name]).columns[0].unit,
        classes=classes,
        y=y[rows],
        rows=rows,
        variables=tuple(variables),
        values=values,
        schema=tables.schema(frame, [column.name for column in chosen.values()]),
        group=None if group is None else str(roles[group].name),
        groups=None if group is None else _groups(roles[group].iloc[rows], time is None),
        time=None if time is None else str(roles[time].name),
        times=None if time is None else _times(roles[time].iloc[rows]),
        notes=notes,
        warnings=warnings,
    )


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
    numbers = level_numbers(values if y is None else pd.Series(y), classes)
    if lone := [classes[place] for place in np.flatnonzero(np.bincount(numbers[numbers >= 0]) == 1)]:
        raise DataError(
            f"In {name}, only one row has the class {listed(lone)}, so it can't be both learned and checked. "
            "Add rows of that class, merge it with another, or remove its row."
        )
    return np.where(numbers < 0, np.nan, numbers), classes


def _input_columns(
    frame: pd.DataFrame, inputs: Sequence[str] | None, reserved: list[object], notes: list[str]
) -> dict[str, pd.Series]:
    names = [name for name in frame.columns if name not in reserved] if inputs is None else inputs
    found = find_columns(frame, [names] if isinstance(names, str) else list(names)).values()
    if any(column.name == reserved[0] for column in found):
        raise DataError(f"{quoted(reserved[0])} is the target, so it can't be an input too. Remove it from the inputs.")
    if any(column.name in reserved for column in found):
        notes.append(f"{quoted(reserved[1])} names the groups, so it is not an input: a new group has a new name.")
    chosen = {str(column.name): column for column in found if column.name not in reserved}
    if not chosen:
        raise DataError(f"There is no input to predict {quoted(reserved[0])} from. Choose at least one other column.")
    if len(chosen) > tables.MAX_COLUMNS:
        raise DataError(f"There are {len(chosen):,} inputs, and the limit is {tables.MAX_COLUMNS:,}. Choose fewer.")
    return chosen


def _identifiers(chosen: dict[str, pd.Series], named: set[str], may_drop: bool, warnings: list[str]) -> set[str]:
    """Warns of identifier columns and, if `may_drop`, removes those unique to a row. Returns those that repeat."""
    found = [name for name, column in chosen.items() if name not in named and _looks_like_an_identifier(column)]
    repeating = [name for name in found if chosen[name].nunique() < 0.8 * chosen[name].count()]
    if single := [name for name in found if name not in repeating]:
        outcome = "so it was left out" if may_drop else "so remove it from the inputs"
        warnings.append(f"This looks like an identifier: {listed(single)}. It says nothing about new rows, {outcome}.")
    if repeating:
        warnings.append(
            f"This looks like an identifier that repeats: {listed(repeating)}. The estimate holds for more rows of the "
            "same ones. To predict for new ones, name it as the group."
        )
    for name in single if may_drop else []:
        del chosen[name]
    return set(repeating)


def _looks_like_an_identifier(column: pd.Series) -> bool:
    if _variables.kind(column) != columns.kind(column):
        return False
    # A glance at a long table sees few repeats, even of levels that have many rows each.
    repeats = columns.kind(column) == "text" and len(glance(column)) < len(column) and column.duplicated().mean() > 0.5
    with np.errstate(invalid="ignore"):
        return not repeats and is_identifier(column)


def _is_constant(values: Floats | Ints) -> bool:
    """Whether all rows are alike. One value with some gaps is not constant, since the gaps tell rows apart."""
    absent: Flags = gaps(values)
    return bool(absent.all() or (not absent.any() and not varies(values.min(), values.max())))


def _groups(values: pd.Series, held_out: bool) -> Ints:
    """Each row's group as a number from 0. A row without a group is a group of its own."""
    numbers = pd.factorize(values)[0].astype(np.int64)
    if held_out and numbers.max() + 1 < _FEWEST_GROUPS:
        raise DataError(
            f"{quoted(values.name)} has {counted(numbers.max() + 1, 'group')}, and holding groups out needs "
            f"{_FEWEST_GROUPS}. Choose another group column, or none."
        )
    numbers[numbers < 0] = numbers.max() + 1 + np.arange((numbers < 0).sum())
    return numbers


def _times(values: pd.Series) -> Floats:
    times = _variables.numbers(values) if _variables.kind(values) == "number" else _variables.days(values)
    if np.isnan(times).all():
        raise DataError(f"{quoted(values.name)} holds neither dates nor numbers. Choose another time column, or none.")
    if (count := len(np.unique(times[~np.isnan(times)]))) < FEWEST_TIMES:
        raise DataError(
            f"{quoted(values.name)} has {counted(count, 'different time')}, and scoring later rows needs "
            f"{FEWEST_TIMES}. Choose another time column, or none."
        )
    return times
