"""Whether a column of cells is numbers, dates or categories."""

import re
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .._arrays import Flags, Floats
from .._words import counted, listed, quoted
from ._categories import categories, known_categories, verbatim
from ._cells import CURRENCY, MISSING, SPACES, TRUTHS, is_date, is_value
from ._choices import Choices
from ._dates import numbered_dates, read_dates, shown_order
from ._grid import Column, flags, matches, trimmed, without
from ._log import Log
from ._numbers import plain_numbers, read_numbers, shown_mark
from ._schema import ColumnType, Schema

_GLANCE = 40
_GAP_CODES = (-99, -99.9, -99.99, -999, -999.9, -999.99, -9999, -99999)


class Typist:
    """Types the columns of one table, each with what the others show, or else with what the `first` table showed."""

    def __init__(self, columns: list[Column], chosen: Choices, log: Log, first: Schema | None = None) -> None:
        self.chosen, self.log, self.first = chosen, log, first
        self.units: dict[str, str] = {}
        self.mark, self.order, separator = shown_mark(columns), shown_order(columns), log.used.get("separator")
        if first and (separator == first.separator or separator not in (",", ";")):  # or it speaks for another mark
            self.mark = self.mark or first.decimal
        if first and self.order is None:
            self.order = first.day_first
        log.use(decimal=chosen.decimal or self.mark)

    def values(self, column: Column, kind: str | None = None) -> NDArray[Any] | pd.Categorical:
        """The values as the chosen `kind`, or as what most of them are."""
        if kind in ("text", "verbatim"):
            return categories(column.spelled(), self.log) if kind == "text" else verbatim(column.spelled())
        if kind:
            return self.like(column, ColumnType(column.name, kind))[0]
        text = column.text
        if text.type != pa.string():
            return _finite(column.name, np.asarray(text), self.log) if text.type == pa.float64() else np.asarray(text)
        if text.null_count == len(text):
            self.log.about(column.name, "There are no values in {}.")
            return np.full(len(text), np.nan)
        values = plain_numbers(column, text, self.chosen.decimal, self.mark, self.log)
        if values is None:
            values, text = self._guess(column), trimmed(text)
        if values is not None and values.dtype.kind == "f" and _are_codes(text, values):
            self.log.about(column.name, "Kept {} as text, since leading zeros or over 15 digits mark a code.")
        elif values is not None:
            dates = numbered_dates(column.name, values, self.log) if values.dtype.kind == "f" else values
            return _finite(column.name, values, self.log) if dates is None else dates
        return categories(column, self.log)

    def like(self, column: Column, known: ColumnType) -> tuple[NDArray[Any] | pd.Categorical, dict[str, Flags]]:
        """The values as a known type, and for each problem the rows that have it."""
        column = column.spelled()
        if known.kind == "text":
            return known_categories(column, known.levels, self.log), {}
        text, values, units = self._read(column, known.kind, self.log)
        unit = self.units[column.name] = known.unit if self.first else next(iter(_commonest(units)), "")
        problems = {"another unit": (units != "") & (units != unit)}
        if known.kind == "number":
            values = np.where(problems["another unit"] & (unit != ""), np.nan, _finite(column.name, values, self.log))
            problems["no percent sign"] = (units == "") & (np.abs(values) > 1) & (unit == "%")
        strays = flags(text.is_valid()) & pd.isna(values)
        self._note_strays(column, strays, f"{known.kind} and became missing")
        return values, problems | {f"unreadable {known.kind}": strays & ~problems["another unit"]}

    def _guess(self, column: Column) -> NDArray[Any] | None:
        """The column as numbers or dates, unless too many of its cells are neither."""
        glance = _glance(column.text)
        if not glance or sum(map(glance.count, filter(is_value, set(glance)))) < 0.2 * len(glance):
            return None
        kind = "date" if sum(map(is_date, glance)) > len(glance) / 2 else "number"
        trial = Log(self.log.unit, used=self.log.used)  # its notes count only if the reading is taken
        text, values, units = self._read(column, kind, trial)
        symbols = _commonest(units)
        if len(symbols) > 1 and not all(re.fullmatch(f"%|{CURRENCY}", symbol) for symbol in symbols):
            values[units != ""] = np.nan  # 5 g and 5 kg are not the same number
        elif len(symbols) > 1:
            trial.note(f"{quoted(column.name)} mixes {listed(symbols)}. Nothing was converted: put it in one unit.")
        elif symbols and symbols != ["%"]:
            trial.about(column.name, f"Dropped {quoted(symbols[0])} from the numbers in {{}}.")
        strays = flags(text.is_valid()) & pd.isna(values)
        taken = _few_strays(text, strays, values[~pd.isna(values)])
        self._note_strays(column, strays, f"{kind} and {'became missing' if taken else 'make the column text'}")
        if not taken:
            return None
        self.log.adopt(trial)
        self.units[column.name] = symbols[0] if symbols else ""
        return values

    def _read(self, column: Column, kind: str, log: Log) -> tuple[pa.ChunkedArray, NDArray[Any], NDArray[Any]]:
        """The cells, null where they spell a gap; their values, missing where they aren't of the kind; their units."""
        text = without(column.text, MISSING)
        log.gaps(column.name, trimmed(column.text.filter(text.is_null())))
        if kind == "number":
            return text, *read_numbers(column, text, self.chosen.decimal, self.mark, log)
        dates = read_dates(column.name, text, self.chosen.day_first, self.order, log)
        return text, dates, np.broadcast_to("", len(text))

    def _note_strays(self, column: Column, strays: Flags, outcome: str) -> None:
        if strays.any():
            examples = listed(pc.unique(column.text.filter(strays))[:3].to_pylist())
            cells = f"{counted(int(strays.sum()), 'cell')} ({examples}; {self.log.where(column.lines[strays])})"
            way_back = "" if self.first else " To change that, choose the column's type."
            self.log.note(f"In {quoted(column.name)}, {cells} can't be read as a {outcome}.{way_back}")


