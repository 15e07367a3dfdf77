"""From the bytes of a file to a typed table."""

from dataclasses import dataclass

import pandas as pd

from .._arrays import whole
from ..errors import DataError
from ._delimited import read_delimited
from ._dialect import decode
from ._grid import Column, Log
from ._layout import cut_table
from ._limits import MAX_BYTES
from ._parquet import read_parquet
from ._totals import drop_unlabelled_total
from ._types import Typist, Values
from ._words import quoted
from ._workbook import read_workbook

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


def read(
    data: bytes,
    filename: str,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    day_first: bool | None = None,
    keep_totals: bool = False,
) -> Table:
    """Reads delimited text, a workbook or Parquet, told apart by content. Settings left at None are worked out.

    `header_row` is the line or row as an editor numbers it, or 0 for no header. Columns come back as float64,
    datetime64 or categories of text.
    """
    _check(data, filename, separator, decimal)
    header_row = None if header_row is None else whole(header_row, "The header row")
    sheets: tuple[str, ...] = ()
    log = Log("row")
    found: dict[str, Values | Column]
    if data.startswith(b"PAR1") and (b"\0" in data[:200] or b"\x15" in data[:8]):
        sheet = separator = header_row = encoding = None
        found = read_parquet(data, log)
    else:
        if data.startswith(_WORKBOOK):
            separator = encoding = None
            grid, sheets, sheet = read_workbook(data, sheet, log)
        else:
            sheet, log = None, Log("line")
            if filename.lower().endswith(_BINARY_SUFFIXES):
                log.note(f"Despite its name, {quoted(filename)} holds plain text, and was read as such.")
            text, encoding = decode(data, encoding)
            grid, separator = read_delimited(text, separator, header_row, log)
            del text
        columns, header_row = cut_table(grid, header_row, keep_totals, log)
        found = {column.name: column for column in columns}

    cells = [column for column in found.values() if isinstance(column, Column)]
    typist = Typist(cells, decimal, day_first, separator, log)
    typed = {name: typist.values(values) if isinstance(values, Column) else values for name, values in found.items()}
    frame = pd.DataFrame(typed)
    if header_row is not None and not keep_totals:
        frame = drop_unlabelled_total(frame, int(cells[0].lines[-1]), log)
    decimal = typist.decimal or ("." if encoding else None)
    return Table(
        frame,
        log.sentences(),
        tuple(log.questions),
        sheets,
        sheet,
        separator,
        decimal,
        header_row,
        encoding,
        typist.day_first,
    )


def _check(data: bytes, filename: str, separator: str | None, decimal: str | None) -> None:
    if len(data) > MAX_BYTES:
        raise DataError(
            f"{quoted(filename)} is larger than {MAX_BYTES // 2**20} MB, the limit. Keep fewer rows or columns."
        )
    if not data or data.isspace():
        raise DataError(f"{quoted(filename)} is empty. Choose a file that has rows of data.")
    for start, what in _OTHER_KINDS.items():
        if data.startswith(start):
            raise DataError(
                f"{quoted(filename)} is {what}, not a table. Save the table itself as CSV, Excel or Parquet."
            )
    if separator is not None and (len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0'):
        raise DataError("The separator must be one plain character, such as a comma, a semicolon or a tab.")
    if decimal not in (None, ".", ","):
        raise DataError("The decimal mark must be a point or a comma.")
