"""What the user can decide about a reading, in place of the reader's guesses."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .._arrays import Flags, Ints, whole
from ..errors import DataError

TYPES = {"Numbers": "number", "Dates": "date", "Text": "text", "Text, as typed": "verbatim"}

_RANGE = r"([0-9]{1,7})(?:(-)([0-9]{0,7}))?"


@dataclass(frozen=True)
class ReadOptions:
    """The keywords of `read`, checked. None leaves the matter to the reader."""

    sheet: str | int | None = None
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None
    encoding: str | None = None
    day_first: bool | None = None
    keep_totals: bool = False
    rows: str | None = None
    types: Mapping[Any, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.separator is not None and not re.fullmatch(r"[\x01-\t\x0b\x0c\x0e-!#-~]", self.separator):
            raise DataError("The separator must be one plain character, such as a comma, a semicolon or a tab.")
        if self.decimal not in (None, ".", ","):
            raise DataError("The decimal mark must be a point or a comma.")
        if not set(self.types.values()) <= set(TYPES.values()):
            raise DataError(f"A column's type must be one of: {', '.join(TYPES.values())}.")
        if self.header_row is not None:
            object.__setattr__(self, "header_row", whole(self.header_row, "The header row"))
        if self.rows is not None:
            object.__setattr__(self, "rows", re.sub(r"\s", "", str(self.rows)).replace("–", "-").replace(";", ","))
            if not re.fullmatch(rf"{_RANGE}(,{_RANGE}){{0,49}}", self.rows):
                raise DataError("Write the rows to keep as up to 50 numbers or ranges, such as 2-40, 45, 50-.")

    def keeps(self, lines: Ints) -> Flags:
        """Which of these lines are among `rows`."""
        kept = np.zeros(len(lines), dtype=bool)
        for first, dash, last in re.findall(_RANGE, self.rows or ""):
            kept |= (lines >= int(first)) & (lines <= (int(last) if last else np.inf if dash else int(first)))
        return kept
