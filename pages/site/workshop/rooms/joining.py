"""The ways into a room and out of it."""

from contextlib import suppress
from functools import partial

import streamlit as st

from core.errors import DataError
from pages.ui import text
from pages.ui.links import state

from .. import address
from ..memory import ROOM, Memory
from . import database, store


def start(memory: Memory, workshop: str, short: bool) -> None:
    """The button that starts a room with this workshop file's text."""
    secret = memory.secret
    pressed = st.button("Start a room", type="primary", disabled=secret is None, on_click=state.later())
    try:
        if pressed and secret:
            _go_to(store.start(secret, workshop, short))
    except DataError as error:
        st.warning(text.safe(error))


def own_rooms(memory: Memory) -> None:
    """Links to the rooms that this browser has started, and to the answers of those that it has ended."""
    with suppress(DataError, OSError):  # starting a room says what is wrong
        if memory.secret and database.path().exists():
            for code in store.presented_by(memory.secret):
                address.link(f"Your room **{code}**", {address.ROOM.key: code}, icon=":material/co_present:")
            for code in store.presented_by(memory.secret, ended=True):
                address.link(f"Answers of room **{code}**", {address.ROOM.key: code}, icon=":material/table:")


def join() -> None:
    with st.form("join", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        entered = st.text_input(address.ROOM.label, key="code", autocomplete="off", width=130)
        pressed = st.form_submit_button("Join", on_click=state.later())
    if pressed and (code := address.ROOM.parse(entered)):
        _go_to(code)
    elif pressed:
        st.warning(f"Type the {store.CODE_LENGTH} letters on the presenter's screen.")


def leave(memory: Memory) -> None:
    st.button("Leave the room", type="tertiary", on_click=state.later(partial(_leave, memory)))


def way_back(code: str) -> None:
    address.link(f"**Back to room {code}**", {address.ROOM.key: code}, icon=":material/groups:")


def delete(code: str, secret: str) -> None:
    try:
        store.delete(code, secret)
    except DataError as error:
        st.toast(text.safe(error))
    else:
        state.visit().change(address.PAGE, address.only())


def _go_to(code: str) -> None:
    state.visit().change(address.PAGE, address.only(room=code))
    st.rerun()


def _leave(memory: Memory) -> None:
    memory.set(ROOM, "")
    state.visit().change(address.PAGE, address.only())
