"""Cutting the table out of a grid: titles, units, comments, totals, footers and empty space go."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .._arrays import Flags
from ..errors import DataError
from ._cells import ERRORS, is_value, is_word
from ._grid import Column, Grid, Log, flags, matches, trimmed
from ._header import find_header, is_units, unique_names, value_columns
from ._limits import HEAD_ROWS, check_shape
from ._words import counted, listed, quoted

_TOTAL = r"(?i)^((grand |sub-? ?)?totals?|totale|totaal|sum|summe|somme|suma|gesamt(summe|ergebnis)?|insgesamt)( ?\(.*\))?:?$"
_SUBTOTAL = r"(?i)^(sub-? ?totals?\b.*|zwischensumme.*|.+ total:?)$"
_SUMMARY = re.compile(r"(?i)(average|avg|mean|median|mittelwert|std|sd|min|max|count|all|overall|total .*):?")
_FOOTNOTE = re.compile(r"(?i)(sources?|notes?|quelle)\b.*:|(generated|exported|printed|copyright)\b|[©*]|\(?\d+ rows")
_KEEP = "To keep such rows, turn on “keep totals”."
_TAIL_ROWS = 20


def cut_table(grid: Grid, header_row: int | None, keep_totals: bool, log: Log) -> tuple[list[Column], int]:
    """The named columns of data, and the header's line (0 for none)."""
    empty = _empty_rows(grid)
    if empty.all():
        raise DataError("The table is empty. Choose a file or a sheet that has rows of data.")
    top = int(np.argmin(empty))
    if header_row:
        top = int(np.searchsorted(grid.lines, header_row))
        if top == len(empty) or grid.lines[top] != header_row or empty[top]:
            raise DataError(f"There are no column names on {log.unit} {header_row}. Choose another header row.")
    rows = grid.rows(top, HEAD_ROWS)
    typed = value_columns(rows)
    first, named = find_header(rows, typed) if header_row is None else (0, header_row > 0)

    keep = ~empty
    start = top + first
    if len(above := np.flatnonzero(keep[:start])):
        title = next(cell for cell in grid.rows(above[0], 1)[0] if cell)
        log.left_out(grid.lines[above], f"above the table, starting with {quoted(title)}")
    header = rows[first] if named else [""] * len(rows[first])
    header_line = int(grid.lines[start]) if named else 0
    if not named and header_row is None:
        log.note("The first row looks like data, so the columns are numbered. If it holds names, set the header row.")
    start += named
    for row in rows[first + 1 : first + 3] if named else []:
        if row == header or not is_units(row, typed) or not keep[start + 1 :].any():
            break
        log.left_out(grid.lines[start : start + 1], f"units or more names, such as {listed([c for c in row if c][:2])}")
        start += 1
    keep[:start] = False

    if keep.any():
        _drop_interruptions(grid, keep, header, log)
        _drop_ending(grid, keep, empty, typed, keep_totals, log)
    if not keep.any():
        raise DataError("The table has column names but no rows of data. Add rows, or set the header row to 0.")
    if not keep_totals:
        _drop_subtotals(grid, keep, log)
    end = len(keep) - int(np.argmax(keep[::-1]))
    log.left_out(grid.lines[start:end][empty[start:end]], "empty")
    check_shape(int(keep.sum()), len(header))
    return _columns(grid.keep(keep), header, log), header_line


def drop_unlabelled_total(frame: pd.DataFrame, line: int, log: Log) -> pd.DataFrame:
    """The frame without a last row that has no label and is the sum of the others."""
    last = frame.iloc[-1:].dropna(axis="columns")
    if len(frame) < 4 or last.empty or any(dtype != np.float64 for dtype in last.dtypes):
        return frame
    for name in last.columns:
        above = frame[name].to_numpy()[:-1]
        with np.errstate(over="ignore", invalid="ignore"):
            if np.count_nonzero(np.nan_to_num(above)) < 3 or not np.isclose(
                np.nansum(above), last[name].iloc[0], 1e-4, 0
            ):
                return frame
    if frame.shape[1] == 1:  # too little to go on
        log.note(f"The last value ({log.unit} {line}) equals the sum of the others. If it is a total, delete it.")
        return frame
    log.left_out(np.array([line]), "a total of the rows above it", _KEEP)
    return frame.iloc[:-1]


def _empty_rows(grid: Grid) -> Flags:
    empty = np.ones(len(grid.lines), dtype=bool)
    for column in grid.cells.columns:
        if not empty.any():
            break
        if column.null_count < len(column):
            empty[empty] = ~flags(pc.not_equal(trimmed(column.filter(empty)), ""))
    return empty


def _drop_interruptions(grid: Grid, keep: Flags, header: list[str], log: Log) -> None:
    """Comments, rules, and the header again where files were joined."""
    first = trimmed(grid.cells[0])
    marked = keep & matches(first, r"^(#|//|:?[-=]{3,}[-=+: ]*$)")
    if marked.any():
        marked &= ~flags(pc.is_in(pc.ascii_lower(first), pc.cast(sorted(ERRORS), "string")))
        alone = np.all([flags(column.is_null()) for column in grid.cells.columns[1:]] or [~keep], axis=0)
        rule = np.all([matches(column, r"^[-=+: ]{3,}$") for column in grid.cells.columns[:3]], axis=0)
        marked &= alone | rule | (matches(first, "^# ") & (marked.sum() < keep.sum() / 2))  # "#12" can be a value
        log.left_out(grid.lines[marked], "comments or ruled lines")
        keep &= ~marked
    again = keep & any(map(is_word, header)) & (len(header) > 1 or is_value(first[int(np.argmax(keep))].as_py() or ""))
    for column, name in zip(grid.cells.columns, header, strict=True):
        if name and again.any():
            again[again] = flags(pc.equal(trimmed(column.filter(again)), name))
    log.left_out(grid.lines[again], "the header again")
    keep &= ~again


