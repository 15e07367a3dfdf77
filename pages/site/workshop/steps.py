"""Reads the workshop's steps, checks them, and fills each reveal with figures computed from its scene."""

import math
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

from core.errors import DataError
from pages import lessons
from pages.ui import text
from pages.ui.lesson.lesson import DETAIL, Lesson
from pages.ui.links.link import Link

LESSONS = {lesson.name: lesson for lesson in lessons.LESSONS}
_REQUIRED = {"page": str, "link": str, "question": str, "reveal": str, "minutes": int}
_OPTIONAL = {"then": str, "holds": list, "notes": str, "short": int}
_KINDS = {str: "text in quotes", int: "a whole number above zero", list: "a list in square brackets"}


@dataclass(frozen=True)
class Step:
    """`reveal` alternates words and figures, starting with words."""

    page: Lesson[Any]
    query: Mapping[str, str]
    answer_query: Mapping[str, str] | None
    question: str
    reveal: tuple[str, ...]
    notes: str
    minutes: int
    short: int | None


@lru_cache(maxsize=2)
def read(source: str) -> tuple[Step, ...]:
    try:
        document = tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        raise DataError(f"The workshop file isn't valid TOML: {error}. Check the quotes and brackets there.") from None
    entries = document.get("step")
    if set(document) != {"step"} or not isinstance(entries, list) or not all(isinstance(e, dict) for e in entries):
        raise DataError(
            "The workshop file must hold steps and nothing else. Start each with a line that says [[step]]."
        )
    steps = []
    for place, entry in enumerate(entries, 1):
        try:
            steps.append(_step(entry))
        except DataError as error:
            raise DataError(f"Step {place} of the workshop file: {error}") from None
    return tuple(steps)


def _step(entry: dict[str, Any]) -> Step:
    kinds = _REQUIRED | _OPTIONAL
    for name, value in entry.items():
        if name not in kinds:
            raise DataError(f"“{name}” isn't a field. The fields are {', '.join(kinds)}.")
        if type(value) is not kinds[name] or (isinstance(value, int) and value < 1):
            raise DataError(f"“{name}” must be {_KINDS[kinds[name]]}.")
    if missing := [name for name in _REQUIRED if name not in entry]:
        raise DataError(f"it needs “{missing[0]}”. Add that line.")
    if (page := LESSONS.get(entry["page"])) is None:
        raise DataError(f"there is no lesson “{entry['page']}”. Choose from {', '.join(LESSONS)}.")
    query = _query(entry["link"])
    changed = query | _query(entry["then"]) if "then" in entry else None
    figures = _figures(page, query)
    if changed:
        figures |= {f"then.{name}": value for name, value in _figures(page, changed).items()}
    for claim in entry.get("holds", []):
        _check(str(claim), figures)
    parts = re.split(r"\{([^{}]*)\}", entry["reveal"])
    parts[1::2] = [_shown(name, figures) for name in parts[1::2]]
    notes = entry.get("notes", "")
    return Step(page, query, changed, entry["question"], tuple(parts), notes, entry["minutes"], entry.get("short"))


def _query(written: str) -> dict[str, str]:
    """A whole address pasted from the browser works too."""
    return dict(parse_qsl(written.rpartition("?")[2], keep_blank_values=True))


def _figures(page: Lesson[Any], query: Mapping[str, str]) -> dict[str, float]:
    """A visitor's bad link falls back in silence, but a lecturer should hear of it."""
    link = Link(page, query)
    figures = page.figures(link)
    for key, written in query.items():
        if key in link.read:
            setting, value = link.read[key]
            if not _means(written, setting.write(value)):
                raise DataError(f"{key}={written} isn't on offer there; the page would use {setting.write(value)}.")
        elif key == "tab" and written not in page.views:
            raise DataError(f"{page.name} has no tab “{written}”. Choose from {', '.join(page.views)}.")
        elif key not in (known := ("tab", "big", DETAIL.key)):
            raise DataError(f"“{key}” has no effect on this scene. It can take {', '.join([*link.read, *known])}.")
    return figures


def _means(written: str, used: str) -> bool:
    try:
        return math.isclose(float(written), float(used))
    except ValueError:
        return written == used


def _value(name: str, figures: Mapping[str, float]) -> float:
    if name not in figures:
        raise DataError(f"there is no figure “{name}”. This step has {', '.join(figures)}.")
    return figures[name]


def _shown(placeholder: str, figures: Mapping[str, float]) -> str:
    name = placeholder.removesuffix(":%")
    value = _value(name, figures)
    chosen = name.endswith(("penalty", "degree", "seen", "prediction", "sigma", "sigma_w"))
    return text.percent(value) if name != placeholder else text.brief(value) if chosen else text.number(value)


def _check(claim: str, figures: Mapping[str, float]) -> None:
    sides = [side.strip() for side in claim.split("<")]
    if len(sides) != 2:
        raise DataError(f"“{claim}” must compare two figures or numbers with <, as in “risk < half_risk”.")
    left, right = (float(side) if re.fullmatch(r"-?\d+(\.\d+)?", side) else _value(side, figures) for side in sides)
    if not left < right:
        raise DataError(
            f"“{claim}” doesn't hold: these are {text.number(left)} and {text.number(right)}. "
            "Change the scene, or the reveal and this claim."
        )
