"""A room's stored answers, as a class and as a table to download."""

from collections.abc import Sequence
from urllib.parse import urlencode

import pandas as pd

from core import tables

from .. import guesses
from ..classes import Class
from ..guesses import Choices
from ..steps import Slot
from . import store
from .store import Room

_COLUMNS = ("step", "lesson", "question", "guest", "guess", "answer", "right", "own_settings")


def everybody(room: Room, slot: Slot) -> Class:
    stored = store.answers_at(room.code, slot.place)
    read = {seat: guess for seat, written in stored.items() if (guess := guesses.read(slot.step.asked, written))}
    return Class(read, room.seed, is_room=True)


def to_csv(room: Room, slots: Sequence[Slot]) -> bytes:
    """A row for each answer. A guest has the same number in every step."""
    rows = []
    for slot in slots:
        step, asked, members = slot.step, slot.step.asked, everybody(room, slot)
        if asked is None:
            continue
        for seat, guess in members.guesses.items():
            values = guess.value, asked.answer
            given, answer = map(asked.show, values) if isinstance(asked, Choices) else values
            right, own = int(asked.is_right(guess.value)), urlencode(members.settings(step, seat))
            rows.append((slot.place, step.page.name, step.question, seat, given, answer, right, own))
    return tables.to_csv(pd.DataFrame(rows, columns=_COLUMNS))
