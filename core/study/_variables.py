"""Reads the columns of a frame as plain arrays, in the same way for the training table and for new rows."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from .. import columns
from .._arrays import Flags, Floats, Ints
from .._matching import MISSING, level_numbers
from .._rounding import nearly_equal
from .._words import quoted
from ..errors import DataError

Kind = Literal["number", "date", "text"]
Part = Literal["number", "text", "date", "time of year", "weekday", "hour"]

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
LARGEST = 1e100  # so that every squared error can be held

_YEAR = 365.2425
_EPOCH = np.datetime64("1970-01-01", "us")


@dataclass(frozen=True)
class Variable:
    """One quantity that the model reads from an input. A date gives several; any other input gives one.

    A variable with `levels` is read as their numbers, and any other as floats with NaN in the gaps.
    """

    input: str
    part: Part
    levels: tuple[str, ...] = ()

    @property
    def has_levels(self) -> bool:
        return self.part in ("text", "weekday")

    @property
    def kind(self) -> Kind:
        return self.part if self.part in ("number", "text") else "date"

    @property
    def is_main(self) -> bool:
        """Whether this is the input itself, rather than a part of a date such as its weekday."""
        return self.part == self.kind

    def read(self, values: pd.Series) -> Floats | Ints:
        if self.part == "text":
            return level_numbers(values, self.levels)
        if self.part == "number":
            return numbers(values)
        moments = days(values)
        if self.part == "weekday":
            return np.nan_to_num((np.floor(moments) + 3) % 7, nan=MISSING).astype(np.int64)  # day 0 was a Thursday
        if self.part == "time of year":
            return np.floor(moments) - _new_years(moments) + 1
        return np.round(moments % 1 * 24, 4) if self.part == "hour" else moments


def kind(values: pd.Series) -> Kind:
    """What a column holds. Unlike `columns.kind`, it recognises numbers and dates kept as Python objects."""
    if values.dtype == object:
        inferred = pd.api.types.infer_dtype(values)
        if inferred in ("integer", "floating", "mixed-integer-float", "decimal"):
            return "number"
        return "date" if inferred in ("date", "datetime") else "text"
    return "number" if values.dtype.kind == "m" else columns.kind(values)


def variables_of(name: str, values: pd.Series, as_text: bool = False) -> list[Variable]:
    """The variables to read from a training column: one, or for a date also its time of year, weekday and hour."""
    if as_text or kind(values) == "text":
        return [Variable(name, "text", tuple(columns.labels(values).cat.categories))]
    if kind(values) == "number":
        if (np.abs(numbers(values)) > LARGEST).any():
            raise DataError(f"{quoted(name)} has values beyond {LARGEST:g}. Give it in larger units.")
        return [Variable(name, "number")]
    # Until a time of year has come round again, it can't be told from the trend.
    moments = pd.Series(days(values))
    season = [Variable(name, "time of year")] if moments.max() - moments.min() > 1.1 * _YEAR else []
    return [Variable(name, "date"), *season, Variable(name, "weekday", WEEKDAYS), Variable(name, "hour")]


def numbers(values: pd.Series) -> Floats:
    """The column as floats, with NaN wherever there is no finite number. A duration counts seconds."""
    if values.dtype.kind == "m":
        values = values.dt.total_seconds()
    elif columns.kind(values) == "date":
        return np.full(len(values), np.nan)
    elif columns.kind(values) == "text":
        values = pd.to_numeric(values.astype(object), errors="coerce")
    floats = values.to_numpy(dtype=np.float64, na_value=np.nan)
    return np.where(np.isinf(floats), np.nan, floats) if np.isinf(floats).any() else floats


def days(values: pd.Series) -> Floats:
    """Days since 1970 by the local clock, or NaN. Text must be in the order year, month, day."""
    if columns.kind(values) == "number":
        return np.full(len(values), np.nan)
    if columns.kind(values) == "text":
        values = pd.to_datetime(values.astype(object), errors="coerce", format="ISO8601", utc=True)
    return (values.dt.tz_localize(None).to_numpy(dtype="datetime64[us]") - _EPOCH) / np.timedelta64(1, "D")


def _new_years(moments: Floats) -> Floats:
    """1 January of each moment's year, in days since 1970."""
    whole_days = np.floor(np.nan_to_num(moments)).astype(np.int64).astype("datetime64[D]")
    return whole_days.astype("datetime64[Y]").astype("datetime64[D]").astype(np.float64)


def iso_date(day: float) -> str:
    """Days since 1970 as ISO text, to the second, and without the time at midnight."""
    moment = np.datetime64(round(day * 86400), "s")
    return str(moment).removesuffix("T00:00:00")


def gaps(values: Floats | Ints) -> Flags:
    return np.isnan(values) if values.dtype.kind == "f" else values == MISSING


def varies(low: float, high: float) -> bool:
    """Whether two numbers differ by more than rounding."""
    return bool(high - low > 1 / LARGEST and not nearly_equal(np.array(low), np.array(high)))
