"""From bytes to text, and which character separates its cells."""

import csv
import io
import re
from collections import Counter
from itertools import islice

import charset_normalizer

from ..errors import DataError
from ._cells import is_value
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


def decode(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8 with plain line ends, and the encoding that it had."""
    # Among all encodings, a short Western header is often taken for another script. Tables are full of
    # punctuation, which the default threshold would count as garbling.
    allowed = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
    match = charset_normalizer.from_bytes(data, cp_isolation=allowed, threshold=1.0).best()
    if match is None:
        raise DataError(f"The file is not text in {'the chosen' if encoding else 'a usual'} encoding. {_NOT_TEXT}")
    text = str(match).strip("\ufeff\x1a").encode(errors="replace")
    if b"\0" in text or len(re.findall(rb"[\x01-\x08\x0e-\x19]", text[:4096])) > 2 + min(len(text), 4096) / 50:
        raise DataError(f"The file holds binary data, not text. {_NOT_TEXT}")
    if b"\r" in text:
        text = text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text, match.encoding


def head(text: bytes) -> str:
    """The first lines: all that choosing a dialect looks at."""
    lines = text[:_HEAD_BYTES].split(b"\n", HEAD_ROWS)
    cut = len(lines) > HEAD_ROWS or (len(text) > _HEAD_BYTES and len(lines) > 1)
    return b"\n".join(lines[:-1] if cut else lines).decode(errors="ignore")


def split(sample: str, separator: str) -> list[list[str]]:
    """The sample's rows, without blank lines and, unless there is little else, comments."""
    if separator == " ":
        sample = "\n".join(" ".join(line.split()) for line in sample.split("\n"))
    rows: list[list[str]] = []
    try:
        rows.extend(row for row in csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True) if row)
    except csv.Error:  # an enormous cell: the rows before it have to do
        pass
    plain = [row for row in rows if not re.match(r"#(\s|$)|//", row[0])]
    return plain if len(plain) > 1 else rows


def usual_width(rows: list[list[str]]) -> int:
    """The commonest number of cells; lines of one cell are titles if any line has more."""
    counts = Counter(len(row) for row in rows if len(row) > 1)
    return max(counts, key=lambda width: (counts[width], width), default=1)


def find_separator(sample: str) -> str | None:
    """The separator that gives the most even rows and the most numbers; None for a single column."""
    merits = {separator: _merit(split(sample, separator), separator) for separator in "\t;|, "}
    best = max(merits, key=lambda separator: merits[separator])
    return best if merits[best] else None


def _merit(rows: list[list[str]], separator: str) -> float:
    width = usual_width(rows)
    if width == 1:
        return 0
    even = [row for row in rows if len(row) == width]
    cells = [cell.strip() for row in islice(reversed(even), 10) for cell in row[:50]]
    values = sum(map(is_value, cells)) / len(cells)
    start = rows.index(even[0])
    if len(rows[0]) == 1 or separator == " ":
        if start and all(is_value(separator.join(row).strip()) for row in even):
            return 0  # one column of 1,5 or 1 234
        if len(even) < min(2, len(rows)) or len(even) < 0.5 * len(rows[start:]):
            return 0
        if not values and (separator == " " or (len(even) < 0.6 * len(rows) or (start == 1 and separator == ","))):
            return 0  # one column of phrases
    merit = len(even) / len(rows) + values / 2
    if separator == " ":
        if any(mark in cell for cell in cells for mark in ";|") or any(cell.endswith(",") for cell in cells):
            return 0
        return merit * 0.6  # spaces are in titles, names and timestamps too
    return merit
