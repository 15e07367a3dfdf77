"""Home: what this is, and how the lessons connect."""

import streamlit as st

from pages.site import shell, thumbnails
from pages.ui.links.keys import LESSONS, PAGES

ACROSS = 3

shell.begin()
st.markdown(
    "One idea, in six lessons with a slider each. Choose a **loss**, and the best predictor is the one with the least "
    "average loss, or **risk**. **Least squares** estimates it from data, and **overfits** when it is too flexible. "
    "**Ridge** reins it in, **Bayes** says how sure it is, and a **decision** puts the costs back in."
)
lessons = list(LESSONS.values())
for first in range(0, len(lessons), ACROSS):
    for place, column in enumerate(st.columns(ACROSS, border=True), first):
        with column:
            page = lessons[place]
            st.page_link(page.script, label=f"**{place + 1}. {page.title}**")
            thumbnails.show(page)
            st.markdown(page.question)
with st.container(horizontal=True):
    st.page_link(PAGES["data"].script, label="Try it on your own file", icon=":material/upload_file:")
    st.page_link(PAGES["workshop"].script, label="Teach a workshop with it", icon=":material/co_present:")
