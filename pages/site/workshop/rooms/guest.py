"""A guest's screen. It is drawn for a whole room at once, so it has few elements."""

from collections.abc import Sequence

import streamlit as st

from core.errors import DataError
from pages.ui import text

from .. import experiment, play, summary
from ..experiment import Participants
from ..guesses import Guess, Stage
from ..steps import Slot
from . import answers, store
from .store import Room


def show(room: Room, slots: Sequence[Slot], secret: str) -> None:
    if room.ended or room.place > len(slots):
        if room.ended:
            st.info("The presenter has ended this room. You can go on in the lessons, or take the steps on your own.")
        revealed = {place for place, stage in room.stages.items() if stage is Stage.REVEAL}
        summary.show(slots, _own_guesses(room, slots), revealed)
    elif room.place == 0:
        st.html(
            f'<div class="step-heading" data-showing="lobby"><p>Room {room.code}</p><h2>You\'re in</h2></div>'
            "<p>The first question appears here when the presenter starts. Nobody sees who guessed what.</p>"
            "<p>The room and its answers expire after a day.</p>"
        )
    else:
        _step(room, slots, secret)


def _step(room: Room, slots: Sequence[Slot], secret: str) -> None:
    slot, seat, problem = slots[room.place - 1], room.seat or 0, ""
    step, stage = slot.step, room.stage
    try:
        if given := play.locked_in(step):
            store.answer(room.code, secret, slot.place, given.write())
    except DataError as error:
        problem = text.safe(error)
    if stage is Stage.REVEAL:
        members = answers.everybody(room, slot)
    else:
        guess = _own_guesses(room, slots).get(slot.place)
        members = Participants({seat: guess} if guess else {}, room.seed, is_room=True)
        if step.asked and not guess:
            stage = Stage.GUESS  # also for those who come when the others are trying
        elif step.pool:
            experiment.result_of(step, step.pool, members.settings(step, seat))  # now, so that the reveal needn't
            stage = stage if step.pool.by_hand else Stage.TRY  # one's own sample doesn't give the answer away
    with play.show(slot, len(slots), stage, members, seat):
        if stage is Stage.GUESS and not members.guesses:
            play.form(step)
        if problem:
            st.warning(problem)
        if stage is not Stage.GUESS:
            play.lesson_link(step)


def _own_guesses(room: Room, slots: Sequence[Slot]) -> dict[int, Guess]:
    stored = store.answers_of(room.code, room.seat or 0)
    kinds = {place: slots[place - 1].step.asked for place in stored}
    return {place: guess for place, kind in kinds.items() if kind and (guess := kind.read(stored[place]))}
