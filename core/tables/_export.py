"""Tables as CSV that a spreadsheet opens safely."""

import re

import pandas as pd

from ._cells import is_value

# A spreadsheet may split cells at another separator than ours, and then it doesn't see our quotation marks either.
_FORMULA = re.compile(r"""^(?=[\t\r\n])|(?:^|(?<=[;,|\t\r\n]))(?=[\s"]{0,99}[=+\-@＝＋－＠]|[\s"]{100})""")


def to_csv(frame: pd.DataFrame, *, separator: str = ",", decimal: str = ".") -> bytes:
    """UTF-8 with the mark that Excel looks for, numbers at full precision, no index, and no live formula."""
    safe = frame.copy(deep=False)
    for position, dtype in enumerate(frame.dtypes):
        if dtype.kind not in "biufmM":
            safe.isetitem(position, frame.iloc[:, position].astype(object).map(_inert))
    safe.columns = [_inert(str(name)) for name in frame.columns]
    text = safe.to_csv(index=False, sep=separator, decimal=decimal, lineterminator="\r\n")
    return text.encode("utf-8-sig", errors="replace")


def _inert(cell: object) -> object:
    """An apostrophe wherever a formula could start makes a spreadsheet take it as text."""
    if isinstance(cell, str) and _FORMULA.search(cell) and cell != "-" and not is_value(cell.strip(" ")):
        return _FORMULA.sub("'", cell)
    return cell
