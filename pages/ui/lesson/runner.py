"""The parts that open and close every lesson: which data it is on, what to beware of, and the step to the next."""

from collections.abc import Mapping

import streamlit as st

from pages.ui import text
from pages.ui.charts import draw
from pages.ui.data import regression
from pages.ui.data.classification import Real, Simulated
from pages.ui.data.regression import Data
from pages.ui.links import state
from pages.ui.links.keys import PAGES
from pages.ui.links.link import Link


def introduce(link: Link, data: Data | Real | Simulated | None) -> None:
    lost = link.written.get("data") == state.FILE and link.upload is None
    if lost:
        st.info(
            "This link was made on an uploaded file, and the file isn't in it, so the data here are simulated. "
            "Upload the same file under **Your data** to see what its author saw."
        )
    summary = text.safe(data.summary if data else "Simulated data · the wait for a bus")
    cautions = len(data.cautions) if data else 0
    st.caption(summary + (f" · **{text.count(cautions, 'caution')} below**" if cautions else ""))


def qualify(data: Data | Real | Simulated | None) -> None:
    """Rows left out, cautions and credit."""
    if isinstance(data, Data | Real) and data.table:
        if data.cautions:
            st.warning("\n\n".join(text.safe(caution) for caution in data.cautions))
        draw.remarks(*data.design.notes, data.table.sample.credit if data.table.sample else "")


def step_to(link: Link, page: str, words: str, carried: Mapping[str, str] | None = None) -> None:
    """With `carried` settings, the next page opens on exactly these data; without, on what the visitor has set."""
    query = None
    if carried is not None:
        query = link.spelled_out(*regression.SHARED_KEYS) | {"big": link.written.get("big", "0")} | dict(carried)
    st.page_link(PAGES[page].script, label=f"**Next:** {words}", icon=":material/arrow_forward:", query_params=query)