def _drop_ending(grid: Grid, keep: Flags, empty: Flags, typed: list[int], keep_totals: bool, log: Log) -> None:
    """Footnotes and totals, from the last row up to the first that is data."""
    footers, totals, labels = [], [], []
    for index in np.flatnonzero(keep)[1:][::-1][:_TAIL_ROWS]:
        row = grid.rows(index, 1)[0]
        position, label = next((at, cell) for at, cell in enumerate(row) if cell)
        filled = len(row) - row.count("")
        apart = empty[max(index - 4, 0) : index].any() and empty[keep.argmax() : index].sum() <= 3
        misplaced = position in typed and is_word(label)
        if filled > 1 and (
            re.match(_TOTAL, label)
            or (_SUMMARY.fullmatch(label) and (misplaced or apart or _heads_summary(grid, index, position)))
        ):
            if keep_totals or not typed or (not misplaced and _recurs(grid, position, label)):
                break
            totals.append(index)
            labels.append(label)
        elif (_FOOTNOTE.match(label) and (filled <= max(1, len(row) / 2) or misplaced) and len(label) > 3) or (
            filled == 1
            and is_word(label)
            and (apart or (len(row) > 1 and typed and (misplaced or label.count(" ") > 1)))
            and (len(row) > 1 or misplaced)
        ):
            footers.append(index)
        else:
            break
    keep[footers + totals] = False
    if totals:
        log.left_out(grid.lines[totals[::-1]], f"a summary of the others, labelled {listed(labels[::-1])}", _KEEP)
    if footers:
        text = next(cell for cell in grid.rows(footers[-1], 1)[0] if cell)
        log.left_out(grid.lines[footers[::-1]], f"notes below the table, starting with {quoted(text)}")


def _heads_summary(grid: Grid, index: int, position: int) -> bool:
    """“Average” may be a rating. It is a summary near a total, or among names that never repeat."""
    column = trimmed(grid.cells[position])
    near_total = matches(column.slice(max(index - 4, 0), 9), _TOTAL).any()
    return bool(near_total) or (index > 7 and len(pc.unique(column.drop_null())) == len(column) - column.null_count)


def _recurs(grid: Grid, position: int, label: str) -> bool:
    return bool(flags(pc.equal(trimmed(grid.cells[position]), label)).sum() > 1)


def _drop_subtotals(grid: Grid, keep: Flags, log: Log) -> None:
    for column in grid.cells.columns[:2]:
        if not (keep & matches(column, "(?i)total|summe")).any():
            continue
        text = trimmed(column)
        subtotal = keep & matches(text, _SUBTOTAL)
        if subtotal.any() and subtotal.sum() <= keep.sum() / 3 and not _recurs_as_class(text.filter(subtotal)):
            log.left_out(grid.lines[subtotal], f"subtotals, such as {quoted(text.filter(subtotal)[0].as_py())}", _KEEP)
            keep &= ~subtotal
        if len(lines := grid.lines[keep & (matches(text, _TOTAL) | subtotal)]):
            log.note(
                f"Kept {counted(len(lines), 'row')} labelled as a total ({log.where(lines)}). "
                "If they add up other rows, delete them from the file."
            )


def _recurs_as_class(labels: pa.ChunkedArray) -> bool:
    """“North total” comes once; “Cholesterol total” comes again and again."""
    named = labels.filter(~matches(labels, "(?i)^(sub|zwischen)"))
    return len(pc.unique(named)) < len(named)


def _columns(grid: Grid, header: list[str], log: Log) -> list[Column]:
    def blank(position: int) -> bool:
        cells = grid.cells[position]
        return not (cells[0].as_py() or "").strip() and not flags(pc.not_equal(trimmed(cells), "")).any()

    header = list(header)
    if header[0].startswith("# ") and not header[0].startswith("# of"):
        header[0] = header[0][2:]  # as NumPy writes a header
    used = [position for position, name in enumerate(header) if name or not blank(position)]
    names = [header[position] for position in used]
    if len(used) < len(header):
        log.note(f"Left out {counted(len(header) - len(used), 'empty column')}.")
    first = trimmed(grid.cells[used[0]])
    if len(names) > 1 and all(names[:-1]) and not names[-1] and grid.exact is None and _names_rows(grid, used):
        names = ["", *names[:-1]]
        log.note("The header is one name short, so the first column is taken as row names, as R writes them.")
    if any(names[1:]) and names[0] in ("", "Unnamed: 0") and _distinct(first) and matches(first, r"^\d{1,7}$").all():
        log.note("Left out the unnamed first column, which only numbers the rows.")
        used, names = used[1:], names[1:]
    unique = unique_names(names, log)
    if any(names) and not all(names):
        log.note(
            f"Columns without a name are called {listed([new for new, old in zip(unique, names, strict=True) if not old])}."
        )
    return [grid.column(position, name) for position, name in zip(used, unique, strict=True)]


def _distinct(cells: pa.ChunkedArray) -> bool:
    return not cells.null_count and len(pc.unique(cells)) == len(cells)


def _names_rows(grid: Grid, used: list[int]) -> bool:
    first = grid.cells[used[0]]
    labels = matches(first, r"^\d+$|^\D").all()
    return bool(labels) and _distinct(first) and grid.cells[used[-1]].null_count < len(first) / 2
