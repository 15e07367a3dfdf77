"""Workshop: a timed path through the lessons. Predict, try, reveal."""

import os
from collections.abc import Mapping
from itertools import accumulate, groupby
from pathlib import Path

import streamlit as st

from core.errors import DataError
from pages.site import share
from pages.site.workshop import run_sheet, steps
from pages.ui import text
from pages.ui.links import controls
from pages.ui.links.keys import Key, Page
from pages.ui.links.link import Link
from pages.ui.links.settings import PROJECTOR, Switch

SHORT = Switch("short", "Short cut", False)

PAGE = Page(name="workshop", title="Workshop", question="Teach a workshop", keys=(Key(SHORT.key),))


def show(link: Link) -> None:
    path = Path(os.environ.get("STATLEARN_WORKSHOP") or Path(__file__).parents[2] / "workshop.toml")
    try:
        source = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise DataError(
            f"The workshop file “{path.name}” can't be read. Check its path, and save it as UTF-8."
        ) from error
    with st.spinner("Computing the answers…"):
        everything = steps.read(source)

    def address(step: steps.Step, query: Mapping[str, str]) -> str:
        projector = {"big": "1"} if link.get(PROJECTOR) else {}
        return share.address(step.page.name, {**query, **projector})

    timed = [(step, step.short if link.get(SHORT) else step.minutes) for step in everything]
    chosen = [(step, minutes) for step, minutes in timed if minutes]
    starts = accumulate((minutes for _, minutes in chosen), initial=0)
    slots = [
        run_sheet.Slot(step, start, minutes, address(step, step.query))
        for (step, minutes), start in zip(chosen, starts, strict=False)
    ]

    st.markdown(
        f"{text.count(len(slots), 'step')} in **{sum(slot.minutes for slot in slots)} minutes**. "
        "For each: open the scene, have everyone **predict** before touching anything, let them try it, then reveal."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.field(link, SHORT, label=f"The {sum(step.short or 0 for step in everything)}-minute cut")
        sheet = run_sheet.write(slots)
        st.download_button(
            "Run sheet to print", sheet, "run-sheet.html", "text/html", on_click="ignore", icon=":material/print:"
        )

    for page, group in groupby(enumerate(slots, 1), key=lambda numbered: numbered[1].step.page):
        st.header(f"{page.title}: “{page.myth}”?", anchor=False)
        for place, slot in group:
            step = slot.step
            with st.container(border=True):
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.markdown(f"**{place}.** {text.safe(step.question)}", width="stretch")
                    st.link_button(f"Open scene {place}", slot.url, icon=":material/open_in_new:")
                with st.expander("Reveal", type="compact"):
                    st.markdown(
                        "".join(f"**{part}**" if at % 2 else text.safe(part) for at, part in enumerate(step.reveal))
                    )
                    if step.answer_query:
                        st.link_button(
                            f"Open scene {place} after the change", address(step, step.answer_query), type="tertiary"
                        )
                with st.expander("Presenter notes", type="compact"):
                    st.markdown(f"{slot.timing}. {text.safe(step.notes)}")
