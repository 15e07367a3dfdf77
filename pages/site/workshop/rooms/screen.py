"""The page at /workshop?room=CODE, which is the presenter's or a guest's according to the browser."""

import streamlit as st

from core.errors import DataError
from pages.ui import streamlit_internals, text, turns
from pages.ui.charts import display
from pages.ui.links import controls, state
from pages.ui.links.link import Link
from pages.ui.links.settings import PROJECTOR

from .. import address, steps
from ..memory import ROOM, Memory
from . import guest, joining, presenter, store, watcher


def show(link: Link, memory: Memory) -> None:
    code = link.get(address.ROOM)
    if memory.secret is None:
        st.markdown(f"Opening room **{code}**…")
        return
    try:
        room = store.enter(code, memory.secret, str(st.context.ip_address))
    except DataError as error:
        st.warning(text.safe(error))
        joining.join()
        controls.button(link, "Go through the steps on your own", address.only())
        return
    memory.set(ROOM, "" if room.ended else code)
    _follow(code, memory.secret)
    if not room.is_presenter:
        joining.leave(memory)


@st.fragment
def _follow(code: str, secret: str) -> None:
    """Draws the room. It reruns alone for a guess, for a slider, and when the presenter moves on."""
    with turns.taking_one():
        _draw(code, secret)


def _draw(code: str, secret: str) -> None:
    if streamlit_internals.is_fragment_run():
        link = state.receive(address.PAGE)
        display.LARGE.set(link.get(PROJECTOR))
        if link.get(address.ROOM) != code:
            st.rerun()
    try:
        room = store.revisit(code, secret)
        if room is None:
            watcher.stop()
            has_expired = "This room has expired: rooms last a day. Ask the presenter for a new code."
            st.info("This room has ended. Ask the presenter for a new code." if store.status(code) else has_expired)
            return
        version = room.version
        watcher.watch(code, lambda status: status.version == version)
        slots = steps.path(steps.read(room.workshop), room.short)
        if room.is_presenter:
            presenter.show(room, slots, secret)
        else:
            guest.show(room, slots, secret)
    except DataError as error:
        st.warning(text.safe(error))


def current(memory: Memory) -> store.Room | None:
    """The open room that this browser is in, if any."""
    try:
        room = store.revisit(memory.get(ROOM), memory.secret) if memory.secret and memory.get(ROOM) else None
    except DataError:
        return None  # the room's own page says what is wrong
    if room is None or room.ended:
        memory.set(ROOM, "")
        return None
    return room
