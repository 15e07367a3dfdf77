"""Delimited text as a grid of cells."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from .._arrays import Ints
from ..errors import DataError
from ._cells import is_value, is_word
from ._dialect import find_separator, head, split, usual_width
from ._grid import Grid, Log
from ._limits import HEAD_ROWS, check_shape
from ._words import counted, quoted

_NO_SEPARATOR = "\x1f"
_MEND_QUOTE = "Close or remove it, and upload the file again."


def read_delimited(text: bytes, separator: str | None, header_row: int | None, log: Log) -> tuple[Grid, str | None]:
    """The grid of UTF-8 text, and the separator used."""
    if re.match(rb'\s*(<[?!a-zA-Z][^\n]*>\s*(<|\n)|[\[{]\s*[\[{]?\s*"[^"\n]*"\s*:|\{\\rtf)', text[:2000]):
        raise DataError("The file holds HTML, XML or JSON, not a plain table. Save it as CSV or as an Excel workbook.")
    if declared := re.match(rb'"?sep=([\t -~])"?[,;\t]*(?=\n)', text, re.IGNORECASE):
        separator = separator or declared[1].decode()
        text = text[declared.end() :]
    lines = text.count(b"\n") + (not text.endswith(b"\n"))
    check_shape(lines, 1, spare_rows=HEAD_ROWS)
    if header_row and header_row > 1:  # what lies above a chosen header may be anything, so it is not parsed
        above = text.split(b"\n", header_row - 1)
        if len(above) < header_row or header_row > lines:
            raise DataError(
                f"The header row is {header_row}, but the file has {counted(lines, 'line')}. Choose another."
            )
        log.left_out(np.flatnonzero([bool(line.strip()) for line in above[:-1]]) + 1, "above the header")
        text = above[-1]
    first_line = max(header_row or 1, 1)
    blank = len(text) - len(text := text.lstrip(b"\n"))

    if not text:
        raise DataError("The table is empty. Choose a file that has rows of data.")

    sample = head(text)
    separator = separator or find_separator(sample)
    delimiter = separator or _NO_SEPARATOR
    rows = split(sample, delimiter)
    width = _width(rows)
    check_shape(lines, width, spare_rows=HEAD_ROWS)
    if separator == " ":
        text = b"\n".join(b" ".join(line.split()) for line in text.split(b"\n"))
        if text.startswith(b"# ") and text.partition(b"\n")[0].count(b" ") == width:
            text = text[2:]  # as NumPy writes a header
    elif ' "' in sample and re.search(rf'(^|\n|{re.escape(delimiter)}) +"[^"]', sample):
        # Arrow takes a quote after padding as text.
        text = re.sub(rb'(^|\n|%b) +"(?!"[^"%b\n])' % ((re.escape(delimiter.encode()),) * 2), rb'\1"', text)
    as_r_writes = text.startswith(b'"') or (separator != "," and not text.startswith(b"#"))
    if header_row != 0 and as_r_writes and _has_row_names(rows, width):
        log.note("The header is one name short, so the first column is taken as row names, as R writes them.")
        text = delimiter.encode() + text
    return _grid(text, delimiter, width, first_line + blank, log), separator


def _width(rows: list[list[str]]) -> int:
    """The usual number of cells, or the header's, where rows omit their empty last cells or some have too many."""
    usual = usual_width(rows)
    naming = [row for row in rows[:10] if len(row) > 1 and not any(map(is_value, row))]
    if not naming or any(len(row) == usual for row in naming):
        return usual
    named = len(naming[0])
    return named if named > usual or (naming[0] is rows[0] and sum(len(row) == named for row in rows) > 1) else usual


def _has_row_names(rows: list[list[str]], width: int) -> bool:
    if len(rows) < 3 or width < 3 or len(rows[0]) != width - 1 or any(len(row) != width for row in rows[1:]):
        return False
    labels = [row[0] for row in rows[1:]]
    counting = all(re.fullmatch("[0-9]{1,7}", label) for label in labels) and sorted(labels, key=int) == labels
    named = len(set(labels)) == len(labels) and (counting or all(map(is_word, labels)))
    return named and all(map(is_word, rows[0])) and bool(rows[1][-1].strip()) and any(map(is_value, rows[1]))


