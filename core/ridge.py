"""Ridge regression: the weights that minimise ‖y − b − Xw‖² + λ‖w‖², and the choice of λ.

By default the inputs are standardised on the rows fitted (divisor n) and the intercept b is free. The textbook form,
`standardize=False, penalize_intercept=True`, is w = (ΦᵀΦ + λI)⁻¹Φᵀy with a column of ones in Φ. Either way, weights are
reported in the units of X. At λ = 0 the fit is least squares, with the least penalised norm if that isn't unique.
"""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats, Result, matrix, vector
from ._linear.held_out import Score, Scorer
from ._linear.penalties import checked, round_numbers
from ._linear.precision import not_unique, offset_notes, precision_notes, rounding_errors
from ._linear.spectrum import Lines, decompose
from ._linear.summary import summarize, table
from ._range import in_range, quietly
from .errors import DataError


@dataclass(frozen=True, eq=False)
class Path(Result):
    penalties: Floats  # (k,)
    intercepts: Floats  # (k,)
    weights: Floats  # (k, p)
    standardized_weights: Floats  # (k, p): each weight times its column's standard deviation
    degrees_of_freedom: Floats  # (k,): Σ s² / (s² + λ), which leaves out a free intercept
    notes: tuple[str, ...]
    _lines: Lines = field(repr=False)

    @quietly
    def predict(self, X: ArrayLike) -> Floats:
        """(len(X), k)."""
        return self._lines.predict(X)

    @quietly
    def mean_squared_error(self, X: ArrayLike, y: ArrayLike) -> Floats:
        """(k,), from the R of these rows rather than from n × k predictions."""
        rows = summarize(*table(X, y, columns=self.weights.shape[1]))
        return in_range(np.sum(self._lines.residuals(rows.around(self._lines.origin)) ** 2, axis=0) / rows.count)


@dataclass(frozen=True, eq=False)
class Validation(Result):
    penalties: Floats
    mean_error: Floats  # over all held-out rows
    standard_error: Floats  # across folds, or across rows if there is one fold
    best_index: int
    one_se_index: int  # of the largest penalty within one standard error of the best
    notes: tuple[str, ...]

    @property
    def best_penalty(self) -> float:
        return float(self.penalties[self.best_index])

    @property
    def one_se_penalty(self) -> float:
        return float(self.penalties[self.one_se_index])


@quietly
def path(
    X: ArrayLike, y: ArrayLike, penalties: ArrayLike, *, standardize: bool = True, penalize_intercept: bool = False
) -> Path:
    """Fits X (n, p) to y (n,) at each of k penalties, from one factorisation."""
    summary, penalties = summarize(*table(X, y)), checked(penalties)
    spectrum = decompose(summary, standardize, penalize_intercept)
    lines = spectrum.solve(penalties)
    weights = lines.coefficients[1:].T
    notes = precision_notes(rounding_errors(spectrum, penalties), penalties)
    if penalize_intercept:
        notes += offset_notes(summary)
    if not spectrum.unique and not penalties.all():
        rank = len(spectrum.singular) + spectrum.free_intercept
        notes = (not_unique(rank, len(spectrum.factors), summary.count), *notes)
    standardized = in_range(weights * summary.deviations()[:-1])
    freedom = spectrum.singular @ spectrum.gains(penalties)
    return Path(penalties, lines.intercepts(), weights, standardized, freedom, notes, lines)


@quietly
def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    penalties: ArrayLike,
    folds: ArrayLike,
    *,
    standardize: bool = True,
    penalize_intercept: bool = False,
) -> Validation:
    """Holds out each fold in turn, and standardises on the rest. `folds` numbers each row; −1 is never held out."""
    X, y = table(X, y, least=2)
    numbers = vector(folds, "folds", len(X))
    names, sizes = np.unique(numbers, return_counts=True)
    if names[0] < -1 or (names % 1).any():
        raise DataError("Fold numbers must be whole numbers from 0, or -1 for a row that is never held out.")
    if len(names) < 2:
        raise DataError("Every row has the same fold number, so none can be both fitted and scored. Use 2 or more.")
    scorer = Scorer(X, y, checked(penalties), standardize, penalize_intercept)
    groups = np.split(numbers.argsort(kind="stable"), sizes.cumsum()[:-1])
    always_fitted = groups.pop(0) if names[0] < 0 else groups[0][:0]
    if len(groups) == 1:
        return _choose(scorer, scorer.on_validation_set(groups[0], always_fitted))
    return _choose(scorer, scorer.by_folds(groups, always_fitted))


@quietly
def leave_one_out(
    X: ArrayLike, y: ArrayLike, penalties: ArrayLike, *, standardize: bool = True, penalize_intercept: bool = False
) -> Validation:
    """Holds out each row in turn, exactly, at about the cost of one fit. The scaling is fixed on all rows."""
    scorer = Scorer(*table(X, y, least=2), checked(penalties), standardize, penalize_intercept)
    return _choose(scorer, scorer.leaving_one_out())


@quietly
def penalty_grid(X: ArrayLike, *, standardize: bool = True, penalize_intercept: bool = False) -> Floats:
    """Round penalties, ascending and evenly spaced on a log scale, from nearly least squares to nearly no fit.

    A direction keeps s² / (s² + λ) of its fit, so the grid runs from the smallest s² / 100 to the largest s² × 100.
    """
    inputs = matrix(X)
    s = decompose(summarize(*table(inputs, np.zeros(len(inputs)))), standardize, penalize_intercept).singular
    low, high = np.clip(2 * np.log10(s[[-1, 0]] if len(s) else [1, 1]), -280, 280)
    first, last = 10 * math.floor(low - 2), 10 * math.ceil(high + 2)
    stride = next(stride for stride in (1, 2, 5, 10, 20, 50) if last - first <= 120 * stride)
    return round_numbers(range(first - first % stride, last + stride, stride))


@quietly
def glmnet_lambda(penalty: float, y: ArrayLike) -> float:
    """The `lambda` at which R's glmnet(alpha = 0) gives the default form's fit: λ · sd(y) / n, with divisor n.

    glmnet penalises the mean squared error rather than the sum, and does so after dividing y by its deviation.
    """
    target = vector(y, "y")
    summary = summarize(*table(np.empty((len(target), 0)), target))
    return in_range(float(checked(vector(penalty, "The penalty", 1))[0] * summary.deviations()[0] / len(target)))


def _choose(scorer: Scorer, score: Score) -> Validation:
    mean, spread = (in_range(values * scorer.unit * scorer.unit) for values in score)
    penalties = scorer.penalties

    def largest_within(limit: float) -> int:
        return int(np.where(score[0] <= limit, penalties, -1).argmax())

    best = largest_within(score[0].min())
    return Validation(penalties, mean, spread, best, largest_within(score[0][best] + score[1][best]), scorer.notes())
