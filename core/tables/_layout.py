"""Cutting the table out of a grid: titles, units, comments and empty space go."""

from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .._arrays import Flags
from ..errors import DataError
from ._cells import ERRORS, is_value, is_word
from ._choices import Choices
from ._grid import Column, Grid, Log, distinct, flags, matches, may_contain, trimmed
from ._header import Rows, find_header, is_naming, is_units, unique_names, value_columns
from ._limits import HEAD_ROWS, check_shape
from ._totals import drop_ending, drop_subtotals
from ._words import counted, listed, quoted

_FEW_ROWS = 25


def cut_table(grid: Grid, chosen: Choices, log: Log) -> tuple[list[Column], int]:
    """The named columns of data, and the header's line (0 for none)."""
    header_row, keep_totals = chosen.header_row, chosen.keep_totals
    empty = _empty_rows(grid)
    if empty.all():
        raise DataError("The table is empty. Choose a file or a sheet that has rows of data.")
    top = int(np.argmin(empty))
    if header_row:
        top = int(np.searchsorted(grid.lines, header_row))
        if top == len(empty) or grid.lines[top] != header_row or empty[top]:
            raise DataError(f"There are no column names on {log.unit} {header_row}. Choose another header row.")
    rows = _first_rows(grid, top)
    typed = value_columns(rows)
    first, named = find_header(rows, typed) if header_row is None else (0, header_row > 0)
    header = rows[first] if named else [""] * len(rows[first])
    if named and first and sum(map(is_word, rows[first - 1])) > 1:  # a name in cells merged over two rows
        header = [name or above for name, above in zip(header, rows[first - 1], strict=True)]

    keep = ~empty
    start = top + first
    header_line = int(grid.lines[start]) if named else 0
    if len(above := np.flatnonzero(keep[:start])):
        title = next(filter(None, grid.rows(above[0], 1)[0]))
        log.left_out(grid.lines[above], f"above the table, starting with {quoted(title)}")
    if not named and header_row is None:
        log.note("The first row looks like data, so the columns are numbered. If it holds names, set the header row.")
    start += named
    for row in rows[first + 1 : first + 3] if named and not chosen.rows else []:
        if row == header or not is_units(row, typed) or not keep[start + 1 :].any():
            break
        examples = listed([*dict.fromkeys(filter(None, row))][:2])
        log.left_out(grid.lines[start : start + 1], f"units or a second header, with {examples}")
        start += 1
    keep[:start] = False

    if chosen.rows:
        log.left_out(grid.lines[keep & ~chosen.keeps(grid.lines)], "not among the rows to keep")
        keep &= chosen.keeps(grid.lines)
    if keep.any() and not chosen.rows:
        _drop_comments(grid, keep, log)
        _drop_repeated_header(grid, keep, header, log)
        _drop_next_table(grid, keep, empty, typed, log)
    if keep.any() and not chosen.rows:
        drop_ending(grid, keep, empty, typed, keep_totals, log)
    if not keep_totals and not chosen.rows:
        drop_subtotals(grid, keep, log)
    if not keep.any():
        raise DataError("The table has column names but no rows of data. Add rows, or set the header row to 0.")
    end = len(keep) - int(np.argmax(keep[::-1]))
    log.left_out(grid.lines[start:end][empty[start:end]], "empty")
    check_shape(int(keep.sum()), len(header))
    return _columns(grid.keep(keep), header, log), header_line


def _first_rows(grid: Grid, top: int) -> Rows:
    """Enough rows to find the header in: a few, if they already end in a wide, well-filled table."""
    rows = grid.rows(top, _FEW_ROWS)
    if all(len(row) > 4 and row.count("") < len(row) / 2 for row in rows[-15:]):
        return rows
    return grid.rows(top, HEAD_ROWS)


def _empty_rows(grid: Grid) -> Flags:
    empty = ~flags(pc.not_equal(trimmed(grid.cells[0]), ""))
    for column in grid.cells.columns[1:]:
        if not empty.any():
            break
        if column.null_count < len(column):
            empty[empty] = ~flags(pc.not_equal(trimmed(column.filter(empty)), ""))
    return empty


def _drop_comments(grid: Grid, keep: Flags, log: Log) -> None:
    if not may_contain(grid.cells[0], "#", "//", "--", "=="):
        return
    first = trimmed(grid.cells[0])
    marked = keep & matches(first, r"^(#|//|[-=+]{3,}[-=+ ]*$)")
    if marked.any() and (marked.sum() < keep.sum() / 2 or grid.cells.num_columns > 1):
        marked &= ~flags(pc.is_in(pc.ascii_lower(first), pa.array(sorted(ERRORS))))
        alone = np.all([flags(column.is_null()) for column in grid.cells.columns[1:]] or [~keep], axis=0)
        ruled = np.all([matches(column, r"^[-=+ ]{3,}$") for column in grid.cells.columns[:3]], axis=0)
        marked &= alone | ruled | matches(first, r"^# \D")  # “#12” can be a value
        log.left_out(grid.lines[marked], "comments or ruled lines")
        keep &= ~marked


def _drop_repeated_header(grid: Grid, keep: Flags, header: list[str], log: Log) -> None:
    """Where files were joined. In a single column of words, the name may well be a value too."""
    if any(map(is_word, header)) and (len(header) > 1 or is_value(grid.rows(int(np.argmax(keep)), 1)[0][0])):
        again = keep.copy()
        for column, name in zip(grid.cells.columns, header, strict=True):
            if name and again.any():
                again &= flags(pc.equal(trimmed(column), name))
        log.left_out(grid.lines[again], "the header again")
        keep &= ~again


def _drop_next_table(grid: Grid, keep: Flags, empty: Flags, typed: list[int], log: Log) -> None:
    """After a gap, and perhaps a title, other names start another table."""
    start = int(np.argmax(keep))
    for gap in start + np.flatnonzero(empty[start:-1] & keep[start + 1 :])[:20]:
        rows = grid.rows(gap + 1, 3)
        for index, (row, below) in enumerate(pairwise(rows), start=gap + 1):
            names = sum(map(is_word, row)) > 1 and is_naming(row, typed) and not any(map(is_value, row))
            if keep[index] and names and any(map(is_value, below)):
                log.left_out(
                    grid.lines[gap:][keep[gap:]],
                    f"another table, starting with {quoted(next(filter(None, rows[0])))}",
                    f"To read that one, set the header row to {grid.lines[index]}.",
                )
                keep[gap:] = False
                return


def _columns(grid: Grid, header: list[str], log: Log) -> list[Column]:
    if header[0].startswith("# ") and not header[0].startswith("# of"):
        header = [header[0][2:], *header[1:]]  # as NumPy writes a header
    used = [at for at, name in enumerate(header) if name or flags(pc.not_equal(trimmed(grid.cells[at]), "")).any()]
    if len(used) < len(header):
        log.note(f"Left out {counted(len(header) - len(used), 'empty column')}.")
    if any(header[used[0] + 1 :]) and header[used[0]] in ("", "Unnamed: 0"):
        first = trimmed(grid.cells[used[0]])
        if distinct(first) and matches(first, r"^\d{1,7}$").all() and not matches(first, r"^(19|20)\d\d$").all():
            log.note("Left out the unnamed first column, which only numbers the rows.")
            used = used[1:]
    names = unique_names([header[position] for position in used], log)
    return [grid.column(position, name) for position, name in zip(used, names, strict=True)]
