"""Shows any lesson: its data, its tabs, the open view, what to beware of, and the step to the next."""

from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, Generic

import streamlit as st

from core.errors import DataError
from pages.ui import text, turns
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


@dataclass(frozen=True)
class _Showing(Generic[S]):
    link: Link
    view: View[S]
    scene: S
    board: Ready | DataError  # a view that can't be drawn says why, and leaves the rest of the lesson in place

    @property
    def name(self) -> str:
        return self.board.name if isinstance(self.board, Ready) else str(self.board)


def show(lesson: Lesson[S], link: Link) -> None:
    showing = _prepare(lesson, link)
    _introduce(link, showing.scene, showing.view)
    with _open_panel(lesson, link, showing.view):
        _play(lesson, showing.name, [showing])
    if isinstance(showing.board, Ready):
        stage.follow(showing.board)
        if showing.view.script:
            showing.view.script(link, showing.scene)
    with controls.folded("The maths", "maths") as folded:
        if folded.open:
            st.markdown(_text_of(lesson.maths))


def _prepare(lesson: Lesson[S], link: Link) -> _Showing[S]:
    view = lesson.view(link)
    link.get(DETAIL)
    scene = lesson.build(link)
    try:
        return _Showing(link, view, scene, stage.ready(link, scene, view))
    except DataError as error:
        return _Showing(link, view, scene, error.with_traceback(None))


@st.fragment
def _play(lesson: Lesson[Any], mounted: str, handed: list[_Showing[Any]]) -> None:
    """Letting go of a slider runs this alone. It outlives the run, so it takes its scene out of `handed`."""
    with nullcontext() if handed else turns.taking_one():
        showing = handed.pop() if handed else _after_release(lesson, mounted)
        _present(lesson, showing)
    exports.offer(showing.link, showing.scene.data, partial(lesson.exports, showing.scene))


def _present(lesson: Lesson[S], showing: _Showing[S]) -> None:
    link, view, scene, board = showing.link, showing.view, showing.scene, showing.board
    sliders, beside = view.sliders(scene), view.beside and partial(view.beside, link, scene)
    stage.handles(link, sliders)
    try:
        if isinstance(board, DataError):
            raise board
        stage.show(board, stage.stops(link, sliders), beside)
        if view.below:
            view.below(link, scene)
    except DataError as error:
        controls.explain(link, error)
        if beside and error is board:
            beside()
    _qualify(scene)
    _step_on(lesson, link, scene)


def _after_release(lesson: Lesson[S], mounted: str) -> _Showing[S]:
    link = state.receive(lesson)
    display.LARGE.set(link.get(PROJECTOR))
    with suppress(DataError):
        showing = _prepare(lesson, link)
        if showing.name == mounted:
            state.publish(link)
            return showing
    st.rerun()  # some other setting has changed, and the frames with it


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
