"""Whether a column of cells is numbers, dates or categories."""

import re
from collections import Counter
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .._arrays import Flags, Floats
from .._words import counted, listed, quoted
from ._categories import categories, known_categories, verbatim
from ._cells import CURRENCY, MISSING, SPACES, TRUTHS, is_date, is_value
from ._choices import Choices
from ._dates import Moments, iso_dates, numbered_dates, shown_order, written_dates
from ._grid import Column, flags, matches, trimmed, without
from ._log import Log
from ._numbers import Marks, Units, plain_numbers, shown_mark, written_numbers
from ._schema import ColumnType, Schema

Values: TypeAlias = Floats | Moments | pd.Categorical

_GLANCE = 40


class Typist:
    """Types the columns of one table, each with what the others show, and remembers the conventions it used."""

    def __init__(
        self, columns: list[Column], chosen: Choices, separator: str | None, log: Log, first: Schema | None = None
    ) -> None:
        self.chosen_order, self.log, self.first = chosen.day_first, log, first
        shown = shown_order(columns)
        self.shown_order = first.day_first if shown is None and first else shown
        # The first table's decimal mark settles what this one leaves open, unless the separator speaks for another.
        inherits = first and (separator == first.separator or separator not in (",", ";"))
        self.marks = Marks(
            chosen.decimal, shown_mark(columns) or (first.decimal if first and inherits else None), separator
        )
        self.decimal = chosen.decimal or self.marks.shown
        self.day_first: bool | None = None
        self.units: dict[str, str] = {}

    def like(self, column: Column, known: ColumnType) -> tuple[Values, dict[str, Flags]]:
        """The values as a known type, and for each problem the rows that have it."""
        column = column.spelled()
        if known.kind == "text":
            return known_categories(column, known.levels, self.log), {}
        text = without(column.text, MISSING)
        self._note_missing(column, text)
        values: Floats | Moments
        problems = {}
        if known.kind == "date":
            values = self._dates(column, text, self.log)
        else:
            values, units = self._numbers_in(column, text, known.unit)
            other = (units != "") & (units != self.units[column.name])
            problems["another unit"] = other
            problems["no percent sign"] = (units == "") & (np.abs(values) > 1) & (known.unit == "%")
            if known.unit or not self.first:
                values = np.where(other, np.nan, values)
        strays = flags(text.is_valid()) & pd.isna(values)
        self._note_strays(column, text, strays, known.kind, taken=True)
        return values, problems | {f"unreadable {known.kind}": strays & ~problems.get("another unit", np.False_)}

    def _numbers_in(self, column: Column, text: pa.ChunkedArray, unit: str) -> tuple[Floats, Units]:
        numbers, units = plain_numbers(column, text, self.marks), np.full(len(text), "", dtype=object)
        if numbers is None:
            numbers, mark, units = written_numbers(column, text, self.marks, self.log)
            self.decimal = self.decimal or mark
        self.units[column.name] = unit if self.first else next(iter(_symbols(units)), "")
        return finite(column.name, numbers, self.log), units

    def _dates(self, column: Column, text: pa.ChunkedArray, log: Log) -> Moments:
        if (numbers := plain_numbers(column, text, Marks(".", None, None))) is not None:
            dates = numbered_dates(column.name, numbers, log, known=True)
            return np.full(len(text), np.datetime64("NaT", "us")) if dates is None else dates
        european = self.marks.separator == ";" or self.decimal == ","
        dates, day_first = written_dates(column.name, text, self.chosen_order, self.shown_order, european, log)
        self.day_first = day_first if self.day_first is None else self.day_first
        return dates

    def values(self, column: Column, kind: str | None = None) -> Values:
        """The values as the chosen `kind`, or as what most of them are."""
        if kind in ("text", "verbatim"):
            return categories(column.spelled(), self.log) if kind == "text" else verbatim(column.spelled())
        if kind:
            return self.like(column, ColumnType(column.name, kind))[0]
        text = column.text
        if text.type != pa.string():
            return finite(column.name, np.asarray(text), self.log) if text.type == pa.float64() else np.asarray(text)
        if text.null_count == len(text):
            self.log.about(column.name, "There are no values in {}.")
            return np.full(len(text), np.nan)
        if (numbers := plain_numbers(column, text, self.marks)) is not None:
            return self._numbers(column, text, numbers)
        glance = _glance(text)
        if not glance or sum(map(glance.count, filter(is_value, set(glance)))) < 0.2 * len(glance):
            return categories(column, self.log)
        text = without(text, MISSING)
        if (dates := iso_dates(text)) is not None:
            self._note_missing(column, text)
            return dates
        if (numbers := plain_numbers(column, text, self.marks)) is not None:
            return self._numbers(column, text, numbers)
        dated = sum(map(is_date, glance)) > len(glance) / 2
        values = self._written_dates(column, text) if dated else self._written_numbers(column, text)
        return categories(column, self.log) if values is None else values

    def _written_numbers(self, column: Column, text: pa.ChunkedArray) -> Values | None:
        trial = Log(self.log.unit)  # its notes count only if the reading is taken
        numbers, mark, units = written_numbers(column, text, self.marks, trial)
        symbols = _symbols(units)
        if len(symbols) > 1 and not all(re.fullmatch(f"%|{CURRENCY}", symbol) for symbol in symbols):
            numbers[units != ""] = np.nan  # 5 g and 5 kg are not the same number
        elif len(symbols) > 1:
            trial.note(f"{quoted(column.name)} mixes {listed(symbols)}. Nothing was converted: put it in one unit.")
        elif symbols and symbols != ["%"]:
            trial.about(column.name, f"Dropped {quoted(symbols[0])} from the numbers in {{}}.")
        strays = flags(text.is_valid()) & np.isnan(numbers)
        taken = _few_strays(text, strays, numbers[~np.isnan(numbers)])
        self._note_strays(column, text, strays, "number", taken)
        if not taken:
            return None
        self.log.adopt(trial)
        self.decimal = self.decimal or mark
        self.units[column.name] = symbols[0] if symbols else ""
        return self._numbers(column, text, numbers)

    def _written_dates(self, column: Column, text: pa.ChunkedArray) -> Values | None:
        trial = Log(self.log.unit)
        dates = self._dates(column, text, trial)
        present = flags(text.is_valid())
        strays = present & np.isnat(dates)
        taken = bool(strays.sum() <= max(2, 0.2 * present.sum()) and strays.sum() < present.sum() / 2)
        self._note_strays(column, text, strays, "date", taken)
        if not taken:
            return None
        self.log.adopt(trial)
        self._note_missing(column, text)
        return dates

    def _numbers(self, column: Column, text: pa.ChunkedArray, numbers: Floats) -> Values:
        if _are_codes(text, numbers):
            self.log.about(column.name, "Kept {} as text, since leading zeros or over 15 digits mark a code.")
            return categories(column, self.log)
        self._note_missing(column, text)
        numbers = finite(column.name, numbers, self.log)
        dates = numbered_dates(column.name, numbers, self.log)
        return numbers if dates is None else dates

    def _note_missing(self, column: Column, text: pa.ChunkedArray) -> None:
        if text.null_count > column.text.null_count:
            spelled = pc.unique(trimmed(column.text.filter(text.is_null())).drop_null()).to_pylist()
            if spelled := sorted(filter(None, spelled)):
                self.log.about(column.name, f"Read {listed(spelled)} as missing in {{}}.")

    def _note_strays(self, column: Column, text: pa.ChunkedArray, strays: Flags, what: str, taken: bool) -> None:
        if not strays.any():
            return
        examples = listed(pc.unique(text.filter(strays))[:3].to_pylist())
        cells = f"{counted(int(strays.sum()), 'cell')} ({examples}; {self.log.where(column.lines[strays])})"
        outcome = "became missing" if taken else "make the column text"
        sentence = f"In {quoted(column.name)}, {cells} can't be read as a {what} and {outcome}."
        self.log.note(sentence if self.first else f"{sentence} To change that, choose the column's type.")


