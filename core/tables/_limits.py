"""How large a table may be, and the refusals."""

from .._arrays import MAX_CELLS as MAX_CELLS
from ..errors import DataError

MB = 2**20
MAX_BYTES = 50 * MB
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_UNPACKED_BYTES = 250 * MB
HEAD_ROWS = 200  # rows searched for the header, and allowed on top of MAX_ROWS until it is found

_FIXED_MEMORY = 24 * MB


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
            f"The file unpacks to more than {MAX_UNPACKED_BYTES // MB} MB, the limit. "
            "Save only the rows and columns you need, as CSV."
        )


def memory_for(size: int, rows: int, columns: int, *, untidy: bool = False) -> int:
    """The peak bytes of typing `size` bytes of text, as tests/benchmarks/reading.py measures them, with a margin.

    If it is `untidy`, each row may be a category of its own, or need mending.
    """
    return _FIXED_MEMORY + (4 if untidy else 2) * size + rows * (12 * columns + (240 if untidy else 50))


def check_memory(needed: int, cap: int | None) -> None:
    if cap is not None and needed > cap:
        share = 100 * (cap - 2 * _FIXED_MEMORY) // max(needed - 2 * _FIXED_MEMORY, 1)
        way_out = f"About {share}% of its rows or columns would fit." if 0 < share < 100 else "Try again later."
        raise DataError(
            f"Reading the file takes about {-(-needed // MB):,} MB of memory, and {max(cap, 0) // MB:,} MB can be had. "
            f"{way_out}"
        )
