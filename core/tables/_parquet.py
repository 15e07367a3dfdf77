"""The columns of a Parquet file, measured before they are expanded."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ..errors import DataError
from ._choices import ReadOptions
from ._dates import AS_WRITTEN
from ._grid import Column
from ._header import unique_names
from ._limits import MAX_UNPACKED_BYTES, check_memory, check_shape, check_unpacked, memory_for
from ._log import Log

_FAULTS = (pa.ArrowException, OSError, ValueError, LookupError, TypeError)
_TEXT_OR_NULL = (pa.string(), pa.large_string(), pa.string_view(), pa.null())


def is_parquet(data: bytes) -> bool:
    return data.startswith(b"PAR1") and (b"\0" in data[:200] or b"\x15" in data[:8])


def parquet_memory(data: bytes) -> int:
    """The peak bytes of reading, judged by the file's own account of itself; a damaged file needs next to none."""
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        meta, texts = file.metadata, sum(column.physical_type == "BYTE_ARRAY" for column in file.schema)
        size = sum(meta.row_group(index).total_byte_size for index in range(meta.num_row_groups))
    except _FAULTS:
        return memory_for(0, 0, 0)
    return memory_for(size + 8 * texts * meta.num_rows, meta.num_rows, meta.num_columns, untidy=texts > 0)


def read_parquet(data: bytes, chosen: ReadOptions, cap: int | None, log: Log) -> list[Column]:
    """Columns of float64, timestamps, or text, which may yet hold numbers or dates."""
    try:
        found = list(_columns(data, cap, log))
        lines = np.arange(len(found[0][1]) if found else 0) + 1
        if chosen.rows:
            keep = chosen.keeps(lines)
            found, lines = [(name, cells.filter(keep)) for name, cells in found], lines[keep]
        if not len(lines):
            raise DataError("The Parquet file has no rows of numbers, dates or text. Choose a file that has.")
        names = unique_names([name for name, _ in found], log)
        return [Column(name, _plain(name, cells, log), lines) for name, (_, cells) in zip(names, found, strict=True)]
    except DataError:
        raise
    except _FAULTS as error:
        raise DataError("The Parquet file is damaged or cut off. Save it again, or as CSV.") from error


def _columns(data: bytes, cap: int | None, log: Log) -> Iterator[tuple[str, pa.ChunkedArray]]:
    """One long string, stored once, can stand in a million rows; so text is measured before it is repeated."""
    meta = pq.read_metadata(pa.BufferReader(data))
    groups = [meta.row_group(index) for index in range(meta.num_row_groups)]
    check_shape(max(meta.num_rows, sum(group.num_rows for group in groups)), meta.num_columns)
    check_unpacked(sum(group.total_byte_size for group in groups))
    chunks = [group.column(index) for group in groups for index in range(meta.num_columns)]
    # Arrow can't keep these as a dictionary. No string is longer than its chunk, which bounds a batch.
    deltas = [chunk for chunk in chunks if chunk.physical_type == "BYTE_ARRAY" and "DELTA" in str(chunk.encodings)]
    longest = {chunk.path_in_schema: max(each.total_uncompressed_size for each in deltas) for chunk in deltas}
    others = [index for index in range(meta.num_columns) if meta.schema.column(index).path not in longest]
    file, size = pq.ParquetFile(pa.BufferReader(data), metadata=meta, read_dictionary=others), 0
    for name, kind in {field.name: field.type for field in file.schema_arrow}.items():
        kind = kind.value_type if pa.types.is_dictionary(kind) else kind
        if re.fullmatch(r"__index_level_\d+__", name) and pa.types.is_integer(kind):
            log.note("Left out the unnamed index, which only numbers the rows.")
        elif not (pa.types.is_primitive(kind) or pa.types.is_decimal(kind) or kind in _TEXT_OR_NULL):
            log.about(name, "Left out {}: lists, records and binary data are not read.")
        else:
            rows, batches = max(MAX_UNPACKED_BYTES // 4 // max(longest.get(name, 0), 64), 8), []
            for batch in file.iter_batches(rows, columns=[name], use_threads=False):
                batches.append(batch)
                check_unpacked(size := size + sum(map(_expanded_size, batch.columns)))
                check_memory(memory_for(size, 0, 0), cap)
            yield from ((name, cells) for cells in (pa.Table.from_batches(batches).columns if batches else ()))


def _expanded_size(cells: pa.Array | pa.ChunkedArray) -> int:
    cells.validate(full=True)
    if isinstance(cells, pa.DictionaryArray):
        return pc.sum(pc.binary_length(cells.dictionary).take(cells.indices)).as_py() or 0
    return cells.nbytes


def _plain(name: str, cells: pa.ChunkedArray, log: Log) -> pa.ChunkedArray:
    kind = cells.type
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        if (zone := getattr(kind, "tz", None)) not in (None, "UTC"):
            pd.Timestamp(0, tz=zone)  # an unknown zone fails here, as damage
            log.about(name, AS_WRITTEN)
        cells = pc.cast(cells, pa.timestamp("us", zone), safe=False)
        moments, margin = np.asarray(cells), np.timedelta64(1 if zone else 0, "D")  # for the local clock
        sound = (moments >= np.datetime64("0001") + margin) & (moments < np.datetime64("10000") - margin)
        return pc.if_else(sound, cells, None)
    if pa.types.is_duration(kind):
        log.about(name, "Durations were read as seconds in {}.")
        return pa.chunked_array([pa.array(np.asarray(cells) / np.timedelta64(1, "s"), from_pandas=True)])
    if pa.types.is_floating(kind) or pa.types.is_integer(kind) or pa.types.is_null(kind):
        numbers = pc.cast(cells, pa.float64(), safe=False)
        if pa.types.is_floating(kind) or not (np.abs(numbers) >= 2**53).any():
            return numbers
    text = pc.cast(cells, pa.string())
    return pc.cast(text, pa.float64()) if pa.types.is_decimal(kind) else text  # by way of text, it rounds correctly
