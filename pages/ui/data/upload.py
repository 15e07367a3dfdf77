"""A visitor's own table: held in memory, in their session alone, and freed when they have left."""

import gc
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core import tables
from pages.ui.cache import Memo

_MEMO_BYTES = 600 * 2**20  # room for the largest table's design and what is fitted to it


@dataclass(frozen=True, eq=False)
class Upload:
    """The bytes are kept so that the file can be read again with other `options`."""

    name: str
    data: bytes
    options: Mapping[str, Any]
    table: tables.Table
    memo: Memo = field(default_factory=lambda: Memo(_MEMO_BYTES))


def shelf() -> dict[str, Any]:
    """This visitor's files. Whatever is put here is dropped after they leave."""
    if "_shelf" not in st.session_state:
        held: dict[str, Any] = {}
        st.session_state["_shelf"] = held
        if (context := get_script_run_ctx()) and runtime.exists():
            threading.Thread(target=_clear_after_leaving, args=(context.session_id, held), daemon=True).start()
    return st.session_state["_shelf"]


def current() -> Upload | None:
    return st.session_state.get("_shelf", {}).get("table")


def take(widget_key: str) -> tuple[str, bytes] | None:
    """The name and bytes of the file in an uploader. Streamlit's own copy is dropped."""
    if (file := st.session_state.get(widget_key)) is None:
        return None
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)
    return file.name, file.getvalue()


def _clear_after_leaving(session_id: str, held: dict[str, Any]) -> None:
    """Streamlit keeps a dropped session for reconnection, but expires it only when some later visitor leaves."""
    server, patience = runtime.get_instance(), st.get_option("server.disconnectedSessionTTL")
    last_seen = time.monotonic()
    while time.monotonic() - last_seen <= patience:
        time.sleep(1)
        if server.is_active_session(session_id):
            last_seen = time.monotonic()
    held.clear()
    server.uploaded_file_mgr.remove_session_files(session_id)
    server.media_file_mgr.clear_session_refs(session_id)  # download buttons refer to the table
    server.media_file_mgr.remove_orphaned_files()
    gc.collect()
