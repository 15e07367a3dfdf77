"""The decisions page's first screen: the loss matrix, the two charts that find the threshold, and the rule in words."""

from itertools import chain, product

import numpy as np
import streamlit as st
from scipy.special import expit

from core import decision, regions
from pages.ui import text
from pages.ui.cache import cached
from pages.ui.charts import axes, draw
from pages.ui.charts.plot import Series
from pages.ui.data.classification import Real, Simulated
from pages.ui.links import controls
from pages.ui.links.link import Link
from pages.ui.links.settings import Steps
from pages.ui.text import number

from . import charts
from .scene import KEYS, PRESETS, Scene

_MISSES = (0.0, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 15.0, 20.0, 30.0, 50.0, 100.0)
_BINS = 24


def miss_slider(link: Link, scene: Scene) -> None:
    """The same setting as one cell of the matrix, in steps that suit the cost of a false alarm."""
    alarm, miss = scene.loss[0, 1] - scene.loss[0, 0], float(scene.loss[1, 0])
    unit = 10.0 ** np.clip(np.round(np.log10(abs(alarm)) / 2.01) * 2, -6, 6) if alarm else 1.0
    negative, positive = (text.safe(text.short(name)) for name in scene.cases.names)
    label = f"Cost of a miss: deciding “{negative}” when the truth is “{positive}”"
    steps = Steps(KEYS[1][0], label, miss, [float(f"{step * unit:.3g}") for step in _MISSES]).including(miss)
    controls.slider(Link(link.page, link.written), steps)


def matrix_editor(link: Link, scene: Scene) -> None:
    """Redrawn on every move of the slider, so it is kept to few elements, and the style sheet makes the grid."""
    names = [text.safe(text.short(name, 20)) for name in scene.cases.names]
    st.subheader("Loss matrix", anchor=False, help="What each outcome costs. A negative number is a gain.")
    for (truth, decided), cell in zip(product(names, names), chain(*scene.cells), strict=True):
        controls.field(link, cell, label=f"Is {truth}, decide {decided}")
    for name, loss in PRESETS.items():
        controls.button(link, name, dict(zip(chain(*KEYS), map(str, chain(*loss)), strict=True)))


def names(scene: Scene) -> dict[str, str]:
    negative, positive = (text.short(name, 22) for name in scene.cases.names)
    return {"no": f"Decide {negative}", "yes": f"Decide {positive}", "no_rows": negative, "yes_rows": positive}


def probability_axis(scene: Scene, title: str = "Probability of") -> axes.Axis:
    return axes.Axis(f"{title} {text.short(scene.cases.names[1], 22)}", 0, 1)


def loss_axis(scene: Scene, title: str, weights: np.ndarray | float = 1.0) -> axes.Axis:
    """Set by the three cells that the slider leaves alone, since the best decision never costs more than those."""
    (l00, l01), (l10, l11) = scene.loss
    low, high = min(l00, l01, l11, l10, 0), max(l00, l01, l11, 0)
    reach = (high - low) or abs(l10) or 1.0
    return axes.Axis(title, float(np.max(weights) * low * 1.05), float(np.max(weights) * (high + 1.2 * reach)))


def expected_loss_chart(scene: Scene, **marks: Series | None) -> None:
    ends = decision.expected_losses([0, 1], scene.loss)
    x, y = probability_axis(scene), loss_axis(scene, "Expected loss")
    draw.chart(charts.EXPECTED_LOSS, x, y, names(scene), no=_cut(ends[:, 0], y), yes=_cut(ends[:, 1], y), **marks)


def thresholds(scene: Scene) -> list[float]:
    """The rule's threshold, or nothing when one decision always wins."""
    return [scene.rule.threshold or 0] if scene.rule.kind in ("above", "below") else []


def density_chart(scene: Scene) -> None:
    cases, loss = scene.cases, scene.loss
    if isinstance(cases, Simulated):
        x = axes.Axis("Measurement x", -3.5, cases.tally.separation + 3.5)
        cuts = [cut for cut in cases.tally.boundary(loss) if x.low < cut < x.high]
        grid = np.union1d(x.grid(140), cuts)
        curves, weights = cases.tally.loss_densities(grid, loss), cases.tally.joint_densities(x.grid(140))[:, 0]
        shading: dict[str, Series] = {"risk": (grid, 0, curves.min(axis=1))}
        ends = cases.tally.probability([x.low, x.high])
    else:
        edges, weights = _bins(cases)
        bins = regions.loss_bins(cases.tally, loss, edges)
        x = axes.Axis(f"Predicted log-odds of {text.short(cases.names[1], 22)}", edges[0], edges[-1])
        cuts = [cut for cut in regions.log_odds(thresholds(scene)) if x.low < cut < x.high]
        grid, curves = np.repeat(edges, 2)[1:-1], np.repeat(bins.by_decision, 2, axis=0)
        shading = {"incurred": {"x": edges[:-1], "x2": edges[1:], "y": 0, "y2": bins.incurred}}
        ends = expit(edges[[0, -1]])
    y, bounds = loss_axis(scene, "Loss density", weights), np.array([x.low, *cuts, x.high])
    sides = decision.decide(ends[: len(cuts) + 1], loss)
    for side, name in enumerate(("no_region", "yes_region")):
        shading[name] = {"x": bounds[:-1][sides == side], "x2": bounds[1:][sides == side], "y": y.low, "y2": y.high}
    draw.chart(
        charts.DENSITIES,
        x,
        y,
        names(scene),
        no=(grid, curves[:, 0]),
        yes=(grid, curves[:, 1]),
        threshold=(cuts,),
        **shading,
    )


def in_words(scene: Scene) -> str:
    negative, positive = (f"“{text.safe(name)}”" for name in scene.cases.names)
    threshold = number(scene.rule.threshold or 0)
    return {
        "above": f"Decide {positive} when its probability is at least **{threshold}**.",
        "below": f"This matrix rewards being wrong: decide {positive} when its probability is at most **{threshold}**.",
        "always": (
            f"**Always decide {positive}**: whatever the truth, it costs no more than {negative}, "
            "so no threshold is needed."
        ),
        "never": (
            f"**Always decide {negative}**: whatever the truth, it costs less than {positive}, "
            "so no threshold is needed."
        ),
        "indifferent": (
            f"**The decision doesn't matter**: both cost the same whatever the truth. Ties go to {positive}."
        ),
    }[scene.rule.kind]


def _cut(ends: np.ndarray, axis: axes.Axis) -> Series:
    """A straight line, stopped where it is far off the chart so that pulling its end in doesn't change its slope."""
    near = axis.near(ends)
    return (ends[0] - near) / (ends[0] - ends[1]) if (near != ends).any() and ends[0] != ends[1] else [0, 1], near


@cached
def _bins(cases: Real) -> tuple[np.ndarray, np.ndarray]:
    """Bin edges in log-odds, and the density of the negative class in each."""
    low, high = np.clip(np.quantile(regions.log_odds(cases.p), [0.01, 0.99]), -12, 12)
    edges = np.linspace(np.floor(min(low, -3)), np.ceil(max(high, 3)), _BINS + 1)
    return edges, regions.loss_bins(cases.tally, [[0, 1], [0, 0]], edges).by_decision[:, 1]
