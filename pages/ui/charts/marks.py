"""The marks that charts are made of, and what each colour means on every page.

A layer draws the dataset of its name. Field names are fixed (x, y, x2, y2, group), since a user's column
name could blank a chart.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import altair as alt

# Mid-tones that hold on white and on near-black; shapes and dashes repeat what the colours say.
TRAINING, HELD_OUT, VALIDATION = "#2f7fd1", "#e07b00", "#12a07a"
FIT, OTHER, TRUTH = "#c2459b", "#8a6fe0", "#858b94"
NEGATIVE, POSITIVE = "#2aa7b8", "#d9532c"

_SOLID = "M-1.4,-.22H1.4V.22H-1.4Z"
_DASHED = "M-1.4,-.2H-.3V.2H-1.4ZM.3,-.2H1.4V.2H.3Z"
_UPRIGHT = "M-.2,-1.1H.2V1.1H-.2Z"
_UPRIGHT_DASHED = "M-.2,-1.1H.2V-.25H-.2ZM-.2,.25H.2V1.1H-.2Z"


@dataclass(frozen=True, eq=False)
class Layer:
    """`label` and `symbol` are its legend entry; without a label it has none."""

    name: str
    label: str
    colour: str
    symbol: str
    mark: dict[str, Any]
    channels: tuple[str, ...] = ("x", "y")
    shade: float = 1.0

    @cached_property
    def spec(self) -> dict[str, Any]:
        """Built by Altair once per process: doing so on every run would cost more than all the rest."""
        encodings: dict[str, Any] = {name: name if name.endswith("2") else f"{name}:Q" for name in self.channels}
        if "detail" in encodings:
            encodings["detail"] = "group:N"
        mark: Any = {"color": self.colour, "opacity": self.shade, "clip": True, "aria": False, **self.mark}
        chart = alt.Chart(alt.NamedData(name=self.name), mark=mark).encode(**encodings).to_dict(validate=False)
        return {part: chart[part] for part in ("data", "mark", "encoding")}


@dataclass(frozen=True, eq=False)
class Chart:
    """`alt` is read out by screen readers. Layers are drawn in order, and only those that are given data."""

    alt: str
    layers: tuple[Layer, ...]


def chart(description: str, *layers: Layer) -> Chart:
    return Chart(description, layers)


def line(name: str, label: str, colour: str, *, dashed: bool = False, width: float = 2.5, **mark: Any) -> Layer:
    look = {"type": "line", "strokeWidth": width, "strokeDash": [6, 4] if dashed else [1, 0], **mark}
    return Layer(name, label, colour, _DASHED if dashed else _SOLID, look)


def lines(name: str, label: str, colour: str, shade: float = 0.3) -> Layer:
    """Many faint lines, one for each `group`."""
    return Layer(name, label, colour, _SOLID, {"type": "line", "strokeWidth": 1.2}, ("x", "y", "detail"), shade)


def outline(name: str, label: str, colour: str, **look: Any) -> Layer:
    """A line through its points in the order given, rather than from left to right."""
    return line(name, label, colour, order=False, **look)


def points(name: str, label: str, colour: str, shape: str = "circle", size: float = 45, shade: float = 0.8) -> Layer:
    return Layer(
        name, label, colour, shape, {"type": "point", "filled": True, "shape": shape, "size": size}, shade=shade
    )


def hover(name: str) -> Layer:
    """Unseen points that give a line its tooltips."""
    return points(name, "", TRUTH, size=150, shade=0)


def band(name: str, label: str, colour: str, shade: float = 0.2, **mark: Any) -> Layer:
    return Layer(name, label, colour, "square", {"type": "area", **mark}, ("x", "y", "y2"), shade)


def boxes(name: str, label: str, colour: str, shade: float = 0.8) -> Layer:
    return Layer(name, label, colour, "square", {"type": "rect"}, ("x", "x2", "y", "y2"), shade)


def squares(name: str, label: str, colour: str) -> Layer:
    """From y to y2, and as wide on the screen as they are tall."""
    side = "abs(scale('y', datum.y) - scale('y', datum.y2))"
    mark = {"type": "rect", "x2": {"expr": f"scale('x', datum.x) + {side}"}}
    return Layer(name, label, colour, "square", mark, ("x", "y", "y2"), 0.2)


def segments(name: str, label: str, colour: str, width: float = 2.5, shade: float = 1, upright: bool = False) -> Layer:
    mark = {"type": "rule", "strokeWidth": width}
    return Layer(name, label, colour, _UPRIGHT if upright else _SOLID, mark, ("x", "y", "x2", "y2"), shade)


def vertical(name: str, label: str, colour: str, *, dashed: bool = False) -> Layer:
    mark = {"type": "rule", "strokeWidth": 2, "strokeDash": [5, 4] if dashed else [1, 0]}
    return Layer(name, label, colour, _UPRIGHT_DASHED if dashed else _UPRIGHT, mark, ("x",))


def horizontal(name: str, label: str, colour: str) -> Layer:
    return Layer(name, label, colour, _DASHED, {"type": "rule", "strokeWidth": 1.5, "strokeDash": [3, 3]}, ("y",))


TRAINING_POINTS = points("training", "Training", TRAINING)
TEST_POINTS = points("test", "Test", HELD_OUT, "diamond", 60)
TRUE_CURVE = line("truth", "True curve", TRUTH, dashed=True, width=2)
FITTED_CURVE = line("fit", "Fit", FIT, width=3)
DIAGONAL = line("diagonal", "Perfect", TRUTH, dashed=True, width=1.5)
