"""Words and arrows that a chart gets by itself: a name on each line, and a mark wherever a line leaves the axis.

Positions here are shares of the axes, with a row for each stop of the main slider.
"""

from dataclasses import dataclass, replace

import numpy as np

from pages.ui import text

from . import marks
from .marks import Layer
from .moving import Moving
from .plot import Columns, Plot

_LINE_HEIGHT, _LETTER_WIDTH = 0.085, 0.021  # on a phone, where they are largest
_TRIED = np.array([0.55, -0.6, 1.55, -1.6, 2.55, -2.6, 3.55, -3.6]) * _LINE_HEIGHT  # above the line, then below
_MOST_ARROWS = 6


@dataclass(frozen=True)
class _Label:
    x: np.ndarray
    y: np.ndarray
    words: np.ndarray
    colour: str
    centred: bool = False
    below: np.ndarray | bool = False  # where its own line runs through the place above


def added(plot: Plot, drawn: list[tuple[Layer, Columns]]) -> list[tuple[Layer, Columns]]:
    """The layers of labels and arrowheads to draw on top of a plot's own."""
    simple = [(layer, columns) for layer, columns in drawn if all(map(_follows_main_slider, columns.values()))]
    arrows = [_arrows(plot, layer, columns) for layer, columns in simple if layer.kind == "line"]
    labels = [label for layer, columns in simple for label in _labels(plot, layer, columns)]
    return [*filter(None, arrows), *([(marks.LABELS, _placed(plot, labels))] if labels else [])]


def _follows_main_slider(values: np.ndarray | Moving) -> bool:
    """Whether the values hold still, or depend on the main slider alone."""
    return not isinstance(values, Moving) or (values.sliders == (0,) and values.plus is None)


def _by_stop(values: np.ndarray | Moving) -> np.ndarray:
    """The values as an array with a row for each stop, or a single row if they hold still."""
    return values.values if isinstance(values, Moving) else values[None]


def _shares(plot: Plot, columns: Columns) -> list[np.ndarray]:
    """A layer's x and y as shares of the axes, each (stops, points). A missing one is 0."""
    both = [plot.axis(name).share(_by_stop(columns[name])) if name in columns else np.zeros((1, 1)) for name in "xy"]
    return list(np.broadcast_arrays(*both))


def _column(values: np.ndarray) -> np.ndarray | Moving:
    """Turns an array with a row for each stop into a layer's column: still if it has one row, else `Moving`."""
    return values[0] if len(values) == 1 else Moving(values)


def _arrows(plot: Plot, layer: Layer, columns: Columns) -> tuple[Layer, Columns] | None:
    """A layer with an arrowhead in the middle of each stretch of a line that is above or below the chart."""
    x, y = _shares(plot, columns)
    side = np.where((x >= 0) & (x <= 1), (y > 1 + 1e-9) * 1 - (y < -1e-9), 0)
    if not side.any():
        return None
    places = np.full((2, len(side), _MOST_ARROWS), np.nan)
    for stop in np.flatnonzero(side.any(axis=1)):
        edges = np.flatnonzero(np.diff(side[stop], prepend=0, append=0))
        off = side[stop, edges[:-1]] != 0
        starts, ends = edges[:-1][off], edges[1:][off]
        longest = np.argsort(starts - ends, kind="stable")[:_MOST_ARROWS]
        starts, ends = starts[longest], ends[longest]
        places[:, stop, : len(starts)] = (x[stop, starts] + x[stop, ends - 1]) / 2, 0.5 + side[stop, starts]
    across, up = places[:, :, np.isfinite(places[0]).any(axis=0)]
    arrows = marks.points(f"{layer.name}_beyond", "", layer.colour, shade=1)
    return arrows, {"x": _column(plot.x.value(across)), "y": _column(plot.y.value(up))}


def _labels(plot: Plot, layer: Layer, columns: Columns) -> list[_Label]:
    """A layer's labels with their anchors, not yet placed: its name, or a note's texts. Empty if it needs none."""
    name = np.array([text.short(plot.label(layer))], dtype=object)
    if layer.kind != "text" and (not name[0] or layer.in_legend):
        return []
    x, y = _shares(plot, columns)
    if not x.size:
        return []
    if layer.kind == "text":
        words = _by_stop(columns["text"])
        words = np.broadcast_to(words, (len(words), x.shape[1]))
        return [_Label(x[:, row], y[:, row], words[:, row], layer.colour, True) for row in range(x.shape[1])]
    if layer.kind == "vertical":
        return [_Label(np.where(abs(x[:, 0] - 0.5) <= 0.5, x[:, 0], np.nan), np.ones(1), name, layer.colour)]
    if layer.kind == "horizontal":
        return [_Label(np.array([layer.label_at]), y[:, 0], name, layer.colour)]
    if layer.kind == "spot":
        return [_Label(x[:, 0], y[:, 0].clip(0, 1), name, layer.colour, below=layer.label_below)]
    in_view = (abs(x - 0.5) <= 0.5 + 1e-9) & (abs(y - 0.5) <= 0.5)
    end = np.where(in_view, abs(x - layer.label_at), np.inf).argmin(axis=1)[:, None]
    across, up = (np.take_along_axis(np.where(in_view, shares, np.nan), end, 1)[:, 0] for shares in (x, y))
    inwards = np.where(across > 0.5, -1, 1) * _LETTER_WIDTH * len(name[0]) / 2
    middle = np.where(in_view, abs(x - (across + inwards)[:, None]), np.inf).argmin(axis=1)[:, None]
    return [_Label(across, up, name, layer.colour, below=np.take_along_axis(y, middle, 1)[:, 0] > up)]


def _placed(plot: Plot, labels: list[_Label]) -> Columns:
    """Gives each label the first free place above or below its anchor. Those that hold still go first."""
    labels = sorted(labels, key=lambda label: max(len(label.x), len(label.y)) > 1)
    stops = max(len(values) for label in labels for values in (label.x, label.y, label.words))
    taken: list[tuple[np.ndarray, np.ndarray, np.ndarray]] = []
    placed, leans = [], []
    for label in labels:
        x, y, words = (np.broadcast_to(values, stops) for values in (label.x, label.y, label.words))
        width = _LETTER_WIDTH * np.array([len(each) for each in words])
        lean = np.where(x > 0.5, 1.0, 0.0)  # 0 starts at the anchor, 1 ends there
        if label.centred:
            lean = np.select([x < width / 2, x > 1 - width / 2], [0.0, 1.0], 0.5)
        offsets = np.r_[0, _TRIED] if label.centred else np.outer(np.where(label.below, -1, 1), _TRIED)
        left, tried = x - lean * width, y[:, None] + offsets
        free = abs(tried - 0.5) <= 0.47
        for other_left, other_right, other_y in taken:
            beside = (left < other_right) & (other_left < left + width)
            free &= ~(beside[:, None] & (abs(tried - other_y[:, None]) < 0.85 * _LINE_HEIGHT))
        y = np.where(abs(y - 0.5) <= 0.5, tried[np.arange(stops), free.argmax(axis=1)], np.nan)
        taken.append((left, left + width, y))
        placed.append(replace(label, x=x, y=y, words=words))
        leans.append(lean)
    return {
        "x": _column(plot.x.value(np.column_stack([label.x for label in placed]))),
        "y": _column(plot.y.value(np.column_stack([label.y for label in placed]))),
        "lean": _column(np.column_stack(leans)),
        "text": _column(np.column_stack([label.words for label in placed])),
        "colour": np.array([label.colour for label in placed], dtype=object),
    }
