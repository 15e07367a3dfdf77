"""From the bytes of a file to a typed table."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
import pyarrow as pa

from .._arrays import Ints
from .._words import plain, quoted
from ..errors import DataError
from ._choices import Choices
from ._delimited import read_delimited, text_memory
from ._grid import Column
from ._layout import cut_table
from ._limits import MAX_BYTES, MB, check_memory
from ._log import Log
from ._parquet import parquet_memory, read_parquet
from ._schema import READING, Schema
from ._totals import drop_totals
from ._types import Typist
from ._workbook import read_workbook, workbook_memory

_MANY_ROWS = 50_000
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_KINDS = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"GIF8": "an image",
    b"\x1f\x8b": "a compressed archive",
    b"7z\xbc\xaf": "a compressed archive",
    b"SQLite format": "a database",
}
_BINARY_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".parquet")


@dataclass(frozen=True, eq=False)
class Table:
    """A typed frame, what was skipped or assumed, and the settings used (None where one doesn't apply)."""

    frame: pd.DataFrame
    notes: tuple[str, ...]
    questions: tuple[str, ...]
    sheets: tuple[str, ...]
    sheet: str | None
    separator: str | None
    decimal: str | None
    header_row: int | None
    encoding: str | None
    day_first: bool | None


@dataclass(eq=False)
class Source:
    """A file's columns before they are typed, and how they were found."""

    columns: list[Column]
    log: Log
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    separator: str | None = None
    header_row: int | None = None
    encoding: str | None = None

    def table(self, frame: pd.DataFrame, lines: Ints, typist: Typist, chosen: Choices) -> Table:
        if chosen.sheet is not None and self.sheet is not None:
            chosen = replace(chosen, sheet=self.sheets.index(self.sheet) + 1)
        given = {name: value for name, value in vars(chosen).items() if value != getattr(Choices(), name)}
        written: dict[str, Any] = {"separator": self.separator, "day_first": typist.day_first}
        written["decimal"] = typist.decimal or ("." if self.encoding else None)
        frame.attrs[READING] = json.dumps({**written, "units": typist.units, "choices": given}, default=int)
        notes, questions = self.log.sentences(lines)
        found = {name: getattr(self, name) for name in ("sheets", "sheet", "header_row", "encoding")}
        pa.default_memory_pool().release_unused()
        return Table(frame=frame, notes=notes, questions=questions, **found, **written)


def read(
    data: bytes,
    filename: str,
    *,
    sheet: str | int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    day_first: bool | None = None,
    keep_totals: bool = False,
    rows: str | None = None,
    types: Mapping[int, str] | Mapping[str, str] | None = None,
    max_memory: int | None = None,
) -> Table:
    """A table of float64, datetime64 and category columns, from delimited text, a workbook or Parquet.

    Settings left at None are worked out. Sheets, rows and columns are numbered from 1, rows as an editor shows them.

    sheet: its name or number.
    header_row: the row that names the columns, or 0 for none.
    rows: the rows to keep, such as "2-40, 45, 50-". None of them is then left out on a guess.
    types: a value of `TYPES` for some columns of the frame, by name or number, such as {3: "text"}.
    max_memory: bytes that the reading may take. A file that needs more raises DataError.
    """
    chosen = Choices(sheet, separator, decimal, header_row, encoding, day_first, keep_totals, rows, types or {})
    source = load(data, filename, chosen, max_memory)
    names = [column.name for column in source.columns]
    numbers = {key: number for number, name in enumerate(names, start=1) for key in (name, number)}
    if unknown := [key for key in chosen.types if key not in numbers]:
        source.log.note(f"A type was chosen for the column {quoted(unknown[0])}, which the table doesn't have.")
    chosen = replace(chosen, types={numbers[key]: kind for key, kind in chosen.types.items() if key in numbers})
    typist = Typist(source.columns, chosen, source.separator, source.log)
    lines, typed = source.columns[0].lines, {}
    for number, name in enumerate(names, start=1):  # each column's text is let go as soon as it is typed
        typed[name] = typist.values(source.columns.pop(0), chosen.types.get(number))
        if len(lines) > _MANY_ROWS:
            pa.default_memory_pool().release_unused()
    frame = pd.DataFrame(typed, copy=False)
    if source.header_row is not None and not keep_totals and not rows:
        frame = drop_totals(frame, lines, source.log)
    return source.table(frame, lines[: len(frame)], typist, chosen)


def memory_needed(data: bytes) -> int:
    """A generous estimate of the most bytes that `read` or `read_like` takes beside `data`, its child process included.

    It is quick, and raises DataError only for a file that `read` would refuse.
    """
    judge = parquet_memory if _is_parquet(data) else workbook_memory if data.startswith(_WORKBOOK) else text_memory
    return judge(data)


def load(data: bytes, filename: str, chosen: Choices, max_memory: int | None, like: Schema | None = None) -> Source:
    """The file's columns, whatever its format. `like` describes a table that this one follows."""
    _check(data, filename)
    if max_memory is not None:
        check_memory(memory_needed(data), max_memory)
    source, earlier = Source([], Log("row")), like.choices if like else {}
    if _is_parquet(data):
        source.columns = read_parquet(data, chosen, max_memory, source.log)
        return source
    if chosen.header_row is None and earlier.get("header_row") == 0:
        chosen = replace(chosen, header_row=0)
    if data.startswith(_WORKBOOK):
        grid, source.sheets, source.sheet = read_workbook(data, chosen.sheet, max_memory, source.log)
    else:
        source.log.unit = "line"
        if filename.lower().endswith(_BINARY_SUFFIXES):
            source.log.note(f"Despite its name, {quoted(filename)} holds plain text, and was read as such.")
        usual = earlier.get("encoding")
        grid, source.separator, source.encoding = read_delimited(data, chosen, usual, max_memory, source.log)
    known = {plain(column.name) for column in like.columns} if like else set()
    source.columns, source.header_row = cut_table(grid, chosen, known, source.log)
    return source


def _is_parquet(data: bytes) -> bool:
    return data.startswith(b"PAR1") and (b"\0" in data[:200] or b"\x15" in data[:8])


def _check(data: bytes, filename: str) -> None:
    if len(data) > MAX_BYTES:
        raise DataError(f"{quoted(filename)} is over {MAX_BYTES // MB} MB, the limit. Keep fewer rows or columns.")
    if not data or data.isspace():
        raise DataError(f"{quoted(filename)} is empty. Choose a file that has rows of data.")
    for start, what in _OTHER_KINDS.items():
        if data.startswith(start):
            raise DataError(f"{quoted(filename)} is {what}, not a table. Save the table as CSV, Excel or Parquet.")
