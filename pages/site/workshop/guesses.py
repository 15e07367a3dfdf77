"""The kinds of guess that a step can ask for, and how each is stored, shown and marked."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from urllib.parse import parse_qsl, urlencode

from pages.ui import text
from pages.ui.links import typed

_LARGEST = 1e9


class Stage(StrEnum):
    GUESS = "guess"
    TRY = "try"
    REVEAL = "reveal"


@dataclass(frozen=True)
class Guess:
    value: float  # the number of a choice, from 1, or the number that was given
    sliders: Mapping[str, str] = field(default_factory=dict)  # where they stood, as a link spells it

    def write(self) -> str:
        return urlencode({"value": repr(self.value), **self.sliders})


@dataclass(frozen=True)
class Choices:
    options: tuple[str, ...]
    answer: int  # from 1

    def allows(self, value: float) -> bool:
        return value in range(1, len(self.options) + 1)

    def is_right(self, value: float) -> bool:
        return value == self.answer

    def show(self, value: float) -> str:
        return self.options[int(value) - 1]

    @property
    def shown_answer(self) -> str:
        return self.show(self.answer)


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """A number. It is typed, unless `slider` names the figure of the scene that the sliders set."""

    answer: float
    shown_answer: str
    within: float  # how far off still counts as right
    label: str
    ends: tuple[float, float] | None = None  # of what may be typed, and of the axis of the room's guesses
    percent: bool = False  # all of these numbers are then percentages
    slider: str = ""

    def allows(self, value: float) -> bool:
        return math.isfinite(value)

    def is_right(self, value: float) -> bool:
        return abs(value - self.answer) <= self.within * (1 + 1e-9)

    def show(self, value: float) -> str:
        return text.brief(value, 3 if self.slider else 4) + ("%" if self.percent else "")

    def typed(self, entered: str) -> float:
        """Raises a DataError that says what to type instead."""
        low, high = self.ends or (-_LARGEST, _LARGEST)
        return typed.number(entered.strip().removesuffix("%") if self.percent else entered, low, high)


Asked = Choices | Estimate


def read(asked: Asked | None, written: str) -> Guess | None:
    """A stored guess, or None if it isn't one that the step allows."""
    parts = dict(parse_qsl(written))
    try:
        value = float(parts.pop("value", ""))
    except ValueError:
        return None
    return Guess(value, parts) if asked and asked.allows(value) else None
