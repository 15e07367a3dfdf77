"""Numbers as people type them. Streamlit's own number field would turn 2,5 into 25."""

import math
import re

from core.errors import DataError
from pages.ui import text

_PLAIN = r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?"
_GROUPED = r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?"
_EITHER = r"[-+]?[1-9]\d{0,2},\d{3}"


def number(typed: str, low: float, high: float, *, whole: bool = False) -> float:
    """Reads 2.5, 2,5, −2, 1/6, 5% and 1e6, or raises a DataError that says what to type instead."""
    tidy = re.sub("[−–]", "-", typed.strip().lower())
    shown = f"“{text.short(typed)}”" if tidy else "An empty field"
    if not whole and re.fullmatch(_EITHER, tidy):
        raise DataError(f"{shown} could mean two things. Type {tidy.replace(',', '')} or {tidy.replace(',', '.')}.")
    top, slash, bottom = tidy.removesuffix("%").partition("/")
    divisor = _decimal(bottom) if slash else 1.0
    value = _decimal(top) / (divisor or math.nan) / (100 if tidy.endswith("%") else 1)
    if math.isnan(value):
        raise DataError(f"{shown} isn't a number. Type one like {'40' if whole else '2.5 or 1/6'}.")
    if not low <= value <= high or (whole and not value.is_integer()):
        kind = "a whole number" if whole else "a number"
        raise DataError(f"{shown} won't do here. Type {kind} from {text.brief(low)} to {text.brief(high)}.")
    return value


def _decimal(typed: str) -> float:
    """A typed number whose commas group thousands or else mark the decimals, or NaN if it isn't one."""
    typed = typed.strip()
    typed = typed.replace(",", "" if re.fullmatch(_GROUPED, typed) else ".")
    return float(typed) if re.fullmatch(_PLAIN, typed) else math.nan
