"""How large a table may be, and the refusals."""

from .._arrays import MAX_CELLS as MAX_CELLS
from ..errors import DataError

MAX_BYTES = 50 * 2**20
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_UNPACKED_BYTES = 250 * 2**20

MAX_EMPTY_CELLS = 5_000_000  # in a workbook, where an empty cell takes as much memory as a full one

HEAD_ROWS = 200  # rows searched for the header, and allowed on top of MAX_ROWS until it is found


def check_shape(rows: int, columns: int, *, spare_rows: int = 0, what: str = "The table") -> None:
    if rows - spare_rows > MAX_ROWS:
        raise DataError(f"{what} has more than {MAX_ROWS:,} rows, the limit. Keep a sample of the rows.")
    if columns > MAX_COLUMNS:
        raise DataError(f"{what} has more than {MAX_COLUMNS:,} columns, the limit. Keep only the columns you need.")
    if (rows - spare_rows) * columns > MAX_CELLS:
        raise DataError(f"{what} has more than {MAX_CELLS:,} cells, the limit. Keep fewer rows or columns.")


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise DataError(
            f"The file unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB, the limit. "
            "Save only the rows and columns you need, as CSV."
        )


def check_spread(rows: int, columns: int, filled: int, earlier: int = 0) -> None:
    """For a sheet out to its farthest cell, with `earlier` cells of other sheets in memory beside it."""
    check_shape(rows, columns, spare_rows=HEAD_ROWS, what="A sheet, counted to its farthest cell,")
    if earlier + rows * columns > min(MAX_CELLS, MAX_EMPTY_CELLS + 4 * filled):
        raise DataError(
            f"The workbook spreads over {earlier + rows * columns:,} cells, past the limit for what it holds. "
            "Delete stray cells far from the table, or save the sheet as CSV."
        )
