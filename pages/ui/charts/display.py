"""Joins a chart's prepared layers to this run's axes and data, as a Vega-Lite spec.

The spec stays the same while a slider moves, so the browser swaps the data and doesn't rebuild the chart.
"""

from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any

import numpy as np
import pyarrow as pa

from pages.ui import text

from .axes import Axis
from .marks import Chart, Layer

Series = Mapping[str, Any] | tuple[Any, ...]
LARGE: ContextVar[bool] = ContextVar("large", default=False)
_FIELDS = ("x", "y", "y2")
_SIZED = {"strokeWidth": 1.6, "size": 2.0}


def spec(chart: Chart, x: Axis, y: Axis, data: Mapping[str, Series | None], names: Mapping[str, str]) -> dict[str, Any]:
    """A series is (x, y), (x, y, y2) or a mapping of fields. `names` replaces the labels of some layers."""
    given = {name: series for name, series in data.items() if series is not None}
    drawn = [
        (layer, text.short(names.get(layer.name, layer.label)) if layer.shade else "")
        for layer in chart.layers
        if layer.name in given
    ]
    font = 18 if LARGE.get() else 13
    fonts = {"labelFontSize": font, "titleFontSize": font, "titleFontWeight": "normal"}
    return {
        "padding": {"top": 2, "right": 6, "bottom": 2, "left": 2},
        "layer": [*(_layer(layer, label, x, y) for layer, label in drawn), *_legend(drawn, font)],
        "encoding": {"x": x.encoding(5), "y": y.encoding(5)},
        "datasets": {name: _table(series, x, y) for name, series in given.items()},
        "config": {
            "axis": {**fonts, "titlePadding": 6, "labelPadding": 4},
            "legend": fonts,
        },
    }


def _layer(layer: Layer, label: str, x: Axis, y: Axis) -> dict[str, Any]:
    mark, encoding = layer.spec["mark"], layer.spec["encoding"]
    if LARGE.get():
        mark = mark | {name: mark[name] * factor for name, factor in _SIZED.items() if name in mark}
    if mark["type"] == "point" or layer.channels in (("x",), ("y",)):
        shown = [_tip(field, axis) for field, axis in (("x", x), ("y", y)) if field in layer.channels]
        encoding = encoding | {"tooltip": shown}
    else:  # never the default tooltip, which would paste the axis titles into an expression as they are
        encoding = encoding | {"tooltip": {"value": label or None}}
    return layer.spec | {"mark": mark, "encoding": encoding}


def _tip(field: str, axis: Axis) -> dict[str, str]:
    # A title is pasted into an expression, where a backslash would escape; the space keeps "image" from being special.
    title = text.short(axis.title, 44).replace("\\", "∖") + " " * (1 + (field == "y"))
    far_from_zero = axis.high - axis.low < 0.1 * abs(axis.high)
    digits = axis.format or (".7~g" if far_from_zero else ",.4~r" if 1e4 < axis.high < 1e9 else ".4~g")
    return {"field": field, "type": "quantitative", "title": title, "format": digits}


def _legend(drawn: list[tuple[Layer, str]], font: int) -> list[dict[str, Any]]:
    """One unseen layer carries the legend, so that lines, points and bands can share it."""
    entries = {label: layer for layer, label in drawn if label}
    if not entries:
        return []
    # As many columns as the widest labels allow.
    widest = sorted((0.47 * font * len(label) + 2.6 * font for label in entries), reverse=True)
    fits = " + ".join(f"(containerSize()[0] > {needed + 10:.0f} ? 1 : 0)" for needed in np.cumsum(widest)[1:])
    legend = {
        **{"orient": "top", "title": None, "columns": {"expr": f"1 + {fits or 0}"}, "offset": 6, "padding": 0},
        **{"symbolOpacity": 1, "symbolSize": font**2, "symbolStrokeWidth": 0, "columnPadding": 10, "rowPadding": 1},
        "labelLimit": 20 * font,
    }
    colours = [f"{layer.colour}{round(255 * min(1.0, layer.shade + 0.15)):02x}" for layer in entries.values()]
    ranges = {"color": colours, "shape": [layer.symbol for layer in entries.values()]}
    encoding = {
        channel: {
            "field": "text",
            "type": "nominal",
            "scale": {"domain": list(entries), "range": values},
            "legend": legend,
        }
        for channel, values in ranges.items()
    }
    return [{"data": {"values": []}, "mark": {"type": "point", "filled": True, "aria": False}, "encoding": encoding}]


def _table(series: Series, x: Axis, y: Axis) -> pa.Table:
    fields = series if isinstance(series, Mapping) else dict(zip(_FIELDS, series, strict=False))
    columns = dict(
        zip(fields, np.broadcast_arrays(*(np.atleast_1d(values) for values in fields.values())), strict=True)
    )
    for name in columns:
        values = columns[name].ravel().astype(float)
        columns[name] = values if name == "group" else (x if name[0] == "x" else y).near(values)
    return pa.table(columns)
