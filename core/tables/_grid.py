"""What the readers of each format hand on, and quick questions about columns of text."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .._arrays import Flags, Ints
from ._cells import SPACES

Text: TypeAlias = pa.Array | pa.ChunkedArray
Rows = list[list[str]]

_PIECE = 2**14  # cells taken apart at once


@dataclass(frozen=True, eq=False)
class Column:
    """Cells as text, null where empty, or in Parquet's own type. `exact` marks text that was stored as a number."""

    name: str
    text: pa.ChunkedArray
    lines: Ints
    exact: Flags | None = None

    def spelled(self) -> "Column":
        """The column as text, however it was stored."""
        if self.text.type == pa.string():
            return self
        if getattr(self.text.type, "tz", None):  # by pandas, since Arrow has no table of time zones on Windows
            written = pa.array(self.text.to_pandas().astype("str"), pa.string(), from_pandas=True)
            return replace(self, text=pa.chunked_array([written]))
        text = pc.cast(self.text, pa.string())
        if pa.types.is_timestamp(self.text.type):
            return replace(self, text=pc.replace_substring_regex(text, r"( 00:00:00)?\.0+$", ""))
        return replace(self, text=text, exact=flags(text.is_valid()))


@dataclass(frozen=True, eq=False)
class Grid:
    """Text cells, and each row's line in the user's editor. `odd` are the lines that are short, long, and merged.

    `blank` are the lines of a text file that have nothing on them, not even a separator.
    """

    columns: list[pa.ChunkedArray]
    lines: Ints
    odd: tuple[Ints, Ints, Ints]
    exact: Flags | None = None
    blank: Ints | None = None

    def rows(self, start: int, count: int) -> Rows:
        columns = [column.slice(start, count).to_pylist() for column in self.columns]
        return [[(cell or "").strip(SPACES) for cell in row] for row in zip(*columns, strict=True)]


def flags(mask: Text) -> Flags:
    """True where the mask is; null counts as false."""
    mask = pc.fill_null(mask, False) if mask.null_count else mask
    return mask.to_numpy(zero_copy_only=False).astype(bool)


def matches(text: Text, pattern: str) -> Flags:
    return flags(pc.match_substring_regex(text, pattern))


def may_contain(text: pa.ChunkedArray, *words: bytes) -> bool:
    """A quick look at the raw bytes, in any ASCII case, which spares most columns a search cell by cell."""
    pieces = (bytes(chunk.buffers()[2] or b"").lower() for chunk in text.chunks)
    return any(word in piece for piece in pieces for word in words)


def trimmed(text: Text) -> Text:
    return pc.utf8_trim(text, SPACES)


def without(text: Text, spellings: frozenset[str]) -> Text:
    """The trimmed cells, null where they are one of these lower-case spellings."""
    text = trimmed(text)
    return pc.if_else(pc.is_in(pc.ascii_lower(text), pa.array(sorted(spellings))), None, text)


def first_cells(columns: list[Column], count: int) -> pa.Array:
    """The top of every text column, in one array, without the numbers that a workbook stored as such."""
    columns = [column for column in columns if column.text.type == pa.string()]
    tops = [c.text[:count] if c.exact is None else c.text[:count].filter(~c.exact[:count]) for c in columns]
    return pa.chunked_array([chunk for top in tops for chunk in top.chunks], pa.string()).combine_chunks()


def in_pieces(read: Callable[[pa.Array], dict[str, NDArray[Any]]], text: pa.ChunkedArray) -> dict[str, NDArray[Any]]:
    """The arrays that `read` gives for the cells. It sees few at a time and no repeats, to save memory and time."""
    whole: dict[str, NDArray[Any]] = {}
    for start in range(0, len(text), _PIECE):
        piece = pc.dictionary_encode(text.slice(start, _PIECE).combine_chunks(), null_encoding="encode")
        found = read(piece.dictionary)
        whole = whole or {name: np.empty(len(text), values.dtype) for name, values in found.items()}
        for name, values in found.items():
            whole[name][start : start + _PIECE] = values[np.asarray(piece.indices)]
    return whole
