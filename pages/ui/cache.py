"""Caches bounded by size. Samples share one; all that comes from an upload stays in that upload's own."""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, is_dataclass
from functools import wraps
from itertools import count
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
import streamlit as st

from . import streamlit_internals

T = TypeVar("T")
P = ParamSpec("P")
_ENTRY_OVERHEAD = 8_000  # bytes charged for the Python objects around an entry's arrays
_serials = count()
_working: ContextVar[bool] = ContextVar("working", default=False)


class Memo:
    """Drops the least recently used results once they hold more than `budget` bytes."""

    def __init__(self, budget: int) -> None:
        self._budget, self._held = budget, 0
        self.serial = next(_serials)  # tells one upload's results from another's
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._pending: dict[Hashable, threading.Lock] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
                return self._entries[key][0]
            turn = self._pending.setdefault(key, threading.Lock())
        # A room opens one link at the same moment: one visitor computes, and the others wait for that result.
        shows_progress = not _working.get() and streamlit_internals.in_a_run()
        with st.spinner("Computing…", show_time=True) if shows_progress else nullcontext(), turn:
            token = _working.set(True)
            try:
                entry = self._entries.get(key)
                return entry[0] if entry else self._keep(key, compute())
            finally:
                _working.reset(token)
                self._pending.pop(key, None)

    def _keep(self, key: Hashable, value: T) -> T:
        size = _ENTRY_OVERHEAD + _size(value, set())
        with self._lock:
            self._held += size - self._entries.pop(key, (None, 0))[1]
            self._entries[key] = value, size
            while self._held > self._budget and len(self._entries) > 1:
                self._held -= self._entries.popitem(last=False)[1][1]
        return value


SHARED = Memo(64 * 2**20)


@dataclass(frozen=True, eq=False)
class Keyed:
    """Data that results can be cached under: `key` stands for its contents."""

    key: Hashable
    memo: Memo


K = TypeVar("K", bound=Keyed)


def cached(compute: Callable[Concatenate[K, P], T]) -> Callable[Concatenate[K, P], T]:
    """Caches a function of keyed data and hashable arguments, in the memo that those data belong to."""

    @wraps(compute)
    def recall(data: K, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (compute, data.key, args, tuple(kwargs.items()))
        return data.memo.get(key, lambda: compute(data, *args, **kwargs))

    return recall


def _size(value: object, seen: set[int]) -> int:
    if id(value) in seen:
        return 0
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        return value.nbytes + 200
    if isinstance(value, str | bytes):
        return sys.getsizeof(value)
    if isinstance(value, dict):
        value = list(value.values())
    parts = vars(value).values() if is_dataclass(value) else value if isinstance(value, tuple | list) else ()
    return sum(_size(part, seen) for part in parts)
