"""Taking a file in: the uploader, what the reader assumed, and the overrides. A failed read changes nothing."""

import gc
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from core import tables
from core.errors import DataError
from pages.ui import text
from pages.ui.links import state

from . import upload
from .upload import Upload

TABLE, NEW_ROWS = "table", "new-rows"
PASTED = "pasted.txt"
_CHOICES: dict[str, tuple[str, Mapping[str, Any]]] = {
    "separator": ("Separator", tables.SEPARATORS),
    "decimal": ("Decimal mark", {"Point": ".", "Comma": ","}),
    "encoding": ("Encoding", tables.ENCODINGS),
    "day_first": ("Date order", {"Day first": True, "Month first": False}),
}


@dataclass(frozen=True)
class _Attempt:
    """The latest file offered. Overrides apply to it even if it couldn't be read, since they may be the way out."""

    name: str
    data: bytes
    options: Mapping[str, Any]
    error: str = ""


def held(slot: str) -> Upload | None:
    return upload.shelf().get(slot)


def uploader(slot: str, label: str) -> None:
    """Also reads whatever has been offered since the last run, here, where progress can be shown."""
    if file := upload.take(f"{slot}-file-{_generation(slot)}"):
        _accept(slot, *file)
    if attempt := upload.shelf().get(f"{slot}-pending"):
        with st.spinner("Reading the file…", show_time=True):
            _read(slot, attempt)
            main, new = held(TABLE), held(slot)
            if slot == NEW_ROWS and main and new and new.data is attempt.data and new.table.questions:
                # A few new rows can be ambiguous where the file that they follow was not.
                settled = {"decimal": main.table.decimal, "day_first": main.table.day_first}
                _read(slot, replace(attempt, options=_given(settled | dict(attempt.options))))
            del upload.shelf()[f"{slot}-pending"]
    st.file_uploader(label, key=f"{slot}-file-{_generation(slot)}", max_upload_size=tables.MAX_BYTES // 2**20)


def paste_box() -> None:
    with st.expander("Or paste cells"), st.form("paste", border=False):
        st.text_area("Cells copied from a spreadsheet, with their header row", key="pasted")
        st.form_submit_button(
            "Use these cells", on_click=lambda: _accept(TABLE, PASTED, st.session_state["pasted"].encode())
        )


def _accept(slot: str, name: str, data: bytes) -> None:
    st.session_state[f"{slot}-generation"] = _generation(slot) + 1  # fresh widgets for a fresh file
    upload.shelf()[f"{slot}-pending"] = _Attempt(name, data, {})


def forget() -> None:
    upload.shelf().clear()
    state.forget_file_choices()
    state.use_everywhere(state.SIMULATED)
    gc.collect()


def report(slot: str) -> None:
    """Why the latest file was refused, what was assumed about the current one, and the overrides."""
    attempt: _Attempt | None = upload.shelf().get(f"{slot}-attempt")
    if attempt is None:
        return
    current = held(slot)
    if attempt.error:
        kept = f" “{current.name}” is still in use, as it was read before." if current else ""
        st.error(text.safe(attempt.error + kept))
    questions = current.table.questions if current else ()
    for question in questions:
        st.warning(text.safe(question))
    if current and (notes := [note for note in current.table.notes if note not in questions]):
        st.markdown("\n".join(f"- {text.safe(note)}" for note in notes))
    read_as = current.table if current and current.data is attempt.data else None
    if read_as and len(read_as.sheets) > 1:
        sheets = read_as.sheets
        st.selectbox("Sheet", sheets, sheets.index(read_as.sheet or sheets[0]), **_bind(slot, "sheet"))
    st.caption(text.safe(_assumed(read_as)) if read_as else "If the file is a table, these may help:")
    with st.popover("Change how it is read"):
        _overrides(slot, attempt)


def _overrides(slot: str, attempt: _Attempt) -> None:
    for name, (label, choices) in _CHOICES.items():
        shown = {None: "Automatic"} | {value: words for words, value in choices.items()}
        place = list(shown).index(attempt.options.get(name))
        st.selectbox(label, list(shown), place, shown.__getitem__, placeholder="Automatic", **_bind(slot, name))
    row, bound = attempt.options.get("header_row"), _bind(slot, "header_row")
    st.number_input("Header row (0 for none)", 0, 10_000, row, 1, placeholder="Automatic", **bound)
    st.toggle("Keep a totals row", attempt.options.get("keep_totals", False), **_bind(slot, "keep_totals"))


def _assumed(table: tables.Table) -> str:
    parts = [] if table.header_row is None else [f"header row: {table.header_row or 'none'}"]
    for name, (label, choices) in _CHOICES.items():
        if (used := getattr(table, name)) is not None:
            parts.append(f"{label.lower()}: {next((words for words, value in choices.items() if value == used), used)}")
    return f"Read with {'; '.join(parts)}." if parts else "Read with the file's own column types."


def _bind(slot: str, name: str) -> dict[str, Any]:
    key = f"{slot}-{name}-{_generation(slot)}"

    def changed() -> None:
        latest = upload.shelf()[f"{slot}-attempt"]
        options = _given({**latest.options, name: st.session_state[key]})
        upload.shelf()[f"{slot}-pending"] = replace(latest, options=options)

    return {"key": key, "on_change": changed}


def _read(slot: str, attempt: _Attempt) -> None:
    shelf, previous = upload.shelf(), held(slot)
    try:
        table = tables.read(attempt.data, attempt.name, **attempt.options)
    except DataError as error:
        shelf[f"{slot}-attempt"] = replace(attempt, error=str(error))
        return
    shelf[f"{slot}-attempt"], shelf[slot] = (
        replace(attempt, error=""),
        Upload(attempt.name, attempt.data, attempt.options, table),
    )
    if slot == TABLE:
        if previous and list(previous.table.frame) != list(table.frame):
            state.forget_file_choices()
        state.use_everywhere(state.FILE)
        del previous
        gc.collect()  # the old table and its cache refer to each other


def _given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _generation(slot: str) -> int:
    return st.session_state.get(f"{slot}-generation", 0)
