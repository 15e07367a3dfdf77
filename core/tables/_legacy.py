"""How much room an Excel 97–2003 workbook would take. Calamine lays out all of its sheets as it opens it."""

import struct
from collections.abc import Iterator

import numpy as np

from ._limits import check_spread, check_unpacked

_LAST_SECTOR = 0xFFFFFFFA
_NEW_SHEET, _DIMENSIONS, _STRINGS, _CONTINUED = 0x0809, 0x0200, 0x00FC, 0x003C
_SHARED_CELL, _RUN_OF_NUMBERS = 0x00FD, 0x00BD
_CELLS = {0x0006, 0x00D6, 0x0203, 0x0204, 0x0205, 0x027E, _SHARED_CELL, _RUN_OF_NUMBERS}


def check_legacy(data: bytes) -> None:
    earlier = rows = columns = filled = previous = 0
    strings: list[bytes] = []
    used: list[int] = []
    for kind, body in _records(_workbook_stream(data)):
        previous = previous if kind == _CONTINUED else kind
        if previous == _STRINGS:
            strings.append(body)
        elif kind == _NEW_SHEET:
            earlier, rows, columns = earlier + rows * columns, 0, 0
        elif kind in _CELLS:
            row, column = struct.unpack_from("<HH", body)
            count = len(body) // 6 - 1 if kind == _RUN_OF_NUMBERS else 1
            filled += count
            if row >= rows or column + count > columns:
                rows, columns = max(rows, row + 1), max(columns, column + count)
                check_spread(rows, columns, filled, earlier)
            if kind == _SHARED_CELL:
                used += struct.unpack_from("<I", body, 6)
        elif kind == _DIMENSIONS:  # calamine reserves this much
            top, bottom, left, right = struct.unpack_from("<IIHH" if len(body) >= 14 else "<HHHH", body)
            if top > bottom or left > right or bottom > 2**16 or right > 2**8 + 1:
                raise ValueError("The sheet declares an impossible size.")
    if strings:
        check_unpacked(int(np.take([*_string_lengths(strings), 0], used or [0], mode="clip").sum()))


def _string_lengths(records: list[bytes]) -> Iterator[int]:
    """The characters in each shared string. One that runs into the next record states its width again there."""
    rest = iter(records)
    body, at = next(rest), 8
    if struct.unpack_from("<I", body, 4)[0] > sum(map(len, records)):
        raise ValueError("More shared strings are declared than can exist.")
    while body:
        if at >= len(body):
            body, at = next(rest, b""), at - len(body)
            continue
        length, options = struct.unpack_from("<HB", body, at)
        yield length
        at, extra = at + 3, 0
        if options & 8:  # runs of formatting
            at, extra = at + 2, 4 * struct.unpack_from("<H", body, at)[0]
        if options & 4:  # phonetic text
            at, extra = at + 4, extra + struct.unpack_from("<I", body, at)[0]
        while length > (room := (len(body) - at) >> (options & 1)):
            body, at, length = next(rest), 1, length - room
            options = body[0]
        at += (length << (options & 1)) + extra


def _records(stream: bytes) -> Iterator[tuple[int, bytes]]:
    position = 0
    while position + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, position)
        yield kind, stream[position + 4 : position + 4 + size]
        position += 4 + size


def _workbook_stream(data: bytes) -> bytes:
    """The workbook's records, out of the compound file that holds them in chains of sectors."""
    shift, small_shift = struct.unpack_from("<HH", data, 30)
    tables, directory, _, cutoff, small_table, small_tables, more, _ = struct.unpack_from("<8I", data, 44)
    if shift not in (9, 12) or max(tables, small_tables) > len(data) >> shift:
        raise ValueError("The header of the compound file is damaged.")
    body, size = memoryview(data)[1 << shift :], 1 << shift

    places = list(struct.unpack_from("<109I", data, 76))
    while more < _LAST_SECTOR:
        *block, more = struct.unpack_from(f"<{size // 4}I", body, more * size)
        places += block
        if len(places) > tables + 109 + size // 4:
            raise ValueError("The list of sector tables loops.")
    table = b"".join(body[place * size : (place + 1) * size] for place in places if place < _LAST_SECTOR)

    entries = _chain(body, size, table, directory)
    root = _chain(body, size, table, struct.unpack_from("<I", entries, 116)[0])
    small = _chain(body, size, table, small_table)
    for start in range(0, len(entries), 128):
        name = entries[start : start + 64].decode("utf-16-le", "ignore").partition("\0")[0]
        first, length = struct.unpack_from("<II", entries, start + 116)
        if name.lower() in ("workbook", "book"):
            if length < cutoff:
                return _chain(memoryview(root), 1 << min(small_shift, 6), small, first)[:length]
            return _chain(body, size, table, first)[:length]
    raise ValueError("The compound file holds no workbook.")


def _chain(body: memoryview, size: int, table: bytes, sector: int) -> bytes:
    following = np.frombuffer(table, "<u4", len(table) // 4).tolist()
    pieces = []
    while sector < _LAST_SECTOR:
        pieces.append(body[sector * size : (sector + 1) * size])
        if len(pieces) > len(body) // size + 1:
            raise ValueError("A chain of sectors loops.")
        sector = following[sector]
    return b"".join(pieces)
