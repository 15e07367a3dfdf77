"""Runs one of our JavaScript modules in the visitor's browser."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st


def mount(module: Path, data: object = None, **callbacks: Callable[[], None]) -> Any:
    """Calls the module's default export in the browser, again whenever `data` changes. Returns what it has sent back.

    It takes no room on the page. An `on_<name>_change` callback is called, without arguments, when the module sends
    `<name>`, and can read that in `st.session_state[key(module)]`.
    """
    component = st.components.v2.component(module.stem, js=_source(module), isolate_styles=False)
    # A key only where it is needed, since every text field copies the state of every keyed component.
    options: dict[str, Any] = {"data": data, "key": key(module) if callbacks else None, **callbacks}
    return component(**options)


def listen_for_failure() -> None:
    """Draws the unseen button that early.js presses if one of our modules can't run in this browser."""
    if not have_failed() and st.button("Draw on the server", key="scripts-failed"):
        st.session_state["_scripts_failed"] = True


def have_failed() -> bool:
    """Whether this visitor's browser has reported that one of our modules can't run in it."""
    return bool(st.session_state.get("_scripts_failed"))


def key(module: Path) -> str:
    """The key under which a mounted module's triggers are in `st.session_state`."""
    return f"script-{module.stem}"


@cache
def _source(module: Path) -> str:
    return module.read_text(encoding="utf-8")
