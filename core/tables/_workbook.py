"""A sheet of an Excel or OpenDocument workbook as a grid of cells."""

import datetime
import io
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from .._arrays import Flags
from ..errors import DataError
from ._extent import check_zipped
from ._grid import Grid, Log
from ._legacy import check_legacy
from ._limits import HEAD_ROWS, check_shape
from ._words import listed, quoted

_BATCH_CELLS = 200_000  # Python objects alive at once


def read_workbook(data: bytes, sheet: str | int | None, log: Log) -> tuple[Grid, tuple[str, ...], str]:
    """The grid, the names of all worksheets, and the one read."""
    try:
        (check_zipped if data.startswith(b"PK") else check_legacy)(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            found = [entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
            names = tuple(entry.name for entry in found)
            sheet = names[sheet - 1] if isinstance(sheet, int) and 0 < sheet <= len(names) else sheet
            if sheet is not None and sheet not in names:
                raise DataError(f"The workbook has no sheet {quoted(sheet)}. Choose {listed(names)}.")
            visible = [entry.name for entry in found if entry.visible == SheetVisibleEnum.Visible]
            cells = _first_table(book, [str(sheet)] if sheet is not None else visible or list(names))
            if sheet is None and len(names) > 1:
                log.note(
                    f"Read the sheet {quoted(cells.name)}, one of {len(names)}. Choose another if it is the wrong one."
                )
            return _grid(cells), names, cells.name
    except (DataError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a Rust panic is not an Exception, and can't be imported by name
        raise DataError(
            "The workbook can't be opened: it is damaged, cut off, protected by a password, or not a workbook. "
            "Save it again as .xlsx or CSV."
        ) from error


def _first_table(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """The first sheet that looks like a table rather than a cover page, else the fullest."""
    best, most = None, -1
    for name in names:
        sheet = book.get_sheet_by_name(name)
        check_shape(sheet.height, sheet.width, spare_rows=HEAD_ROWS, what=f"The sheet {quoted(name)}")
        rows = sheet.to_python(nrows=HEAD_ROWS)
        full = sum(len(row) - row.count("") > 1 and any(not isinstance(cell, str) for cell in row) for row in rows)
        if full >= 5:
            return sheet
        if (merit := 1000 * full + len(rows)) > most:
            best, most = sheet, merit
    if best is None or best.start is None:
        raise DataError("The sheet is empty. Choose a sheet that has rows of data.")
    return best


def _grid(sheet: CalamineSheet) -> Grid:
    top = sheet.start[0] if sheet.start else 0
    rows = islice(sheet.iter_rows(), top, None)  # it starts at row 1, but at the first used column
    batches, exact = [], []
    while batch := list(islice(rows, _BATCH_CELLS // sheet.width)):
        objects = np.array(batch, dtype=object)
        numeric = np.frompyfunc(type, 1, 1)(objects) == float  # noqa: E721
        columns = [_column(cells, stored) for cells, stored in zip(objects.T, numeric.T, strict=True)]
        batches.append(pa.table(columns, names=[str(position) for position in range(len(columns))]))
        exact.append(numeric)
    cells = pa.concat_tables(batches)
    return Grid(cells, np.arange(len(cells)) + top + 1, np.concatenate(exact))


def _column(cells: NDArray[np.object_], numeric: Flags) -> pa.Array:
    """Cells as text. A number gets the shortest spelling that reads back exactly."""
    numbers = pc.cast(pa.array(np.where(numeric, cells, 0).astype(np.float64), mask=~numeric), pa.string())
    others = ~numeric & (cells != "")
    return pc.replace_with_mask(numbers, others, pa.array(map(_text, cells[others]), pa.string()))


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(cell)
