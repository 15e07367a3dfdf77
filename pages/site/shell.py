"""The frame around every page: navigation, heading, sidebar, messages and the URL."""

from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from types import CodeType

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.errors import DataError
from pages.site import share
from pages.ui import streamlit_internals, text
from pages.ui.charts import display
from pages.ui.links import controls, state
from pages.ui.links.keys import CLASSIFICATION, PAGES, PRODUCT, REGRESSION, Page
from pages.ui.links.link import FixableError, Link
from pages.ui.links.settings import Switch

PROJECTOR = Switch("big", "Projector", False)
_ROOT = Path(__file__).parents[2]
_STYLE = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
_LARGER = "html { font-size: 20px !important; }"
_SAMPLES = {REGRESSION: "mpg", CLASSIFICATION: "cancer"}
_open: ContextVar[Link | None] = ContextVar("link", default=None)


def run() -> None:
    streamlit_internals.prepare()
    pages = [st.Page(page.script, title=page.title, default=page.name == "home") for page in PAGES.values()]
    page = PAGES[st.navigation(pages, position="top").url_path or "home"]
    st.set_page_config(PRODUCT if page.name == "home" else f"{page.title} · {PRODUCT}", layout="wide")
    heading = st.container(horizontal=True, vertical_alignment="center", key="heading")
    heading.title(page.question, anchor=False)
    large = state.open_link(page).get(PROJECTOR)
    # As Markdown, which is drawn at once; st.html loads late, and the page would jump.
    st.markdown(f"<style>{_STYLE}{_LARGER if large else ''}</style>", unsafe_allow_html=True)
    in_sidebar: list[object] = []
    link = _body(page, in_sidebar)
    # These come last because only now is it known which settings the page read.
    controls.sidebar(link)
    in_sidebar.append(controls.in_sidebar(link))
    _actions(link, heading)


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


@st.fragment
def _body(page: Page, in_sidebar: list[object]) -> Link:
    """A fragment, so that moving a slider redraws neither the menu nor the sidebar, which cost as much again."""
    link = state.open_link(page)
    display.LARGE.set(link.get(PROJECTOR))
    token, script = _open.set(link), _ROOT / page.script
    try:
        # Streamlit's own Page.run refuses to be called again on a fragment's rerun.
        exec(_compiled(script, script.stat().st_mtime), {"__name__": "__main__", "__file__": str(script)})
    except DataError as error:
        _explain(link, error)
    finally:
        _open.reset(token)
    state.write_url(link)
    if in_sidebar and in_sidebar != [controls.in_sidebar(link)]:
        st.rerun()
    return link


@lru_cache(maxsize=2 * len(PAGES))
def _compiled(script: Path, _modified: float) -> CodeType:
    return compile(script.read_bytes(), script, "exec")


def _explain(link: Link, error: DataError) -> None:
    st.warning(text.safe(error))
    if isinstance(error, FixableError):
        controls.button(link, error.label, error.changes, key="mend", type="primary")
    if link.upload and link.query().get("data") == state.FILE and link.page.task:
        controls.button(link, "Use a sample on this page", {"data": _SAMPLES[link.page.task]}, key="to-sample")


def _actions(link: Link, heading: DeltaGenerator) -> None:
    with heading.container(horizontal=True, vertical_alignment="center", width="content"):
        controls.field(link, PROJECTOR)
        with st.popover("Share", key="share", on_change="rerun") as popover:
            if popover.open:
                share.show(link)
        st.button("Reset", key="reset", on_click=state.reset, args=(link.page,))
