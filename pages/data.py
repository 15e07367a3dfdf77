"""Your data: upload a table once, and every lesson uses it."""

from contextlib import suppress

import streamlit as st

from core import columns, tables
from core.errors import DataError
from pages.site import shell
from pages.ui import text
from pages.ui.data import classification, intake, regression
from pages.ui.data.upload import Upload
from pages.ui.links import controls, state
from pages.ui.links.keys import LESSONS, REGRESSION
from pages.ui.links.link import Link

PREVIEW_ROWS = 50

shell.begin()
st.markdown(
    "CSV, TSV or text, Excel, OpenDocument or Parquet, with a row per observation. Already have a model? "
    "A column of labels and one of predicted probabilities are enough for **Decisions**."
)
intake.uploader(intake.TABLE, "Choose a file")
st.caption(
    f"Up to {tables.MAX_ROWS:,} rows and {tables.MAX_COLUMNS:,} columns. On a hosted copy of this app your file goes "
    "to that server. It is held in memory for you alone, is never written to disk or put in a link, and is freed "
    "about two minutes after you leave."
)
intake.paste_box()


def roles(file: Upload, page: str) -> None:
    """The lesson's own settings, so that what is chosen here is what it opens with."""
    lesson = LESSONS[page]
    link = Link(lesson, state.written(lesson), file)
    if link.written.get("data") != state.FILE:
        st.markdown("These lessons are on a sample now.")
        controls.button(link, "Use my file", {"data": state.FILE}, key=f"use-{page}")
        return
    problem = ""
    warnings: tuple[str, ...] = ()
    try:
        used = regression.read(link, several=True) if lesson.task == REGRESSION else classification.read(link)
        assert not isinstance(used, classification.Simulated)
        warnings = (*used.design.notes, *used.cautions)
    except DataError as error:
        problem = str(error)
    if lesson.task == REGRESSION and not problem:
        with suppress(DataError):  # the one-input lessons explain for themselves when there is no such input
            regression.read(link)
    for key in ("y", "pos", "neg", "model", "score", "recal", "x", "x1", "order"):
        if key in link.read:
            controls.field(
                link, link.read[key][0], **({"label": "Input of the one-input lessons"} if key == "x1" else {})
            )
    if problem:
        st.info(text.safe(problem))
        return
    if warnings:
        st.warning("\n\n".join(map(text.safe, warnings)))
    with st.container(horizontal=True):
        for other in LESSONS.values():
            if other.task == lesson.task:
                st.page_link(other.script, label=other.title, icon=":material/arrow_forward:")


if file := intake.held(intake.TABLE):
    frame = file.table.frame
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"**{text.safe(file.name)}**: {text.count(len(frame), 'row')}, {text.count(frame.shape[1], 'column')}"
        )
        st.button("Return to the samples", on_click=state.use_everywhere, args=(state.SIMULATED,))
        st.button("Forget this file", on_click=intake.forget)
intake.report(intake.TABLE)
if file:
    left, right = st.columns([3, 2])
    left.dataframe(frame.head(PREVIEW_ROWS), hide_index=True, height=280, alt="The first rows of your table")
    described = file.memo.get("described", lambda: columns.describe(frame))
    right.dataframe(described, hide_index=True, height=280, alt="Each column's type and its number of missing values")
    left, right = st.columns(2, gap="large")
    with left:
        st.header("Predict a number", anchor=False)
        roles(file, "ridge")
    with right:
        st.header("Decide between classes", anchor=False)
        roles(file, "decisions")
