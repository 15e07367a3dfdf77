"""Packs everything that moves into the one message that follow.js picks frames from."""

import json
import struct
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .moving import Moving
from .words import Piece


class Frames:
    """Collects a board's moving values as tables with a row per stop. A chart finds table k's as `frame.rows[k]`."""

    def __init__(self) -> None:
        self._tables: list[dict[str, Any]] = []
        self._numbers: list[np.ndarray] = []
        self._count = 0

    def add(self, moving: Moving) -> int:
        """Adds a table, and returns its number. Values go in single precision, so pass them as shares of an axis."""
        stops = moving.values.shape[: len(moving.sliders)]
        table: dict[str, Any] = {"sliders": moving.sliders, "stops": stops, "width": int(np.prod(moving.shape))}
        values = moving.values.ravel()
        if values.dtype == object:  # each text is sent once, and the numbers say which one to show
            places: dict[str, int] = {}
            values = np.array([places.setdefault(words, len(places)) for words in values.tolist()])
            table["texts"] = list(places)
        table["start"] = self._count
        self._numbers.append(values.astype("<f4"))
        self._count += values.size
        self._tables.append(table)
        return len(self._tables) - 1

    def packed(self, board: str, sliders: Sequence[Mapping[str, Any]], words: Mapping[str, Sequence[Piece]]) -> bytes:
        """The message for follow.js: the length of a JSON header, the header, and then all the tables' numbers."""
        places = {
            name: [self.add(piece) if isinstance(piece, Moving) else piece for piece in pieces]
            for name, pieces in words.items()
        }
        contents = {"board": board, "sliders": sliders, "tables": self._tables, "words": places}
        header = json.dumps(contents, ensure_ascii=False, separators=(",", ":")).encode()
        return b"".join([struct.pack("<I", len(header)), header, *(numbers.tobytes() for numbers in self._numbers)])
