"""What a table's columns are like, kept so that a second file can be read in the same way."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

import pandas as pd

from .._traits import column_of, kind
from ..errors import DataError
from ._choices import Choices

# `read` leaves one JSON string in `frame.attrs`. pandas deep-copies attrs at every step, and a string copies for free.
READING = "statlearn.reading"


@dataclass(frozen=True)
class ColumnType:
    """`kind` is "number", "date" or "text". Text has `levels`; numbers may have a `unit`, such as "kg", "$" or "%"."""

    name: str
    kind: str
    levels: tuple[str, ...] = ()
    unit: str = ""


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
        return json.loads(json.dumps(asdict(self)))

    @classmethod
    def from_dict(cls, saved: Any) -> "Schema":
        """The schema that `to_dict` gave. Anything else raises DataError."""
        try:
            columns = tuple(ColumnType(**column | {"levels": (*column["levels"] + [],)}) for column in saved["columns"])
            choices = {**saved["choices"]}
            if "types" in choices:  # JSON turns the column numbers into text
                choices["types"] = {int(number): chosen for number, chosen in choices["types"].items()}
            found = cls(**saved | {"columns": columns, "choices": choices})
            Choices(**choices), Choices(separator=found.separator, decimal=found.decimal)
            words = [word for column in columns for word in (column.name, column.unit, *column.levels)]
            "".join([*words, choices.get("encoding", "")]).encode()  # fails unless all are text
            if (
                all(column.kind in ("number", "date", "text") for column in columns)
                and all(len(set(column.levels)) == len(column.levels) for column in columns)
                and len({column.name for column in columns}) == len(columns)
                and isinstance(found.day_first, bool | None)
            ):
                return found
        except (AttributeError, KeyError, TypeError, ValueError):
            pass
        raise DataError("The saved description of the table's columns is damaged. Use a copy that wasn't edited.")


def schema(frame: pd.DataFrame, columns: Iterable[str] | None = None) -> Schema:
    """The schema of a frame, or of some of its `columns`.

    Units, the decimal mark and the date order are known if `read` gave the frame, or the one that it was cut from.
    """
    reading = json.loads(frame.attrs.get(READING, '{"choices": {}}'))
    units = reading.pop("units", {})
    described = []
    for name in dict.fromkeys(frame.columns if columns is None else columns):
        values = column_of(frame, name)
        levels = sorted(set(map(str, values.dropna().unique()))) if kind(values) == "text" else []
        described.append({"name": str(name), "kind": kind(values), "levels": levels, "unit": units.get(name, "")})
    return Schema.from_dict(reading | {"columns": described})