def finite(name: str, numbers: Floats, log: Log) -> Floats:
    """The numbers with infinities made missing, and a note if one looks like a code for "missing"."""
    if (infinite := np.isinf(numbers)).any():
        log.about(name, "Infinite values became missing in {}.")
        numbers = np.where(infinite, np.nan, numbers)
    lowest = np.fmin.reduce(numbers)
    if lowest in (-99, -999, -9999, -99999) and not ((numbers > lowest) & (numbers < lowest / 10)).any():
        log.about(name, f"Kept {lowest:.0f} as a number in {{}}. If it stands for “missing”, empty those cells.")
    return numbers


def _symbols(units: Units) -> list[str]:
    """The units that occur, commonest first."""
    return [unit for unit, _ in Counter(units).most_common() if unit]


def _glance(text: pa.ChunkedArray) -> list[str]:
    """Some cells from all over the column, none of them missing."""
    spread = [text[row].as_py() for row in range(0, len(text), len(text) // _GLANCE + 1)]
    cells = [cell for raw in spread if raw and (cell := raw.strip(SPACES)).lower() not in MISSING]
    return cells if len(cells) >= _GLANCE / 4 else without(text, MISSING).drop_null()[:_GLANCE].to_pylist()


def _few_strays(text: pa.ChunkedArray, strays: Flags, numbers: Floats) -> bool:
    """Whether the cells that aren't numbers are blemishes, rather than a sign that the column is categories."""
    count, total = strays.sum(), strays.sum() + len(numbers)
    if not count or not len(numbers):
        return len(numbers) > 0
    words = text.filter(strays)
    if matches(text.filter(~strays), r"^0\d+$").any() and matches(words, r"^\w*\d\w*$").any():  # such as 01, 02, A1
        return False
    if flags(pc.is_in(pc.ascii_lower(words), pa.array(list(TRUTHS)))).all() and np.isin(numbers, [0, 1]).all():
        return False
    if len(pd.unique(numbers[:10_000])) <= 10 and not (numbers != np.trunc(numbers)).any():  # such as 0, 1, 2, 3+
        return bool(count <= max(1, 0.02 * total) and count < len(numbers))
    if matches(words, r"^[<>≤≥]").all():
        return bool(count <= 0.7 * total)
    return bool(count < len(numbers) and (count <= max(2, 0.1 * total) or len(pc.unique(words)) <= 3))


def _are_codes(text: pa.ChunkedArray, numbers: Floats) -> bool:
    """Whole numbers such as 00123, or too long for a float. Two digits (01 to 12) are a month or an hour."""
    if (np.floor(numbers) < numbers).any():
        return False
    if (numbers >= 2**53).any() and matches(text, r"^\d{16,}$").any():
        return not matches(text, r"[.eE]").any()
    padded = flags(pc.starts_with(text, "0")) & (numbers > 0)
    return bool(padded.any() and matches(text.filter(padded), r"^0\d\d+$").any())
