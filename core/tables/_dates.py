"""Dates as people write them, and the order of day and month."""

import re
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .._arrays import Floats
from .._words import quoted
from ._cells import DATES, MONTHS
from ._grid import Column, Text, first_cells, flags, in_pieces, matches
from ._log import Log

Moments = NDArray[np.datetime64]

_FIELDS = {field for pattern in DATES for field in re.compile(pattern).groupindex}
_DAY_AND_MONTH = r"^\s*(?P<first>\d\d?)[-/.] ?(?P<other>\d\d?)[-/.] ?(?:\d{4}|\d\d)(?:$|[ ,T])"
_PIVOT = 50  # a year of two digits lies in 1950–2049
_GLANCE = 200


def shown_order(columns: list[Column]) -> bool | None:
    """Whether the first cells of the columns prove that the day comes first; None if they don't, or disagree."""
    found = pc.extract_regex(first_cells(columns, _GLANCE), _DAY_AND_MONTH).drop_null()
    first, other = (np.asarray(pc.cast(pc.struct_field(found, name), pa.int64())) for name in ("first", "other"))
    days, months = (((a > 12) & (a <= 31) & (b <= 12)).any() for a, b in ((first, other), (other, first)))
    return bool(days) if days != months else None


def _iso_dates(text: pa.ChunkedArray) -> Moments | None:
    """The quick way, for a column in which every cell is like 2024-03-04 or 2024-03-04 10:30."""
    try:
        pc.cast(text[:5], pa.timestamp("us"))
        return np.asarray(pc.cast(text, pa.timestamp("us")))
    except pa.ArrowInvalid:
        return None


def numbered_dates(name: str, numbers: Floats, log: Log, *, known: bool = False) -> Moments | None:
    """20240304, or a spreadsheet's count of days, is a date only in a column that is `known` or named as one."""
    named = re.search(r"(?i:(^|[\W_])(date|datum|fecha)$|^(date|datum)\b)|[a-z]Date$", name)
    if not (known or named) or np.isnan(numbers).all():
        return None
    low, high = np.nanmin(numbers), np.nanmax(numbers)
    for first, last in ((1000, 2999), (100001, 299912)) if known else ():  # a year or a month, from its start
        if low >= first and high <= last:
            numbers, low, high = numbers * 100 + 1, low * 100 + 1, high * 100 + 1
    if low >= 10000101 and high <= 29991231 and not np.nansum(numbers % 1):
        digits = pc.cast(pc.cast(pa.chunked_array([pa.array(numbers, from_pandas=True)]), pa.int64()), pa.string())
        return _iso_dates(pc.replace_substring_regex(digits, r"^(....)(..)", r"\1-\2-"))
    if low >= 10959 and high < 54789:  # 1930 to 2049
        log.about(name, "Numbers were read as a spreadsheet's dates (45292 is 1 January 2024) in {}.")
        return np.datetime64("1899-12-30", "us") + np.round(numbers * 86400).astype("timedelta64[s]")
    return None


def read_dates(name: str, text: Text, chosen: bool | None, shown: bool | None, log: Log) -> Moments:
    """Every cell that is a date in any usual form, NaT for the rest. `chosen` and `shown` say if the day is first."""
    if (dates := _iso_dates(text)) is not None:
        return dates
    if (numeric := matches(text, r"^\d+(\.\d+)?$")).sum() > (len(text) - text.null_count) / 2:
        numbers = np.asarray(pc.cast(pc.if_else(numeric, text, None), pa.float64()))
        dates = numbered_dates(name, numbers, log, known=True)
        return np.full(len(text), np.datetime64("NaT", "us")) if dates is None else dates
    found = in_pieces(_readings, text)
    by_day, by_month, day_first = found["day first"], found["month first"], None
    if found["unordered"].any():
        days, months = (np.isnat(by_month) > np.isnat(by_day)).sum(), (np.isnat(by_day) > np.isnat(by_month)).sum()
        day_first = chosen if chosen is not None else bool(days > months) if days != months else shown
        unsettled = chosen is None and (day_first is None or (days and months))
        if day_first is None:
            european = log.used.get("separator") == ";" or log.used.get("decimal") == ","
            day_first = european or bool(matches(text, r"^\d+\.").any())
        if unsettled and (unclear := (by_day < by_month) | (by_day > by_month)).any():
            taken, instead = ("day", "month") if day_first else ("month", "day")
            cell = f"In {quoted(name)}, {quoted(text[int(np.argmax(unclear))].as_py())}"
            way_back = f"If the {instead} comes first, change the date order."
            log.note(f"{cell} was read with the {taken} first. {way_back}", ask=True)
    if found["short year"].any():
        log.about(name, f"Years of two digits were placed in {1900 + _PIVOT}–{1999 + _PIVOT} in {{}}.")
    if found["zoned"].any():
        log.about(name, "Times were converted to UTC in {}.")
    log.use(day_first=day_first)
    return by_day if day_first else by_month


def _readings(cells: pa.Array) -> dict[str, NDArray[Any]]:
    """Each cell's moment in either order of day and month (NaT if that doesn't fit), and what it contains."""
    part = _parts(cells)
    year = part["year"] + np.where(part["year"] < _PIVOT, 2000, np.where(part["year"] < 100, 1900, 0))
    hour, minute, second = (np.nan_to_num(part[field]) for field in ("hour", "minute", "second"))
    sound = (year >= 1000) & (hour <= 24) & (minute < 60) & (second <= 60)
    hour = np.where(np.isnan(part["half"]), hour, hour % 12 + part["half"])
    offset = np.nan_to_num(60 * part["zone"] + np.copysign(np.nan_to_num(part["zone_minute"]), part["zone"]))
    clock = np.round((3600 * hour + 60 * (minute - offset) + second) * 1e6).astype("timedelta64[us]")
    found = {"unordered": ~np.isnan(part["first"]), "short year": part["year"] < 100, "zoned": offset != 0}
    for order, days, months in (("day first", "first", "other"), ("month first", "other", "first")):
        month = np.fmax.reduce([part["month"], part[months], 3 * part["quarter"] - 2])  # a cell has one of them
        start = (12 * (year - 1970) + month - 1).astype("timedelta64[M]") + np.datetime64("1970-01")
        day = start + (np.nan_to_num(np.fmax(part["day"], part[days]), nan=1) - 1).astype("timedelta64[D]")
        exists = sound & (month >= 1) & (month <= 12) & (day.astype("datetime64[M]") == start)
        found[order] = np.where(exists, day + clock, np.datetime64("NaT", "us"))
    return found


def _parts(cells: pa.Array) -> dict[str, NDArray[np.float64]]:
    """The fields of each cell as numbers, NaN where it has none."""
    parts = {field: np.full(len(cells), np.nan) for field in _FIELDS}
    words = {**MONTHS, "am": 0, "pm": 12}
    names, numbers = pa.array(list(words)), pa.array([str(number) for number in words.values()])
    rest, positions = pc.utf8_lower(cells), np.arange(len(cells))
    for pattern in DATES:
        found = pc.extract_regex(rest, pattern)
        fits = flags(found.is_valid())
        for field in found.type if fits.any() else ():
            text = pc.struct_field(found, field.name).filter(fits)
            text = pc.coalesce(numbers.take(pc.index_in(text, names)), pc.replace_substring(text, ",", "."))
            text = pc.if_else(pc.equal(text, ""), None, text)
            parts[field.name][positions[fits]] = np.asarray(pc.cast(text, pa.float64()))
        rest, positions = rest.filter(~fits), positions[~fits]
    return parts
