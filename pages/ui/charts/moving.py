"""Values that depend on where a slider stands. They are computed for every stop at once, so a browser can pick."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Stops = Sequence[int]  # where each of a view's sliders stands, counted from 0


@dataclass(frozen=True, eq=False)
class Moving:
    """A value that changes with the sliders, held for all their stops.

    `values` has a leading axis for each of `sliders`, and NaN hides a mark. `plus` is added to it, which lets a line
    follow two sliders without a table of every pair.
    """

    values: np.ndarray
    sliders: tuple[int, ...] = (0,)
    plus: "Moving | None" = None

    def at(self, stops: Stops) -> Any:
        """Its value when the sliders are at these stops, with `plus` added."""
        own = self.values[tuple(stops[slider] for slider in self.sliders)]
        return own if self.plus is None else own + self.plus.at(stops)

    @property
    def extremes(self) -> np.ndarray:
        """Values that include the least and the greatest that it takes."""
        if self.plus is None:
            return self.values
        added = self.plus.extremes
        return np.array([self.values + np.nanmin(added), self.values + np.nanmax(added)])

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of its value at one stop."""
        own = self.values.shape[len(self.sliders) :]
        return own if self.plus is None else np.broadcast_shapes(own, self.plus.shape)


def each(values: ArrayLike, *sliders: int) -> Moving:
    """Makes numbers move: their leading axis runs over the stops of the main slider, or of `sliders`."""
    return Moving(np.asarray(values, dtype=float), sliders or (0,))


def said(sentences: Iterable[Any], *sliders: int) -> Moving:
    """Makes words move: give a text for each stop, or for two sliders a list of them."""
    return Moving(np.array(list(sentences), dtype=object), sliders or (0,))


def at(value: Any, stops: Stops) -> Any:
    """A value as it is at these stops, whether or not it moves."""
    return value.at(stops) if isinstance(value, Moving) else value
