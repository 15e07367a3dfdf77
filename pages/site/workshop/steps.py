"""A workshop's steps, with their answers computed from their scenes."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any
from urllib.parse import parse_qsl

from core.errors import DataError
from pages.ui.cache import SHARED
from pages.ui.lesson.lesson import DETAIL, Lesson

from . import boards, figures, file, pools
from .boards import Opened, Parts
from .figures import Figures, Sentence
from .file import Entry
from .guesses import Asked, Choices, Estimate


@dataclass(frozen=True, eq=False, kw_only=True)
class Step:
    number: int  # its place in the file, from 1
    page: Lesson[Any]
    query: Mapping[str, str]
    change: Mapping[str, str]  # the settings that people change to find out
    question: str
    asked: Asked | None
    parts: Parts
    task: str  # what to try
    pool: pools.Pool | None
    reveal: Sentence
    notes: str
    minutes: int
    short: int | None

    @cached_property
    def name(self) -> str:
        """Stays the same while other steps come and go, so that a learner's guess stays with its question."""
        options = self.asked.options if isinstance(self.asked, Choices) else type(self.asked).__name__
        what = repr((self.page.name, sorted(self.query.items()), self.question, options))
        return hashlib.blake2s(what.encode(), digest_size=5).hexdigest()

    @property
    def is_set_by_slider(self) -> bool:
        return isinstance(self.asked, Estimate) and bool(self.asked.slider)

    def open(self, changes: Mapping[str, str] | None = None) -> Opened:
        """A step that asks for no guess doesn't say which layers it needs, so it gets them all."""
        detail = {} if self.asked else {DETAIL.key: "1"}
        return Opened.at(self.page, {**detail, **self.query, **(changes or {})})


@dataclass(frozen=True)
class Slot:
    """A step's place in one run of the workshop."""

    step: Step
    place: int  # from 1
    start: int
    minutes: int

    @property
    def timing(self) -> str:
        return f"Minutes {self.start} to {self.start + self.minutes}"


def read(source: str) -> tuple[Step, ...]:
    """The steps of a workshop file's text. A mistake raises a DataError that names its step."""
    return SHARED.get(("workshop", source), lambda: _steps(source))


def path(steps: Sequence[Step], short: bool) -> list[Slot]:
    """All the steps, or those of the short cut if there is one."""
    timed = [(step, step.short) for step in steps if short and step.short] or [(step, step.minutes) for step in steps]
    starts = list(accumulate((minutes for _, minutes in timed), initial=0))
    return [Slot(step, at + 1, starts[at], minutes) for at, (step, minutes) in enumerate(timed)]


def _steps(source: str) -> tuple[Step, ...]:
    steps = []
    for number, entry in enumerate(file.entries(source), 1):
        with file.naming(number):
            steps.append(_step(number, entry))
    return tuple(steps)


def _step(number: int, entry: Entry) -> Step:
    page, query, change = file.LESSONS[entry["page"]], _query(entry["link"]), _query(entry.get("then", ""))
    found = figures.of(page, query, change)
    for claim in entry.get("holds", []):
        figures.check(str(claim), found)
    asked = _asked(entry, found)
    step = Step(
        number=number,
        page=page,
        query=query,
        change=change,
        # Without a guess, braces in a question are plain text.
        question="".join(figures.filled(entry["question"], found)) if asked else entry["question"],
        asked=asked,
        parts=Parts(tuple(entry.get("charts", [])), tuple(map(str, entry.get("hide", [])))),
        task=entry.get("try", ""),
        pool=pools.named(entry["pool"], page.name) if "pool" in entry else None,
        reveal=figures.filled(entry["reveal"], found),
        notes=entry.get("notes", ""),
        minutes=entry["minutes"],
        short=entry.get("short"),
    )
    opened = step.open()
    boards.check(opened.board(), step.parts)
    if step.is_set_by_slider and not opened.sliders:
        raise DataError("its scene has no slider to guess with. Remove “slider”, and the guess is typed.")
    if step.pool:
        step.pool.check(opened, step.is_set_by_slider)
    states = [step.open(change), opened] if change else [opened]
    return replace(step, parts=boards.quoting(states, step.reveal[1::2], step.parts))


def _asked(entry: Entry, found: Figures) -> Asked | None:
    answer = entry.get("answer")
    if answer is None:
        if needing := [name for name in ("choices", "pool", *file.OF_A_NUMBER) if name in entry]:
            raise DataError(f"“{needing[0]}” needs an “answer”. Add that line.")
        return None
    if "choices" not in entry:
        return _estimate(entry, found)
    options = tuple(map(str, entry["choices"]))
    if not 2 <= len(set(options)) == len(options) <= 6:
        raise DataError("“choices” must list two to six different texts.")
    if answer not in range(1, len(options) + 1):
        raise DataError(f"“answer” must be the number of the right choice, from 1 to {len(options)}.")
    if extra := [name for name in file.OF_A_NUMBER if name in entry]:
        raise DataError(f"“{extra[0]}” belongs to a guessed number, and this step has “choices”. Remove one of them.")
    return Choices(options, answer)


def _estimate(entry: Entry, found: Figures) -> Estimate:
    written, ends = entry["answer"], entry.get("range")
    if not isinstance(written, str):
        raise DataError("without “choices”, “answer” must name a figure in quotes, such as “then.threshold”.")
    percent = written.endswith(figures.PERCENT)
    answer = figures.value(written.removesuffix(figures.PERCENT), found) * (100 if percent else 1)
    if ends is not None and not (_is_range(ends) and ends[0] <= answer <= ends[1]):
        raise DataError(f"“range” must be two numbers with the answer, {figures.shown(written, found)}, between them.")
    if "slider" in entry:
        figures.value(entry["slider"], {name: value for name, value in found.items() if "." not in name})
    return Estimate(
        answer=answer,
        shown_answer=figures.shown(written, found),
        within=entry.get("within", abs(answer) / 10),
        label=entry.get("label", "Your guess"),
        ends=(ends[0], ends[1]) if ends else (0, 100) if percent else None,
        percent=percent,
        slider=entry.get("slider", ""),
    )


def _is_range(ends: list[Any]) -> bool:
    return len(ends) == 2 and all(map(file.is_number, ends)) and ends[0] < ends[1]


def _query(written: str) -> dict[str, str]:
    """A whole address pasted from the browser works too."""
    return dict(parse_qsl(written.rpartition("?")[2], keep_blank_values=True))