def _parse(text: bytes, delimiter: str, width: int, uneven: list[tuple[int, int, str]]) -> pa.Table:
    """The records of `width` cells. The others go to `uneven` as (position, cells, text)."""

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        uneven.append((row.number - 1, row.actual_columns, row.text))
        return "skip"

    names = [str(position) for position in range(width)]
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(text),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=2**21),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter,
                newlines_in_values=b'"' in text,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False,
                column_types=dict.fromkeys(names, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
            ),
        )
    except pa.ArrowInvalid:
        raise DataError(
            "A row of the file runs on for megabytes. Look for a quotation mark that is never closed, "
            "or check that the file is a table."
        ) from None


def _grid(text: bytes, delimiter: str, width: int, first_line: int, log: Log) -> Grid:
    ended = text.endswith(b"\n")
    quotes = b'"' in text
    if quotes:  # a last record that is empty, unless an open quote swallows it
        text += b"\n" if ended else b"\n\n"
    uneven: list[tuple[int, int, str]] = []
    cells = _parse(text, delimiter, width, uneven)
    count = len(cells) + len(uneven)
    odd = np.array([position for position, _, _ in uneven], dtype=np.int64)
    even = np.delete(np.arange(count), odd)

    spans = np.ones(count, dtype=np.int64)
    if quotes and count != text.count(b"\n"):
        spans[odd] += np.array([row.count("\n") for _, _, row in uneven], dtype=np.int64)
        for column in cells.columns:
            spans[even] += np.asarray(pc.fill_null(pc.count_substring(column, "\n"), 0))
    lines = first_line + np.cumsum(spans) - spans
    if quotes and (spans[-1] > 1 or (len(odd) and odd[-1] == count - 1)):
        raise DataError(f"A quotation mark on line {lines[-1]} is never closed. {_MEND_QUOTE}")
    if (spans > 1).any():
        _check_long_cells(cells, delimiter, lines[even], log)
    if not uneven:
        return Grid(cells, lines)

    fitted = {position: _fit(row, size, delimiter, width) for position, size, row in uneven}
    mended = {position: row for position, row in fitted.items() if row is not None}
    long = np.array([position for position, row in fitted.items() if row is None], dtype=np.int64)
    if len(long) > max(2, 0.2 * count):
        raise DataError(
            f"{counted(len(long), 'row')} ({log.where(lines[long])}) have more than the {width} cells of the others. "
            "Choose the separator or the header row, or put quotation marks around cells that contain the separator."
        )
    log.left_out(lines[long], f"more than {counted(width, 'cell')}", "Quote any cell that contains the separator.")
    top = even[0] if len(even) else 0
    short = [at for at, size, row in uneven if size < width and at > top and (size > 1 or is_value(row))]
    if short:
        cut = " The file may have been cut off." if short[-1] == count - 1 - quotes and not ended else ""
        log.note(
            f"Found fewer than {width} cells in {counted(len(short), 'row')} ({log.where(lines[short])}); "
            f"the last cells count as missing.{cut}"
        )
    if mended:
        extra = _parse(("\n".join(mended.values()) + "\n").encode(), delimiter, width, [])
        if len(extra) != len(mended):
            raise DataError(f"A stray quotation mark, near line {lines[odd[0]]}, breaks up the rows. {_MEND_QUOTE}")
        cells, even = pa.concat_tables([cells, extra]), np.append(even, list(mended))
    order = np.argsort(even)
    return Grid(cells.take(order), lines[even[order]])


def _fit(row: str, size: int, delimiter: str, width: int) -> str | None:
    """The row with exactly `width` cells, or None if that would lose a value."""
    if size < width:
        return row + delimiter * (width - size)
    if row.startswith("#"):
        return '"' + row.replace('"', '""') + '"' + delimiter * (width - 1)
    rest = row.rstrip(delimiter + " ")
    size -= row.count(delimiter, len(rest))
    return rest + delimiter * (width - size) if size <= width else None


def _check_long_cells(cells: pa.Table, delimiter: str, lines: Ints, log: Log) -> None:
    """Two stray quotes make one cell of all the rows between them."""
    mark = f"\\x{ord(delimiter):02x}"
    whole_row = rf"\n([^\n{mark}]*{mark}){{{min(max(cells.num_columns - 1, 1), 500)}}}[^\n]*\n"
    for column in cells.columns:
        position = pc.index(pc.match_substring_regex(column, whole_row), True).as_py()
        if position >= 0:
            log.note(
                f"The cell {quoted(column[position].as_py())} on line {lines[position]} runs over several lines that "
                "look like rows. If they are, remove the stray quotation mark there."
            )
            return
