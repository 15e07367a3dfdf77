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
        self.secret: str | None = None  # identifies the browser to a room
        self.question = secrets.token_hex(4)  # empty once it is answered
        self._offered = {_SECRET: secrets.token_urlsafe(18)}
        self._stored: dict[str, str] = {}
        self._changes: dict[str, str] = {}

    def get(self, name: str) -> str:
        return self._changes.get(name, self._stored.get(name, ""))

    def set(self, name: str, text: str) -> None:
        """Stores a text under a name. An empty text deletes it."""
        if text != self.get(name):
            self._changes[name] = text

    def starting_with(self, prefix: str) -> dict[str, str]:
        """The texts whose names start with `prefix`, by the rest of their names."""
        texts = self._stored | self._changes
        return {name.removeprefix(prefix): text for name, text in texts.items() if text and name.startswith(prefix)}

    def ask(self, only_with: str = "") -> None:
        """Asks the browser for its texts. Its reply costs a second run, so `only_with` names a text it must have."""
        data = {"offered": self._offered, "question": self.question, "onlyWith": only_with}
        # It stays on the page once it has replied, so that the browser keeps its reply for another session.
        asked = scripts.mount(_SCRIPT, data, on_reply_change=lambda: None)
        if self.question:
            self.take(asked.get("reply"))

    def take(self, reply: object) -> None:
        """Takes in the browser's reply. Of one repeated from an earlier session, only the secret is still good."""
        if isinstance(reply, Mapping) and isinstance(reply.get("texts"), Mapping):
            given = list(reply["texts"].items())[:_MOST_TEXTS]
            texts = {name: text[:_LONGEST_TEXT] for name, text in given if isinstance(text, str) and text}
            self.secret = texts.get(_SECRET, self._offered[_SECRET])
            if reply.get("question") == self.question:
                self._stored, self.question = texts, ""

    def save(self) -> None:
        """Has the browser store what has been set. Call it last."""
        if self._changes:
            scripts.mount(_SCRIPT, {"changes": self._changes})


def recall() -> Memory:
    """This session's `Memory`, made on first use."""
    if "_memory" not in st.session_state:
        st.session_state["_memory"] = Memory()
    return st.session_state["_memory"]
