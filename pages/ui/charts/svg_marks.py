"""Each kind of mark in `marks.py` as SVG elements, for `svg.py`."""

import html
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from .axes import Axis
from .marks import INKS, Layer

Fields = Mapping[str, np.ndarray]  # a layer's columns at one stop
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SHAPES = {  # within a square from −1 to 1, like Vega's
    "circle": "M-1,0A1,1 0 1 0 1,0A1,1 0 1 0 -1,0Z",
    "square": "M-1,-1H1V1H-1Z",
    "diamond": "M-1,0L0,-1L1,0L0,1Z",
    "cross": "M-1,-.4H-.4V-1H.4V-.4H1V.4H.4V1H-.4V.4H-1Z",
    "triangle": "M0,-.87L1,.87H-1Z",
    "triangle-up": "M0,-.87L1,.87H-1Z",
    "triangle-down": "M0,.87L1,-.87H-1Z",
    "triangle-left": "M-.87,0L.87,-1V1Z",
    "triangle-right": "M.87,0L-.87,-1V1Z",
}


@dataclass(frozen=True)
class Drawing:
    """The area between the axes, in pixels from its top left corner."""

    x: Axis
    y: Axis
    width: float
    height: float
    on_paper: bool  # otherwise the page behind it may be dark

    def ink(self, colour: str) -> str:
        """The colour of a mark's name. On paper it is a darker shade, which reads better."""
        return INKS[colour][0] if self.on_paper and colour in INKS else colour

    def across(self, values: np.ndarray) -> np.ndarray:
        """The pixel positions of these x values, from the left edge."""
        return self.x.share(self.x.near(values)) * self.width

    def up(self, values: np.ndarray) -> np.ndarray:
        """The pixel positions of these y values, measured down from the top edge."""
        return (1 - self.y.share(self.y.near(values))) * self.height


def escaped(words: object) -> str:
    """The words escaped for XML, with a space for each character that XML forbids."""
    return html.escape(_NOT_IN_XML.sub(" ", str(words)))


