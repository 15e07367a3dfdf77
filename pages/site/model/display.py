"""Puts an answer on the page, under a heading and with a link to the lesson that explains it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import streamlit as st

from pages.ui import text
from pages.ui.charts import draw
from pages.ui.charts.display import LARGE
from pages.ui.links import controls, state

from .findings import Caution, Figure, Figures, Part, html

# Each question's anchor and words, and the lesson, tab and topic that explain it.
QUESTIONS = {
    "good": ("How good is it?", "overfitting", "fit", "why only new rows can tell"),
    "chosen": ("What was chosen?", "overfitting", "folds", "how folds choose between models"),
    "drives": ("What drives it?", "ridge", "weights", "weights, and how a penalty shrinks them"),
    "fails": ("Where does it fail?", "least_squares", "residuals", "what the misses reveal"),
    "use": ("Use it", "bayes", "bands", "why a new case stays uncertain"),
}
_IN_VIEW = 6
_FOR_CLASSES = {
    "fails": ("decisions", "calibration", "whether probabilities can be trusted"),
    "use": ("decisions", "threshold", "how costs set the decision"),
}


def contents() -> None:
    links = [f"[{question}](#{anchor})" for anchor, (question, *_) in QUESTIONS.items()]
    st.markdown(" · ".join([*links, "[Take it home](#home)"]))


@contextmanager
def answer(anchor: str, of_classes: bool, numbered: bool = True) -> Iterator[None]:
    question, *lesson = QUESTIONS[anchor]
    name, tab, topic = _FOR_CLASSES.get(anchor, lesson) if of_classes else lesson
    with st.container(key=f"answer-{anchor}"):
        st.header(f"{list(QUESTIONS).index(anchor) + 1}\\. {question}" if numbered else question, anchor=anchor)
        yield
        script, query = state.way_to(name)
        label = f"The lesson: {topic}"
        st.page_link(script, label=label, icon=":material/school:", query_params=query | {"tab": tab})


def parts(name: str, shown: Iterable[Part]) -> None:
    """In one container, so that widgets below stay where they are when the number of parts changes."""
    with st.container(key=f"parts-{name}"):
        for place, part in enumerate(shown):
            if isinstance(part, Figures):
                _figures(f"{'many' if len(part.each) > 1 else 'one'}-{name}-{place}", part.each[:_IN_VIEW])
                if rest := part.each[_IN_VIEW:]:
                    with controls.folded(text.count(len(rest), "more chart"), f"more-{name}") as folded:
                        _figures(f"many-{name}-rest", rest if folded.open else ())
            elif isinstance(part, Caution):
                st.warning(part.words)
            else:
                st.html(f'<div data-words="answer">{html(part)}</div>')


def _figures(key: str, figures: Iterable[Figure]) -> None:
    with st.container(horizontal=True, key=f"figures-{key}"):
        for figure in figures:
            draw.plot(figure.plot, height=round(figure.height * (1.25 if LARGE.get() else 1)))
