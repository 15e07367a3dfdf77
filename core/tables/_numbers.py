"""Numbers as people write them: decimal commas, thousands marks, currencies and percentages."""

import string
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .._arrays import Flags, Floats
from ._cells import DECORATED_NUMBER, SPACES
from ._grid import Column, Log, first_cells, flags, matches
from ._words import quoted

_GROUPING = "[ \xa0\u2009\u202f'’]"
_SPACED = rf"\d{{1,3}}({_GROUPING}\d{{3}})+"
_FORMS = {
    ".": rf"^(\d*|{_SPACED}|[1-9]\d{{0,2}}(,\d{{3}})+|[1-9]\d?(,\d\d)+,\d{{3}})(\.\d*)?$",
    ",": rf"^(\d*|{_SPACED}|[1-9]\d{{0,2}}(\.\d{{3}})+)(,\d+)?$",
}
_EITHER_WAY = r"^[1-9]\d{0,2}[.,]\d{3}$"
_NAMES = {".": "point", ",": "comma"}
_GLANCE = 100


@dataclass(frozen=True, eq=False)
class Marks:
    """What is known of the decimal mark: the user's choice, what other columns show, and the separator."""

    chosen: str | None
    shown: str | None
    separator: str | None


def shown_mark(columns: list[Column]) -> str | None:
    """The decimal mark that the first cells of the columns prove, if they agree."""
    cells = first_cells(columns, _GLANCE)
    fits = _fits(pc.utf8_trim(cells.filter(matches(cells, r"[.,]\d")), SPACES + "+-−()%$€£¥"))
    point, comma = (fits["."] & ~fits[","]).sum(), (fits[","] & ~fits["."]).sum()
    return "." if point > 4 * comma else "," if comma > 4 * point else None


def plain_numbers(column: Column, text: pa.ChunkedArray, marks: Marks) -> Floats | None:
    """The quick way, for a column in which every cell is a bare number that can be read in one way only."""
    mark = marks.chosen or marks.shown or "."
    if mark == ",":
        if column.exact is not None or (marks.separator == "," and not marks.chosen):
            return None
        text = pa.chunked_array(map(_swap_marks, text.chunks), pa.string())
    try:
        pc.cast(text[:5], pa.float64())  # fails early on a column of words
        values = np.asarray(pc.cast(text, pa.float64()))
    except pa.ArrowInvalid:
        return None
    if marks.chosen or marks.shown or marks.separator == ",":
        return values
    unclear = matches(text, _EITHER_WAY.replace("^", "^[-+]?"))
    return None if (unclear if column.exact is None else unclear & ~column.exact).any() else values


def written_numbers(
    column: Column, text: pa.ChunkedArray, marks: Marks, log: Log
) -> tuple[Floats, str | None, pd.Series]:
    """Every cell that is a number in any usual form, NaN for the rest; the decimal mark if one mattered; the units."""
    exact = np.zeros(len(text), dtype=bool) if column.exact is None else column.exact
    parts = _parts(pc.if_else(exact, None, text))
    digits = parts["digits"]
    fits = _fits(digits)
    proof = {".": fits["."] & ~fits[","], ",": fits[","] & ~fits["."]}
    unclear = matches(digits, _EITHER_WAY)
    mark = marks.chosen
    if mark is None and (proof["."].any() or proof[","].any()):
        mark = "." if proof["."].sum() >= proof[","].sum() else ","
        if proof["."].any() and proof[","].any():
            log.about(column.name, "Both points and commas were read as decimal marks in {}.")
    mark = mark or marks.shown
    if mark is None and unclear.any():
        mark = _ask(column.name, text, digits, unclear, marks.separator, log)

    comma = (fits[","] if mark == "," else proof[","]) & (marks.chosen != ".")
    point = fits["."] & ~comma & (marks.chosen != ",")
    bare = pc.if_else(comma, pc.replace_substring(pc.replace_substring(digits, ".", ""), ",", "."), digits)
    bare = pc.replace_substring_regex(bare, f",|{_GROUPING}", "")
    if (point & matches(digits, ",")).any():
        log.about(column.name, "Commas were read as thousands marks in {}.")
    if marks.separator == "," and (comma & matches(digits, ",")).any():
        log.about(column.name, "Commas were read as decimal marks in {}.")
    if (comma & matches(digits, r"\.")).any():
        log.about(column.name, "Points were read as thousands marks in {}.")

    percent, powered = flags(pc.equal(parts["after"], "%")), matches(parts["power"], ".")
    opened, closed = matches(parts["open"], ".") | matches(parts["inner"], r"\("), matches(parts["close"], ".")
    valid = (point | comma) & (opened == closed)
    # Moving the point in the text keeps 0.07 correctly rounded, which 7 / 100 need not be.
    spelled = pc.binary_join_element_wise(bare, pc.if_else(percent & ~powered, "e-2", parts["power"]), "")
    values = np.asarray(pc.cast(pc.if_else(valid, spelled, None), pa.float64())).copy()
    values[percent & powered] /= 100
    signs = pc.binary_join_element_wise(parts["sign"], parts["inner"], parts["minus"], "")
    values[opened | matches(signs, "[-−–]")] *= -1
    values[exact] = np.asarray(pc.cast(text.filter(exact), pa.float64()))
    values[matches(text, r"(?i)^[-+−]?(inf|infinity|∞)$")] = np.inf

    symbols = pc.binary_join_element_wise(parts["before"], parts["after"], parts["unit"], "")
    units = pc.dictionary_encode(pc.fill_null(symbols, "")).to_pandas().map(_unit).astype("category")
    if (opened & valid).any():
        log.about(column.name, "Numbers in brackets were read as negative in {}.")
    if percent.any():
        log.about(column.name, "Percentages were read as fractions (50% is 0.5) in {}.")
        if (~percent & (np.abs(values) > 1)).any():
            log.about(column.name, "Only some cells have a percent sign in {}. Write them all the same way.")
    return values, mark, units


