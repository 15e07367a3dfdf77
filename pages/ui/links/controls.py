"""Widgets for settings. Each shows what the link says, and writes a change back to it."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from core.errors import DataError
from pages.ui import text

from . import state
from .link import Link
from .settings import DATA, MODEL, Choice, Choices, Number, Setting, Steps, Switch, Whole

_REDRAWS = {"seed", "shuffle"}  # numbers that mean nothing to a person: a button steps to the next


def slider(link: Link, setting: Setting[Any], value: float | None = None, idle_in: tuple[str, ...] = ()) -> None:
    """`value` is for a slider that doubles another widget. It is greyed in the tabs `idle_in`, which ignore it."""
    value = link.get(setting) if value is None else value
    bound = _bind(link, setting, value, "slider")
    bound["disabled"] = link.written.get("tab") in idle_in
    if isinstance(setting, Steps):
        st.select_slider(options=setting.values, value=value, format_func=setting.show, **bound)
    elif isinstance(setting, Number | Whole):
        st.slider(**_range(setting, value), **bound)


def field(link: Link, setting: Setting[Any], **look: Any) -> None:
    """The compact widget that suits a setting."""
    value = link.get(setting)
    bound = _bind(link, setting, list(value) if isinstance(setting, Choices) else value, "field") | look
    match setting:
        case Choice(options=options):
            st.selectbox(
                options=list(options), index=list(options).index(value), format_func=options.__getitem__, **bound
            )
        case Choices(options=options):
            st.multiselect(options=list(options), default=list(value), format_func=options.__getitem__, **bound)
        case Switch():
            st.toggle(value=value, **bound)
        case Number() | Whole():
            shown = "%d" if isinstance(setting, Whole) else "%.9g"
            st.number_input(**_range(setting, value), format=shown, **bound)


def button(link: Link, label: str, changes: Mapping[str, str | None], **look: Any) -> None:
    """Sets some keys when pressed."""
    st.button(label, on_click=state.remember, args=(link.page, changes), **look)


def tabs(link: Link, views: Mapping[str, tuple[str, Callable[[], None]]]) -> None:
    """`views` maps a link's `tab` to a label and what to draw. Only the open one runs."""
    labels = {token: label for token, (label, _) in views.items()}
    chosen = link.get(Choice("tab", "View", next(iter(views)), labels))
    page, key = link.page, f"{link.page.name}-tabs"
    # Not through `default`, which would make a new widget of the tabs, and lose the keyboard's place in them.
    show_value(key, labels[chosen])
    token_of = {label: token for token, label in labels.items()}
    containers = st.tabs(
        list(token_of),
        key=key,
        on_change=lambda: state.remember(page, {"tab": token_of.get(st.session_state[key])}),
    )
    with containers[list(views).index(chosen)]:
        try:
            views[chosen][1]()
        except DataError as error:
            st.warning(text.safe(error))


def in_sidebar(link: Link) -> list[tuple[Setting[Any], Any]]:
    return [(setting, value) for setting, value in link.read.values() if setting.panel]


def sidebar(link: Link) -> None:
    """A widget for each setting that the page read, so that one which led to a message can always be changed."""
    for panel in (DATA, MODEL):
        if settings := [setting for setting, _ in in_sidebar(link) if setting.panel == panel]:
            with st.sidebar.container(key=f"panel-{panel}"):
                st.subheader(panel, anchor=False)
                for setting in settings:
                    if isinstance(setting, Whole) and setting.key in _REDRAWS:
                        _redraw(link, setting)
                    else:
                        field(link, setting)


def _range(setting: Number | Whole, value: float) -> dict[str, Any]:
    kind = int if isinstance(setting, Whole) else float
    return {
        "min_value": kind(setting.low),
        "max_value": kind(setting.high),
        "value": kind(value),
        "step": kind(setting.step),
    }


def _redraw(link: Link, setting: Whole) -> None:
    following = (link.get(setting) + 1) % (setting.high + 1)
    button(link, setting.label, {setting.key: str(following)}, key=f"next-{setting.key}", icon=":material/shuffle:")


def _bind(link: Link, setting: Setting[Any], shown: object, kind: str) -> dict[str, Any]:
    # The callback outlives the run, so it holds the page and not the link, which refers to the upload.
    page, key = link.page, f"{link.page.name}-{setting.key}-{kind}"
    if key in st.session_state:
        show_value(key, shown)

    def changed() -> None:
        value = st.session_state[key]
        state.remember(page, {setting.key: None if value is None else setting.write(value)})

    return {"label": setting.label, "key": key, "help": setting.help, "on_change": changed}


def show_value(key: str, value: object) -> None:
    # Only when it differs: a value sent on every run would pull a thumb back while it is being moved.
    if st.session_state.get(key) != value:
        st.session_state[key] = value
