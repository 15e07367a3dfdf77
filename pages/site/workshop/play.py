"""One step on one screen, alone or in a room: the question, the scene, and the panel beside it."""

from collections.abc import Mapping
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui import text
from pages.ui.lesson import stage as staging
from pages.ui.links import controls

from . import classes, scene, tally
from .classes import Class
from .guesses import Asked, Choices, Guess, Stage
from .steps import Slot, Step


def show(slot: Slot, count: int, stage: Stage, members: Class, seat: int | None) -> DeltaGenerator:
    """Draws step `slot.place` of `count` for whoever has this seat. Returns the panel, for forms and buttons."""
    step, guess = slot.step, members.guesses.get(seat or 0)
    st.html(_heading(slot, count, stage))
    layout = st.container(key=f"step-{stage}")
    with layout.container(key="scene"):
        if stage is Stage.REVEAL and step.pool:
            staging.show(classes.ready(step, step.pool, members), [members.stop(seat)])
        else:
            own = members.settings(step, seat) if seat and guess else {}
            scene.show(step, stage, {**own, **step.change} if stage is Stage.REVEAL else own, locked=guess is not None)
    panel = layout.container(key="panel")
    if stage is Stage.REVEAL:
        panel.html(_panel(_verdict(step, guess), _tally(step, members, guess), f"<p>{reveal(step)}</p>"))
    elif stage is Stage.TRY:
        panel.html(_panel(_own(step, guess), f"<p><b>Try it.</b> {escape(_task(step))}</p>"))
    elif guess:
        panel.html(_panel(_own(step, guess), "<p>It is counted. The presenter goes on when the room is ready.</p>"))
    return panel


def reveal(step: Step) -> str:
    """As HTML, with its figures in bold."""
    return "".join(f"<b>{escape(part)}</b>" if place % 2 else escape(part) for place, part in enumerate(step.reveal))


def given(asked: Asked, guess: Guess) -> str:
    """Somebody's guess, as HTML."""
    label = "Your guess" if isinstance(asked, Choices) else asked.label
    return f"{escape(label)}: <b>{escape(asked.show(guess.value))}</b>"


def choices(step: Step) -> str:
    """What is asked for, as HTML for those who only read it."""
    if isinstance(step.asked, Choices):
        return f"<ul>{''.join(f'<li>{escape(option)}</li>' for option in step.asked.options)}</ul>"
    if step.asked is None:
        return "<p>Make your prediction before you touch anything.</p>"
    return "<p>Set your guess on the slider.</p>" if step.asked.slider else "<p>Give a number.</p>"


def lesson_link(step: Step, label: str = "Explore it in the lesson") -> None:
    st.page_link(step.page.script, label=label, icon=":material/school:", query_params=dict(step.query))


def notes(slot: Slot) -> None:
    """They are sent only once they are unfolded."""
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
    return f"<p>{given(step.asked, guess)}</p>" if step.asked and guess else ""


def _verdict(step: Step, guess: Guess | None) -> str:
    if step.asked is None:
        return ""
    answer = f"<b>{escape(step.asked.shown_answer)}</b>"
    if guess is None:
        return f'<p class="verdict">The answer: {answer}</p>'
    if not step.asked.is_right(guess.value):
        mark = '<p class="verdict wrong">✗ Not this time.'
    elif isinstance(step.asked, Choices):
        return f'<p class="verdict right">✓ Right: {answer}</p>'
    else:
        mark = '<p class="verdict right">✓ Close enough.'
    return f"{mark} {given(step.asked, guess)}<br>The answer: {answer}</p>"


def _tally(step: Step, members: Class, guess: Guess | None) -> str:
    if step.asked is None or not members.guesses or (isinstance(step.asked, Choices) and not members.is_room):
        return ""
    return tally.draw(step.asked, [each.value for each in members.guesses.values()], guess.value if guess else None)


def _task(step: Step) -> str:
    if step.task or not step.change:
        return step.task or "Move the slider, and watch the chart."
    return f"Set {_spelled(step, step.change)}."


def _spelled(step: Step, change: Mapping[str, str]) -> str:
    opened = step.open(change)
    settings = *(setting for setting, _ in opened.link.read.values()), *opened.sliders
    labels = {setting.key: setting.label.partition(":")[0] for setting in settings}
    return " and ".join(f"“{labels.get(key) or key}” to {value}" for key, value in change.items())
