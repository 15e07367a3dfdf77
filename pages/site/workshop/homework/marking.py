"""Marks a class's work: each student's results, how each step went, and the grade book."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from ..steps import Slot, Step
from .hand_in import Work


@dataclass(frozen=True, kw_only=True)
class Mark:
    given: float | str  # as a spreadsheet should hold it
    is_right: bool
    mistake: str  # what a wrong answer is counted under


@dataclass(frozen=True)
class Marked:
    """One student's results, at the steps that have a right answer."""

    name: str
    marks: dict[int, Mark | None]  # by place; None where they gave no answer

    @property
    def answered(self) -> int:
        return sum(mark is not None for mark in self.marks.values())

    @property
    def right(self) -> int:
        return sum(mark.is_right for mark in self.marks.values() if mark)

    @property
    def has_finished(self) -> bool:
        return self.answered == len(self.marks)


@dataclass(frozen=True, kw_only=True)
class StepResult:
    answered: int
    right: int
    mistakes: list[tuple[str, int]]  # the commonest first, each with its count


def mark(slots: Sequence[Slot], works: Iterable[Work]) -> list[Marked]:
    """Marks each student's work. They come in order of name, so that the same work gives the same grade book."""
    return [
        Marked(work.name, {slot.place: _mark(slot.step, work) for slot in slots if slot.step.asked})
        for work in sorted(works, key=lambda work: (work.name.casefold(), work.student))
    ]


def at_step(students: Sequence[Marked], place: int) -> StepResult:
    """How many students answered the step at `place`, how many were right, and the three commonest mistakes."""
    marks = [mark for student in students if (mark := student.marks[place])]
    mistakes = Counter(mark.mistake for mark in marks if not mark.is_right)
    return StepResult(answered=len(marks), right=len(marks) - mistakes.total(), mistakes=mistakes.most_common(3))


def shared_names(students: Sequence[Marked]) -> list[str]:
    """Names with more than one row: namesakes, or somebody who started afresh in another browser."""
    counts = Counter(student.name.casefold() for student in students)
    return list({one.name.casefold(): one.name for one in students if counts[one.name.casefold()] > 1}.values())


def grade_book(students: Sequence[Marked]) -> pd.DataFrame:
    """A row for each student: totals, then 1, 0 or nothing for each step, then the answers that they gave."""
    rows = []
    for student in students:
        marks, out_of = student.marks.items(), len(student.marks)
        rows.append(
            {"name": student.name, "finished": int(student.has_finished), "answered": student.answered}
            | {"right": student.right, "out_of": out_of, "percent": round(100 * student.right / max(out_of, 1), 1)}
            | {f"step_{place}": mark and int(mark.is_right) for place, mark in marks}
            | {f"step_{place}_answer": mark and mark.given for place, mark in marks}
        )
    return pd.DataFrame(rows).astype({f"step_{place}": "Int64" for place in students[0].marks})


def _mark(step: Step, work: Work) -> Mark | None:
    """Marks a student's guess at one step, against their own numbers. None if they gave no valid guess."""
    written = work.guesses.get(step.name)
    asked = step.for_seed(work.seed).asked if written else None
    if asked is None or (guess := asked.read(written or "")) is None:
        return None
    is_right = asked.is_right(guess.value)
    return Mark(
        given=asked.cell(guess.value), is_right=is_right, mistake="" if is_right else asked.mistake(guess.value)
    )
