"""The form in which a guess is given."""

import streamlit as st

from core.errors import DataError
from pages.ui import text
from pages.ui.links import state

from . import scene
from .guesses import Choices, Estimate, Guess
from .steps import Step


def form(step: Step) -> None:
    """Nothing reaches the server until the guess is locked in."""
    with st.form(f"form-{step.name}", border=False):
        match step.asked:
            case Choices(options=options):
                st.radio(
                    "Your guess",
                    range(1, len(options) + 1),
                    index=None,
                    format_func=lambda number: text.safe(options[number - 1]),
                    key=f"guess-{step.name}",
                    label_visibility="collapsed",
                    width="stretch",
                )
            case Estimate(slider="", label=label, percent=percent):
                shown = text.safe(label) + (", in %" if percent else "")
                st.text_input(shown, key=f"guess-{step.name}", max_chars=24, autocomplete="off")
            case _:
                st.html("Set your guess with the slider, and then:")
        st.form_submit_button("Lock in my guess", key=f"lock-{step.name}", type="primary", on_click=state.later())


def locked_in(step: Step) -> Guess | None:
    """The guess that this run was started for, if any. One that won't do raises a DataError."""
    if step.asked is None or not st.session_state.get(f"lock-{step.name}"):
        return None
    given = st.session_state.get(f"guess-{step.name}")
    if isinstance(step.asked, Choices):
        if given is None or not step.asked.allows(given):
            raise DataError("Pick one of the choices first.")
        return Guess(given)
    if not step.asked.slider:
        return Guess(step.asked.typed(given or ""))
    opened = scene.as_set(step)
    value = float(opened.scene.figures[step.asked.slider]) * (100 if step.asked.percent else 1)
    return Guess(value, opened.link.spelled_out(*(slider.key for slider in opened.sliders)))
