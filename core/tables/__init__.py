"""Reading a user's file into a typed table, with every assumption put in words, and writing tables for download."""

from ._dialect import ENCODINGS, SEPARATORS
from ._export import to_csv
from ._limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from ._read import Table, read

__all__ = ["ENCODINGS", "MAX_BYTES", "MAX_CELLS", "MAX_COLUMNS", "MAX_ROWS", "SEPARATORS", "Table", "read", "to_csv"]
