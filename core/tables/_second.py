"""A second file, read with the types, levels and units of the first."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .._words import listed, plain, quoted
from ..errors import DataError
from ._choices import ReadOptions
from ._export import to_csv
from ._grid import Column, matches
from ._header import unique_names
from ._log import Log
from ._odd_rows import DOUBTFUL, TOO_LONG
from ._read import Table, finish, load
from ._schema import Schema
from ._totals import ends_in_summary, is_summary
from ._types import Typist

_WAYS_OUT = {
    DOUBTFUL: "If it isn't a case, ignore its result.",
    TOO_LONG: "Its inputs count as missing. Quote the cells that contain the separator.",
}


@dataclass(frozen=True, eq=False, kw_only=True)
class NewTable(Table):
    """A `Table` whose frame has the schema's columns only, under the schema's names.

    `flags` has a remark, or "", for each row. `cells` has all of the file's own columns as text, as they were typed.
    """

    flags: tuple[str, ...]
    cells: pd.DataFrame

    def flagged(self, results: pd.DataFrame) -> pd.DataFrame:
        """A model's `results` for these rows, with the reader's flags put before those in its column `flags`."""
        joined = ["; ".join(filter(None, pair)) for pair in zip(self.flags, results["flags"], strict=True)]
        return results.assign(flags=pd.array(joined, dtype="str"))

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

    There is one row out for each row below the header, in order; one that may not be data is flagged. A cell that
    can't be read, or is in another unit, is missing and its row is flagged. A level that the schema lacks is kept, for
    the model to judge. A missing column raises DataError. `choices` are the keywords of `read`, except `types`.
    """
    chosen = ReadOptions(**choices)
    given, log = load(data, filename, chosen, max_memory, schema)
    by_name = {plain(column.name): column for column in reversed(given)} | {column.name: column for column in given}
    if absent := [known.name for known in schema.columns if not by_name.keys() & {known.name, plain(known.name)}]:
        found = f"They have {listed([column.name for column in given])}."
        raise DataError(f"The new rows have no column {listed(absent)}. {found} Name them as in the first table.")
    typist, lines = Typist(given, chosen, log, schema), given[0].lines
    uncut = np.isin(lines, log.flags.get(TOO_LONG, ()))  # such a row is whole in its first cell
    typed = {}
    of_cells: dict[str, np.ndarray] = {}
    for known in schema.columns:
        column = (by_name.get(known.name) or by_name[plain(known.name)]).spelled()
        text = pc.if_else(uncut, None, column.text) if uncut.any() else column.text
        typed[known.name], problems = typist.like(replace(column, name=known.name, text=text), known)
        of_cells |= {f"{problem} in {known.name}": rows for problem, rows in problems.items() if rows.any()}
    frame = pd.DataFrame(typed, index=pd.RangeIndex(len(lines)), copy=False)
    cells = pd.DataFrame({column.name: _as_typed(column, log.used.get("decimal")) for column in given})
    if DOUBTFUL in log.flags and not chosen.keep_totals and _ends_in_total(frame, cells):
        log.flags[DOUBTFUL] = np.union1d(log.flags[DOUBTFUL], lines[-1:])
    of_rows = {flag: np.isin(lines, flagged) for flag, flagged in log.flags.items() if len(flagged)}
    flags = np.full(len(lines), "", dtype=object)
    for flag, rows in (of_rows | of_cells).items():
        flags[rows] += f"{flag}; "
    for flag, way_out in _WAYS_OUT.items():
        if flag in of_rows:
            log.note(f"Kept and flagged {log.some(lines[of_rows[flag]])}: {flag}. {way_out}", ask=True)
    table = finish(frame, lines, typist.styles, chosen, log)
    return NewTable(**vars(table), flags=tuple(flag.removesuffix("; ") for flag in flags), cells=cells)


def read_cell(typed: str, name: str, schema: Schema) -> Any:
    """One typed value of the column `name`, read as a cell of the first table's file would be. Empty is missing.

    After a file with decimal commas, say, 2.588 is 2588. An ambiguous value, or one that would be flagged, raises
    DataError.
    """
    known = next((column for column in schema.columns if column.name == name), None)
    if known is None:
        raise DataError(f"There is no column {quoted(name)}. Choose from {listed([c.name for c in schema.columns])}.")
    column = Column(name, pa.chunked_array([[typed]], pa.string()), np.arange(1, 2))
    log = Log()
    values, problems = Typist([column], ReadOptions(), log, schema).like(column, known)
    if log.sentences(column.lines)[1]:
        plainly = "as year-month-day" if known.kind == "date" else "without a thousands mark, or with a fourth decimal"
        raise DataError(f"{quoted(typed)} could mean two things. Type it {plainly}.")
    if problem := next((problem for problem, rows in problems.items() if rows[0]), None):
        wanted = "a date" if known.kind == "date" else f"a number in {known.unit}" if known.unit else "a number"
        cause = f"isn't {wanted}" if problem.startswith(("unreadable", "another unit")) else f"has {problem}"
        raise DataError(f"{quoted(typed)} {cause}.")
    return values[0]


def _as_typed(column: Column, decimal: str | None) -> pd.arrays.ArrowExtensionArray:
    """A column's cells as text. Numbers that were stored as such get the decimal mark of the download."""
    column = column.spelled()
    text = column.text
    if decimal == "," and column.exact is not None:
        stored = column.exact & matches(text, r"^-?\d*\.\d+(e[-+]?\d+)?$")
        text = pc.if_else(stored, pc.replace_substring(text, ".", ","), text)
    return pd.arrays.ArrowExtensionArray(text)


def _ends_in_total(frame: pd.DataFrame, cells: pd.DataFrame) -> bool:
    labels = cells.iloc[:, :2].fillna("")
    labelled = any(is_summary(each.iloc[-1]) and (each == each.iloc[-1]).sum() == 1 for _, each in labels.items())
    return labelled or (not labels.iloc[-1, 0] and ends_in_summary(frame))
