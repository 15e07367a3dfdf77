"""Delimited text as a grid of cells."""

import re
from array import array
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from .._arrays import Ints
from .._words import counted
from ..errors import DataError
from ._cells import is_value
from ._choices import ReadOptions
from ._dialect import counts_rows, decode, find_separator, head, known_header, single_spaced, split, table_width
from ._grid import Grid, matches
from ._limits import HEAD_ROWS, MB, check_memory, check_shape, memory_for
from ._log import Log

_NO_SEPARATOR = "\x1f"
# Without a space after its mark, a comment must read as a phrase: “#id,x” and “#ff0000” belong to the table.
_COMMENTS = re.compile(rb"(?: *(?:#+|%|//)(?: .*|\t?[A-Za-z]+:? [A-Za-z](?:[^\n,;|\t]|, )*+)?\n|\n)*+")
_MEND_QUOTE = "Close or remove it, and upload the file again."


def text_memory(data: bytes) -> int:
    """The peak bytes of reading delimited text, judged by its lines, its head, and pieces from all over it."""
    sample = head(data[: MB // 2].replace(b"\0", b"").replace(b"\r", b"\n"))
    rows = split(sample, find_separator(sample) or _NO_SEPARATOR)
    width = table_width(rows)
    uneven = any(len(row) != width for row in rows[-50:])
    lines = max(data.count(b"\n"), data.count(b"\r")) + 1
    step = len(data) // 64 + 1
    pieces = b"\n".join(data[start : start + 2000] for start in range(step, len(data), step))
    words = re.search(rb"[^-+.,;|\s\d\"eENAan]|[\n,;|\t\"]0\d\d|\d{16}[^.]", re.sub(rb"\.\d+", b"", pieces))
    return memory_for(len(data), lines, width, untidy=bool(words) or uneven)


def read_delimited(
    data: bytes, chosen: ReadOptions, usual_encoding: str | None, known: set[str], cap: int | None, log: Log
) -> Grid:
    """The cells of a text file. `known` are the plain forms of names that its header should have."""
    text, encoding = decode(data, chosen.encoding, usual_encoding)
    log.unit = "line"
    separator = chosen.separator
    if re.match(rb'\s*(<[?!a-zA-Z][^\n]*>\s*(<|\n)|[\[{]\s*[\[{]?\s*"[^"\n]*"\s*:|\{\\rtf)', text[:2000]):
        raise DataError("The file holds HTML, XML or JSON, not a plain table. Save it as CSV or as an Excel workbook.")
    if declared := re.match(rb'"?sep=([\t -~])"?[,;\t]*(?=\n)', text, re.IGNORECASE):
        separator = separator or declared[1].decode()
        text = text[declared.end() :]
    lines = text.count(b"\n") + (not text.endswith(b"\n"))
    check_shape(lines, 1, spare_rows=HEAD_ROWS)
    if (chosen.header_row or 0) > lines:
        raise DataError(f"The header row is {chosen.header_row}, but the file has {counted(lines, 'line')}. Change it.")

    # What lies above the table may be anything, so it is not parsed.
    skipped = chosen.header_row - 1 if chosen.header_row else _comment_lines(text, separator, chosen.header_row is None)
    *above, text = text.split(b"\n", skipped)
    told = np.flatnonzero([bool(line.strip()) for line in above]) + 1
    log.left_out(told, "above the table. If the names are there, set the header row.")
    if not text or text.isspace():
        raise DataError("The table is empty. Choose a file that has rows of data.")

    sample = head(text)
    separator, width = (known_header(sample, separator, known) if known else None) or (separator, 0)
    separator = separator or find_separator(sample)
    delimiter = separator or _NO_SEPARATOR
    width = width or table_width(split(sample, delimiter))
    check_shape(lines, width, spare_rows=HEAD_ROWS)
    check_memory(memory_for(len(data), lines, width), cap)
    if separator == " ":
        text = single_spaced(text)
        if text.startswith((b"# ", b"% ")) and text[: text.find(b"\n")].count(b" ") == width:
            text = b"#\xc2\xa0" + text[2:]  # the mark of a commented header is not a column
    elif ' "' in sample and re.search(rf'(^|\n|{re.escape(delimiter)}) +"[^"]', sample):
        # Arrow takes a quote after padding as text.
        text = re.sub(rb'(^|\n|%b) +"(?!"[^"%b\n])' % ((re.escape(delimiter.encode()),) * 2), rb'\1"', text)
    if not separator and counts_rows([line.split(",") for line in sample.split()[1:]]):
        log.note("Commas were read as part of the numbers. If they follow row numbers, choose the separator.", ask=True)
    if not (ended := text.endswith(b"\n")) or b'"' in text:
        text += b"\n" * ((not ended) + (b'"' in text))  # after quotes, an empty record that an open one would swallow
    log.use(separator=separator, encoding=encoding)
    grid = _grid(text, delimiter, width, skipped + 1, log)
    return replace(grid, blank=_blank_lines(text) + skipped) if known else grid


def _blank_lines(text: bytes) -> Ints:
    """The numbers of the lines that hold at most spaces."""
    numbers, line, position = [], 1, 0
    for found in re.finditer(rb"\n(?= *\n)", text):
        line += text.count(b"\n", position, found.end())
        numbers.append(line)
        position = found.end()
    return np.array(numbers, dtype=np.int64)


def _comment_lines(text: bytes, separator: str | None, may_name: bool) -> int:
    """How many comments and empty lines come first. The last comment is spared if it has a name for each column."""
    block = text[: _COMMENTS.match(text).end()]  # type: ignore[union-attr]
    comments, sample = block.rstrip(b"#%/ \n").decode(errors="ignore"), head(text[len(block) : len(block) + MB])
    if comments and may_name:
        delimiter = separator or find_separator(sample) or _NO_SEPARATOR
        rows, (names, *_) = split(sample, delimiter), split(comments.rpartition("\n")[2].lstrip(" ")[1:], delimiter)
        if not rows or (len(names) == table_width(rows) and (delimiter != " " or any(map(is_value, rows[0])))):
            return comments.count("\n")
    return block.count(b"\n")


def parse(text: bytes | bytearray, delimiter: str, width: int, uneven: Callable[[Any], str] | None = None) -> pa.Table:
    """The records of `width` cells, as text. The others go to `uneven`."""
    names = [str(position) for position in range(width)]
    reading = csv.ReadOptions(column_names=names, use_threads=False, block_size=MB)
    parsing = csv.ParseOptions(delimiter=delimiter, ignore_empty_lines=False, invalid_row_handler=uneven)
    parsing.newlines_in_values = b'"' in text
    types = dict.fromkeys(names, pa.string())
    converting = csv.ConvertOptions(check_utf8=False, column_types=types, null_values=[""], strings_can_be_null=True)
    try:
        return csv.read_csv(pa.BufferReader(text), reading, parsing, converting)
    except pa.ArrowInvalid:
        raise DataError(f"A row runs on for megabytes. Is a quotation mark never closed? {_MEND_QUOTE}") from None


def _grid(text: bytes, delimiter: str, width: int, first_line: int, log: Log) -> Grid:
    """Rows of another width are padded or trimmed. One that would lose a value becomes a single cell."""
    mended, positions, sizes = bytearray(), array("q"), array("q")

    def mend(row: csv.InvalidRow) -> str:
        cells, size = row.text, row.actual_columns
        if size > width:
            cells = cells.rstrip(delimiter + " ")
            size = max(size - row.text.count(delimiter, len(cells)), 1)
        positions.append(row.number - 1)
        sizes.append(size if size > width else min(row.actual_columns, width))
        if size > width or (cells.endswith("\n") and cells.count('"') % 2):  # or a quote runs to the end of the file
            cells, size = '"' + cells.replace('"', '""') + '"', 1
        mended.extend(f"{cells}{delimiter * (width - size)}\n".encode())
        return "skip"

    columns = parse(text, delimiter, width, mend).columns
    odd, size = np.asarray(positions), np.asarray(sizes)
    count = len(columns[0]) + len(odd)
    if len(odd):
        order = np.argsort(np.append(np.delete(np.arange(count), odd), odd), kind="stable")
        for at, extra in enumerate(parse(mended, delimiter, width).columns):
            if len(extra) != len(odd):
                raise DataError(f"A quotation mark near line {first_line + odd[0]} breaks up the rows. {_MEND_QUOTE}")
            columns[at] = pa.chunked_array(columns[at].chunks + extra.chunks).take(order)
    lines = np.arange(first_line, first_line + count)
    if count != text.count(b"\n"):
        breaks = sum(np.asarray(pc.fill_null(pc.count_substring(column, "\n"), 0)) for column in columns)
        lines[1:] += np.cumsum(breaks)[:-1]
        if lines[-1] - first_line + 1 != text.count(b"\n"):
            raise DataError(f"A quotation mark on line {lines[-1]} is never closed. {_MEND_QUOTE}")
        mark = f"\\x{ord(delimiter):02x}"  # two stray quotes make one cell of all the rows between them
        whole_row = rf"\n([^\n{mark}]*{mark}){{{min(max(width - 1, 1), 500)}}}[^\n]*\n"
        if len(where := lines[np.any([matches(column, whole_row) for column in columns], axis=0)]):
            cell = f"A cell ({log.where(where)}) has lines that look like rows."
            log.note(f"{cell} If they are, remove the stray quotation mark.", ask=True)
    return Grid(columns, lines, (lines[odd[size < width]], lines[odd[size > width]], lines[:0]))
