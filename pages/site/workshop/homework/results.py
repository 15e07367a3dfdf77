"""How a class did: who has finished, each step's share right and commonest wrong answers, and the grade book."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from core import tables
from pages.ui import downloads, text

from .. import prose, steps
from ..steps import Slot
from . import marking
from .hand_in import Work
from .marking import Marked
from .terms import Homework


def show(homework: Homework, source: str, works: Sequence[Work]) -> None:
    if not works:
        st.info("Nobody has started yet.")
        return
    slots = [slot for slot in steps.path(steps.read(source), homework.short) if slot.step.asked]
    students = marking.mark(slots, works)
    finished = sum(student.has_finished for student in students)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{finished:,} of {text.count(len(students), 'student')}** finished.", width="content")
        downloads.button("Grade book (CSV)", "grade-book.csv", lambda: to_csv(students), "text/csv")
    if shared := marking.shared_names(students):
        st.warning(
            f"More than one row has the name {text.safe(', '.join(f'“{name}”' for name in shared[:20]))}. "
            "They are namesakes, or one student who started again in another browser."
        )
    st.subheader("Steps", anchor=False)
    st.markdown(_steps_table(slots, students))
    st.subheader("Students", anchor=False)
    rows = [(one.name, "Yes" if one.has_finished else "No", one.answered, one.right) for one in students]
    columns = "Name", "Finished", f"Answered, of {len(slots)}", "Right"
    st.dataframe(pd.DataFrame(rows, columns=columns), hide_index=True, width=640)


def to_csv(students: Sequence[Marked]) -> bytes:
    """The grade book, as the bytes of a CSV file."""
    return tables.to_csv(marking.grade_book(students))


def _steps_table(slots: Sequence[Slot], students: Sequence[Marked]) -> str:
    """A Markdown table of each step's share of right answers and its commonest wrong ones."""
    rows = ["| Step | Right | Commonest wrong answers |", "| :-- | --: | :-- |"]
    for slot in slots:
        result = marking.at_step(students, slot.place)
        share = f"**{result.right / result.answered:.0%}**, " if result.answered else ""
        right = f"{share}{result.right} of {result.answered}".replace(" ", "\u00a0")
        wrong = "; ".join(f"{prose.markdown(answer)} (×{count})" for answer, count in result.mistakes)
        rows.append(f"| **{slot.place}.** {prose.markdown(slot.step.question)} | {right} | {wrong} |")
    return "\n".join(rows)
