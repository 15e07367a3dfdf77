"""How much room a zipped workbook would take, measured before calamine opens it.

Calamine lays a sheet out as a full rectangle and copies each shared string into every cell that uses it. A failed
allocation in Rust ends the whole process, so a small file with one far cell must never reach it.
"""

import io
import re
import zipfile
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .._arrays import Ints
from ..errors import DataError
from ._limits import MAX_CELLS, check_spread, check_unpacked

_CHUNK = 2**21
_TAG = rb"<(?:\w+:)?"
_FILLED_CELL = re.compile(_TAG + rb"""c\s(?:[^>]*?\s)?r\s*=\s*["']([^"']*)[^>]*(?<!/)>""")
_UNUSUAL_CELL = r'<\w+:c[\s>/]|<c[>/\t\r\n]|<c ([^r]|r[^=]|r=[^"])'
_PLACELESS_CELL = re.compile(_TAG + rb"c(?:>|/|\s(?!r=)(?![^>]*\sr=))")
_ROW_OR_CELL = re.compile(_TAG + rb"(row|c)\b([^>]*)>")
_SHARED_CELL = re.compile(rb"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d{1,9})""")
_ODS_TAG = re.compile(rb"<(table:table(?:-row|-cell)?|table:covered-table-cell|text:s)((?:\s[^>]*)?)>([^<]*)")
_ODS_REPEATS = re.compile(rb"""(?:-repeated|text:c)\s*=\s*["']\+?(\d+)""")


def check_zipped(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        check_unpacked(sum(part.file_size for part in parts))
        names = [part.filename.lower().replace("\\", "/").rpartition("/")[2] for part in parts]
        if "workbook.bin" in names:
            raise DataError("Binary workbooks (.xlsb) are not read. Save the sheet as .xlsx or CSV.")
        if "workbook.xml" not in names and "content.xml" not in names:
            raise DataError("The file is a zip archive or a document, not a workbook. Upload the table itself.")
        lengths = np.zeros(1, dtype=np.int64)
        if "sharedstrings.xml" in names:
            lengths = _string_lengths(_chunks(archive, parts[names.index("sharedstrings.xml")]))
        for name, part in zip(names, parts, strict=True):
            if name == "content.xml":
                _check_ods(_chunks(archive, part))
            elif name != "sharedstrings.xml":
                _check_xlsx(_chunks(archive, part), lengths)


def _chunks(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[bytes]:
    """The part in pieces that end with a closing tag, so that no cell is parted from its value."""
    with archive.open(part) as stream:
        rest = b""
        while piece := stream.read(_CHUNK):
            whole, closing, rest = (rest + piece).rpartition(b"</")
            yield whole
            rest = closing + rest
            if len(rest) > _CHUNK:  # a long run of empty cells, or no XML at all
                whole, opening, rest = rest.rpartition(b"<")
                yield whole
                rest = (opening + rest)[:_CHUNK]
        yield rest


def _string_lengths(chunks: Iterator[bytes]) -> Ints:
    """An upper bound on the length of each shared string: that of its XML."""
    starts, offset = [], 0
    for chunk in chunks:
        if (count := re.search(rb"""uniqueCount=["'](\d+)""", chunk[:2000])) and int(count[1]) > MAX_CELLS:
            raise ValueError("More shared strings are declared than can exist.")
        starts.append(np.array([offset + tag.start() for tag in re.finditer(_TAG + rb"si\b", chunk)], dtype=np.int64))
        offset += len(chunk)
    return np.diff(np.concatenate([*starts, [offset, offset]]))


def _check_xlsx(chunks: Iterator[bytes], lengths: Ints) -> None:
    rows = columns = filled = text = 0
    row = column = 0  # where a cell without an address would go
    placeless = False
    for chunk in chunks:
        whole = pa.array([chunk], pa.binary())
        if pc.match_substring_regex(whole, _UNUSUAL_CELL)[0].as_py():
            placeless = placeless or bool(_PLACELESS_CELL.search(chunk))
            addresses = pa.array(_FILLED_CELL.findall(chunk), pa.binary())
        else:  # as Excel and most others write cells, which Arrow finds several times sooner
            cells = pc.split_pattern(whole, '<c r="').flatten()[1:]
            cells = cells.filter(pc.invert(pc.match_substring_regex(cells, "^[^>]*/>")))
            addresses = pc.list_element(pc.split_pattern(cells, '"', max_splits=1), 0)
        if len(addresses):
            far_row, far_column = _farthest(addresses)
            rows, columns = max(rows, far_row), max(columns, far_column)
            filled += len(addresses)
        if placeless:
            for tag, attributes in _ROW_OR_CELL.findall(chunk):
                address = re.search(rb"""\br=["']([A-Za-z]*)(\d+)""", attributes) if b"r=" in attributes else None
                if tag == b"row":
                    row, column = int(address[2]) if address else max(row, rows) + 1, 0
                else:
                    column = _column_number(address[1]) if address else column + 1
                    if not attributes.endswith(b"/"):
                        rows, columns, filled = max(rows, row), max(columns, column), filled + 1
        check_spread(rows, columns, filled)
        if lengths.max() > 100:  # shorter strings take about as much room as the cells' own XML
            used = np.array(_SHARED_CELL.findall(chunk), dtype="S9").astype(np.int64)
            text += int(lengths.take(used, mode="clip").sum())
            check_unpacked(text)


def _farthest(addresses: pa.Array) -> tuple[int, int]:
    cells = pc.ascii_upper(pc.cast(addresses, pa.string()))
    letters = pc.unique(pc.ascii_rtrim(cells, "0123456789")).to_pylist()
    rows = pc.cast(pc.ascii_ltrim(cells, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), pa.int64())
    if pc.min(rows).as_py() < 1:
        raise ValueError("A cell lies above the first row.")
    return pc.max(rows).as_py(), max(_column_number(name.encode()) for name in letters)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper()[:8])))


def _check_ods(chunks: Iterator[bytes]) -> None:
    """All sheets are laid out at once, so their cells add up. Empty repeats at the edges cost nothing."""
    earlier = rows = columns = row = column = filled = text = 0
    height = width = 1
    for chunk in chunks:
        position = 0
        for tag in _ODS_TAG.finditer(chunk):
            name, attributes = tag[1], tag[2]
            if height * width > 1:
                text += (tag.start() - position) * height * width
            position = tag.end(2)
            found = _ODS_REPEATS.search(attributes)
            repeats = int(found[1]) if found else 1
            if name == b"text:s":
                text += repeats * height * width
                continue
            width = 0
            if name == b"table:table":
                check_spread(rows, columns, filled, earlier)
                earlier, rows, columns, row = earlier + rows * columns, 0, 0, 0
            elif name == b"table:table-row":
                height, row, column = repeats, row + repeats, 0
            else:
                column += repeats
                if b"value" in attributes or b"formula" in attributes:
                    width, rows, columns, filled = repeats, row, max(columns, column), filled + 1
                    text += len(attributes) * height * width if b"string-value" in attributes else 0
        text += (len(chunk) - position) * height * width
        check_spread(rows, columns, filled, earlier)
        check_unpacked(text)
