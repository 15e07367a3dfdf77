"""A model as JSON text, and back. The text holds the fields of `Model`, by name, and is checked against their types."""

import hashlib
import json
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import numpy as np

from .. import tables
from ..errors import DataError
from ._consistency import is_consistent
from ._model import Model

FORMAT = "statlearn-lab model"
VERSION = 1
MAX_MODEL_BYTES = 32 * 2**20
_MOST_VALUES = 2_000_000  # once parsed, a value takes far more memory than its text
_LARGEST = 1e200

_NOT_A_MODEL = "This is not a saved model, or it is damaged or cut short. Choose the JSON file that a study saved."
_DAMAGED = "The saved model is damaged. Use a copy that wasn't edited, or run the study again."


def save(model: Model) -> str:
    """The model as JSON text with a format version. It holds column and level names, but no rows and no code."""
    body = _plain(model)
    saved = {"format": FORMAT, "version": VERSION, "checksum": _checksum(body), "model": body}
    text = json.dumps(saved, allow_nan=False, separators=(",", ":"))
    if _is_oversized(text):
        raise DataError("This model is too large to save. Run the study with fewer inputs or classes.")
    return text


def load(text: str | bytes) -> Model:
    """The model that `save` wrote. A damaged, oversized or newer file raises DataError."""
    if not isinstance(text, str | bytes):
        raise DataError(_NOT_A_MODEL)
    if _is_oversized(text):
        raise DataError(
            f"This file is too large to be a saved model: the limit is {MAX_MODEL_BYTES // 2**20} MB and "
            f"{_MOST_VALUES:,} values. Choose the JSON file that a study saved."
        )
    try:
        saved = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError):
        raise DataError(_NOT_A_MODEL) from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise DataError(_NOT_A_MODEL)
    version = saved.get("version")
    if type(version) is int and version > VERSION:
        raise DataError(
            f"The model was saved by a newer version of Statistical Learning Lab: this one reads format {VERSION}. "
            "Upgrade to open it."
        )
    try:
        if _typed(int, version) == VERSION and saved["checksum"] == _checksum(saved["model"]):
            model: Model = _typed(Model, saved["model"])
            if is_consistent(model):
                return model
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        pass
    raise DataError(_DAMAGED)


def _is_oversized(text: str | bytes) -> bool:
    if len(text) > MAX_MODEL_BYTES:
        return True
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return sum(map(data.count, (b",", b"[", b"{"))) > _MOST_VALUES


def _checksum(body: Any) -> str:
    """The same however the text is indented or ordered, and whether a number is written as 1 or as 1.0."""
    numbers_alike = json.loads(json.dumps(body), parse_int=float)
    return hashlib.sha256(json.dumps(numbers_alike, sort_keys=True).encode()).hexdigest()


def _plain(value: Any) -> Any:
    if isinstance(value, tables.Schema):
        return value.to_dict()
    if is_dataclass(value):
        return {field.name.lstrip("_"): _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, np.ndarray):
        return (value + 0.0).tolist()  # without −0
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def _typed(expected: Any, value: Any) -> Any:
    """`value` as the type `expected`. Anything else raises KeyError, TypeError or ValueError."""
    origin, arguments = get_origin(expected), get_args(expected)
    if expected is tables.Schema:
        return tables.Schema.from_dict(value)
    if isinstance(expected, type) and is_dataclass(expected) and len(value) == len(fields(expected)):
        return expected(**{own.name: _typed(own.type, value[own.name.lstrip("_")]) for own in fields(expected)})
    if origin in (Union, UnionType):
        for option in arguments[:-1]:
            try:
                return _typed(option, value)
            except TypeError:
                continue
        return _typed(arguments[-1], value)
    if origin is tuple and isinstance(value, list):
        kinds = arguments[:1] * len(value) if arguments[-1] is Ellipsis else arguments
        return tuple(_typed(kind, item) for kind, item in zip(kinds, value, strict=True))
    if origin is np.ndarray and isinstance(value, list):
        cells = np.array(value, dtype=object)
        if cells.ndim <= 2 and set(map(type, cells.flat)) <= {int, float}:
            numbers = cells.astype(np.float64)
            if (np.abs(numbers) <= _LARGEST).all():
                return numbers
    if expected is float and type(value) in (int, float) and abs(value) <= _LARGEST:
        return float(value)
    if expected is str and type(value) is str:
        return value.encode().decode()  # refuses half a surrogate pair
    if (origin is Literal and value in arguments) or (expected in (int, bool, NoneType) and type(value) is expected):
        return value
    raise TypeError(expected)
