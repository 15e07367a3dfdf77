"""The editor's fields for a step's guess: its kind, and what that kind needs."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from pages.ui.lesson.borrowed import Opened
from pages.ui.links import typed

from .. import figures, file, kinds, prose
from ..figures import PERCENT, Figures
from . import names
from .draft import Draft
from .fields import Fields

Setter = Callable[[str, Any], None]
_LABELS = {"choices": "One of some choices", "answer": "A typed number", "slider": "Set on the slider", "": "None"}
_OF_GUESSES = ("choices", "answer", "slider", "within", "range", "label", "pool")
_SET_ASIDE = "_guesses_set_aside"  # in the session, so that trying another kind loses nothing


def show(draft: Draft, entry: dict[str, Any], fields: Fields, found: Figures, change: Setter) -> None:
    """Draws the choice of the kind of guess, and that kind's fields. `change(name, value)` sets a field of `entry`."""
    kind = next((name for name in kinds.KINDS if name in entry), "")
    moved = _moved_by_slider(draft.open(entry), found)
    offered = {name: label for name, label in _LABELS.items() if name != "slider" or moved or kind == name}
    switch = partial(_switch, entry, kind, moved)
    fields.choose(st.radio, "kind", "Kind of guess", kind, switch, offered, horizontal=True)
    if kind == "choices":
        _choices(entry, fields)
    elif kind:
        _number(entry, fields, found, change)
    if kind == "slider":
        options = {name: names.plain(name) for name in dict.fromkeys([*moved, entry["slider"]])}
        label = "Their guess is the value of"
        fields.choose(st.selectbox, "slider", label, entry["slider"], partial(change, "slider"), options)


def _switch(entry: dict[str, Any], old: str, moved: list[str], new: str) -> None:
    """Changes the step's kind of guess from `old` to `new`. The old kind's fields are kept for a switch back.

    `moved` names the figures that the slider moves; a new slider guess starts with the first.
    """
    aside = st.session_state.setdefault(_SET_ASIDE, {})
    aside[id(entry), old] = entry, {name: entry.pop(name) for name in _OF_GUESSES if name in entry}
    blank: dict[str, dict[str, Any]] = {
        "choices": {"choices": [], "answer": 0},
        "answer": {"answer": ""},
        "slider": {"slider": moved[0] if moved else "", "answer": ""},
    }
    entry.update(aside.get((id(entry), new), (entry, blank.get(new, {})))[1])
    entry.pop("id", None)


def _choices(entry: dict[str, Any], fields: Fields) -> None:
    """Draws the fields for a multiple choice: its choices, and which is right."""
    options = list(map(str, entry["choices"]))

    def rewrite(entered: str) -> None:
        """The right choice stays right when the lines are put in another order."""
        lines = [line.strip() for line in entered.splitlines() if line.strip()]
        right = dict(enumerate(options, 1)).get(entry.get("answer", 0))
        kept = entry.get("answer", 0) if len(lines) == len(options) else 0
        entry.update(choices=lines, answer=lines.index(right) + 1 if right in lines else kept)
        entry.pop("id", None)

    written = "\n".join(options)
    fields.draw(
        st.text_area, "choices", "Choices, one on each line", written, rewrite, height="content", max_chars=2000
    )
    if options and "choices" not in fields.mistakes:
        labels = {number: prose.markdown(option) for number, option in enumerate(options, 1)}
        pick = partial(entry.__setitem__, "answer")
        fields.choose(st.radio, "answer", "The right one", entry.get("answer"), pick, labels)


def _number(entry: dict[str, Any], fields: Fields, found: Figures, change: Setter) -> None:
    """Draws the fields for a guessed number: which figure is the answer, and how near counts as right."""
    answer = str(entry["answer"])
    shares = [f"{name}{PERCENT}" for name, value in found.items() if names.is_share(name, value)]
    known = [answer] if answer.removesuffix(PERCENT) in found else []
    options = {name: f"{names.plain(name)}: {figures.shown(name, found)}" for name in [*found, *shares, *known]}

    def pick(name: str) -> None:
        change("answer", name)
        for field in ("range", "within"):  # they were for another number
            entry.pop(field, None)

    def tolerate(entered: str) -> None:
        entry.pop("within", None)
        if entered.strip():
            entry["within"] = typed.number(entered.removesuffix("%") if answer.endswith(PERCENT) else entered, 0, 1e9)

    ordered = dict(sorted(options.items(), key=lambda option: option[1]))
    fields.choose(st.selectbox, "answer", "The answer", answer, pick, ordered, placeholder="Pick one of the numbers")
    within, hint = f"{entry['within']:g}" if "within" in entry else "", "A tenth of the answer"
    fields.draw(st.text_input, "within", "A guess is right if it is within", within, tolerate, placeholder=hint)


def _moved_by_slider(opened: Opened, found: Figures) -> list[str]:
    """The figures that change when the scene's first slider does. One that is its very value comes first."""
    if not opened.sliders:
        return []
    slider: Any = opened.sliders[0]
    start, stops, link = opened.link.get(slider), slider.stops, opened.link
    query = {**link.written, slider.key: slider.write(stops[0] if start != stops[0] else stops[-1])}
    other = Opened.at(file.LESSONS[link.page.name], query, link.upload).scene.figures
    moved = [name for name, value in other.items() if name in found and value != found[name]]
    return sorted(moved, key=lambda name: found[name] != start)
