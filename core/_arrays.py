"""Checks that turn array-likes into finite float arrays, and the base of every result."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._repr import brief
from .errors import DataError

MAX_CELLS = 20_000_000  # in a table as read, and in its features once encoded

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Result:
    """Holds its arrays as read-only views, so that one result can be shared safely, and prints briefly."""

    def __init_subclass__(cls) -> None:
        if "__repr__" not in vars(cls):  # `dataclass` leaves alone one that the class already has
            cls.__repr__ = brief  # type: ignore[method-assign]

    def __post_init__(self) -> None:
        for name, value in list(vars(self).items()):
            if isinstance(value, np.ndarray):
                view = value.view()
                view.flags.writeable = False
                object.__setattr__(self, name, view)


def finite(values: ArrayLike, name: str) -> Floats:
    """The values as an array of floats, none missing or infinite. Messages call them `name`."""
    try:
        if np.iscomplexobj(values):
            raise TypeError
        array = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise DataError(f"{name} must hold real numbers only, the same count in each row.") from None
    if not np.isfinite(array).all():
        raise DataError(f"{name} has missing or infinite values. Remove or fill those rows.")
    return array


def vector(values: ArrayLike, name: str, rows: int | None = None) -> Floats:
    """The values as floats, (n,), with n = `rows` if given. A single number or a single column is accepted."""
    array = np.atleast_1d(finite(values, name))
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise DataError(f"{name} must be one column of numbers, but its shape is {array.shape}.")
    if rows is not None and len(array) != rows:
        raise DataError(f"{name} has {len(array)} values for {rows} rows. Give one value per row.")
    return array


def matrix(values: ArrayLike, name: str = "X", columns: int | None = None) -> Floats:
    """The values as floats, (n, p), with p = `columns` if given. A flat list is taken as one column."""
    array = np.atleast_1d(finite(values, name))
    if array.ndim == 1:
        array = array[:, None]
    if array.ndim != 2:
        raise DataError(f"{name} must be a table with one row per observation, but its shape is {array.shape}.")
    if columns is not None and array.shape[1] != columns:
        raise DataError(f"{name} has {array.shape[1]} columns, but the model was fitted on {columns}.")
    return array


def positive(value: float, name: str) -> float:
    number = finite(value, name)
    if number.ndim or number <= 0:
        raise DataError(f"{name} must be one number above zero.")
    return float(number)


def share(value: float, name: str) -> float:
    number = finite(value, name)
    if number.ndim or not 0 < number < 1:
        raise DataError(f"{name} must be one number strictly between 0 and 1.")
    return float(number)


def whole(value: int, name: str, least: int = 0) -> int:
    number = finite(value, name)
    if number.ndim or number < least or number % 1:
        raise DataError(f"{name} must be a whole number, at least {least}.")
    return int(number)
