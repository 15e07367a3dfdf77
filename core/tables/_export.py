"""Tables as CSV that a spreadsheet opens safely."""

import io
import re

import pandas as pd

from ._cells import is_value

_PIECE_CELLS = 100_000  # written at once, as Python strings
# A spreadsheet may split cells at another separator than ours, and then it doesn't see our quotation marks either.
_FORMULA = re.compile(r"""^(?=[\t\r\n])|(?:^|(?<=[;,|\t\r\n]))(?=[\s"]{0,99}[=+\-@＝＋－＠]|[\s"]{100})""")


def to_csv(frame: pd.DataFrame, *, separator: str = ",", decimal: str = ".") -> bytes:
    """UTF-8 with the mark that Excel looks for, numbers at full precision, no index, and no live formula."""
    file, step = io.BytesIO(), _PIECE_CELLS // max(frame.shape[1], 1) + 1
    text = io.TextIOWrapper(file, "utf-8-sig", errors="replace", newline="", write_through=True)
    for start in range(0, max(len(frame), 1), step):
        safe = frame.iloc[start : start + step].rename(columns=lambda name: _inert(str(name)))
        for position, dtype in enumerate(frame.dtypes):
            if dtype.kind not in "biufmM":
                safe.isetitem(position, safe.iloc[:, position].astype(object).map(_inert))
        safe.to_csv(text, header=not start, index=False, sep=separator, decimal=decimal, lineterminator="\r\n")
    return file.getvalue()


def _inert(cell: object) -> object:
    """An apostrophe wherever a formula could start makes a spreadsheet take it as text."""
    if isinstance(cell, str) and _FORMULA.search(cell) and cell != "-" and not is_value(cell.strip(" ")):
        return _FORMULA.sub("'", cell)
    return cell
