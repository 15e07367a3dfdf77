"""What can be said before a study runs: its classes, inputs and memory, and whether to name a group or a time."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from .. import cautions
from .._matching import find_columns
from .._traits import name_words
from .._words import quoted
from . import _variables
from ._basis import MOST_CURVE_FEATURES, MOST_LEVEL_FEATURES
from ._candidates.factors import MOST_FUNCTIONS
from ._candidates.products import MOST_REGIONS, ROUNDS
from ._dataset import FEWEST_TIMES
from ._fitting import PART_ROWS
from ._prepare import prepare
from ._results import Suggestion
from ._target import case_rows, class_names, read_target

_SUBJECT = re.compile(
    r"\b(id|uuid|nr|subject|subj|patient|participant|person|individual|respondent|customer|client|user|account|student"
    r"|pupil|child|animal|rat|mouse|chick|plant|tree|player|employee|household|family|firm|company|device|school"
    r"|hospital|clinic|store|site|batch|cluster|country|state)\b"
)
_COUNT = re.compile(r"n|freq|frequency|counts?|cases|number( of \w+)?|anzahl")
_YEAR = re.compile(r"\b(year|yr|jahr)$")


def classes(frame: pd.DataFrame, target: str, *, count: str | None = None) -> tuple[str, ...]:
    """The target's classes in the order of a loss matrix, or () for a number. An unusable target raises DataError."""
    return read_target(find_columns(frame, [target])[target].iloc[case_rows(frame, count)])[1]


def default_inputs(
    frame: pd.DataFrame, target: str, *, group: str | None = None, time: str | None = None, count: str | None = None
) -> tuple[str, ...]:
    """The inputs that `run` takes if none are named: all other columns but identifiers and constants."""
    return tuple(prepare(frame, target, None, group, time, count).by_input)


def suggest(frame: pd.DataFrame, target: str) -> tuple[Suggestion, ...]:
    """At most one column that looks like repeated subjects, one like time, and one like a count of cases."""
    others = frame.drop(columns=find_columns(frame, [target])[target].name)
    found = []
    if (time := _time_column(others)) is not None:
        reason = f"{quoted(time)} says when. To predict the future, score later rows with a fit to earlier ones."
        found.append(Suggestion("time", time, reason))
    merits = {name: _group_merit(others, name) for name in others.columns if name != time}
    if merits and max(merits.values()) > 0:
        group = max(merits, key=lambda name: merits[name])
        count = frame[group].nunique()
        reason = (
            f"{quoted(group)} has {count:,} values with about {frame[group].count() / count:,.0f} rows each. "
            "To predict for new ones, hold each out whole."
        )
        found.insert(0, Suggestion("group", group, reason))
    if counts := [name for name in others.columns if _counts_cases(frame, name)]:
        reason = f"{quoted(counts[0])} may say how many cases each row stands for. If so, count each row that often."
        found.append(Suggestion("count", counts[0], reason))
    return tuple(found)


def _counts_cases(frame: pd.DataFrame, name: str) -> bool:
    """Whether the column is named like a count and holds whole numbers, in a table of distinct rows of few values."""
    if not _COUNT.fullmatch(name_words(name)) or _variables.kind(frame[name]) != "number":
        return False
    counts, rest = _variables.numbers(frame[name]), frame.drop(columns=name)
    is_tally = not rest.duplicated().any() and (rest.nunique() <= max(len(rest) / 2, 2)).all()
    return bool(is_tally and ((counts >= 0) & (counts % 1 == 0)).all() and counts.max() > 1)


def _time_column(frame: pd.DataFrame) -> str | None:
    """The column that best says when: one that orders the rows, else a date, else a year. Never a birth date."""
    dates = [name for name, values in frame.items() if _variables.kind(values) == "date"]
    order = cautions.time_order(frame)
    years = [
        name
        for name, values in frame.items()
        if _variables.kind(values) == "number" and _YEAR.search(name_words(name)) and 1800 <= values.min() <= 2100
    ]
    offered = [*([order.column] if order else []), *dates, *years]
    usable = (name for name in offered if not re.search(r"birth|born|dob\b", name_words(name)))
    return next((name for name in usable if frame[name].nunique() >= FEWEST_TIMES), None)


def _group_merit(frame: pd.DataFrame, name: str) -> float:
    """How much a column looks like a group: above 0 if named like a subject, or if its values come in even runs."""
    values, kind = frame[name], _variables.kind(frame[name])
    if kind == "date" or (kind == "number" and (np.nan_to_num(_variables.numbers(values)) % 1).any()):
        return 0
    numbers = pd.factorize(values)[0]
    sizes = np.bincount(numbers[numbers >= 0])
    if len(sizes) < 5 or sizes.mean() < 1.5 or sizes.max() > sizes.sum() / 3:
        return 0
    words = name_words(name)
    named = bool(_SUBJECT.search(words)) and (kind == "text" or _SUBJECT.fullmatch(words.split()[-1]) is not None)
    in_runs = np.count_nonzero(np.diff(numbers)) < 1.2 * len(sizes) and len(sizes) >= 8
    balanced = sizes.std() < 0.25 * sizes.mean()
    return 2 * named + (in_runs and (kind == "text" or balanced)) + (len(sizes) / len(values) if named else 0)


def peak_bytes(
    frame: pd.DataFrame, target: str, inputs: Sequence[str] | None = None, *, count: str | None = None
) -> int:
    """An upper estimate of the memory that `run` needs at its peak, beyond the frame itself."""
    given = find_columns(frame, list(frame.columns if inputs is None else [target, *inputs]))
    classes = len(class_names(find_columns(frame, [target])[target]))
    scores, rows = classes if classes > 2 else 1, len(case_rows(frame, count))
    kinds = [_variables.kind(values) for values in given.values()]
    variables = len(kinds) + 3 * kinds.count("date")
    levels = sum(values.nunique() + 1 for values, kind in zip(given.values(), kinds, strict=True) if kind == "text")
    gappy = sum(values.hasnans for values in given.values())
    single = variables + gappy + min(levels, MOST_LEVEL_FEATURES) + min(24 * variables, MOST_CURVE_FEATURES)
    features = single + sum(ROUNDS)
    per_fitted_row = features + 2 * MOST_FUNCTIONS + 2 * MOST_REGIONS + 6 * max(ROUNDS) + 3 * variables + 12 * scores
    per_row = variables + 50 + 10 * classes + (0 if count is None else frame.shape[1])
    judged = 15 * 24 * min(rows * scores // 5, max(6000, 1500 * scores))
    cells = min(rows, PART_ROWS) * per_fitted_row + rows * per_row + 4 * scores * features**2 + judged
    return int(8 * cells) + 8 * 2**20
