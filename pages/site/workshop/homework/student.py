"""A student's homework: giving a name, the steps, and handing in."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from core.errors import DataError
from pages.ui import downloads, text
from pages.ui.data import upload
from pages.ui.links import controls, state
from pages.ui.links.link import Link

from .. import address, alone, steps, summary
from ..memory import Memory
from ..steps import Slot
from . import hand_in, links, store, terms
from .hand_in import Work
from .notebook import Notebook
from .terms import Homework

_LOST = (
    "The server has lost this homework's steps. Tell your lecturer: they can bring them back with their private link "
    "and the workshop file, and this link then works again."
)


def show(link: Link, memory: Memory, homework: Homework, source: str | None, is_trial: bool) -> None:
    """Draws a student's page (the name form, a step, or their progress), and sends new answers to the server.

    `source` is as `store.steps_for` gives it. With `is_trial`, a lecturer's own try, nothing is sent.
    """
    link.get(address.SUMMARY)
    notebook = Notebook(memory, homework)
    work = notebook.work()
    if not source:
        st.header(text.safe(homework.title), anchor=False)
        st.info(_LOST if source is None else "This homework has been deleted, with all that the server had of it.")
        if work:
            st.markdown("Your own answers are still in this browser.")
            _hand_in(notebook, work)
        return
    everything = steps.read(source)
    slots, number = steps.path(everything, homework.short), link.get(address.step(len(everything)))
    if work is None:
        _welcome(notebook, homework, slots)
        return
    slots = [replace(slot, step=slot.step.for_seed(work.seed)) for slot in slots]
    slot = next((slot for slot in slots if slot.step.number == number and homework.is_open), None)
    if slot:
        alone.show(link, notebook, slots, slot, with_notes=False)
    work, problem = (work, "") if is_trial else _send(notebook, notebook.work() or work, source)
    if not slot:
        _progress(link, notebook, work, slots)
    if problem:
        st.warning(f"Your answers are safe in this browser, so submit your hand-in file. {text.safe(problem)}")


def _send(notebook: Notebook, work: Work, source: str) -> tuple[Work, str]:
    """Syncs the work with the server, both ways, and returns it with any problem in words.

    Each run sends whatever the server lacks, which also refills a database that was lost.
    """
    try:
        work = store.record(work, source)
    except DataError as error:
        return work, f"They haven't reached your lecturer: {error}"
    notebook.take_over(work)
    return work, ""


def _welcome(notebook: Notebook, homework: Homework, slots: Sequence[Slot]) -> None:
    """Draws the form that takes a name and starts the homework, and an uploader to resume it; or says it is closed."""
    st.header(text.safe(homework.title), anchor=False)
    if not homework.is_open:
        st.info(f"This homework closed on {links.moment(homework.closes)}.")
        return
    st.markdown(
        f"{text.count(len(slots), 'step')}, at your own pace, until **{links.moment(homework.closes)}**. "
        "Your first answer to each counts. You can stop, and go on later in this browser. "
        "It is for practice, not exams."
    )
    with st.form("student", border=False, width=420):
        entered = st.text_input("Your name or student number", max_chars=hand_in.LONGEST_NAME)
        st.caption(
            "The lecturer who set this sees it with your answers, and so can whoever runs this server. "
            f"Other students don't. The server deletes it {terms.KEPT_AFTER} days after the homework closes."
        )
        pressed = st.form_submit_button("Start", type="primary", on_click=state.later())
    if pressed and (name := terms.one_line(entered)):
        notebook.begin(name)
        state.visit().change(address.PAGE, alone.way_to(slots[0]))
        st.rerun()
    elif pressed:
        st.warning("Type your name or student number, so that your lecturer knows whose answers these are.")
    with st.expander("Started on another device?"):
        st.file_uploader("Download your hand-in file there, and give it here", key="resume", on_change=state.later())
        if given := upload.take("resume"):
            _resume(notebook, homework, *given)


def _resume(notebook: Notebook, homework: Homework, name: str, content: bytes) -> None:
    """Loads a hand-in file's work into this browser and reruns, or draws why it can't. `name` is the file's."""
    try:
        work = hand_in.read(content)
        if work.homework != homework:
            raise DataError(f"is for another homework, “{work.homework.title}”.")
    except DataError as error:
        st.warning(text.safe(f"“{name}” {error}"))
    else:
        notebook.take_over(work)
        st.rerun()


def _progress(link: Link, notebook: Notebook, work: Work, slots: Sequence[Slot]) -> None:
    """Draws how far the student is, the hand-in file, buttons to the steps and, once done or closed, the summary."""
    homework, asking = work.homework, [slot for slot in slots if slot.step.asked]
    read = {
        slot.place: asked.read(work.guesses.get(slot.step.name, "")) for slot in slots if (asked := slot.step.asked)
    }
    given = {place: guess for place, guess in read.items() if guess}
    left = [slot for slot in asking if slot.place not in given]
    st.header(text.safe(homework.title), anchor=False)
    st.markdown(
        f"**{text.safe(work.name)}**: {len(given)} of {len(asking)} answered. {'' if left else 'You have finished. '}"
        f"It {'closes' if homework.is_open else 'closed'} on {links.moment(homework.closes)}."
    )
    if left and homework.is_open:
        controls.button(link, f"Continue at step {left[0].place}", alone.way_to(left[0]), type="primary")
    _hand_in(notebook, work, is_next=not (left and homework.is_open))
    if homework.is_open:
        with st.container(horizontal=True):
            for slot in slots:
                icon = ":material/check:" if slot.place in given else None
                controls.button(link, f"Step {slot.place}", alone.way_to(slot), icon=icon)
    if not left or not homework.is_open:
        summary.show(slots, given, revealed=given)


def _hand_in(notebook: Notebook, work: Work, is_next: bool = True) -> None:
    """Draws the hand-in file's download, and a button that clears this browser. `is_next` says to hand in now."""
    with st.container(border=True):
        st.markdown(
            f"{'**Now hand it in.**' if is_next else 'When you have finished, hand it in.'} Submit this small file on "
            "your course platform, or send it to your lecturer, since the server's own copy may be lost."
        )
        stem = re.sub(r"\W+", "-", f"hand-in {work.homework.title[:30]} {work.name[:30]}").strip("-")
        downloads.button("My hand-in file", f"{stem}.json", partial(hand_in.write, work), "application/json")
    with st.expander("Not you, or on a shared computer?"):
        st.markdown("This removes the name and the answers from this browser. Download the hand-in file first.")
        st.button("Remove them from this browser", on_click=state.later(notebook.clear))
