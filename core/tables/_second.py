"""A second file, read with the types, levels and units of the first."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from .._words import listed, plain
from ..errors import DataError
from ._choices import Choices
from ._export import to_csv
from ._header import unique_names
from ._log import Log
from ._read import Table, finish, load
from ._schema import Schema
from ._types import Typist


@dataclass(frozen=True, eq=False, kw_only=True)
class NewTable(Table):
    """A `Table` whose frame has the schema's columns only, under the schema's names.

    `flags` has a remark, or "", for each row. `cells` has all of the file's own columns as text, as they were typed.
    """

    flags: tuple[str, ...]
    cells: pd.DataFrame

    def to_csv(self, results: pd.DataFrame) -> bytes:
        """The file's own cells, then a row of `results` for each of theirs, with its separator and decimal mark."""
        if len(results) != len(self.cells):
            raise DataError(f"There are {len(results):,} results for {len(self.cells):,} rows. Give one for each row.")
        both = pd.concat([self.cells, results.reset_index(drop=True)], axis=1)
        both.columns = unique_names([str(name) for name in both.columns], Log())
        usual = ";" if self.decimal == "," else ","
        separator = "\t" if self.separator == " " else self.separator or usual  # spaces can't mark an empty cell
        return to_csv(both, separator=separator, decimal=self.decimal or ".")


def read_like(data: bytes, filename: str, schema: Schema, *, max_memory: int | None = None, **choices: Any) -> NewTable:
    """Reads new rows for a model: each column of `schema`, found by name in any letter case, gets its type from there.

    A cell that can't be read, or is in another unit, is missing and its row is flagged. A level that the schema lacks
    is kept, for the model to judge. A missing column raises DataError. `choices` are keywords of `read`, but `types`.
    """
    chosen = Choices(**choices)
    given, log = load(data, filename, chosen, max_memory, schema)
    by_name = {plain(column.name): column for column in reversed(given)} | {column.name: column for column in given}
    if absent := [known.name for known in schema.columns if not by_name.keys() & {known.name, plain(known.name)}]:
        found = f"They have {listed([column.name for column in given])}."
        raise DataError(f"The new rows have no column {listed(absent)}. {found} Name them as in the first table.")
    typist, lines = Typist(given, chosen, log, schema), given[0].lines
    typed, flags = {}, np.full(len(lines), "", dtype=object)
    for known in schema.columns:
        column = by_name.get(known.name) or by_name[plain(known.name)]
        typed[known.name], problems = typist.like(replace(column, name=known.name), known)
        for problem, rows in problems.items():
            flags[rows] += f"{problem} in {known.name}; "
    cells = pd.DataFrame({column.name: pd.arrays.ArrowExtensionArray(column.spelled().text) for column in given})
    table = finish(pd.DataFrame(typed, index=cells.index, copy=False), lines, typist.units, chosen, log)
    return NewTable(**vars(table), flags=tuple(flag.removesuffix("; ") for flag in flags), cells=cells)
