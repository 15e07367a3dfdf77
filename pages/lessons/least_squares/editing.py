"""Editing the least-squares points: moving an outlier, and adding points by click, keyboard or touch."""

import numpy as np
import streamlit as st

from pages.ui import text
from pages.ui.charts import axes, draw
from pages.ui.charts.plot import Series
from pages.ui.links import controls, state
from pages.ui.links.link import Link
from pages.ui.text import number

from . import charts
from .scene import MOST_ADDED, OUTLIER, Scene, fit


def edit(link: Link, scene: Scene) -> None:
    data, frame, fits, page, added = scene.data, scene.frame, scene.fits, link.page, scene.added
    y_axis = scene.y_axis  # callbacks outlive the run, so they must not hold the scene, and with it an upload

    def add(x: float, y: float) -> None:
        state.visit().change(page, {frame.added.key: frame.added.write((*added, (x, y))[-MOST_ADDED:])})

    grid, rows = frame.x_axis.grid(), draw.some(data.train)
    before = fit(data, scene.kind, scene.size, (), 0.0)
    edited = [*([frame.rightmost] if scene.outlier else []), *range(len(data.y), len(fits.y))]
    series: dict[str, Series] = {
        "before": (grid, before.predict(grid)),
        "fit": (grid, fits.predict(grid)),
        "yours": (grid[[0, -1]], scene.by_hand(grid[[0, -1]])),
        "training": (fits.x[rows], fits.y[rows]),
        "edited": (fits.x[edited], fits.y[edited]),
    }
    left, right = st.columns([3, 1])
    with left:
        draw.chart(charts.EDITING, frame.x_axis, y_axis, **series)
    with right:
        controls.slider(link, OUTLIER)
        for name, axis, limits in (("x", frame.x_axis, frame.added.x_range), ("y", frame.y_axis, frame.added.y_range)):
            middle, step = _tidy((axis.low + axis.high) / 2, axis), _tidy((axis.high - axis.low) / 20, axis)
            st.number_input(f"New point's {name}", *limits, middle, step, "%.9g", key=f"new-{name}")
        with st.container(horizontal=True):
            st.button(
                "Add point", on_click=state.later(lambda: add(st.session_state["new-x"], st.session_state["new-y"]))
            )
            controls.button(link, "Undo edits", {frame.added.key: None, OUTLIER.key: None}, disabled=not edited)
    if edited:
        draw.reading(
            f"With {text.count(len(edited), 'point')} added or moved, the best straight line's slope goes from "
            f"{number(before.line.weights[0])} to **{number(fits.line.weights[0])}**, and the fit's error from "
            f"{number(before.curve_error)} to **{number(fits.curve_error)}**. A miss twice as large costs four times "
            "as much, so a far point can pull hard."
        )
    else:
        draw.reading("Click the chart or type coordinates to add a point, or make the rightmost one an outlier.")
    draw.remarks(f"The latest {MOST_ADDED} added points are kept." if len(added) == MOST_ADDED else "")


def _tidy(value: float, axis: axes.Axis) -> float:
    """Rounded to about a thousandth of the axis, which keeps links short."""
    return round(float(value), 3 - int(np.ceil(np.log10(axis.high - axis.low))))
