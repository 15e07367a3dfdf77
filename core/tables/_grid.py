"""What the readers of each format hand on, and the notes gathered on the way."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .._arrays import Flags, Ints
from ._cells import SPACES
from ._words import counted, listed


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
        text = pc.cast(self.text, pa.string())
        if pa.types.is_timestamp(self.text.type):
            return Column(self.name, pc.replace_substring_regex(text, r"( 00:00:00)?\.0+$", ""), self.lines)
        return Column(self.name, text, self.lines, flags(text.is_valid()))


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows of text cells, each with its line in the user's editor."""

    cells: pa.Table
    lines: Ints
    exact: Flags | None = None

    def keep(self, rows: Flags) -> "Grid":
        kept = np.flatnonzero(rows)
        unbroken = len(kept) and kept[-1] - kept[0] + 1 == len(kept)
        cells = self.cells.slice(kept[0], len(kept)) if unbroken else self.cells.filter(rows)  # a slice copies nothing
        return Grid(cells, self.lines[rows], None if self.exact is None else self.exact[rows])

    def rows(self, start: int, count: int) -> list[list[str]]:
        columns = [column.to_pylist() for column in self.cells.slice(start, count).columns]
        return [[(cell or "").strip(SPACES) for cell in row] for row in zip(*columns, strict=True)]

    def column(self, position: int, name: str) -> Column:
        return Column(name, self.cells[position], self.lines, None if self.exact is None else self.exact[:, position])


@dataclass(eq=False)
class Log:
    """The notes of one reading. `unit` is what the user's editor calls a line."""

    unit: str = "line"
    notes: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    _shared: dict[str, list[str]] = field(default_factory=dict)

    def note(self, sentence: str) -> None:
        self.notes.append(sentence)

    def ask(self, sentence: str) -> None:
        self.notes.append(sentence)
        self.questions.append(sentence)

    def about(self, column: str, sentence: str) -> None:
        """A note that many columns may share: they are listed together, in place of its {}."""
        self._shared.setdefault(sentence, []).append(column)

    def adopt(self, other: "Log") -> None:
        self.notes += other.notes
        self.questions += other.questions
        for sentence, names in other._shared.items():
            self._shared.setdefault(sentence, []).extend(names)

    def left_out(self, lines: Ints, reason: str, way_out: str = "") -> None:
        if len(lines):
            self.note(f"Left out {counted(len(lines), 'row')} ({self.where(lines)}): {reason}. {way_out}".strip())

    def where(self, lines: Ints) -> str:
        shown = ", ".join(str(line) for line in lines[:3])
        return f"{self.unit}{'s' * (len(lines) > 1)} {shown}{', …' * (len(lines) > 3)}"

    def sentences(self) -> tuple[str, ...]:
        return (*self.notes, *(sentence.replace("{}", listed(names)) for sentence, names in self._shared.items()))


def flags(mask: pa.Array | pa.ChunkedArray) -> Flags:
    """True where the mask is; null counts as false."""
    mask = pc.fill_null(mask, False) if mask.null_count else mask
    return mask.to_numpy(zero_copy_only=False).astype(bool)


def matches(text: pa.Array | pa.ChunkedArray, pattern: str) -> Flags:
    return flags(pc.match_substring_regex(text, pattern))


def may_contain(text: pa.ChunkedArray, *words: str) -> bool:
    """A quick look at the raw bytes, in any ASCII case, which spares most columns a search cell by cell."""
    raw = b"".join(chunk.buffers()[2] or b"" for chunk in text.chunks).lower()
    return any(word.encode().lower() in raw for word in words)


def trimmed(text: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    return pc.utf8_trim(text, SPACES)


def without(text: pa.Array | pa.ChunkedArray, spellings: frozenset[str]) -> pa.Array | pa.ChunkedArray:
    """The trimmed cells, null where they are one of these lower-case spellings."""
    text = trimmed(text)
    return pc.if_else(pc.is_in(pc.ascii_lower(text), pa.array(sorted(spellings))), None, text)


def distinct(text: pa.ChunkedArray) -> bool:
    return len(pc.unique(text)) == len(text)


def first_cells(columns: list[Column], count: int) -> pa.Array:
    """The top of every column, in one array, without the numbers that a workbook stored as such."""
    columns = [column for column in columns if column.text.type == pa.string()]
    tops = [c.text[:count] if c.exact is None else c.text[:count].filter(~c.exact[:count]) for c in columns]
    return pa.chunked_array([chunk for top in tops for chunk in top.chunks], pa.string()).combine_chunks()
