"""From bytes to text, and which character separates its cells."""

import contextlib
import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import Any

import charset_normalizer

from .._words import plain
from ..errors import DataError
from ._cells import is_date, is_value
from ._grid import Rows
from ._limits import HEAD_ROWS

SEPARATORS = {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Bar": "|", "Spaces": " "}
ENCODINGS = {
    "UTF-8": "utf_8",
    "UTF-16": "utf_16",
    "Western (Windows-1252)": "cp1252",
    "Western (Mac Roman)": "mac_roman",
    "Western (DOS 850)": "cp850",
    "Central European (Windows-1250)": "cp1250",
    "Cyrillic (Windows-1251)": "cp1251",
    "Greek (Windows-1253)": "cp1253",
    "Turkish (Windows-1254)": "cp1254",
    "Hebrew (Windows-1255)": "cp1255",
    "Arabic (Windows-1256)": "cp1256",
    "Baltic (Windows-1257)": "cp1257",
    "Japanese (Shift JIS)": "cp932",
    "Chinese, simplified (GB 18030)": "gb18030",
    "Chinese, traditional (Big5)": "big5",
    "Korean (Windows-949)": "cp949",
    "UTF-16 LE, unmarked": "utf_16_le",
    "UTF-16 BE, unmarked": "utf_16_be",
}

_HEAD_BYTES = 2**19
_NOT_TEXT = "Save the table as CSV UTF-8, Excel or Parquet, or choose its encoding."


def decode(data: bytes, encoding: str | None, usual: str | None = None) -> tuple[bytes, str]:
    """The text as UTF-8 with plain line ends, and the encoding that it had. `usual` stands in for Windows-1252."""
    # Among all encodings, a short Western header is often taken for another script. The library's statistics are for
    # prose and take a column of “€” or “−” for garbling, so they get one character; the whole file must still decode.
    allowed = [encoding] if encoding else ["utf_8", "utf_16", usual or "cp1252"]
    settings: dict[str, Any] = {"steps": 1, "chunk_size": 1, "threshold": 100, "cp_isolation": allowed}
    match = charset_normalizer.from_bytes(data, preemptive_behaviour=False, **settings).best()
    if match is None:
        raise DataError(f"The file is not text in {'the chosen' if encoding else 'a usual'} encoding. {_NOT_TEXT}")
    text = data if match.encoding == "utf_8" else str(match).encode(errors="replace")
    text = text.removeprefix("\ufeff".encode()).rstrip(b"\x1a")
    start = text[:4096]
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", start)) > 1 + len(start) / 25:
        raise DataError(f"The file holds binary data, not text. {_NOT_TEXT}")
    text = text.replace(b"\0", b"")  # the padding of fixed-width exports
    if b"\r" in text:
        text = text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text, match.encoding


def head(text: bytes) -> str:
    """The first lines: all that choosing a dialect looks at."""
    lines = text[:_HEAD_BYTES].split(b"\n", HEAD_ROWS)
    cut = len(lines) > HEAD_ROWS or (len(text) > _HEAD_BYTES and len(lines) > 1)
    return b"\n".join(lines[:-1] if cut else lines).decode(errors="ignore")


def single_spaced(text: bytes) -> bytes:
    """One space for each run of spaces and tabs, and none at the ends of a line."""
    text = text.replace(b"\t", b" ")
    while b"  " in text:
        text = text.replace(b"  ", b" ")
    return text.replace(b" \n", b"\n").replace(b"\n ", b"\n").strip(b" ")


def split(sample: str, separator: str) -> Rows:
    """The sample's rows, without blank lines and, unless there is little else, comments."""
    if separator == " ":
        sample = single_spaced(sample.encode()).decode()
    rows: Rows = []
    with contextlib.suppress(csv.Error):  # after an enormous cell, the rows before it have to do
        rows.extend(filter(None, csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)))
    marks = ("#", "%") if separator == " " else ()
    uncommented = [row for row in rows if not row[0].startswith(("# ", "//")) and row[0] not in marks and row != ["#"]]
    return uncommented if len(uncommented) > 1 else rows


def usual_width(rows: Rows) -> int:
    """The commonest number of cells; lines of one cell are titles if any line has more."""
    counts = Counter(len(row) for row in rows if len(row) > 1)
    return max(counts, key=lambda width: (counts[width], width), default=1)


def table_width(rows: Rows) -> int:
    """The usual number of cells, or the header's, where rows omit their empty last cells or some have too many."""
    usual = usual_width(rows)
    naming = [row for row in rows[:10] if len(row) > 1 and not any(map(is_value, row))]
    if naming and len(below := rows[rows.index(naming[-1]) :]) > 2 and set(map(len, below)) == {len(naming[-1])}:
        return max(usual, len(naming[-1]))  # a short table may have more titles than rows
    if not naming or any(len(row) == usual for row in naming):
        return usual
    named, later = len(naming[0]), rows[[len(row) for row in rows].index(usual) : -1]
    # Narrow rows that all come before the usual ones are titles.
    among = naming[0] is rows[0] and any(len(row) == named and any(map(is_value, row)) for row in later)
    beside_names = any(len(row) == usual - 1 > 1 for row in naming)
    return named if among or (named > usual and not beside_names) else usual


