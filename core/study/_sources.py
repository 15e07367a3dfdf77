"""From the columns of a frame to plain arrays, in the same way for the training table and for new rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from .. import columns
from .._arrays import Flags, Floats, Ints
from .._rounding import nearly_equal
from .._words import listed, plain, quoted
from ..errors import DataError

Kind = Literal["number", "date", "text"]
Part = Literal["number", "text", "date", "time of year", "weekday", "hour"]

MISSING, UNSEEN = -1, -2  # in place of a level's number
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
LARGEST = 1e100  # so that every squared error can be held

_YEAR = 365.2425
_EPOCH = np.datetime64("1970-01-01", "us")


@dataclass(frozen=True)
class Source:
    """One quantity that the model reads from an input. A date gives several; any other input gives one.

    A source with `levels` is read as their numbers, and any other as floats with NaN in the gaps.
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
    """As `columns.kind`, but a plain frame may also hold numbers or dates as Python objects."""
    if values.dtype == object:
        inferred = pd.api.types.infer_dtype(values)
        if inferred in ("integer", "floating", "mixed-integer-float", "decimal"):
            return "number"
        return "date" if inferred in ("date", "datetime") else "text"
    return "number" if values.dtype.kind == "m" else columns.kind(values)


def sources_of(name: str, values: pd.Series, as_text: bool = False) -> list[Source]:
    """What to read from a training column."""
    if as_text or kind(values) == "text":
        return [Source(name, "text", tuple(columns.labels(values).cat.categories))]
    if kind(values) == "number":
        if (np.abs(numbers(values)) > LARGEST).any():
            raise DataError(f"{quoted(name)} has values beyond {LARGEST:g}. Give it in larger units.")
        return [Source(name, "number")]
    # Until a time of year has come round again, it can't be told from the trend.
    moments = pd.Series(days(values))
    season = [Source(name, "time of year")] if moments.max() - moments.min() > 1.1 * _YEAR else []
    return [Source(name, "date"), *season, Source(name, "weekday", WEEKDAYS), Source(name, "hour")]


def numbers(values: pd.Series) -> Floats:
    """NaN wherever there is no finite number. A duration counts seconds."""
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
    """The first day of each one's year."""
    whole_days = np.floor(np.nan_to_num(moments)).astype(np.int64).astype("datetime64[D]")
    return whole_days.astype("datetime64[Y]").astype("datetime64[D]").astype(np.float64)


def iso_date(day: float) -> str:
    """Days since 1970 as ISO text, to the second, and without the time at midnight."""
    moment = np.datetime64(round(day * 86400), "s")
    return str(moment).removesuffix("T00:00:00")


def level_numbers(values: pd.Series, levels: Sequence[str]) -> Ints:
    """Each row's place among `levels`, or MISSING or UNSEEN. Case and spacing count only where they tell two apart."""
    labels = columns.labels(values)
    exact = {level: place for place, level in enumerate(levels)}
    places = [exact.get(label, UNSEEN) for label in labels.cat.categories]
    if UNSEEN in places:
        loose = {"": MISSING} | {plain(level): place for level, place in exact.items()}
        places = [exact.get(label, loose.get(plain(label), UNSEEN)) for label in labels.cat.categories]
    return np.array([*places, MISSING])[labels.cat.codes]


def gaps(values: Floats | Ints) -> Flags:
    return np.isnan(values) if values.dtype.kind == "f" else values == MISSING


def varies(low: float, high: float) -> bool:
    """Whether two numbers differ by more than rounding."""
    return bool(high - low > 1 / LARGEST and not nearly_equal(np.array(low), np.array(high)))


def find_columns(frame: pd.DataFrame, names: Sequence[str]) -> dict[str, pd.Series]:
    """The named columns, whatever their order, letter case or spacing in `frame`."""
    if not isinstance(frame, pd.DataFrame):
        raise DataError("The rows must be a pandas DataFrame, such as the `frame` that `tables.read` gives.")
    exact: dict[str, list[int]] = {}
    loose: dict[str, list[int]] = {}
    wanted = set(map(str, names))
    for place, header in enumerate(frame.columns):
        exact.setdefault(str(header), []).append(place)
        if str(header) not in wanted:
            loose.setdefault(plain(str(header)), []).append(place)
    places = {name: exact.get(str(name)) or loose.get(plain(str(name)), []) for name in names}
    if absent := [name for name in names if not places[name]]:
        raise DataError(f"The table has no column {listed(absent)}. Add it, or check the spelling of its header.")
    if twice := [name for name in names if len(places[name]) > 1]:
        raise DataError(f"The table has more than one column named {listed(twice)}. Rename or remove one.")
    return {name: frame.iloc[:, places[name][0]] for name in names}
