"""A second file, of rows to predict. It stays on the visitor's shelf, for whichever page predicts next."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from core import tables
from core.errors import DataError
from pages.ui import text
from pages.ui.links import state
from pages.ui.links.keys import Key, Page

from . import intake, reading, upload

_NEW_ROWS = "new-rows"
# The new rows have reading choices of their own, which aren't in the page's address.
_READING = Page(name=_NEW_ROWS, title="", question="", keys=tuple(Key(key.name) for key in reading.KEYS))


@dataclass(eq=False)
class File:
    """Keeps its latest reading, since a change of the fit alone needs no other."""

    name: str
    data: bytes
    read_with: object = None
    table: tables.NewTable | None = None
    predicted: Any = None  # for a page to keep its results in; another reading drops them

    def read(self, schema: tables.Schema) -> tables.NewTable:
        options = reading.options(state.link(_READING))
        if self.table is None or self.read_with != (schema, options):
            self.table = self.predicted = None
            with upload.reading(self.name, self.data):
                cap = upload.most_memory(self.data)
                table = tables.read_like(self.data, self.name, schema, max_memory=cap, **options)
            self.read_with, self.table = (schema, options), table
        return self.table


def offer(label: str, show: Callable[[File], None]) -> None:
    """An uploader, and then `show` for its file, which may raise DataError."""
    shelf = upload.shelf()
    if taken := upload.take(intake.widget_key(_NEW_ROWS)):
        intake.renew_widgets()
        state.visit().addresses.replace(_READING, {})
        shelf[_NEW_ROWS] = File(*taken)
    st.file_uploader(label, key=intake.widget_key(_NEW_ROWS))
    if (file := shelf.get(_NEW_ROWS)) is None:
        return
    with st.container():
        try:
            show(file)
        except DataError as error:
            st.warning(text.safe(f"“{file.name}” can't be predicted. {error}"))
    reading.form(state.link(_READING), file.table)
    st.button(f"Remove “{text.safe(file.name)}”", on_click=state.later(partial(shelf.pop, _NEW_ROWS, None)))
