"""The frame around every page: navigation, heading, sidebar, messages and the URL."""

from contextvars import ContextVar
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.errors import DataError

from . import controls, process, share, state, text
from .catalogue import CLASSIFICATION, PAGES, PRODUCT, REGRESSION
from .charts import display
from .link import FixableError, Link
from .settings import Switch

PROJECTOR = Switch("big", "Projector", False)
_STYLE = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
_LARGER = "html { font-size: 20px !important; }"
_SAMPLES = {REGRESSION: "mpg", CLASSIFICATION: "cancer"}
_open: ContextVar[Link | None] = ContextVar("link", default=None)


def run() -> None:
    process.prepare()
    pages = [st.Page(page.script, title=page.title, default=page.name == "home") for page in PAGES.values()]
    chosen = st.navigation(pages, position="top")
    page = PAGES[chosen.url_path or "home"]
    st.set_page_config(PRODUCT if page.name == "home" else f"{page.title} · {PRODUCT}", layout="wide")
    link = state.open_link(page)
    large = link.get(PROJECTOR)
    display.LARGE.set(large)
    # As Markdown, which is drawn at once; st.html loads late, and the page would jump.
    st.markdown(f"<style>{_STYLE}{_LARGER if large else ''}</style>", unsafe_allow_html=True)
    heading = st.container(horizontal=True, vertical_alignment="center", key="heading")
    heading.title(page.question, anchor=False)
    token = _open.set(link)
    try:
        chosen.run()
    except DataError as error:
        st.warning(text.safe(error))
        if isinstance(error, FixableError):
            controls.button(link, error.label, error.changes, key="mend", type="primary")
        if link.upload and link.query().get("data") == state.FILE and page.task:
            controls.button(link, "Use a sample on this page", {"data": _SAMPLES[page.task]}, key="to-sample")
    finally:
        _open.reset(token)
    # These come last because only now is it known which settings the page read.
    controls.sidebar(link)
    _actions(link, heading)
    state.write_url(link)


def begin() -> Link:
    """Every page's first call. On a cold server a deep link skips app.py, so the page starts the shell itself."""
    if (link := _open.get()) is None:
        run()
        st.stop()
    return link


def maths(derivation: str) -> None:
    with st.expander("The maths", key="maths", on_change="rerun") as folded:
        if folded.open:
            st.markdown(derivation)


def _actions(link: Link, heading: DeltaGenerator) -> None:
    with heading.container(horizontal=True, vertical_alignment="center", width="content"):
        controls.field(link, PROJECTOR)
        with st.popover("Share", key="share", on_change="rerun") as popover:
            if popover.open:
                share.show(link)
        st.button("Reset", key="reset", on_click=state.reset, args=(link.page,))
