"""A visitor's own table: held in memory, in their session alone, and freed when they have left."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from core import tables
from pages.ui import streamlit_internals
from pages.ui.cache import Memo

TABLE = "table"  # its place on the shelf
_MEMO_BYTES = 600 * 2**20  # room for the largest table's design and what is fitted to it


@dataclass(frozen=True, eq=False)
class Upload:
    """The bytes are kept so that the file can be read again with other `options`."""

    name: str
    data: bytes
    options: Mapping[str, Any]
    table: tables.Table
    choices: Mapping[str, str] = field(default_factory=dict)  # the options as a link writes them
    memo: Memo = field(default_factory=lambda: Memo(_MEMO_BYTES))


def read(name: str, data: bytes, options: Mapping[str, Any], choices: Mapping[str, str]) -> Upload:
    return Upload(name, data, options, tables.read(data, name, **options), choices)


def shelf() -> dict[str, Any]:
    """This visitor's files. Whatever is put here is dropped after they leave."""
    if "_shelf" not in st.session_state:
        held: dict[str, Any] = {}
        st.session_state["_shelf"] = held
        streamlit_internals.after_leaving(held.clear)
    return st.session_state["_shelf"]


def current() -> Upload | None:
    return st.session_state.get("_shelf", {}).get(TABLE)


def take(widget_key: str) -> tuple[str, bytes] | None:
    """The name and bytes of the file in an uploader. Streamlit's own copy is dropped."""
    if (file := st.session_state.get(widget_key)) is None:
        return None
    streamlit_internals.drop_uploaded_files()
    return file.name, file.getvalue()
