"""Shows any lesson: its data, its tabs, the open view, what to beware of, and the step to the next."""

from functools import cache, partial
from pathlib import Path
from typing import Any

import streamlit as st

from core.errors import DataError
from pages.ui import streamlit_internals, text
from pages.ui.charts import display, draw
from pages.ui.data import intake, sources
from pages.ui.data.classification import Real
from pages.ui.data.regression import Data
from pages.ui.links import controls, state
from pages.ui.links.keys import Scope
from pages.ui.links.link import Link
from pages.ui.links.settings import PROJECTOR, Choice

from . import exports, stage
from .board import Ready
from .lesson import DETAIL, Lesson, S, Scene, View


def show(lesson: Lesson[S], link: Link) -> None:
    view = lesson.view(link)
    link.get(DETAIL)
    scene = lesson.build(link)
    _introduce(link, scene, view)
    with _open_panel(lesson, link, view):
        board = _board(link, scene, view)
        _play(lesson, board.name if isinstance(board, Ready) else str(board))
    if isinstance(board, Ready):
        stage.follow(board)
    with controls.folded("The maths", "maths") as folded:
        if folded.open:
            st.markdown(_text_of(lesson.maths))


@st.fragment
def _play(lesson: Lesson[Any], mounted: str) -> None:
    """Letting go of a slider runs this alone. It outlives the run, so it is given no link and no scene."""
    alone = streamlit_internals.is_fragment_run()
    link = state.receive(lesson) if alone else state.link(lesson)
    display.LARGE.set(link.get(PROJECTOR))
    view = lesson.view(link)
    link.get(DETAIL)
    try:
        scene = lesson.build(link)
    except DataError:
        st.rerun()  # the shell explains
    board = _board(link, scene, view)
    if alone and mounted != (board.name if isinstance(board, Ready) else str(board)):
        st.rerun()  # some other setting has changed, and the frames with it
    if alone:
        state.publish(link)
    sliders, beside = view.sliders(scene), view.beside and partial(view.beside, link, scene)
    stage.handles(link, sliders)
    if isinstance(board, Ready):
        stage.show(board, stage.stops(link, sliders), beside)
        try:
            if view.below:
                view.below(link, scene)
        except DataError as error:
            st.warning(text.safe(error))
    else:
        st.warning(text.safe(board))
        if beside:
            beside()
    _qualify(scene)
    _step_on(lesson, link, scene)
    exports.offer(link, scene.data, partial(lesson.exports, scene))


def _board(link: Link, scene: S, view: View[S]) -> Ready | DataError:
    """A view that can't be drawn says why, and leaves the rest of the lesson in place."""
    try:
        return stage.ready(link, scene, view)
    except DataError as error:
        return error.with_traceback(None)


def _introduce(link: Link, scene: S, view: View[S]) -> None:
    if sources.awaits_file(link):
        st.info(
            "This link was made on an uploaded file, and the file isn't in it, so the data here are simulated. "
            "Upload the same file to see what its author saw."
        )
        intake.uploader(link, "The file that this link was made on")
    data = scene.data
    summary = text.safe(data.summary if data else "Simulated data")
    cautions = len(data.cautions) if data else 0
    with st.container(horizontal=True, vertical_alignment="center", key="source"):
        st.caption(summary + (f" · **{text.count(cautions, 'caution')} below**" if cautions else ""))
        controls.field(link, DETAIL, disabled=not view.has_detail)


def _open_panel(lesson: Lesson[S], link: Link, view: View[S]) -> Any:
    first = next(iter(lesson.views))
    tab = next(tab for tab in lesson.tabs if view in tab.views)
    questions = {tab.views[0].token: tab.question for tab in lesson.tabs}
    panel = controls.tabs(link, Choice("tab", "View", first, questions), tab.views[0].token)
    if len(tab.views) > 1:
        with panel:
            siblings = Choice("tab", "View", first, {other.token: other.label for other in tab.views})
            controls.choice(link, siblings, label_visibility="collapsed")
    return panel


def _qualify(scene: Scene) -> None:
    """Rows left out, cautions and credit."""
    data = scene.data
    if isinstance(data, Data | Real) and data.table:
        if data.cautions:
            st.warning("\n\n".join(text.safe(caution) for caution in data.cautions))
        draw.remarks(*data.design.notes, data.table.sample.credit if data.table.sample else "")


def _step_on(lesson: Lesson[S], link: Link, scene: S) -> None:
    onward = lesson.onward(link, scene)
    carried = onward.carried
    if carried is not None:
        shared = (key for key, scope in lesson.scopes.items() if scope in (Scope.TASK, Scope.TABLE))
        carried = link.within(Scope.EVERYWHERE, Scope.FILE) | link.spelled_out(*shared) | dict(carried)
    script, query = state.way_to(onward.page, carried)
    st.page_link(script, label=f"**Next:** {onward.words}", icon=":material/arrow_forward:", query_params=query)


@cache
def _text_of(file: Path) -> str:
    return file.read_text(encoding="utf-8")
