"""Short printed forms of results, for a notebook or a prompt."""

import reprlib
from dataclasses import fields
from typing import Any

import numpy as np

_SHORT = reprlib.Repr()
_SHORT.maxtuple, _SHORT.maxstring, _SHORT.maxother, _SHORT.maxlevel = 4, 50, 40, 2
_MOST_VALUES = 6


def brief(record: Any) -> str:
    """A dataclass's name and public fields, with only the shape of a long array and the start of a long tuple."""
    public = (field.name for field in fields(record) if not field.name.startswith("_"))
    return f"{type(record).__name__}({', '.join(f'{name}={_shown(getattr(record, name))}' for name in public)})"


def _shown(value: Any) -> str:
    if isinstance(value, np.ndarray):
        if value.size > _MOST_VALUES:
            return f"<array {value.shape}>"
        return " ".join(np.array2string(value, separator=", ", formatter={"float_kind": "{:.4g}".format}).split())
    if hasattr(value, "__dataclass_fields__"):
        return f"{type(value).__name__}(…)"
    return f"{value:.6g}" if isinstance(value, float) else _SHORT.repr(value)
