"""The lessons, in teaching order."""

from typing import Any

from pages.ui.lesson.lesson import Lesson

from . import bayes, decisions, least_squares, overfitting, ridge, risk

LESSONS: tuple[Lesson[Any], ...] = (
    risk.LESSON,
    least_squares.LESSON,
    overfitting.LESSON,
    ridge.LESSON,
    bayes.LESSON,
    decisions.LESSON,
)
