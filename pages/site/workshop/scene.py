"""Draws a step's scene: the lesson's own board, with as much of it in view and alive as the stage allows."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import streamlit as st

from core.errors import DataError
from pages.ui import text
from pages.ui.lesson import stage as staging
from pages.ui.lesson.board import Board
from pages.ui.links import controls, state
from pages.ui.links.keys import SOURCE, Key, Page
from pages.ui.links.link import Link
from pages.ui.links.settings import Choice, Number, Setting, Slider, Steps, Switch, Whole

from . import boards
from .boards import Opened
from .guesses import Stage
from .steps import Step

_CHANGED = Switch("changed", "Make the change", False)  # stands for the settings that have no control of their own


def show(step: Step, stage: Stage, start: Mapping[str, str], locked: bool = False) -> None:
    """`start` are settings on top of the step's own. A slider to guess with holds still once it is `locked`."""
    page = _own_page(step, (step.name, stage, locked, *start.items()))
    set_here = state.visit().addresses.of(page)
    opened = step.open(start)
    others = _other_controls(step, opened) if stage is not Stage.GUESS else []
    chosen = {_CHANGED.key: str(int(step.change.items() <= start.items())), **start, **set_here}
    knobs = Link(page, {**step.query, **chosen})
    if _CHANGED in others:
        chosen = {**step.change, **set_here} if knobs.get(_CHANGED) else set_here
        knobs = Link(page, {**knobs.written, **chosen})
    problem = None
    try:
        opened = step.open(chosen) if set_here else opened
    except DataError as error:
        problem = text.safe(error)

    sliders = opened.sliders if _is_about_sliders(step, opened) else ()
    is_alive = stage is not Stage.GUESS or (step.is_set_by_slider and not locked)
    for setting in others:
        (controls.slider if isinstance(setting, Steps) else controls.field)(knobs, setting)  # type: ignore[arg-type]
    if sliders:
        staging.handles(knobs, sliders, disabled=not is_alive)
    try:
        if not problem:
            _draw(step, stage, opened, sliders if is_alive else ())
    except DataError as error:
        problem = text.safe(error)
    if problem:
        st.warning(problem)


def as_set(step: Step) -> Opened:
    """The scene with its sliders where the visitor has just put them."""
    _, page = st.session_state.get("_step_page", (None, None))
    return step.open(state.visit().addresses.of(page) if page else {})


def _draw(step: Step, stage: Stage, opened: Opened, live: Sequence[Slider]) -> None:
    def make() -> Board:
        staged = boards.staged(opened.board(), stage, step.parts)
        return staged if live else boards.frozen(staged, opened.stops)

    what = repr((opened.view.token, stage, step.parts))
    ready = staging.cached(opened.link, opened.scene, live, what, make)
    staging.show(ready, opened.stops if live else ())
    if live:
        staging.follow(ready)


def _is_about_sliders(step: Step, opened: Opened) -> bool:
    return not step.change or step.is_set_by_slider or any(slider.key in step.change for slider in opened.sliders)


def _other_controls(step: Step, opened: Opened) -> list[Setting[Any]]:
    """For what the step changes apart from the sliders."""
    keys = [key for key in step.change if key not in {slider.key for slider in opened.sliders}]
    settings = [opened.link.read[key][0] for key in keys if key in opened.link.read and key not in ("tab", SOURCE.name)]
    usable = [one for one in settings if one.label and isinstance(one, Choice | Number | Steps | Switch | Whole)]
    return list(usable) if len(usable) == len(keys) else [_CHANGED]


def _own_page(step: Step, showing: Hashable) -> Page:
    """Holds what is changed in a step, apart from the visitor's settings of its lesson. Each stage starts afresh."""
    shown, page = st.session_state.get("_step_page", (None, None))
    if shown != showing:
        keys = tuple(Key(key) for key in (*step.page.scopes, _CHANGED.key))
        page = Page(name="step", title="", question="", keys=keys)
        state.visit().addresses.settle(page, {})
        st.session_state["_step_page"] = showing, page
    return page
