"""Rows below the header that are unlike the data: another table, comments, and rows that are empty, short or long."""

from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .._arrays import Flags
from .._words import counted, quoted
from ..errors import DataError
from ._cells import ERRORS, is_value, is_word
from ._choices import ReadOptions
from ._grid import Grid, flags, matches, may_contain, trimmed
from ._header import is_naming
from ._log import Log

DOUBTFUL, TOO_LONG = "may be a total, a header or a comment", "too many cells"


def drop_next_table(grid: Grid, keep: Flags, empty: Flags, header: list[str], typed: list[int], log: Log) -> None:
    """After a gap, another table starts with other names or more cells, or with a title and any names."""
    start, (short, long, _) = int(np.argmax(keep)), grid.odd
    after_gaps = start + 1 + np.flatnonzero(empty[start:-1] & keep[start + 1 :])[:20]
    for first in np.union1d(after_gaps, np.searchsorted(grid.lines, short[short > grid.lines[start]][:20])):
        rows = grid.rows(first, 5)
        for index, (row, below) in enumerate(pairwise(rows), start=first):
            wordy = sum(map(is_word, row)) > 1 and is_naming(row, typed) and not any(map(is_value, row))
            named = index > first if row == header else wordy and first in after_gaps and any(map(is_value, below))
            if named or (first in after_gaps and np.isin(grid.lines[index : index + 2], long).all()):
                reason = f"another table, starting with {quoted(next(filter(None, rows[0]), ''))}."
                way_back = f"To read that one, set the header row to {grid.lines[index]}; to join them, choose the rows"
                log.left_out(grid.lines[first:][keep[first:]], f"{reason} {way_back} to keep.", ask=True)
                keep[first:] = False
                return
            if row == header or any(map(is_value, row)):
                break


def drop_comments_and_headers(grid: Grid, keep: Flags, empty: Flags, header: list[str], log: Log) -> None:
    """The header comes again where files were joined. In a single column of words, the name may well be a value."""
    columns = grid.columns
    if may_contain(columns[0], b"#", b"//", b"--", b"=="):
        first = trimmed(columns[0])
        marked = keep & matches(first, r"^(#|//|[-=+]{3,}[-=+ ]*$)")
        marked &= ~flags(pc.is_in(pc.ascii_lower(first), pa.array(sorted(ERRORS))))
        alone = np.all([flags(column.is_null()) for column in columns[1:]] or [~keep], axis=0)
        ruled = np.all([matches(column, r"^[-=+ ]{3,}$") for column in columns[:3]], axis=0)
        marked &= alone | ruled | matches(first, r"^(# \D|#$)")  # “#12” can be a value
        if marked.sum() < keep.sum():
            log.left_out(grid.lines[marked], "comments or ruled lines.", guess=True)
            keep &= ~marked
    if any(map(is_word, header)) and (len(header) > 1 or is_value(grid.rows(int(np.argmax(keep)), 1)[0][0])):
        again = keep.copy()
        for column, name in zip(columns, header, strict=True):
            if again.any():
                again &= flags(pc.equal(trimmed(column).fill_null(""), name))
        apart = bool((again[1:] & empty[:-1]).any())
        doubt = " What follows was joined to the table; if it is another, choose the rows to keep." * apart
        log.left_out(grid.lines[again], f"the header again.{doubt}", guess=not apart, ask=apart)
        keep &= ~again


def drop_long_rows(grid: Grid, keep: Flags, log: Log) -> None:
    """Clears `keep` for rows with too many cells, or refuses a file that has many."""
    width, long = counted(len(grid.columns), "cell"), np.intersect1d(grid.odd[1], grid.lines[keep])
    way_out = "Choose the separator, the header row or the rows to keep, or quote the cells that contain the separator."
    if len(long) > max(2, 0.2 * keep.sum()):
        raise DataError(f"{log.some(long)} have more than the {width} of the others. {way_out}")
    log.left_out(long, f"more than {width}. {way_out}", ask=True)
    keep[np.searchsorted(grid.lines, long)] = False


def keep_odd_rows(grid: Grid, keep: Flags, empty: Flags, start: int, chosen: ReadOptions, log: Log) -> None:
    """Flags new rows with too many cells, too few or only empty ones, and sets `keep` for the last kind.

    A blank line is no row, unless there is only one column. Nor is a run of empty rows at the end.
    """
    hollow = empty & (np.arange(len(empty)) >= start) & (chosen.keeps(grid.lines) if chosen.rows else True)
    end = len(empty) - int(np.argmin(empty[::-1]))
    if grid.blank is not None:
        blank = np.isin(grid.lines, grid.blank)
        blank[:end] &= len(grid.columns) > 1
        hollow &= ~blank
    if hollow[end:].sum() > 1:
        log.left_out(grid.lines[end:][hollow[end:]], "empty, below the last row.")
        hollow[end:] = False
    short, long = (np.intersect1d(odd, grid.lines[keep]) if len(odd) else odd for odd in grid.odd[:2])
    log.flags |= {"empty row": grid.lines[hollow], "too few cells": short, TOO_LONG: long}
    keep |= hollow


def tell_of_odd_rows(grid: Grid, keep: Flags, empty: Flags, log: Log) -> None:
    """Notes on the rows of data that are empty, short or merged."""
    width = len(grid.columns)
    short, _, merged = (np.intersect1d(odd, grid.lines[keep]) if len(odd) else odd for odd in grid.odd)
    if not keep.any():
        raise DataError("The table has no rows of data. Add some, set the header row to 0, or keep other rows.")
    start, end = int(np.argmax(keep)), len(keep) - int(np.argmax(keep[::-1]))
    log.left_out(grid.lines[start:end][(empty & ~keep)[start:end]], "empty.")
    if len(short):
        cut = " The file may have been cut off." if short[-1] == log.rows[-1] else ""
        log.note(f"Found fewer than {width} cells in {log.some(short)}; the last cells count as missing.{cut}")
    if len(merged):
        log.note(f"Merged cells (down to {log.where(merged)}) gave their value to each row. If wrong, unmerge them.")
