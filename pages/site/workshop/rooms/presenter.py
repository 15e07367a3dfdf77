"""The presenter's screen, which is on the projector: it shows no answer before the guests' screens do."""

import math
import time
from collections.abc import Sequence
from functools import partial
from html import escape

import streamlit as st

from core.errors import DataError
from pages.site import share
from pages.ui import downloads, text
from pages.ui.links import controls, state

from .. import address, play
from ..experiment import Participants
from ..guesses import Stage
from ..steps import Slot
from . import answers, store, watcher
from .store import Room


def show(room: Room, slots: Sequence[Slot], secret: str) -> None:
    if room.ended:
        st.info(f"Room {room.code} has ended. Its answers can be downloaded for {_time_left(room)}.")
        _download(room, slots)
        controls.button(state.link(address.PAGE), "All steps", address.only(), key="all-steps")
        return
    slot = slots[room.place - 1] if 1 <= room.place <= len(slots) else None
    with st.container(horizontal=True, vertical_alignment="center", key="console"):
        _moves(room, len(slots), slot, secret)
        _attendance(room.code, bool(slot and slot.step.asked))
        _menu(room, slots, secret)
    if slot:
        _step(room, slots, slot)
    elif room.place == 0:
        _invitation(room)
    else:
        _results(room, slots)


def _step(room: Room, slots: Sequence[Slot], slot: Slot) -> None:
    members = answers.everybody(room, slot) if room.stage is Stage.REVEAL else Participants({}, room.seed, is_room=True)
    with play.show(slot, len(slots), room.stage, members, None):
        if room.stage is Stage.GUESS:
            st.html(f'<div class="step-panel projected">{play.prompt(slot.step)}</div>')
            _invitation(room, "small")
        else:
            play.lesson_link(slot.step)
    play.notes(slot)


def _moves(room: Room, count: int, slot: Slot | None, secret: str) -> None:
    def button(label: str, place: int, stage: Stage | None = None, *, first: bool = False, off: bool = False) -> None:
        # The key says where the room stood, so the second half of a double click does nothing.
        key, kind = f"move-{label}-{room.version}", "primary" if first else "secondary"
        if st.button(label, key=key, type=kind, disabled=off):  # type: ignore[arg-type]
            store.move(room.code, secret, place, stage)
            st.rerun()

    place, stage = room.place, room.stage
    button("Back", place - 1, off=place == 0)
    if slot and stage is Stage.REVEAL:
        button("Hide again", place, Stage.GUESS)
    elif slot:
        button("Let them try", place, Stage.TRY, off=stage is Stage.TRY)
    if slot:
        button("Reveal", place, Stage.REVEAL, first=stage is not Stage.REVEAL, off=stage is Stage.REVEAL)
    button("Next" if place else "Start", place + 1, first=not slot or stage is Stage.REVEAL, off=place > count)


@st.fragment
def _attendance(code: str, is_asking: bool) -> None:
    """Shows how many have joined and answered. It is a fragment, so that an answer doesn't redraw the chart."""
    try:
        shown = store.status(code)
    except DataError:
        return  # the watcher tries again
    if shown is None:
        watcher.stop()
        return
    watcher.watch(code, lambda status: status == shown)
    answered = f" · <b>{shown.answered}</b> answered" if is_asking else ""
    st.html(f'<p class="attendance"><b>{shown.joined}</b> joined{answered}</p>')


def _menu(room: Room, slots: Sequence[Slot], secret: str) -> None:
    with st.popover(f"Room **{room.code}**", key="room-menu", on_change=state.later()) as menu:
        if menu.open:
            _invitation(room, "medium")
            _download(room, slots)
            _end(room, secret)


def _invitation(room: Room, size: str = "large") -> None:
    url, code, remark = address.for_phones(share.address(address.PAGE.name, {address.ROOM.key: room.code}))
    expiry = f"<p>No account and no name. The room expires after a day: in {_time_left(room)}.</p>"
    st.html(
        f'<div class="invitation {size}"><img src="{code}" alt="QR code of the room\'s link"><div>'
        f'<p>Scan, or open</p><p class="link">{escape(url)}</p><p class="code">{room.code}</p>'
        f"{'' if size == 'small' else expiry}</div></div>"
    )
    if remark and size != "small":
        st.caption(remark)


def _results(room: Room, slots: Sequence[Slot]) -> None:
    rows = []
    for slot in slots:
        values = [guess.value for guess in answers.everybody(room, slot).guesses.values()]
        if slot.step.asked and values and room.stages.get(slot.place) is Stage.REVEAL:
            right = sum(map(slot.step.asked.is_right, values))
            rows.append((f"**{slot.place}.** {text.safe(slot.step.question)}", f"{right}\u00a0of\u00a0{len(values)}"))
    st.header("How the room did", anchor=False)
    st.markdown(text.table(("Step", "Right"), rows) if rows else "No step was both answered and revealed.")
    st.markdown(f"Guests see their own summaries. To download the answers or end the room, open **Room {room.code}**.")


def _download(room: Room, slots: Sequence[Slot]) -> None:
    downloads.button("Answers as CSV", f"room-{room.code}.csv", partial(answers.to_csv, room, slots), "text/csv")


def _end(room: Room, secret: str) -> None:
    with st.expander("End the room…"):
        st.markdown("Guests get their summaries, and nobody can join or answer. You can still download the answers.")
        if st.button("End the room", type="primary"):
            store.end(room.code, secret)
            st.rerun()


def _time_left(room: Room) -> str:
    hours = (room.expires - time.time()) / 3600
    return text.count(round(hours), "hour") if hours > 1 else text.count(math.ceil(60 * hours), "minute")
