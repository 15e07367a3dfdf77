"""Dates as people write them, and the order of day and month."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .._arrays import Floats
from ._cells import DATES, MONTHS
from ._grid import Column, Log, first_cells, flags, matches
from ._words import quoted

Moments = NDArray[np.datetime64]

_FIELDS = (
    "year",
    "quarter",
    "month",
    "day",
    "first",
    "other",
    "hour",
    "minute",
    "second",
    "half",
    "zone",
    "zone_minute",
)
_DAY_AND_MONTH = r"^\s*(?P<first>\d\d?)[-/.] ?(?P<other>\d\d?)[-/.] ?(?:\d{4}|\d\d)(?:$|[ ,T])"
_PIVOT = 50  # a year of two digits lies in 1950–2049
_GLANCE = 200


def shown_order(columns: list[Column]) -> bool | None:
    """Whether the first cells of the columns prove that the day comes first; None if they don't, or disagree."""
    found = pc.extract_regex(first_cells(columns, _GLANCE), _DAY_AND_MONTH).drop_null()
    first, other = (np.asarray(pc.cast(pc.struct_field(found, name), pa.int64())) for name in ("first", "other"))
    days, months = (
        ((first > 12) & (first <= 31) & (other <= 12)).any(),
        ((other > 12) & (other <= 31) & (first <= 12)).any(),
    )
    return bool(days) if days != months else None


def iso_dates(text: pa.ChunkedArray) -> Moments | None:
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
    if known and low >= 1000 and high <= 2999:  # years
        numbers, low, high = numbers * 100 + 1, low * 100 + 1, high * 100 + 1
    if known and low >= 100001 and high <= 299912:  # months
        numbers, low, high = numbers * 100 + 1, low * 100 + 1, high * 100 + 1
    if low >= 10000101 and high <= 29991231 and not np.nansum(numbers % 1):
        digits = pc.cast(pc.cast(pa.chunked_array([pa.array(numbers, from_pandas=True)]), pa.int64()), pa.string())
        return iso_dates(pc.replace_substring_regex(digits, r"^(....)(..)", r"\1-\2-"))
    if low >= 10959 and high < 54789:  # 1930 to 2049
        log.about(name, "Numbers were read as a spreadsheet's dates (45292 is 1 January 2024) in {}.")
        return np.datetime64("1899-12-30", "us") + np.round(numbers * 86400).astype("timedelta64[s]")
    return None


def written_dates(
    name: str, text: pa.ChunkedArray, chosen: bool | None, shown: bool | None, european: bool, log: Log
) -> tuple[Moments, bool | None]:
    """Every cell that is a date in any usual form, NaT for the rest, and whether the day came first, if it mattered."""
    encoded = pc.dictionary_encode(text.combine_chunks(), null_encoding="encode")
    cells = encoded.dictionary
    part = _parts(cells)
    first, other = part["first"], part["other"]
    unordered = ~np.isnan(first)
    day_first = None
    if unordered.any():
        days, months = (first > 12).sum(), (other > 12).sum()
        day_first = chosen if chosen is not None else bool(days > months) if days != months else shown
        unclear = unordered & (first != other) & (first <= 12) & (other <= 12)
        unsettled = chosen is None and (day_first is None or (days and months))
        if day_first is None:
            day_first = european or bool(matches(cells, r"^\d+\.").any())
        if unsettled and unclear.any():
            taken, instead = ("day", "month") if day_first else ("month", "day")
            log.ask(
                f"In {quoted(name)}, {quoted(cells[int(np.argmax(unclear))].as_py())} was read with the {taken} first. "
                f"If the {instead} comes first, change the date order."
            )
        part["day"][unordered] = (first if day_first else other)[unordered]
        part["month"][unordered] = (other if day_first else first)[unordered]

    year = part["year"]
    if (year < 100).any():
        log.about(name, f"Years of two digits were placed in {1900 + _PIVOT}–{1999 + _PIVOT} in {{}}.")
        year = year + np.where(year < _PIVOT, 2000, np.where(year < 100, 1900, 0))
    month = np.where(np.isnan(part["quarter"]), part["month"], 3 * part["quarter"] - 2)
    calendar = pd.DataFrame({"year": year, "month": month, "day": np.nan_to_num(part["day"], nan=1)})
    moments = np.full(len(cells), np.datetime64("NaT", "us"))
    hour, minute, second = (np.nan_to_num(part[field]) for field in ("hour", "minute", "second"))
    valid = (year >= 1000) & (hour <= 24) & (minute < 60) & (second <= 60)
    if valid.any():
        moments[valid] = pd.to_datetime(calendar[valid].astype(np.int64), errors="coerce").to_numpy("datetime64[us]")
    hour = np.where(np.isnan(part["half"]), hour, hour % 12 + part["half"])
    offset = np.nan_to_num(60 * part["zone"] + np.copysign(np.nan_to_num(part["zone_minute"]), part["zone"]))
    if offset.any():
        log.about(name, "Times were converted to UTC in {}.")
    moments += np.round((3600 * hour + 60 * (minute - offset) + second) * 1e6).astype("timedelta64[us]")
    return moments[np.asarray(encoded.indices)], day_first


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
            parts[field.name][positions[fits]] = np.asarray(
                pc.cast(pc.if_else(pc.equal(text, ""), None, text), pa.float64())
            )
        rest, positions = rest.filter(~fits), positions[~fits]
    return parts
