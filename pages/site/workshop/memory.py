"""What a browser remembers across reloads and restarts, without cookies and outside the address."""

import secrets
from collections.abc import Mapping
from pathlib import Path

import streamlit as st

from pages.ui import scripts

ROOM = "room"  # the code of the room that it was last in
_SECRET = "secret"
_SCRIPT = Path(__file__).with_name("memory.js")
_MOST_TEXTS, _LONGEST_TEXT = 1_000, 300


class Memory:
    """Texts by name. Until the browser has replied, it holds only what this session has set."""

    def __init__(self) -> None:
        self._question = secrets.token_hex(4)  # tells a reply to this session from one to a server since restarted
        self._offered = {_SECRET: secrets.token_urlsafe(18)}
        self._stored: dict[str, str] | None = None
        self._changes: dict[str, str] = {}

    @property
    def secret(self) -> str | None:
        """Identifies the browser to a room. None until it has replied."""
        return None if self._stored is None else self._stored.get(_SECRET, self._offered[_SECRET])

    def get(self, name: str) -> str:
        return self._changes.get(name, (self._stored or {}).get(name, ""))

    def set(self, name: str, text: str) -> None:
        """An empty text deletes it."""
        if text != self.get(name):
            self._changes[name] = text

    def take(self, reply: object) -> None:
        if self._stored is None and isinstance(reply, Mapping) and reply.get("question") == self._question:
            texts = reply["texts"] if isinstance(reply.get("texts"), Mapping) else {}
            kept = list(texts.items())[:_MOST_TEXTS]
            self._stored = {name: text[:_LONGEST_TEXT] for name, text in kept if isinstance(text, str) and text}

    def exchange(self, only_with: str = "") -> None:
        """Has the browser store the changes, and send what it holds if it hasn't yet. Call it once, after any change.

        A reply costs a second run. With `only_with`, a browser that has no text of that name is left alone.
        """
        question = self._question if self._stored is None else ""
        data = {"offered": self._offered, "changes": self._changes, "question": question, "onlyWith": only_with}
        scripts.mount(_SCRIPT, data, on_reply_change=lambda: None)


def recall() -> Memory:
    if "_memory" not in st.session_state:
        st.session_state["_memory"] = Memory()
    memory: Memory = st.session_state["_memory"]
    if memory.secret is None:
        memory.take((st.session_state.get(scripts.key(_SCRIPT)) or {}).get("reply"))
    return memory
