"""From the bytes of a file to a typed table."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

import pandas as pd
import pyarrow as pa

from .._arrays import Ints
from .._words import plain, quoted
from ..errors import DataError
from ._choices import ReadOptions
from ._delimited import read_delimited, text_memory
from ._grid import Column
from ._layout import cut_table
from ._limits import MAX_BYTES, MB, check_memory
from ._log import Log
from ._parquet import is_parquet, parquet_memory, read_parquet
from ._schema import READING, Schema
from ._totals import drop_totals
from ._types import Typist
from ._workbook import WORKBOOK, read_workbook, workbook_memory

_MANY_ROWS = 50_000
_OTHER_KINDS = {
    (b"%PDF-",): "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "an image",
    (b"\x1f\x8b", b"7z\xbc\xaf"): "a compressed archive",
    (b"SQLite format",): "a database",
}


@dataclass(frozen=True, eq=False)
class Table:
    """A typed frame, what was skipped or assumed, and the settings used (None where one doesn't apply)."""

    frame: pd.DataFrame
    notes: tuple[str, ...]
    questions: tuple[str, ...]
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None
    encoding: str | None = None
    day_first: bool | None = None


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
    chosen = ReadOptions(sheet, separator, decimal, header_row, encoding, day_first, keep_totals, rows, types or {})
    columns, log = load(data, filename, chosen, max_memory, None)
    numbers = {key: number for number, column in enumerate(columns, start=1) for key in (column.name, number)}
    if unknown := [key for key in chosen.types if key not in numbers]:
        log.note(f"A type was chosen for the column {quoted(unknown[0])}, which the table doesn't have.")
    chosen = replace(chosen, types={numbers[key]: kind for key, kind in chosen.types.items() if key in numbers})
    typist, lines, typed = Typist(columns, chosen, log), columns[0].lines, {}
    for name in [column.name for column in columns]:  # each column's text is let go as soon as it is typed
        typed[name] = typist.values(columns.pop(0), chosen.types.get(numbers[name]))
        if len(lines) > _MANY_ROWS:
            pa.default_memory_pool().release_unused()
    frame = pd.DataFrame(typed, copy=False)
    if "header_row" in log.used and not keep_totals and not rows:
        frame = drop_totals(frame, lines, log)
    return finish(frame, lines[: len(frame)], typist.styles, chosen, log)


def memory_needed(data: bytes) -> int:
    """A generous estimate of the most bytes that `read` or `read_like` takes beside `data`, its child process included.

    It is quick, and raises DataError only for a file that `read` would refuse.
    """
    judge = parquet_memory if is_parquet(data) else workbook_memory if data.startswith(WORKBOOK) else text_memory
    return judge(data)


def load(data: bytes, name: str, chosen: ReadOptions, cap: int | None, like: Schema | None) -> tuple[list[Column], Log]:
    """The file's columns before they are typed, read within a `cap` on memory. `like` is the table that it follows."""
    if len(data) > MAX_BYTES:
        raise DataError(f"{quoted(name)} is over {MAX_BYTES // MB} MB, the limit. Keep fewer rows or columns.")
    if not data or data.isspace():
        raise DataError(f"{quoted(name)} is empty. Choose a file that has rows of data.")
    if what := next((what for starts, what in _OTHER_KINDS.items() if data.startswith(starts)), None):
        raise DataError(f"{quoted(name)} is {what}, not a table. Save the table as CSV, Excel or Parquet.")
    check_memory(memory_needed(data) if cap is not None else 0, cap)
    log, earlier = Log(), like.choices if like else {}
    known = {plain(column.name) for column in like.columns} if like else None
    if is_parquet(data):
        return read_parquet(data, chosen, cap, log), log
    if chosen.header_row is None and earlier.get("header_row") == 0:
        chosen = replace(chosen, header_row=0)
    if data.startswith(WORKBOOK):
        grid = read_workbook(data, chosen.sheet, cap, log)
    else:
        if name.lower().endswith((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".parquet")):
            log.note(f"Despite its name, {quoted(name)} holds plain text, and was read as such.")
        grid = read_delimited(data, chosen, earlier.get("encoding"), known or set(), cap, log)
    return cut_table(grid, chosen, known, log), log


def finish(frame: pd.DataFrame, lines: Ints, styles: dict[str, Any], chosen: ReadOptions, log: Log) -> Table:
    """The table of the rows on these `lines`. The frame's attributes get what `schema` can't see in its values."""
    log.use(decimal="." if "encoding" in log.used else None)
    if chosen.sheet is not None and "sheet" in log.used:
        chosen = replace(chosen, sheet=log.used["sheets"].index(log.used["sheet"]) + 1)
    given = {name: value for name, value in vars(chosen).items() if value != getattr(ReadOptions(), name)}
    written = {each.name: log.used[each.name] for each in fields(Schema) if each.name in log.used}
    frame.attrs[READING] = json.dumps({**written, "styles": styles, "choices": given}, default=int)
    pa.default_memory_pool().release_unused()
    return Table(frame, *log.sentences(lines), **log.used)