def _finite(name: str, numbers: Floats, log: Log) -> Floats:
    """The numbers with infinities made missing, and a note if one looks like a code for "missing"."""
    if (infinite := np.isinf(numbers)).any():
        log.about(name, "Infinite values became missing in {}.")
        numbers = np.where(infinite, np.nan, numbers)
    lowest = np.fmin.reduce(numbers)
    if lowest in _GAP_CODES and not ((numbers > lowest) & (numbers < lowest / 2)).any():
        log.about(name, f"Kept {lowest:g} as a number in {{}}. If it stands for “missing”, empty those cells.")
    return numbers


def _commonest(units: NDArray[Any]) -> list[str]:
    return [unit for unit, _ in Counter(units[units != ""]).most_common()]


def _glance(text: pa.ChunkedArray) -> list[str]:
    """Some cells from all over the column, none of them missing."""
    spread = [text[row].as_py() for row in range(0, len(text), len(text) // _GLANCE + 1)]
    cells = [cell for raw in spread if raw and (cell := raw.strip(SPACES)).lower() not in MISSING]
    return cells if len(cells) >= _GLANCE / 4 else without(text, MISSING).drop_null()[:_GLANCE].to_pylist()


def _few_strays(text: pa.ChunkedArray, strays: Flags, values: NDArray[Any]) -> bool:
    """Whether the cells that aren't among the `values` are blemishes, rather than a sign of categories."""
    count, total, words = int(strays.sum()), int(strays.sum()) + len(values), text.filter(strays)
    if not count or not len(values) or values.dtype.kind == "M":
        return count < len(values) and count <= max(2, 0.2 * total)
    codes = matches(text, r"^0\d+$").any() and matches(words, r"^\w*\d\w*$").any()  # such as 01, 02, A1
    if codes or (np.isin(values, [0, 1]).all() and matches(words, f"(?i)^({'|'.join(TRUTHS)})$").all()):
        return False
    if len(pd.unique(values[:10_000])) <= 10 and not (values != np.trunc(values)).any():  # such as 0, 1, 2, 3+
        return count <= max(1, 0.02 * total) and count < len(values)
    if matches(words, r"^[<>≤≥]").all():
        return count <= 0.7 * total
    return count < len(values) and (count <= max(2, 0.1 * total) or len(pc.unique(words)) <= 3)


def _are_codes(text: pa.ChunkedArray, numbers: Floats) -> bool:
    """Whole numbers such as 00123, or too long for a float. Two digits (01 to 12) are a month or an hour."""
    if (np.floor(numbers) < numbers).any():
        return False
    if (numbers >= 2**53).any() and matches(text, r"^\d{16,}$").any():
        return not matches(text, r"\d[.eE]").any()
    padded = flags(pc.starts_with(text, "0")) & (numbers > 0)
    return bool(padded.any() and matches(text.filter(padded), r"^0\d\d+$").any())
