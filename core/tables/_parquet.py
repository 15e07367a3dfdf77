"""The columns of a Parquet file, measured before they are expanded."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ..errors import DataError
from ._choices import Choices
from ._grid import Column
from ._header import unique_names
from ._limits import MAX_ROWS, MAX_UNPACKED_BYTES, check_memory, check_shape, check_unpacked, memory_for
from ._log import Log

_FAULTS = (pa.ArrowException, OSError, ValueError, LookupError, TypeError)


def parquet_memory(data: bytes) -> int:
    """The peak bytes of reading, judged by the file's own account of itself; a damaged file needs next to none."""
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        meta, texts = file.metadata, sum(column.physical_type == "BYTE_ARRAY" for column in file.schema)
        size = sum(meta.row_group(index).total_byte_size for index in range(meta.num_row_groups))
    except _FAULTS:
        return memory_for(0, 0, 0)
    return memory_for(size + 8 * texts * meta.num_rows, meta.num_rows, meta.num_columns, words=texts > 0)


def read_parquet(data: bytes, chosen: Choices, max_memory: int | None, log: Log) -> list[Column]:
    """Columns of float64, timestamps, or text, which may yet hold numbers or dates."""
    try:
        table = _load(data, max_memory, log)
        lines = np.arange(1, len(table) + 1)
        if chosen.rows:
            table, lines = table.filter(chosen.keeps(lines)), lines[chosen.keeps(lines)]
        if not table.num_rows or not table.num_columns:
            raise DataError("The Parquet file has no rows of numbers, dates or text. Choose a file that has.")
        names = unique_names(table.column_names, log)
        return [Column(name, _plain(name, cells, log), lines) for name, cells in zip(names, table.columns, strict=True)]
    except DataError:
        raise
    except _FAULTS as error:
        raise DataError("The Parquet file is damaged or cut off. Save it again, or as CSV.") from error


def _load(data: bytes, max_memory: int | None, log: Log) -> pa.Table:
    file = pq.ParquetFile(pa.BufferReader(data))
    meta, schema = file.metadata, file.schema_arrow
    groups = [meta.row_group(index) for index in range(meta.num_row_groups)]
    check_shape(max(meta.num_rows, sum(group.num_rows for group in groups)), len(schema))
    check_unpacked(sum(group.total_byte_size for group in groups))

    columns, names, size = [], [], 0
    for field in schema:
        name, kind = field.name, field.type.value_type if pa.types.is_dictionary(field.type) else field.type
        if re.fullmatch(r"__index_level_\d+__", name) and pa.types.is_integer(kind):
            log.note("Left out the unnamed index, which only numbers the rows.")
        elif not (_is_text(kind) or pa.types.is_primitive(kind) or pa.types.is_decimal(kind) or pa.types.is_null(kind)):
            log.about(name, "Left out {}: lists, records and binary data are not read.")
        elif name not in names:
            batches = (
                _text_batches(data, file, groups, name) if _is_text(kind) else [file.read([name], use_threads=False)]
            )
            parts = []
            for batch in batches:
                size += sum(map(_expanded_size, batch.columns))
                check_unpacked(size)
                check_memory(memory_for(size, 0, 0), max_memory)
                parts.append(pa.table(batch))
            if parts:
                columns += pa.concat_tables(parts).columns
                names += parts[0].column_names
    return pa.table(columns, names=names)


def _is_text(kind: pa.DataType) -> bool:
    return kind in (pa.string(), pa.large_string(), pa.string_view())


def _text_batches(
    data: bytes, file: pq.ParquetFile, groups: list[pq.RowGroupMetaData], name: str
) -> Iterator[pa.RecordBatch]:
    """One long string, stored once, can stand in a million rows; so text is read without repeating it."""
    leaves = [index for index in range(len(file.schema)) if file.schema.column(index).path == name]
    chunks = [group.column(index) for group in groups for index in leaves]
    if any(encoding.startswith("DELTA") for chunk in chunks for encoding in chunk.encodings):
        # Arrow can't keep these as a dictionary. No string is longer than its chunk, which bounds a batch.
        rows = MAX_UNPACKED_BYTES // 4 // max(1, *(chunk.total_uncompressed_size for chunk in chunks))
        return file.iter_batches(max(rows, 8), columns=[name], use_threads=False)
    file = pq.ParquetFile(pa.BufferReader(data), metadata=file.metadata, read_dictionary=leaves)
    return file.iter_batches(MAX_ROWS, columns=[name], use_threads=False)


def _expanded_size(cells: pa.Array | pa.ChunkedArray) -> int:
    cells.validate(full=True)
    if isinstance(cells, pa.DictionaryArray):
        return pc.sum(pc.binary_length(cells.dictionary).take(cells.indices)).as_py() or 0
    return cells.nbytes


def _plain(name: str, cells: pa.ChunkedArray, log: Log) -> pa.ChunkedArray:
    kind = cells.type
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        if getattr(kind, "tz", None) not in (None, "UTC"):
            log.about(name, "Times were converted to UTC in {}.")
        cells = pc.cast(cells, pa.timestamp("us"), safe=False)
        moments = np.asarray(cells)
        return pc.if_else((moments >= np.datetime64("0001")) & (moments < np.datetime64("10000")), cells, None)
    if pa.types.is_duration(kind):
        log.about(name, "Durations were read as seconds in {}.")
        return pa.chunked_array([pa.array(np.asarray(cells) / np.timedelta64(1, "s"), from_pandas=True)])
    if pa.types.is_floating(kind) or pa.types.is_integer(kind) or pa.types.is_null(kind):
        numbers = pc.cast(cells, pa.float64(), safe=False)
        if pa.types.is_floating(kind) or not (np.abs(numbers) >= 2**53).any():
            return numbers
    text = pc.cast(cells, pa.string())
    return pc.cast(text, pa.float64()) if pa.types.is_decimal(kind) else text  # by way of text, it rounds correctly