def element(tag: str, content: str = "", **attributes: object) -> str:
    """The markup of one element around `content`, which is markup too.

    An attribute's value is escaped here, None leaves it out, and _ in its name becomes -.
    """
    written = "".join(
        f' {name.replace("_", "-")}="{escaped(round(value, 2) if isinstance(value, float) else value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{content}</{tag}>"


def symbol(shape: str, x: float, y: float, size: float, **look: object) -> str:
    """An SVG path of a point symbol at x and y. `shape` is a name or a path, and `size` the area of its square."""
    place = f"translate({x:.1f},{y:.1f}) scale({math.sqrt(size) / 2:.2f})"
    return element("path", "", d=_SHAPES.get(shape, shape), transform=place, **look)


def sample(layer: Layer, x: float, y: float) -> str:
    """What stands for a layer in the legend, centred on x and y."""
    look = {"opacity": min(1.0, layer.shade + 0.15)}
    if layer.mark["type"] in ("area", "rect"):
        box = {"x": x - 8, "y": y - 7, "width": 16, "height": 14}
        return element("rect", "", fill=layer.colour, **box, **look) + _hatched(layer, element("rect", "", **box))
    if dashes := _dashes(layer):
        stroke = {"stroke": layer.colour, "stroke_width": 2.5, "stroke_dasharray": dashes}
        return element("path", "", d=f"M{x - 12:.1f},{y:.1f}h24", **stroke, **look)
    if layer.mark.get("filled") is False:
        ring = {"fill": "none", "stroke": layer.colour, "stroke_width": 2, "vector_effect": "non-scaling-stroke"}
        return symbol(layer.symbol, x, y, 130, **ring, **look)
    return symbol(layer.symbol, x, y, 160, fill=layer.colour, **look)


def drawn(canvas: Drawing, layer: Layer, fields: Fields) -> str:
    """A group with the layer's marks. A row that has NaN is left out, and breaks a line."""
    mark = layer.mark
    pixels = {
        name: canvas.across(values) if name[0] == "x" else canvas.up(values)
        for name, values in fields.items()
        if name in ("x", "y", "x2", "y2") and name in layer.channels
    }
    known = np.logical_and.reduce([np.isfinite(values) for values in pixels.values()])
    if mark["type"] in ("line", "area"):
        curves = _curves(layer, pixels, known, fields.get("group", np.zeros(len(known))))
        if "fill" in mark:  # as one path, so that a loop inside another makes a hole
            parts = iter([element("path", d="".join(f"M{corners}" for corners in curves))])
        else:
            parts = (element("polygon" if "y2" in pixels else "polyline", points=corners) for corners in curves)
    else:
        shape = {"point": _points, "rect": _boxes, "rule": _rules}[mark["type"]]
        parts = shape(canvas, layer, {name: values[known] for name, values in pixels.items()})
    hollow = mark["type"] in ("line", "rule") or mark.get("filled") is False
    opacity = mark.get("opacity", layer.shade)
    shapes = "".join(parts)
    group = element(
        "g",
        shapes,
        data_layer=layer.name,
        fill=mark.get("fill", "none" if hollow else layer.colour),
        stroke=mark.get("stroke", layer.colour if hollow else None),
        stroke_width=mark.get("strokeWidth", 2 if hollow else None),
        stroke_dasharray=_dashes(layer),
        stroke_linecap=mark.get("strokeCap"),
        stroke_linejoin="round",
        fill_opacity=opacity * mark.get("fillOpacity", 1),
        stroke_opacity=opacity,
    )
    return group + _hatched(layer, shapes)


def lettering(canvas: Drawing, fields: Fields) -> str:
    """An SVG group of a text layer's words, each at its x and y. Empty and unplaced ones are left out.

    Labels from `labels.added` also have a `colour`, and an alignment in `lean`: 0 left, 0.5 centre, 1 right.
    """
    parts, count = [], len(fields["text"])
    leans, colours = fields.get("lean", [0] * count), fields.get("colour", ["currentColor"] * count)
    places = zip(canvas.across(fields["x"]).tolist(), canvas.up(fields["y"]).tolist(), strict=True)
    for (x, y), words, lean, colour in zip(places, fields["text"], leans, colours, strict=True):
        if math.isfinite(x + y) and words:
            anchor, ink = {0: "start", 1: "end"}.get(lean, "middle"), canvas.ink(colour)
            parts.append(
                element("text", escaped(words), x=x + 5 - 10 * lean, y=y, dy=".35em", text_anchor=anchor, fill=ink)
            )
    background = "#fff" if canvas.on_paper else "Canvas"
    halo = {"stroke": background, "stroke_width": 4, "stroke_linejoin": "round", "paint_order": "stroke"}
    return element("g", "".join(parts), font_weight=600 if "colour" in fields else None, **halo)


def line_name(canvas: Drawing, layer: Layer, fields: Fields) -> str:
    """The words of `marks.line_name`, where its line ends or leaves the chart."""
    x, x2 = canvas.across(np.r_[fields["x"], fields["x2"]])
    y, y2 = canvas.up(np.r_[fields["y"], fields["y2"]])
    inside = np.clip(y, 24, canvas.height - 24)
    along = 1 if y == y2 else np.clip((inside - y2) / (y - y2), 0, 1)
    place = {"x": max(x2 + along * (x - x2), 90.0) - 6, "y": inside + (-13 if y <= y2 else 13), "dy": ".35em"}
    ink = canvas.ink(layer.colour)
    return element("text", escaped(layer.mark["text"]), text_anchor="end", fill=ink, font_weight=600, **place)


def _dashes(layer: Layer) -> str | None:
    """The layer's dash pattern as SVG's stroke-dasharray, or None if it is solid."""
    return ",".join(map(str, layer.mark.get("strokeDash", ()))) or None


def _hatched(layer: Layer, shapes: str) -> str:
    """The shapes again, filled with the pattern whose id the mark gives as its `hatch`."""
    return element("g", shapes, fill=f"url(#{layer.mark['hatch']})", opacity=0.45) if "hatch" in layer.mark else ""


def _curves(layer: Layer, pixels: Fields, known: np.ndarray, groups: np.ndarray) -> Iterator[str]:
    """Yields the "x,y x,y …" points of each unbroken stretch of each group's line, or of its band's outline."""
    stepping = layer.mark.get("interpolate", "")
    for group in np.unique(groups):
        rows = np.flatnonzero(groups == group)
        if layer.mark.get("order") is not False:
            rows = rows[np.argsort(pixels["x"][rows], kind="stable")]
        for stretch in np.split(rows, np.flatnonzero(~known[rows])):
            if len(run := stretch[known[stretch]]) < 2:
                continue
            corners = _corners(pixels["x"][run], pixels["y"][run], stepping)
            if "y2" in pixels:
                corners += _corners(pixels["x"][run], pixels["y2"][run], stepping)[::-1]
            yield " ".join(corners)


def _corners(x: np.ndarray, y: np.ndarray, stepping: str) -> list[str]:
    """A line's vertices as "x,y" texts, with the extra ones of a staircase if `stepping` names a step style."""
    turns = {"step": (x[:-1] + x[1:]) / 2, "step-before": x[:-1], "step-after": x[1:]}
    if stepping in turns:
        x, y = np.r_[x[0], turns[stepping].repeat(2), x[-1]], y.repeat(2)
    return [f"{across:.1f},{up:.1f}" for across, up in zip(x, y, strict=True)]


def _points(canvas: Drawing, layer: Layer, pixels: Fields) -> Iterator[str]:
    """Yields an SVG symbol for each point. One beyond an axis is drawn on its edge, as an arrowhead."""
    stroked = layer.mark.get("filled") is False or "stroke" in layer.mark
    effect = "non-scaling-stroke" if stroked else None
    for x, y in zip(pixels["x"].tolist(), pixels["y"].tolist(), strict=True):
        beyond = {"up": y < -0.5, "down": y > canvas.height + 0.5, "left": x < -0.5, "right": x > canvas.width + 0.5}
        shape, size = layer.mark["shape"], layer.mark["size"]
        if ways := [way for way, is_beyond in beyond.items() if is_beyond]:
            shape, size = f"triangle-{ways[0]}", max(2 * size, 110)
        across = 5 if beyond["left"] else canvas.width - 5 if beyond["right"] else x
        up = 5 if beyond["up"] else canvas.height - 5 if beyond["down"] else y
        yield symbol(shape, across, up, size, vector_effect=effect)


def _boxes(canvas: Drawing, _: Layer, pixels: Fields) -> Iterator[str]:
    """Yields an SVG <rect> for each row. Without x2 it is a square, which opens to the left if short of room."""
    heights = abs(pixels["y2"] - pixels["y"])
    opens_left = (pixels["x"] + heights > canvas.width) & (pixels["x"] > canvas.width / 2)
    ends = pixels.get("x2", pixels["x"] + np.where(opens_left, -heights, heights))  # without x2 it is a square
    lefts, tops = np.minimum(pixels["x"], ends), np.minimum(pixels["y"], pixels["y2"])
    for x, y, width, height in np.column_stack([lefts, tops, abs(ends - pixels["x"]), heights]).tolist():
        yield element("rect", x=x, y=y, width=width, height=height)


def _rules(canvas: Drawing, _: Layer, pixels: Fields) -> Iterator[str]:
    """Yields an SVG <line> for each row. Without x or y, it spans the chart."""
    x1, y1 = pixels.get("x", 0.0), pixels.get("y", 0.0)
    x2, y2 = pixels.get("x2", pixels.get("x", canvas.width)), pixels.get("y2", pixels.get("y", canvas.height))
    for ends in np.column_stack(np.broadcast_arrays(x1, y1, x2, y2)).tolist():
        yield element("line", "", **dict(zip(("x1", "y1", "x2", "y2"), ends, strict=True)))
