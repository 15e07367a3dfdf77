"""A problem's numbers, and how an answer to it is judged."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from itertools import combinations
from typing import Any

import numpy as np

from .._arrays import Floats
from ..errors import DataError

_TOLERANCE = 0.01  # allows for three significant digits at each step
_MOST_DRAWS = 1000


@dataclass(frozen=True, eq=False, kw_only=True)
class Problem:
    """One problem. `problem[name]` is a given number or a step's result.

    given: the numbers that the question states, by name.
    steps: the results on the way to the answer, by name.
    answer: the number asked for.
    slips: the wrong answer that each usual slip leads to, by the slip's name.
    """

    given: Mapping[str, Any]
    steps: Mapping[str, Any]
    answer: Any  # a float; NumPy's types can't tell one from an array
    slips: Mapping[str, Any]

    def __getitem__(self, name: str) -> Any:
        return self.given[name] if name in self.given else self.steps[name]

    def is_right(self, value: float) -> bool:
        """Whether `value` is within 1% of the answer."""
        return _matches(value, self.answer)

    def slip(self, value: float) -> str | None:
        """The name of the usual slip that leads to `value`, if there is one."""
        return next((name for name, wrong in self.slips.items() if _matches(value, wrong)), None)


def generator(draw: Callable[[np.random.Generator], Problem | None]) -> Callable[[np.random.Generator], Problem]:
    """Makes `draw` try again until its answer isn't zero, and can be told from every slip, and they from each other.

    `draw` may also return None, to turn down numbers that don't suit its question.
    """

    @wraps(draw)
    def redrawn(rng: np.random.Generator) -> Problem:
        for _ in range(_MOST_DRAWS):
            with np.errstate(divide="ignore", invalid="ignore"):
                problem = draw(rng)
            if problem and _is_clear(problem):
                return problem
        raise DataError(f"{draw.__name__} found no numbers that tell its answer from its slips.")

    return redrawn


def integers(rng: np.random.Generator, low: int, high: int, count: int) -> Floats:
    """Whole numbers from low to high, both included."""
    return rng.integers(low, high + 1, count).astype(float)


def distinct(rng: np.random.Generator, low: int, high: int, count: int) -> Floats:
    """Different whole numbers from low to high, in order."""
    return np.sort(rng.choice(np.arange(low, high + 1.0), count, replace=False))


def one_of(rng: np.random.Generator, *values: float) -> float:
    return float(values[rng.integers(len(values))])  # rng.choice is far slower, and a class's marking draws thousands


def tenths(rng: np.random.Generator, count: int) -> Floats:
    """Probabilities in steps of 0.1, none of them zero, that add up to 1."""
    return np.diff(distinct(rng, 1, 9, count - 1), prepend=0, append=10) / 10


def _matches(value: float, wanted: float) -> bool:
    return bool(abs(value - wanted) <= _TOLERANCE * abs(wanted) + 1e-12)


def _is_clear(problem: Problem) -> bool:
    values = [problem.answer, *problem.slips.values()]
    alike = (math.isclose(*pair, rel_tol=4 * _TOLERANCE, abs_tol=1e-9) for pair in combinations(values, 2))
    return all(map(math.isfinite, values)) and abs(problem.answer) > 1e-9 and not any(alike)
