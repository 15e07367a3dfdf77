"""A finished study, and the questions that its held-out predictions answer without a refit."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .. import calibration, columns
from .._arrays import Floats, Ints, whole
from .._matching import UNSEEN, find_columns, level_numbers
from .._words import listed, quoted
from ..errors import DataError
from . import _summary, _variables
from ._estimate import OutOfFold, assess
from ._model import Model
from ._results import Candidate, Estimate, GroupError, HeldOut, Importance

_MOST_GROUPS = 12
_BANDS = 5


@dataclass(frozen=True, eq=False)
class Study:
    """What `run` found. `comparison` starts with the guess without inputs, and ends with the study's own blend.

    `importance` has the most important input first. `model` predicts, and has the effect curves. `held_out` has the
    prediction for each scored row. `pandas.DataFrame` takes any tuple of records, such as `comparison`.
    """

    model: Model
    comparison: tuple[Candidate, ...]
    importance: tuple[Importance, ...]
    held_out: HeldOut
    _out_of_fold: OutOfFold

    def __repr__(self) -> str:
        return f"<Study of {_summary.headline(self.model)}>"

    def _repr_html_(self) -> str:
        return _summary.html(self)

    @property
    def estimate(self) -> Estimate:
        """The error to expect on new rows."""
        return self.model.estimate

    @property
    def notes(self) -> tuple[str, ...]:
        """The warnings, and then everything that was assumed about the data."""
        return self.model.notes

    @property
    def warnings(self) -> tuple[str, ...]:
        """Those of the notes that may make the estimate misleading, such as an identifier or a leak."""
        return self.model.warnings

    def with_loss(self, loss: ArrayLike | None) -> "Study":
        """The study under another K × K matrix, loss[truth][decision]: new decisions and a new estimate, no refit."""
        model = self.model.with_loss(loss)
        estimate, held_out = assess(self._out_of_fold, model.loss)
        return replace(self, model=replace(model, estimate=estimate), held_out=held_out)

    def confusion(self) -> Ints:
        """Counts (K, K) of the held-out rows, as [truth][decision]."""
        count = len(self._probabilities().T)
        cells = self.held_out.actual * count + self.held_out.predicted
        return np.bincount(cells.astype(np.int64), minlength=count**2).reshape(count, count)

    def calibration(self, name: str, bins: int = 10) -> calibration.Reliability:
        """The held-out probability of the class `name` against the share of rows that had it, in bins."""
        probabilities = self._probabilities()
        if name not in self.model.classes:
            raise DataError(f"There is no class {quoted(name)}. Choose from {listed(self.model.classes)}.")
        place = self.model.classes.index(name)
        return calibration.reliability(self.held_out.actual == place, probabilities[:, place], bins)

    def worst(self, count: int = 10) -> HeldOut:
        """The held-out rows with the largest losses, worst first. Of equal costs, the surest mistake comes first."""
        held = self.held_out
        chances = held.probabilities
        of_truth = held.losses if chances is None else chances[np.arange(len(chances)), held.actual.astype(np.int64)]
        order = np.lexsort((of_truth, -held.losses))[: whole(count, "The number of rows")]
        return replace(held, **{name: values[order] for name, values in vars(held).items() if values is not None})

    def error_by(self, frame: pd.DataFrame, column: str) -> tuple[GroupError, ...]:
        """The held-out error within each group of a `column` of the frame that was studied.

        Numbers and dates with many values are cut into five bands. Beyond twelve levels, the rarest share a group.
        """
        held, values = self.held_out, find_columns(frame, [column])[column]
        if len(values) <= held.rows.max():
            raise DataError("This table has fewer rows than the one that was studied. Give that one.")
        numbers, names = _grouped(values.iloc[held.rows])
        found = []
        for number, name in [*enumerate(names), (-1, "(missing)")]:
            if (own := numbers == number).any():
                error = float(held.losses[own].mean())
                bias = None if self.model.classes else float((held.predicted - held.actual)[own].mean())
                found.append(GroupError(name, int(own.sum()), error if self.model.classes else error**0.5, bias))
        return tuple(found)

    def _probabilities(self) -> Floats:
        if self.held_out.probabilities is None:
            raise DataError(f"{quoted(self.model.target)} is a number, and this is for classes. See `held_out`.")
        return self.held_out.probabilities


def _grouped(values: pd.Series) -> tuple[Ints, list[str]]:
    """Each row's group, or −1 for a gap, and the groups' names."""
    kind = _variables.kind(values)
    if kind == "text" or values.nunique() <= _MOST_GROUPS:
        commonest = set(columns.classes(values)[:_MOST_GROUPS])
        names = [name for name in columns.labels(values).cat.categories if name in commonest]
        numbers = level_numbers(values, names)
        return np.where(numbers == UNSEEN, len(names), numbers), [*names, "(all others)"]
    x = _variables.days(values) if kind == "date" else _variables.numbers(values)
    tops = np.unique(np.nanquantile(x, np.linspace(0, 1, _BANDS + 1)[1:], method="lower"))
    numbers = np.where(np.isnan(x), -1, np.searchsorted(tops, x))
    ends = [(x[numbers == band].min(), top) for band, top in enumerate(tops)]
    return numbers, [" to ".join(dict.fromkeys(_shown(end, kind, tops) for end in pair)) for pair in ends]


def _shown(value: float, kind: str, tops: Floats) -> str:
    """With four digits, or as many more as tell the bands apart."""
    if kind == "date":
        return _variables.iso_date(value).replace("T", " ")
    digits = next(count for count in range(4, 18) if len({f"{top:.{count}g}" for top in tops}) == len(tops))
    return f"{value:.0f}" if 10**digits <= abs(value) < 1e15 else f"{value:.{digits}g}"
