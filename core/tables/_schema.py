"""What a table's columns are like, kept so that a second file can be read in the same way."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import pandas as pd

from .._traits import column_of, kind
from ..errors import DataError
from ._choices import ReadOptions

# `read` leaves one JSON string in `frame.attrs`. pandas deep-copies attrs at every step, and a string copies for free.
READING = "statlearn.reading"


@dataclass(frozen=True)
class ColumnType:
    """`kind` is "number", "date" or "text". Text has `levels`; numbers may have a `unit`, such as "kg", "$" or "%".

    The other fields say how the column was written. `other_units` stood beside `unit`, unconverted. `yes_no` marks
    numbers that are all 0 or 1. `day_first` is the order of its dates, if they needed one. `zones` are its times'
    offsets from UTC, in minutes; None, as in the first saved models, means that times were converted to UTC.
    """

    name: str
    kind: str
    levels: tuple[str, ...] = ()
    unit: str = ""
    other_units: tuple[str, ...] = ()
    yes_no: bool = False
    day_first: bool | None = None
    zones: tuple[int, ...] | None = None


_LATER_FIELDS = {"other_units": (), "yes_no": False, "day_first": None, "zones": None}  # stored only where they are set


@dataclass(frozen=True)
class Schema:
    """A table's columns and how its file was written, without any rows. `choices` are the keywords given to `read`."""

    columns: tuple[ColumnType, ...]
    separator: str | None = None
    decimal: str | None = None
    day_first: bool | None = None
    choices: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def to_dict(self) -> dict[str, Any]:
        """Plain dictionaries, lists and strings, ready for `json.dumps`."""
        saved = asdict(self)
        for column in saved["columns"]:
            for name in [name for name, unset in _LATER_FIELDS.items() if column[name] == unset]:
                del column[name]
        return json.loads(json.dumps(saved))

    @classmethod
    def from_dict(cls, saved: Any) -> "Schema":
        """The schema that `to_dict` gave. Anything else raises DataError."""
        try:
            columns = tuple(map(_column_type, saved["columns"]))
            choices = {**saved["choices"]}
            if "types" in choices:  # JSON turns the column numbers into text
                choices["types"] = {int(number): chosen for number, chosen in choices["types"].items()}
            found = cls(**saved | {"columns": columns, "choices": choices})
            ReadOptions(**choices), ReadOptions(separator=found.separator, decimal=found.decimal)
            choices.get("encoding", "").encode()  # fails unless it is text
            if len({column.name for column in columns}) == len(columns) and isinstance(found.day_first, bool | None):
                return found
        except (AttributeError, KeyError, TypeError, ValueError):
            pass
        raise DataError("The saved description of the table's columns is damaged. Use a copy that wasn't edited.")


def _column_type(saved: dict[str, Any]) -> ColumnType:
    """One column of `Schema.to_dict`. Anything else raises an error that `from_dict` catches."""
    lists: dict[str, Any] = {name: (*saved[name] + [],) for name in ("levels", "other_units", "zones") if name in saved}
    column = ColumnType(**saved | lists)
    "".join([column.name, column.unit, *column.levels, *column.other_units]).encode()  # fails unless all are text
    if (
        column.kind in ("number", "date", "text")
        and len(set(column.levels)) == len(column.levels)
        and isinstance(column.yes_no, bool)
        and isinstance(column.day_first, bool | None)
        and all(type(zone) is int and abs(zone) < 10_000 for zone in column.zones or ())
    ):
        return column
    raise ValueError(column.name)


def without_zone(times: pd.Series) -> tuple[pd.Series, list[int]]:
    """Times by their own clock, and the offsets from UTC that occur among them, in minutes."""
    if getattr(times.dtype, "tz", None) is None:
        return times, []
    local = times.dt.tz_localize(None)
    return local, sorted(
        int(gap.total_seconds() // 60) for gap in (local - times.dt.tz_convert(None)).dropna().unique()
    )


def schema(frame: pd.DataFrame, columns: Iterable[str] | None = None) -> Schema:
    """The schema of a frame, or of some of its `columns`.

    Units, the decimal mark and the date order are known if `read` gave the frame, or the one that it was cut from.
    """
    reading = json.loads(frame.attrs.get(READING, '{"choices": {}}'))
    styles = reading.pop("styles", {})
    described = []
    for name in dict.fromkeys(frame.columns if columns is None else columns):
        values = column_of(frame, name)
        column: dict[str, Any] = {"name": str(name), "kind": kind(values), "levels": []}
        if column["kind"] == "text":
            column["levels"] = sorted(set(map(str, values.dropna().unique())))
        elif column["kind"] == "date":
            column["zones"] = without_zone(values)[1]
        else:
            column["yes_no"] = (
                bool(values.max() == 1 and values.dropna().isin([0, 1]).all()) if values.count() else False
            )
        described.append(column | styles.get(name, {}))
    return Schema.from_dict(reading | {"columns": described})
