"""The loss matrix, as a table to type in."""

from html import escape

import streamlit as st

from pages.ui import text
from pages.ui.links import controls
from pages.ui.links.link import Link

from . import wording
from .scene import CELLS, Scene

_OUTCOMES = ("True negative", "False positive", "False negative", "True positive")
_LOSSES = {"Screening for a disease": (0, 1, 20, 0), "Filtering spam": (0, 10, 1, 0), "Granting credit": (0, 1, 5, 0)}
_PRESETS = {name: dict(zip(CELLS, map(str, loss), strict=True)) for name, loss in _LOSSES.items()}


def editor(link: Link, scene: Scene) -> None:
    """A field for each loss. The headings are one element, which is cheap to redraw; the style sheet lays them out."""
    names = wording.classes(scene.data)
    headings = {"title": "Loss matrix"}
    for place, name in enumerate(names):
        headings |= {f"decide{place}": f"Decide {name}", f"is{place}": f"Is {name}"}
    headings |= {f"outcome{place}": outcome for place, outcome in enumerate(_OUTCOMES)}
    spans = (f'<span class="{area}" style="grid-area:{area}">{escape(said)}</span>' for area, said in headings.items())
    with st.container(key="matrix"):
        st.html("".join(spans))
        for place, cell in enumerate(scene.cells):
            label = text.safe(f"Is {names[place // 2]}, decide {names[place % 2]}")
            controls.field(link, cell, label=label, label_visibility="collapsed")
    controls.menu(link, "Typical losses", _PRESETS, key="presets")