def known_header(sample: str, separator: str | None, known: set[str]) -> tuple[str, int] | None:
    """The separator and the width of the first row that has all the `known` names, or None if there is none.

    `separator` is the user's choice, if any.
    """
    for mark in [separator] if separator else [mark for mark in "\t;|," if mark in sample]:
        rows = split(sample, mark)
        place = next((at for at, row in enumerate(rows) if len(row) > 1 and known <= set(map(plain, row))), None)
        if place is not None:
            width, below = len(rows[place]), rows[place + 1 :]
            has_row_names = len(below) > 1 and all(len(row) == width + 1 for row in below)
            return mark, width + has_row_names
    return None


def counts_rows(rows: Rows) -> bool:
    """Whether three or more rows each start with their own number, and go on."""
    numbers = [row[0] for row in rows if len(row) > 1]
    return len(rows) > 2 and any(numbers == [str(n + start) for n in range(len(rows))] for start in (0, 1))


def find_separator(sample: str) -> str | None:
    """The separator that gives the most even rows and the most numbers; None for a single column."""
    splits = {mark: split(sample, mark) for mark in "\t;|, " if mark in sample or (mark == " " and "\t" in sample)}
    if after_name := re.match(r'"[^"\n]+"\n"[^"\n]+"([\t;|, ])(?:[-\d]|NA|"[^"\n]*"\n"\d+"\1)', sample):
        return after_name[1]  # R's row names beside one column
    merits = {separator: _merit(rows, separator) for separator, rows in splits.items()}
    if merits.get("\t") and _outranks_tab(splits[" "], splits["\t"]):
        return " "
    if merits.get(",") and any(merits.get(other) and _outranks_comma(splits[other], splits[","]) for other in "\t;|"):
        del merits[","]
    return max(filter(merits.get, merits), key=lambda separator: merits[separator], default=None)


def _outranks_tab(rows: Rows, by_tab: Rows) -> bool:
    """Columns lined up with both: only then are the rows even, or tabs alone leave several numbers in a cell."""
    cells = [cell.split() for cell in by_tab[-1] if not is_value(cell.strip())]
    crowded = any(sum(map(is_value, parts)) > max(1, len(parts) / 2) for parts in cells)
    return len(set(map(len, rows))) == 1 and (crowded or len(set(map(len, by_tab))) > 1)


def _outranks_comma(rows: Rows, by_comma: Rows) -> bool:
    """Decimal commas cut rows evenly too, and into numbers. But they miss the header, and stand between digits."""
    even, even_by_comma = (list(map(len, each)).count(usual_width(each)) for each in (rows, by_comma))
    only_decimal = not any(re.search(r"(?<!\d),|,(?!\d)", cell) for row in rows[-10:] for cell in row)
    return even > even_by_comma or (even == even_by_comma and only_decimal)


def _merit(rows: Rows, separator: str) -> float:
    width = usual_width(rows)
    if width == 1 or all(is_date(f"{separator} ".join(row)) for row in rows):
        return 0
    even = [row for row in rows if len(row) == width]
    cells = [cell.strip() for row in islice(reversed(even), 10) for cell in row[:20]]
    values = sum(map(is_value, cells)) / len(cells)
    start = rows.index(even[0])
    evenness, evenness_below = len(even) / len(rows), len(even) / len(rows[start:])
    numbered = len(rows[0]) == 1 and width == 2 and counts_rows(rows[1:])
    if numbered and (separator != "," or values < 1 or "." in "".join(cells)):
        return 1  # row numbers beside one column
    if len(rows[0]) == 1 or separator == " ":
        if _is_one_column(rows, even, separator) or len(even) < min(2, len(rows)) or evenness_below < 0.5:
            return 0
        if not values and (separator == " " or evenness < 0.6 or (start, width, separator) == (1, 2, ",")):
            return 0  # one column of phrases
    if separator == " ":  # spaces are in titles, names and timestamps too
        return 0 if any(re.search(r"[;|]|,$", cell) for cell in cells) else 0.6 * (evenness + values / 2)
    after_preamble = len(even) > 2 and values >= 0.5 and all(len(row) == 1 for row in rows[:start])
    return max(evenness, 0.7 * evenness_below * after_preamble) + values / 2


def _is_one_column(rows: Rows, even: Rows, separator: str) -> bool:
    """Whether the separator would only cut values in two: 1,5 or 1 234 or 5 kg or March 3, 2024."""
    if len(rows[0]) == 1:
        cut = [row for row in even if is_value(separator.join(row).strip()) or is_date(f"{separator} ".join(row))]
        return len(cut) >= 0.9 * len(even)
    whole = [separator.join(row) for row in rows[1:]]
    return all(map(is_value, whole)) and not all(re.fullmatch(r"[-0-9. ]+", line) for line in whole)
