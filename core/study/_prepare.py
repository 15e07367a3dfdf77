"""Turns a frame and the user's choices into a `Dataset`, or raises DataError saying what stands in the way."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .. import columns, tables
from .._arrays import Flags, Floats, Ints
from .._matching import find_columns
from .._traits import glance, is_identifier
from .._words import counted, listed, quoted
from ..errors import DataError
from . import _variables
from ._dataset import FEWEST_TIMES, Dataset
from ._target import case_rows, read_target
from ._variables import Variable, gaps, varies

_FEWEST_GROUPS = 3
_WORDS_OF_FREE_TEXT = 3


def prepare(
    frame: pd.DataFrame,
    target: str,
    inputs: Sequence[str] | None,
    group: str | None,
    time: str | None,
    count: str | None,
) -> Dataset:
    """Checks the chosen columns and reads the rows that have a target. Constant inputs are left out.

    If `inputs` is None, all other columns but identifiers are taken. With `count`, each row is repeated that often.
    """
    named_roles = [name for name in (target, group, time, count) if name is not None]
    roles = find_columns(frame, named_roles)
    if len({column.name for column in roles.values()}) < len(named_roles):
        raise DataError("The target, group, time and count must be different columns. Choose another for one of them.")
    labels, cases = frame.index, case_rows(frame, count)
    notes, warnings = list[str](), list[str]()
    if count is not None:
        count = str((counts := roles[count]).name)
        notes.append(f"Each row stands for as many cases as {quoted(count)} says: {len(cases):,} in all.")
        inputs = inputs if inputs is None or isinstance(inputs, str) else [name for name in inputs if name != count]
        frame = frame.drop(columns=counts.name).iloc[cases].reset_index(drop=True)
        roles = find_columns(frame, named_roles[:-1])
    y, classes = read_target(roles[target])
    rows = np.flatnonzero(~np.isnan(y))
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
        rows=cases[rows],
        labels=labels,
        count=count,
        variables=tuple(variables),
        values=values,
        schema=tables.schema(frame, [column.name for column in chosen.values()]),
        group=None if group is None else str(roles[group].name),
        groups=None if group is None else _groups(roles[group].iloc[rows], time is None),
        time=None if time is None else str(roles[time].name),
        times=None if time is None else _times(roles[time].iloc[rows]),
        is_dated=time is not None and _variables.kind(roles[time]) != "number",
        notes=notes,
        warnings=warnings,
    )


def _input_columns(
    frame: pd.DataFrame, inputs: Sequence[str] | None, reserved: list[object], notes: list[str]
) -> dict[str, pd.Series]:
    """The input columns by name, or DataError. `reserved` is the target, then any group, which is left out.

    With `inputs` None, all other columns are taken. A group among the `inputs` adds a line to `notes`.
    """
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
    single = [name for name in found if name not in repeating]
    outcome = "so it was left out" if may_drop else "so remove it from the inputs"
    if prose := [name for name in single if _is_free_text(chosen[name])]:
        warnings.append(
            f"This looks like free text: {listed(prose)}. A study can't read words, {outcome}. It may well hold "
            "information: to use it, sort the texts into a few categories in a column of their own."
        )
    if keys := [name for name in single if name not in prose]:
        warnings.append(f"This looks like an identifier: {listed(keys)}. It says nothing about new rows, {outcome}.")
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


def _is_free_text(column: pd.Series) -> bool:
    return bool(glance(column).dropna().astype("str").str.split().str.len().mean() >= _WORDS_OF_FREE_TEXT)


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
    """The time column as numbers, or days since 1970. Raises DataError if it has too few distinct times."""
    times = _variables.numbers(values) if _variables.kind(values) == "number" else _variables.days(values)
    if np.isnan(times).all():
        raise DataError(f"{quoted(values.name)} holds neither dates nor numbers. Choose another time column, or none.")
    if (count := len(np.unique(times[~np.isnan(times)]))) < FEWEST_TIMES:
        raise DataError(
            f"{quoted(values.name)} has {counted(count, 'different time')}, and scoring later rows needs "
            f"{FEWEST_TIMES}. Choose another time column, or none."
        )
    return times
