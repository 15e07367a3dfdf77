"""Whether a column of cells is numbers, dates or categories."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .._arrays import Flags, Floats
from ._cells import MISSING, MISSING_TEXT, is_value
from ._dates import Moments, iso_dates, shown_order, written_dates
from ._grid import Column, Log, flags, matches, trimmed, without
from ._numbers import Marks, plain_numbers, shown_mark, written_numbers
from ._words import counted, listed, quoted

Values = Floats | Moments | pd.Categorical

_GLANCE = 60


@dataclass(eq=False)
class Typist:
    """Types the columns of one table, each with what the others show, and remembers the conventions it used."""

    marks: Marks
    chosen_order: bool | None
    shown_order: bool | None
    log: Log
    decimal: str | None = field(default=None, init=False)
    day_first: bool | None = field(default=None, init=False)

    @classmethod
    def of(
        cls, columns: list[Column], decimal: str | None, day_first: bool | None, separator: str | None, log: Log
    ) -> "Typist":
        return cls(Marks(decimal, shown_mark(columns), separator), day_first, shown_order(columns), log)

    def values(self, column: Column) -> Values:
        text = column.text
        numbers = plain_numbers(column, text, self.marks)
        if numbers is None:
            if not _has_values(text):
                return categories(column, self.log)
            text = without(text, MISSING)
            if (dates := iso_dates(text)) is not None and text.null_count < len(text):
                self._note_missing(column, text)
                return dates
            numbers = plain_numbers(column, text, self.marks)
        if numbers is not None:
            return self._numbers(column, text, numbers)

        present = flags(text.is_valid())
        trial = Log(self.log.unit)  # its notes count only if the reading is taken
        numbers, mark = written_numbers(column, text, self.marks, trial)
        read = ~np.isnan(numbers)
        if _few_strays(text, present & ~read, numbers[read]):
            self.log.adopt(trial)
            self.decimal = self.decimal or mark
            self._note_strays(column, text, present & ~read, "a number")
            return self._numbers(column, text, numbers)

        trial = Log(self.log.unit)
        european = self.marks.separator == ";" or (self.marks.chosen or self.marks.shown) == ","
        dates, day_first = written_dates(column.name, text, self.chosen_order, self.shown_order, european, trial)
        strays = present & np.isnat(dates)
        if strays.sum() <= max(2, 0.2 * present.sum()) and strays.sum() < present.sum() / 2:
            self.log.adopt(trial)
            self.day_first = day_first if self.day_first is None else self.day_first
            self._note_strays(column, text, strays, "a date")
            self._note_missing(column, text)
            return dates
        for unread, what in ((present & ~read, "number"), (strays, "date")):
            if 0 < unread.sum() <= present.sum() / 2:
                self.log.note(
                    f"{quoted(column.name)} was read as text, since {self._cells(column, text, unread)} "
                    f"can't be read as a {what}. Correct or empty such cells to use it as {what}s."
                )
        return categories(column, self.log)

    def _numbers(self, column: Column, text: pa.ChunkedArray, numbers: Floats) -> Values:
        if not (numbers != np.trunc(numbers))[np.isfinite(numbers)].any():
            if (dates := _compact_dates(column.name, text)) is not None:
                return dates
            if _are_codes(text, numbers):
                self.log.about(column.name, "Kept {} as text: leading zeros or over 15 digits mark a code.")
                return categories(column, self.log)
        self._note_missing(column, text)
        return finite(column.name, numbers, self.log)

    def _note_missing(self, column: Column, text: pa.ChunkedArray) -> None:
        if text.null_count > column.text.null_count:
            spelled = pc.unique(trimmed(column.text.filter(text.is_null())).drop_null()).to_pylist()
            if spelled := sorted(filter(None, spelled)):
                self.log.about(column.name, f"Read {listed(spelled)} as missing in {{}}.")

    def _note_strays(self, column: Column, text: pa.ChunkedArray, strays: Flags, what: str) -> None:
        if strays.any():
            cells = self._cells(column, text, strays)
            self.log.note(f"In {quoted(column.name)}, {cells} can't be read as {what} and became missing.")

    def _cells(self, column: Column, text: pa.ChunkedArray, which: Flags) -> str:
        examples = listed(pc.unique(text.filter(which))[:3].to_pylist())
        return f"{counted(int(which.sum()), 'cell')} ({examples}; {self.log.where(column.lines[which])})"


def finite(name: str, numbers: Floats, log: Log) -> Floats:
    """The numbers with infinities made missing, and a note if one looks like a code for "missing"."""
    if (infinite := np.isinf(numbers)).any():
        log.about(name, "Infinite values became missing in {}.")
        numbers = np.where(infinite, np.nan, numbers)
    lowest = np.fmin.reduce(numbers)
    if lowest in (-99, -999, -9999, -99999) and not ((numbers > lowest) & (numbers < lowest / 10)).any():
        log.about(name, f"Kept {lowest:.0f} as a number in {{}}. If it stands for “missing”, empty those cells.")
    return numbers


def categories(column: Column, log: Log) -> pd.Categorical:
    """Spellings that differ only in case or spacing become their commonest one."""
    encoded = pc.dictionary_encode(column.text).combine_chunks()
    rows = np.asarray(pc.fill_null(encoded.indices, len(encoded.dictionary)))
    spellings = pc.utf8_normalize(trimmed(encoded.dictionary), "NFC")
    keys = pc.utf8_lower(pc.replace_substring_regex(spellings, "[\\s\xa0]{2,}|[\n\t\xa0]", " "))
    missing = flags(pc.is_in(keys, pa.array(sorted(MISSING_TEXT))))
    if (code := flags(pc.equal(spellings, "NA"))).any():
        others = spellings.filter(~missing)
        if len(others) > 1 and matches(others, "^[A-Z]{2,5}$").all() and "YES" not in others.to_pylist():
            missing &= ~code  # North America or Namibia
            log.about(column.name, "Kept “NA” as a category in {}, among other codes. If it is missing, empty it.")
    if spelled := sorted(filter(None, pc.unique(spellings.filter(missing)).to_pylist())):
        log.about(column.name, f"Read {listed(spelled)} as missing in {{}}.")

    by_count = np.argsort(-np.bincount(rows, minlength=len(keys) + 1)[:-1], kind="stable")
    by_count = by_count[~missing[by_count]]
    groups = np.asarray(pc.dictionary_encode(keys.take(by_count)).indices)
    names = spellings.take(by_count[np.unique(groups, return_index=True)[1]])
    if len(names) < len(pc.unique(spellings.filter(~missing))):
        log.about(column.name, "Merged spellings that differ only in case or spacing in {}.")
    order = np.asarray(pc.sort_indices(names), dtype=np.int64)
    codes = np.full(len(keys) + 1, -1)
    codes[by_count] = np.argsort(order)[groups]
    return pd.Categorical.from_codes(codes[rows], pd.Index(names.take(order), dtype="str"))


def _has_values(text: pa.ChunkedArray) -> bool:
    """Whether enough cells, spread over the column, look like numbers or dates to try reading it so."""
    cells = text.drop_null()
    for sample in (cells.take(np.arange(0, len(cells), len(cells) // _GLANCE + 1)), cells):
        if len(known := without(sample, MISSING).drop_null()):  # a sparse column needs the second look
            return sum(map(is_value, known[: 2 * _GLANCE].to_pylist())) >= 0.2 * min(len(known), 2 * _GLANCE)
    return False


def _few_strays(text: pa.ChunkedArray, strays: Flags, numbers: Floats) -> bool:
    """Whether the cells that aren't numbers are blemishes, rather than a sign that the column is categories."""
    count, total = strays.sum(), strays.sum() + len(numbers)
    if not count or not len(numbers):
        return len(numbers) > 0
    words = text.filter(strays)
    if len(pd.unique(numbers)) <= 10 and not (numbers != np.trunc(numbers)).any():  # such as 0, 1, 2, 3+
        return bool(count <= max(1, 0.02 * total) and count < len(numbers))
    if matches(words, r"^[<>≤≥]").all():
        return bool(count <= 0.7 * total)
    return bool(count < len(numbers) and (count <= max(2, 0.1 * total) or len(pc.unique(words)) <= 3))


def _are_codes(text: pa.ChunkedArray, numbers: Floats) -> bool:
    """Whole numbers such as 00123, or too long for a float. Two digits (01 to 12) are a month or an hour."""
    if (np.abs(numbers) >= 2**53).any() and matches(text, r"^\d{16,}$").any():
        return not matches(text, r"[.eE]").any()
    padded = text.filter(pc.and_(pc.starts_with(text, "0"), pc.greater(pc.binary_length(text), 2)))
    return bool(len(padded) and matches(padded, r"^\d+$").any())


def _compact_dates(name: str, text: pa.ChunkedArray) -> Moments | None:
    """20240304 is a date only in a column that is named as one."""
    if re.search("(?i)date|datum|day|fecha", name) and matches(text.drop_null(), r"^(19|20)\d{6}$").all():
        return (
            iso_dates(pc.replace_substring_regex(text, r"^(....)(..)", r"\1-\2-"))
            if text.null_count < len(text)
            else None
        )
    return None
