"""A layer's data as an Arrow stream, the form in which Streamlit sends it."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
import pyarrow as pa

_END = b"\xff\xff\xff\xff\0\0\0\0"  # closes every stream


def stream(columns: Mapping[str, np.ndarray]) -> bytes:
    """Writes the columns as Arrow bytes. A column of one value is repeated for every row."""
    rows = 0 if 0 in map(len, columns.values()) else max(map(len, columns.values()))
    if any(values.dtype == object for values in columns.values()):
        return _written({name: np.broadcast_to(values, rows) for name, values in columns.items()})
    # Numbers follow the header just as they lie in memory. Calling Arrow for each layer would slow a full room.
    body = np.empty((len(columns), rows))
    for place, values in enumerate(columns.values()):
        body[place] = values
    return _header(tuple(columns), rows) + body.tobytes() + _END


@lru_cache(1024)
def _header(names: tuple[str, ...], rows: int) -> bytes:
    """The bytes of an Arrow stream that come before the numbers, for float columns of these names and this length."""
    return _written(dict.fromkeys(names, np.zeros(rows)))[: -8 * rows * len(names) - len(_END)]


def _written(columns: Mapping[str, np.ndarray]) -> bytes:
    """The columns as a whole Arrow stream, written by Arrow itself."""
    batch, sink = pa.record_batch(columns), pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, batch.schema) as writer:
        writer.write_batch(batch)
    return sink.getvalue().to_pybytes()
