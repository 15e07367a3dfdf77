"""What each column of a table is good for: its type, its classes, and sensible defaults for target and inputs."""

import re
from typing import Literal

import numpy as np
import pandas as pd

from ._arrays import Floats
from .errors import DataError
from .tables._limits import MAX_CELLS, MAX_COLUMNS
from .tables._words import quoted

_MAX_CLASSES = 20
_MAX_DEFAULT_LEVELS = 30
_GLANCE = 2000  # rows that settle most questions before a whole column is looked at

_ID = re.compile(
    r"\b(id|uuid|guid|key|index|idx|unnamed|serial)\b|^(row|case|record|obs|no|nr|#)( names?| no| number)?$"
)
_TIME = re.compile(r"\b(year|yr|jahr|date|datum|time|timestamp|day|week|month|quarter|hour|period)\b|^t$")
_TARGET = re.compile(r"\b(target|label|labels|outcome|response|class|actual|truth|true|observed)\b|^y$")
_LIKELY_NUMBER = re.compile(r"\b(price|sales|revenue|cost|charges|salary|yield|mpg|score)\b")
_LIKELY_CLASS = re.compile(r"\b(churn|churned|default|fraud|survived|diagnosis|spam|disease|approved|converted)\b")
_SCORE = re.compile(r"\b(prob\w*|pred\w*|scores?|logits?|confidence|risk|p|p1|phat|yhat|hat)\b")
_POSITIVE = re.compile(
    r"1|y|t|yes|true|ja|oui|s[ií]|pos(itive)?|bad|malignant|fraud\w*|spam|churn(ed)?|default(ed)?|sick|diseased?"
    r"|present|abnormal|fail(ed|ure)?|defect(ive)?|dead|died"
)


def kind(series: pd.Series) -> Literal["number", "date", "text"]:
    if pd.api.types.is_datetime64_any_dtype(series):
        return "date"
    return "number" if pd.api.types.is_any_real_numeric_dtype(series) else "text"


def describe(frame: pd.DataFrame) -> pd.DataFrame:
    """One row per column: its name, its type, and how many values are missing and distinct."""
    rows = [(name, kind(values), int(values.isna().sum()), values.nunique()) for name, values in frame.items()]
    return pd.DataFrame(rows, columns=["column", "type", "missing", "distinct"])


def labels(series: pd.Series) -> pd.Series:
    """The values as class names, in a categorical Series. Missing values stay missing."""
    codes, values = pd.factorize(series, sort=True)
    merged, names = pd.factorize(pd.Index([_label(value) for value in values], dtype="str"))
    named = pd.Categorical.from_codes(np.append(merged, -1)[codes], names)
    return pd.Series(named, index=series.index, name=series.name)


def classes(series: pd.Series) -> tuple[str, ...]:
    """The class names, most frequent first; ties in the order of the values."""
    return tuple(labels(series).value_counts(sort=False).sort_values(ascending=False, kind="stable").index)


def default_positive(series: pd.Series) -> str:
    """The class that reads as the event to detect (1, yes, fraud…), else the rarest."""
    names = classes(series)
    if not names:
        raise DataError(f"{quoted(series.name)} has no values. Choose another target.")
    return next((name for name in reversed(names) if _POSITIVE.fullmatch(name.casefold())), names[-1])


def regression_targets(frame: pd.DataFrame) -> tuple[str, ...]:
    """Number columns with at least three values, best default first: a telling name, else the last."""

    def merit(name: str) -> tuple[bool, ...]:
        values, words = frame[name], _words(name)
        measured = (
            not _is_identifier(values) and (words == "t" or not _TIME.search(words)) and not _mostly_empty(values)
        )
        varied = _has_more_values(values, 10)
        return measured, varied, bool(_TARGET.search(words)), bool(_LIKELY_NUMBER.search(words))

    names = [name for name in frame.columns[::-1] if kind(frame[name]) == "number" and _has_more_values(frame[name], 2)]
    return tuple(sorted(names, key=merit, reverse=True))


