"""Reading a user's file into a typed table, with every assumption put in words, and writing tables for download."""

from ._choices import TYPES
from ._dialect import ENCODINGS, SEPARATORS
from ._export import to_csv
from ._limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from ._read import Table, memory_needed, read
from ._schema import ColumnType, Schema, schema
from ._second import NewTable, read_cell, read_like

__all__ = ["ENCODINGS", "MAX_BYTES", "MAX_CELLS", "MAX_COLUMNS", "MAX_ROWS", "SEPARATORS", "TYPES"]
__all__ += ["ColumnType", "NewTable", "Schema", "Table", "memory_needed", "read", "read_cell", "read_like"]
__all__ += ["schema", "to_csv"]
