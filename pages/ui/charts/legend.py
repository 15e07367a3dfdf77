"""The legend, for marks that can't carry their own name: points, bands and bundles of lines."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from .marks import Layer


def layer(entries: Mapping[str, Layer], font: int) -> dict[str, Any]:
    """An unseen layer that carries the legend, so that lines, points and bands can share it.

    Every chart has one, even without entries: marks that place themselves make no axes, and this layer does.
    """
    position = {name: {"field": name, "type": "quantitative"} for name in "xy"}
    unseen = {"data": {"values": []}, "mark": {"type": "point", "filled": True, "aria": False}, "encoding": position}
    if not entries:
        return unseen
    # As many columns as the widest labels allow.
    widest = sorted((0.47 * font * len(label) + 2.6 * font for label in entries), reverse=True)
    needed = list(accumulate(widest))[1:]
    fits = " + ".join(f"(containerSize()[0] > {width + 10:.0f} ? 1 : 0)" for width in needed)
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
    return unseen | {"encoding": position | encoding}