def class_targets(frame: pd.DataFrame) -> tuple[str, ...]:
    """Columns with 2 to 20 classes, best default first: a telling name, two classes, else the last."""

    def suits(values: pd.Series) -> bool:
        if kind(values) == "date" or _has_more_values(values, _MAX_CLASSES):
            return False
        count = values.nunique()
        whole = kind(values) == "text" or not (values.dropna() % 1).any()
        return count == 2 or (whole and 2 < count <= values.count() / 2)

    def merit(name: str) -> tuple[bool, ...]:
        values, words = frame[name], _words(name)
        observed = not _mostly_empty(values) and "pred" not in words
        named = bool(_TARGET.search(words)), bool(_LIKELY_CLASS.search(words))
        return observed, *named, values.nunique() == 2, kind(values) == "text" or name == frame.columns[-1]

    return tuple(sorted((name for name in frame.columns[::-1] if suits(frame[name])), key=merit, reverse=True))


def usable_inputs(frame: pd.DataFrame, target: str) -> tuple[str, ...]:
    """Columns that can be encoded: not the target, not empty, and not text with too many values to spread out."""
    _column(frame, target)
    levels = min(MAX_COLUMNS, MAX_CELLS // max(len(frame), 1))
    return tuple(
        name
        for name, values in frame.items()
        if name != target and values.count() and not (kind(values) == "text" and _has_more_values(values, levels))
    )


def default_inputs(frame: pd.DataFrame, target: str) -> tuple[str, ...]:
    """The usable inputs without IDs, copies of the target, and constant, mostly empty or free-text columns."""

    def informative(values: pd.Series) -> bool:
        free_text = kind(values) == "text" and _has_more_values(
            values, min(_MAX_DEFAULT_LEVELS, max(2, len(values) // 2))
        )
        return _has_more_values(values, 1) and not _mostly_empty(values) and not free_text

    names = [name for name in usable_inputs(frame, target) if informative(frame[name])]
    sound = [name for name in names if not _is_identifier(frame[name]) and not _is_copy(frame[name], frame[target])]
    if not sound and len(names) == 1 and kind(frame[names[0]]) == "number" and not _ID.search(_words(names[0])):
        return tuple(names)  # a lone 1, 2, 3… or an exact line is the x of a textbook exercise
    return tuple(sound)


def best_single_input(frame: pd.DataFrame, target: str) -> str | None:
    """The number or date column from which a cubic predicts the target best, preferring those with many values."""
    rows = _glance(frame[_column(frame, target).notna()])
    y = rows[target]
    if kind(y) == "text":
        y = labels(y) == default_positive(y)

    def merit(name: str) -> tuple[bool, float]:
        x, response = _paired(rows[name], y)
        if len(x) < 3 or not x.any() or not response.any():
            return False, 0.0
        powers = np.vander(x, 4 if len(x) >= 20 else 2)
        fitted = powers @ np.linalg.lstsq(powers, response)[0]
        return _has_more_values(frame[name], 5), float(fitted @ fitted / (response @ response)) * len(x)

    return max((name for name in default_inputs(frame, target) if kind(frame[name]) != "text"), key=merit, default=None)


def score_columns(frame: pd.DataFrame) -> tuple[str, ...]:
    """Number columns that could be a model's probabilities or scores, best first."""

    def suits(values: pd.Series) -> bool:
        if kind(values) != "number" or _is_identifier(values):
            return False
        return _has_more_values(values, 2) or bool((values.dropna() % 1).any())

    def merit(name: str) -> tuple[bool, ...]:
        words = _words(name)
        other_class = re.search(r"\b(0|no|neg|negative|false)$", words)
        return bool(_SCORE.search(words)), _within_unit(frame[name]), not other_class

    return tuple(sorted((name for name in frame.columns if suits(frame[name])), key=merit, reverse=True))


def holds_predictions(frame: pd.DataFrame) -> bool:
    """Whether the table is just labels and a model's probabilities or scores, perhaps with an ID or a date."""
    targets, scores = class_targets(frame), score_columns(frame)
    if not targets or frame[targets[0]].nunique() != 2:
        return False
    rest = [name for name in frame.columns if name != targets[0] and kind(frame[name]) != "date"]
    rest = [name for name in rest if not _is_identifier(frame[name]) and (name in scores or "pred" not in _words(name))]
    if not rest or not set(rest) <= set(scores):
        return False
    if len(rest) == 1:
        return _within_unit(frame[rest[0]]) or bool(_SCORE.search(_words(rest[0])))
    # "exam score" and "credit score" are inputs, so several columns need both the name and the range.
    return all(_SCORE.search(_words(name)) for name in rest) and any(_within_unit(frame[name]) for name in rest)


def _column(frame: pd.DataFrame, name: str) -> pd.Series:
    if name not in frame.columns:
        raise DataError(f"The table has no column {quoted(name)}. Choose one of its columns.")
    return frame[name]


def _label(value: object) -> str:
    if isinstance(value, float | np.floating):
        return repr(float(value) + 0.0).removesuffix(".0")  # adding zero turns -0 into 0
    return str(value).removesuffix(" 00:00:00") if isinstance(value, pd.Timestamp) else str(value)


def _words(name: object) -> str:
    """“PassengerId” and “passenger_id” both become “passenger id”, and a unit in brackets goes."""
    name = re.sub(r" [(\[].*", "", str(name))
    return re.sub(r"(?<=[a-z])(?=[A-Z\d])|[_.\-:\s]+", " ", name).strip().casefold()


def _glance(rows: pd.DataFrame | pd.Series) -> pd.DataFrame | pd.Series:
    return rows.iloc[:: max(1, len(rows) // _GLANCE)]


def _has_more_values(values: pd.Series, count: int) -> bool:
    return _glance(values).nunique() > count or values.nunique() > count


def _mostly_empty(values: pd.Series) -> bool:
    return values.count() < len(values) / 2


def _within_unit(values: pd.Series) -> bool:
    return bool(values.min() >= 0 and values.max() <= 1)


def _floats(values: pd.Series) -> Floats:
    if kind(values) == "date":
        values = (values - values.min()).dt.total_seconds()
    return values.to_numpy(dtype=np.float64, na_value=np.nan)


def _paired(first: pd.Series, second: pd.Series) -> tuple[Floats, Floats]:
    """The rows where both are known, centred and scaled so that no square overflows. A constant becomes zeros."""

    def scaled(values: Floats) -> Floats:
        if not len(values) or values.min() == values.max():
            return np.zeros_like(values)
        values = values / np.abs(values).max()
        values -= values.mean()
        return values / (np.abs(values).max() or 1)

    x, y = _floats(first), _floats(second)
    known = np.isfinite(x) & np.isfinite(y)
    return scaled(x[known]), scaled(y[known])


def _is_identifier(values: pd.Series) -> bool:
    """Named like an ID, or text that hardly repeats, or a count of the rows that isn't named as a time."""
    words, seen = _words(values.name), _glance(values).dropna()
    if kind(values) == "date" or len(seen) < 3 or (kind(values) == "number" and (seen % 1).any()):
        return False
    distinct = seen.nunique()
    if re.search(r"\b(id|uuid|guid)$", words) and distinct > _MAX_DEFAULT_LEVELS:
        return True
    if distinct < 0.95 * len(seen):
        return False
    if _ID.search(words) or kind(values) == "text":
        return bool(_ID.search(words)) or len(seen) >= 10
    if len(seen) < 10 or _TIME.search(words) or words in ("x", "age") or 1800 <= seen.min() <= seen.max() <= 2100:
        return False
    return bool((np.diff(_floats(values)) == 1).all())


def _is_copy(values: pd.Series, target: pd.Series) -> bool:
    """The target in other units, or its classes under other names."""

    def matches(first: pd.Series, second: pd.Series) -> bool:
        if "text" not in (kind(first), kind(second)):
            x, y = _paired(first, second)
            if len(x) >= 5 and (x @ y) ** 2 > (1 - 1e-5) * (x @ x) * (y @ y):  # leaves room for rounding
                return True
        if _has_more_values(second, _MAX_CLASSES):
            return False
        known = first.notna() & second.notna()
        (a, levels), (b, others) = pd.factorize(first[known]), pd.factorize(second[known])
        count = len(levels)
        return 2 <= count == len(others) <= len(a) / 2 and bool((a == b).all())

    few = _glance(values), _glance(target)
    # A rare class can be absent from the glance, which then says nothing.
    return (few[1].nunique() < 2 or matches(*few)) and matches(values, target)
