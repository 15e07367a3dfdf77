"""One step on one screen, alone or in a room: the question, the scene, and the panel beside it."""

from collections.abc import Mapping
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui import text
from pages.ui.lesson import stage as lesson_stage
from pages.ui.links import controls, state

from . import experiment, scene
from .experiment import Participants
from .guesses import Guess, Stage
from .steps import Slot, Step


def show(slot: Slot, count: int, stage: Stage, members: Participants, seat: int | None) -> DeltaGenerator:
    """Draws step `slot.place` of `count` for whoever has this seat. Returns the panel, for forms and buttons."""
    step, guess = slot.step, members.guesses.get(seat or 0)
    st.html(_heading(slot, count, stage))
    layout = st.container(key=f"step-{stage}")
    with layout.container(key="scene"):
        if stage is Stage.REVEAL and step.pool:
            lesson_stage.show(experiment.cached_picture(step, step.pool, members), [members.position(seat)])
        else:
            own = members.settings(step, seat) if seat and guess else {}
            scene.show(step, stage, {**own, **step.change} if stage is Stage.REVEAL else own, locked=guess is not None)
    panel = layout.container(key="panel")
    if stage is Stage.REVEAL:
        panel.html(_panel(_outcome(step, members, guess), f"<p>{reveal(step)}</p>"))
    elif stage is Stage.TRY:
        panel.html(_panel(_own(step, guess), f"<p><b>Try it.</b> {escape(_task(step))}</p>"))
    elif guess:
        panel.html(_panel(_own(step, guess), "<p>It is counted. The presenter goes on when the room is ready.</p>"))
    return panel


def reveal(step: Step) -> str:
    """The explanation as HTML, with its figures in bold."""
    return "".join(f"<b>{escape(part)}</b>" if place % 2 else escape(part) for place, part in enumerate(step.reveal))


def form(step: Step) -> None:
    """Draws the form for the step's guess. Nothing reaches the server until it is locked in."""
    if step.asked is None:
        st.html(prompt(step))
        return
    with st.form(f"form-{step.name}", border=False):
        step.asked.ask(f"guess-{step.name}")
        st.form_submit_button("Lock in my guess", key=f"lock-{step.name}", type="primary", on_click=state.later())


def locked_in(step: Step) -> Guess | None:
    """The guess that was just sent from `form`, if any. A bad one raises a DataError."""
    if step.asked is None or not st.session_state.get(f"lock-{step.name}"):
        return None
    return step.asked.take(st.session_state.get(f"guess-{step.name}"), lambda: scene.as_set(step))


def prompt(step: Step) -> str:
    """What is asked for, as HTML for those who only read it."""
    return step.asked.prompt() if step.asked else "<p>Make your prediction before you touch anything.</p>"


def lesson_link(step: Step, label: str = "Explore it in the lesson") -> None:
    st.page_link(step.page.script, label=label, icon=":material/school:", query_params=dict(step.query))


def notes(slot: Slot) -> None:
    """Draws the presenter's notes, folded. They are sent only once they are unfolded."""
    with controls.folded("Presenter notes", f"notes-{slot.step.name}") as folded:
        if folded.open:
            st.markdown(f"{slot.timing}. {text.safe(slot.step.notes)}")


def _heading(slot: Slot, count: int, stage: Stage) -> str:
    stages = " › ".join(f"<b>{one.title()}</b>" if one is stage else one.title() for one in Stage)
    return (
        f'<div class="step-heading" data-showing="{slot.step.name}-{stage}">'
        f"<p>Step {slot.place} of {count} · {slot.step.page.title} · <span>{stages}</span></p>"
        f"<h2>{escape(slot.step.question)}</h2></div>"
    )


def _panel(*parts: str) -> str:
    return f'<div class="step-panel" role="status">{"".join(parts)}</div>'


def _own(step: Step, guess: Guess | None) -> str:
    return f"<p>{step.asked.given(guess)}</p>" if step.asked and guess else ""


def _outcome(step: Step, members: Participants, guess: Guess | None) -> str:
    if step.asked is None:
        return ""
    values, own = [each.value for each in members.guesses.values()], guess.value if guess else None
    return step.asked.verdict(guess) + (step.asked.tally(values, own, members.is_room) if values else "")


def _task(step: Step) -> str:
    if step.task or not step.change:
        return step.task or "Move the slider, and watch the chart."
    return f"Set {_spelled(step, step.change)}."


def _spelled(step: Step, change: Mapping[str, str]) -> str:
    opened = step.open(change)
    settings = *(setting for setting, _ in opened.link.read.values()), *opened.sliders
    labels = {setting.key: setting.label.partition(":")[0] for setting in settings}
    return " and ".join(f"“{labels.get(key) or key}” to {value}" for key, value in change.items())
