"""The lecturer's pages: a homework's links and results, and the results of hand-in files alone."""

from functools import partial

import streamlit as st

from core.errors import DataError
from pages.site import share
from pages.ui import downloads, streamlit_internals, text
from pages.ui.data import upload
from pages.ui.links import state

from .. import address, file
from ..memory import Memory
from . import dropped, limits, links, results, setting, store, terms
from .dropped import LeftOut, Pile
from .hand_in import Work
from .terms import Homework

_MOST_NAMED = 100


def show(memory: Memory, homework: Homework, source: str | None, secret: str) -> None:
    """Draws the lecturer's page of a homework: its links, its results, the uploader, and sign out and delete.

    `source` is the text of its workshop file, as `store.steps_for` gives it: "" if deleted, and None if lost.
    """
    st.header(text.safe(homework.title), anchor=False)
    if source == "":
        st.info("This homework has been deleted, with all that the server had of it.")
        address.link("Mark hand-in files", {links.HOMEWORK.key: links.FILES}, icon=":material/upload_file:")
        return
    st.markdown(f"It {'closes' if homework.is_open else 'closed'} on **{links.moment(homework.closes)}**.")
    above, below = st.container(), st.container()
    with below:
        st.subheader("Hand-in files", anchor=False)
        st.markdown("Drop students' files, or your course platform's zip of them, to add what the server lacks.")
        pile = _drop_files(homework.code)
        handed_in, left_out = pile.sorted_for(homework)
        _name(left_out)
    with above:
        source = source or _brought_back(homework, pile)
        if source is None:
            st.warning(
                "The server has lost this homework. Drop its workshop file below: the students' link then works again, "
                "and their browsers send their answers when they next open it."
            )
        else:
            works = dropped.together(_stored(homework), handed_in)
            with st.expander("The links, and the workshop file", expanded=not works):
                _links(homework, source, secret)
            st.button("Refresh", icon=":material/refresh:", on_click=state.later())
            results.show(homework, source, works)
    _leave(memory, homework)


def show_files() -> None:
    """Draws the page that marks dropped hand-in files, which needs neither the database nor a private link."""
    st.header("Mark hand-in files", anchor=False)
    st.markdown(
        "Drop your students' hand-in files, or your course platform's zip of them, with the workshop file. "
        "They are marked here, and not stored."
    )
    pile = _drop_files(links.FILES)
    homework = pile.commonest()
    if homework is None:
        _name(pile.unread)
        if pile.workshops:
            st.info("That is the workshop file. Now drop the hand-in files.")
        return
    works, left_out = pile.sorted_for(homework)
    _name(left_out)
    st.subheader(text.safe(homework.title), anchor=False)
    source = pile.workshops[homework.workshop][1] if homework.workshop in pile.workshops else file.source()
    if terms.fingerprint(source) == homework.workshop:
        results.show(homework, limits.checked(source), works)
    else:
        read = text.count(len(works), "hand-in file")
        st.info(f"{read} read. To mark them, drop the workshop file that this homework was set with.")


def _stored(homework: Homework) -> list[Work]:
    """The students' work in the database. If that can't be read, it draws a warning and returns none."""
    try:
        return store.everybody(homework)
    except DataError as error:
        st.warning(f"Only hand-in files are counted. {text.safe(error)}")
        return []


def _brought_back(homework: Homework, pile: Pile) -> str | None:
    """Stores a lost homework again if its workshop file is in the pile, says so, and returns that text; else None."""
    if homework.workshop not in pile.workshops:
        return None
    _, source = pile.workshops[homework.workshop]
    store.keep(homework, limits.checked(source))
    st.success("The homework is back, under the same link.")
    return source


def _links(homework: Homework, source: str, secret: str) -> None:
    """Draws the students' link, the private link to the results, and the workshop file's download button."""
    query = links.query(homework, source)
    url = share.address(address.PAGE.name, query)
    reachable, remark = share.reachable(url)
    st.markdown("**For students.** Post this link on your course page.")
    st.code(reachable or url, language=None)
    if remark:
        st.caption(remark.replace("No QR code:", "Students can't use this link yet:"))
    st.markdown("**Private: keep it.** It opens these results on any computer, and it can't be sent to you again.")
    st.code(f"{reachable or url}&{address.RESULTS}={secret}", language=None)
    st.markdown(f"**The workshop file.** {setting.MAY_BE_LOST}")
    with st.container(horizontal=True, vertical_alignment="center"):
        downloads.button("Workshop file", "workshop.toml", source, "application/toml")
        address.link("Try it as a student", query | {address.SUMMARY.key: "1"}, icon=":material/school:")
    st.caption(f"{setting.NOT_FOR_EXAMS} The server deletes it {terms.KEPT_AFTER} days after it closes.")


def _drop_files(purpose: str) -> Pile:
    """Draws the uploader, and returns all that has been dropped on it. Each drop gets a new, empty uploader."""
    piles = upload.shelf().setdefault("hand-ins", {})
    pile, drops = piles.setdefault(purpose, Pile()), st.session_state.get("_drops", 0)
    if files := st.session_state.get(f"hand-ins-{drops}"):
        st.session_state["_drops"] = drops = drops + 1
        streamlit_internals.drop_uploaded_files()
        try:
            for each in files:
                pile.add(each.name, each.getvalue())
        except DataError as error:
            st.warning(text.safe(error))
    label = "Hand-in files, zips and the workshop file"
    st.file_uploader(label, accept_multiple_files=True, key=f"hand-ins-{drops}", on_change=state.later())
    if pile.opened:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"{text.count(len(pile.works), 'hand-in file')} read.", width="content")
            st.button("Clear the files", on_click=state.later(partial(piles.pop, purpose, None)))
    return pile


def _name(left_out: LeftOut) -> None:
    """Draws a warning that lists the files left out and why, if there are any."""
    if left_out:
        lines = [f"- {text.safe(f'“{name[-150:]}” {why}')}" for name, why in left_out[:_MOST_NAMED]]
        more = [f"- and {len(left_out) - _MOST_NAMED:,} more"] * (len(left_out) > _MOST_NAMED)
        st.warning("\n".join([f"**{text.count(len(left_out), 'file')} left out**", *lines, *more]))


def _leave(memory: Memory, homework: Homework) -> None:
    """Draws the buttons that sign this browser out of the homework, and that delete it from the server."""
    with st.expander("Delete this homework, or sign out of this computer"):
        st.markdown("On a shared computer, sign out. Only the private link brings you back, so keep it first.")
        st.button("Sign out", on_click=state.later(partial(setting.remember, memory, homework, "")))
        st.markdown(
            "Deleting removes the steps, the names and the answers from the server for good, and ends the students' "
            "link. Download the grade book first."
        )
        if st.button("Delete everything", on_click=state.later()):
            store.delete(homework)
            upload.shelf().get("hand-ins", {}).pop(homework.code, None)
            st.rerun()
