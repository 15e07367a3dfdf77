"""What a link can say. Each setting reads any text as a valid value, or as its default."""

import math
import re
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar

from pages.ui import text

from . import keys

T = TypeVar("T")
DATA, MODEL = "Data", "Model"
Pairs = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Setting(ABC, Generic[T]):
    """One thing that a visitor can set, under `key` in a URL. With a `panel`, it gets a widget in the sidebar."""

    key: str
    label: str
    default: T
    _: KW_ONLY
    panel: str = ""
    help: str | None = None

    @abstractmethod
    def parse(self, written: str) -> T | None:
        """The valid value that a link's text stands for, or None if the default is to be used."""

    def write(self, value: T) -> str:
        """The value as a link spells it."""
        return str(value)


@dataclass(frozen=True)
class Number(Setting[float]):
    """A number within [low, high]. With `snap`, it is rounded to a multiple of `step`."""

    low: float
    high: float
    step: float
    snap: bool = True

    def parse(self, written: str) -> float | None:
        if (value := _finite(written)) is None:
            return None
        value = min(max(value, self.low), self.high)
        return float(f"{round(value / self.step) * self.step if self.snap else value:.9g}") + 0.0

    def write(self, value: float) -> str:
        return _digits(value)

    @property
    def stops(self) -> list[float]:
        """Every value that a slider offers."""
        count = round((self.high - self.low) / self.step) + 1
        return [float(f"{self.low + place * self.step:.9g}") for place in range(count)]

    def has_stops(self, most: int) -> bool:
        """Whether it takes only a list of values, and at most `most` of them."""
        return self.snap and (self.high - self.low) / self.step < most


@dataclass(frozen=True)
class Whole(Setting[int]):
    low: int
    high: int
    step: int = 1

    def parse(self, written: str) -> int | None:
        value = _finite(written)
        return None if value is None else round(min(max(value, self.low), self.high))

    @property
    def stops(self) -> list[int]:
        return list(range(self.low, self.high + 1, self.step))

    def has_stops(self, most: int) -> bool:
        return (self.high - self.low) / self.step < most


@dataclass(frozen=True)
class Redraw(Whole):
    """A seed. The number means nothing to a person, so its widget is a button that steps to the next."""

    low: int = 0
    high: int = 999_999

    def after(self, value: int) -> int:
        """The next seed, going round to 0 after the highest."""
        return (value + 1) % (self.high + 1)


@dataclass(frozen=True)
class Steps(Setting[float]):
    """A number from a list of ascending `values`. Any other is read as the nearest of them."""

    values: Sequence[float]
    show: Callable[[float], str] = text.brief

    @classmethod
    def evenly(cls, key: str, label: str, near: float, values: Sequence[float]) -> "Steps":
        """Steps that start at the value nearest to `near`, shown with enough digits to tell neighbours apart."""
        digits = math.ceil(math.log10(max(abs(values[0]), abs(values[-1])) / (values[1] - values[0]))) + 2
        return cls(key, label, nearest(values, near), values, lambda value: text.brief(value, max(digits, 4)))

    def parse(self, written: str) -> float | None:
        value = _finite(written)
        return None if value is None else nearest(self.values, value)

    def write(self, value: float) -> str:
        return _digits(value)

    @property
    def stops(self) -> list[float]:
        return list(self.values)

    def including(self, value: float) -> "Steps":
        """These steps with one more, which replaces any that would be shown like it."""
        label = self.show(value)
        others = [step for step in self.values if self.show(step) != label]
        return Steps(self.key, self.label, self.default, sorted([*others, value]), self.show, help=self.help)


Slider = Number | Whole | Steps


@dataclass(frozen=True)
class Choice(Setting[str]):
    """One key of `options`, which maps what a link says to what a person reads."""

    options: Mapping[str, str]

    def parse(self, written: str) -> str | None:
        return written if written in self.options else None


@dataclass(frozen=True)
class Choices(Setting[tuple[str, ...]]):
    """Any number of the keys of `options`."""

    options: Mapping[str, str]

    def parse(self, written: str) -> tuple[str, ...] | None:
        if written == "none":
            return ()
        return tuple(dict.fromkeys(part for part in written.split(",") if part in self.options)) or None

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value) or "none"


@dataclass(frozen=True)
class Switch(Setting[bool]):
    def parse(self, written: str) -> bool | None:
        return {"1": True, "true": True, "0": False, "false": False}.get(written.lower())

    def write(self, value: bool) -> str:
        return str(int(value))


PROJECTOR = Switch(keys.PROJECTOR.name, "Projector", False)


@dataclass(frozen=True)
class PointList(Setting[Pairs]):
    """Up to `most` points, written x_y,x_y. Those outside the ranges are dropped."""

    x_range: tuple[float, float]
    y_range: tuple[float, float]
    most: int

    def parse(self, written: str) -> Pairs:
        pairs = ((_finite(x), _finite(y)) for x, _, y in (part.partition("_") for part in written.split(",")))
        (left, right), (bottom, top) = self.x_range, self.y_range
        numbers = ((x, y) for x, y in pairs if x is not None and y is not None)
        return tuple((x, y) for x, y in numbers if left <= x <= right and bottom <= y <= top)[: self.most]

    def write(self, value: Pairs) -> str:
        return ",".join(f"{_digits(x)}_{_digits(y)}" for x, y in value)


def nearest(values: Sequence[float], wanted: float) -> float:
    wanted = min(max(wanted, values[0]), values[-1])
    above = bisect_left(values, wanted)
    return min(values[max(above - 1, 0) : above + 1], key=lambda value: abs(value - wanted))


def round_steps(low: float, high: float, most: int = 130) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten that cover [low, high]."""
    least = max((high - low) / most, 1e-12 * max(abs(low), abs(high)), 1e-300)
    power = math.floor(math.log10(least))
    lead = next(lead for lead in (1, 2, 5, 10) if lead * 10.0**power >= least)
    first, last = math.floor(low / (lead * 10.0**power)), math.ceil(high / (lead * 10.0**power))
    return [float(f"{multiple * lead}e{power}") for multiple in range(first, max(last, first + 1) + 1)]


def tokens(names: Iterable[str], private: bool) -> dict[str, str]:
    """Maps a word for links to each column or class: its name in lower case, or its number if it is `private`."""
    if private:
        return {str(place): name for place, name in enumerate(names, 1)}
    return {re.sub(r"[^a-z0-9]+", "-", name.lower().replace("₂", "2")).strip("-"): name for name in names}


def _finite(written: str) -> float | None:
    """The text as a float, or None unless it is a finite number."""
    try:
        value = float(written)
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _digits(value: float) -> str:
    """The shortest text that reads back as this float, without a final ".0" or a + in its exponent."""
    return repr(float(value)).removesuffix(".0").replace("e+", "e")
