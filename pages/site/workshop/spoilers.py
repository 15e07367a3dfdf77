"""For pages that show all the steps at once: keeps each step from giving away the answer to an earlier one."""

from collections.abc import Sequence
from dataclasses import replace

from .steps import Slot, Step

_BLANK = "…"


def removed(slots: Sequence[Slot]) -> list[Slot]:
    """The steps, without the figures, layers and charts that an earlier step of the same lesson keeps secret."""
    return [
        replace(slot, step=_after(slot.step, [one.step for one in slots[:at] if one.step.page is slot.step.page]))
        for at, slot in enumerate(slots)
    ]


def _after(step: Step, earlier: Sequence[Step]) -> Step:
    answers = set()
    hidden = dict.fromkeys(step.parts.hide)
    for other in earlier:
        revealed = {*other.reveal[1::2], *([other.asked.shown_answer] if other.asked else [])}
        answers |= revealed.difference(other.question_parts[1::2])
        # Charts go by number, which means the same on the same tab only.
        is_same_tab = other.query.get("tab") == step.query.get("tab")
        hidden |= dict.fromkeys(name for name in other.parts.hide if is_same_tab or not name.startswith("chart "))
    question = tuple(_BLANK if at % 2 and part in answers else part for at, part in enumerate(step.question_parts))
    return replace(step, question_parts=question, parts=replace(step.parts, hide=tuple(hidden)))