def _unit(symbol: str) -> str:
    """One spelling for each unit: “days” and “day”, “EUR” and “€”."""
    symbol = symbol.replace(" ", "").replace("μ", "µ")
    symbol = symbol.removesuffix("s") if len(symbol) > 2 and "/" not in symbol else symbol
    return {"EUR": "€", "USD": "$", "US$": "$", "GBP": "£", "hr": "h", "hour": "h", "yr": "year"}.get(symbol, symbol)


def _swap_marks(text: pa.Array) -> pa.Array:
    """Commas for points and points for commas, on the raw bytes: many times quicker than cell by cell."""
    validity, offsets, characters = text.buffers()
    swapped = pa.py_buffer(bytes(characters or b"").translate(bytes.maketrans(b",.", b".,")))
    return pa.Array.from_buffers(text.type, len(text), [validity, offsets, swapped], offset=text.offset)


def _parts(text: pa.ChunkedArray) -> dict[str, pa.ChunkedArray]:
    """Each number's digits, signs and symbols; null for other cells."""
    if (wide := matches(text, "^[０-９．，－＋％]+$")).any():
        text = pc.if_else(wide, pc.utf8_normalize(text, "NFKC"), text)
    # Taking a cell apart by pattern is slow, so the commonest forms are trimmed instead.
    bare = matches(text, r"^-?[$€£]?\d+([.,]\d+)*( ?[%€])?$")
    found = pc.extract_regex(pc.if_else(bare, None, text), DECORATED_NUMBER)
    known = {
        "sign": pc.if_else(pc.starts_with(text, "-"), "-", ""),
        "before": pc.ascii_trim(pc.utf8_slice_codeunits(pc.ascii_ltrim(text, "-"), 0, 1), string.digits),
        "digits": pc.utf8_trim(text, "-$€£% "),
        "after": pc.ascii_trim(pc.utf8_slice_codeunits(text, -1), string.digits),
    }
    names = [field.name for field in found.type]
    return {name: pc.if_else(bare, known.get(name, ""), pc.struct_field(found, name)) for name in names}


def _fits(digits: pa.ChunkedArray) -> dict[str, Flags]:
    return {mark: matches(digits, form) for mark, form in _FORMS.items()}


def _ask(
    name: str, text: pa.ChunkedArray, digits: pa.ChunkedArray, unclear: Flags, separator: str | None, log: Log
) -> str:
    """Takes the likelier reading of 1,234 or 1.234, and says so."""
    position = int(np.argmax(unclear))
    example = digits[position].as_py()
    if "," in example:
        mark = "," if separator == ";" else "."
    else:  # 950 beside 1.234, in a file of semicolons, is a count
        mark = "," if separator == ";" and matches(digits, r"^\d{3}$").any() else "."
    whole, decimal = example.replace(",", "").replace(".", ""), example.replace(",", ".")
    taken, other = (decimal, whole) if mark in example else (whole, decimal)
    log.ask(
        f"In {quoted(name)}, {quoted(text[position].as_py())} was read as {taken}. "
        f"If it means {other}, set the decimal mark to a {_NAMES['.' if mark == ',' else ',']}."
    )
    return mark
