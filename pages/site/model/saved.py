"""A model that was saved earlier, reopened with no table."""

from dataclasses import dataclass

import streamlit as st

from core import study
from core.errors import DataError
from pages.ui import budget, text
from pages.ui.data import intake, upload
from pages.ui.links import state
from pages.ui.links.link import Link

from .setup import PAGE

_SAVED, _REFUSED = "saved-model", "refused-model"
_TO_PARSE = 20  # times the size of the file


@dataclass(frozen=True, eq=False)
class Saved:
    name: str
    model: study.Model


def opened(link: Link) -> Saved | None:
    """Draws the uploader. A file that is refused leaves the open model as it was."""
    shelf = upload.shelf()
    if file := upload.take(intake.widget_key(_SAVED)):
        intake.renew_widgets(_SAVED)
        _open(link, *file)
    limit = study.MAX_MODEL_BYTES // 2**20
    st.file_uploader("A model that this page saved (JSON)", key=intake.widget_key(_SAVED), max_upload_size=limit)
    saved: Saved | None = shelf.get(_SAVED)
    with st.container():
        if refusal := shelf.get(_REFUSED):
            st.error(text.safe(refusal + (f" “{saved.name}” is still open." if saved else "")))
        if saved:
            with st.container(horizontal=True, vertical_alignment="center"):
                model = saved.model
                size = f"{text.count(len(model.inputs), 'input')}, fitted to {text.count(model.rows, 'row')}"
                st.markdown(f"**{text.safe(saved.name)}** predicts “{text.safe(model.target)}” from {size}.")
                st.button("Close this model", on_click=state.later(_close))
    return saved


def _open(link: Link, name: str, data: bytes) -> None:
    shelf = upload.shelf()
    try:
        with budget.hold(_TO_PARSE * len(data), f"“{name}”"):
            model = study.load(data)
    except DataError as error:
        shelf[_REFUSED] = f"“{name}” can't be opened. {error}"
        return
    if _SAVED in shelf:
        _close()
        link.written = state.visit().addresses.of(PAGE)
    shelf.pop(_REFUSED, None)
    shelf[_SAVED] = Saved(name, model)


def _close() -> None:
    """The link's losses go too: they were for this model's classes."""
    state.visit().addresses.change(PAGE, {"costs": None, "pos": None})
    for place in (_SAVED, _REFUSED):
        upload.shelf().pop(place, None)
