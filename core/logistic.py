"""Logistic regression, a discriminative model: P(Y = 1 | x) = 1 / (1 + exp(−intercept − w·x)).

The fit minimises the summed log loss plus penalty·‖w‖²/2, with the intercept free.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from ._arrays import Floats, Result, finite, matrix
from ._classes import both_classes, constant_note, in_range
from ._columns import WEAK, lengths, row_basis, strengths, triangle, typical_row
from ._newton import minimize
from ._separation import is_separated
from .errors import DataError

_SEPARATED = (
    "The inputs separate the classes perfectly in some or all of the training rows, so the weights could grow "
    "without limit and those probabilities are too sure. Add a penalty, or use fewer inputs."
)
_COLLINEAR = (
    "Some inputs are combinations of others in the training rows, so many sets of weights give the same "
    "probabilities there. The smallest set is used."
)
_INACCURATE = (
    "The data barely determine some weights, so fewer than 8 of their digits may be right. "
    "Remove an input that nearly repeats others, or raise the penalty."
)


@dataclass(frozen=True, eq=False)
class Logistic(Result):
    """`separated` means that the loss has no minimum, and the weights are where it stopped falling."""

    intercept: float
    weights: Floats
    separated: bool
    notes: tuple[str, ...]
    _center: Floats
    _at_center: float

    def log_odds(self, X: ArrayLike) -> Floats:
        # Measured from a typical row, since intercept + w·x cancels when x has a large offset.
        with in_range():
            return self._at_center + (matrix(X, columns=len(self.weights)) - self._center) @ self.weights

    def probability(self, X: ArrayLike) -> Floats:
        return expit(self.log_odds(X))


def fit(X: ArrayLike, y: ArrayLike, *, penalty: float = 0.0, standardize: bool = True) -> Logistic:
    """With `standardize` the penalty is on the weights of standardised inputs. Weights are in the units of X."""
    X = matrix(X)
    signs = 2.0 * both_classes(y, len(X)) - 1
    if finite(penalty, "The penalty").ndim or penalty < 0:
        raise DataError("The penalty must be one number, zero or above.")
    with in_range():
        center = typical_row(X)
        Z = X - center
        sd = lengths(Z - Z.mean(axis=0)) / np.sqrt(len(X))
        used = sd > 0
        Z = np.column_stack([np.ones(len(X)), Z[:, used] / sd[used]])
        units = sd[used] if penalty and not standardize else np.ones(used.sum())
        solution, separated, notes = _fit_standardized(Z, signs, float(penalty), units)
        weights = np.zeros(X.shape[1])
        weights[used] = solution[1:] / sd[used]
        intercept = float(solution[0] - center @ weights)
    notes += constant_note(np.flatnonzero(~used))
    return Logistic(intercept, weights, separated, notes, center, float(solution[0]))


def _fit_standardized(Z: Floats, signs: Floats, penalty: float, units: Floats) -> tuple[Floats, bool, tuple[str, ...]]:
    """Column 0 of Z is ones, and the others' weights are penalised as w / units."""
    notes: tuple[str, ...] = ()
    weak = False
    if len(Z) >= Z.shape[1] and np.linalg.eigvalsh(Z.T @ Z)[0] > 1e-4 * len(Z):
        design, basis, penalties = Z, np.eye(Z.shape[1]), penalty / units**2
    else:
        # Rotate to columns that are far from collinear. A rotation leaves the penalty as it is.
        R = triangle(Z)[1:, 1:]
        rotation = units[:, None] * row_basis(R, units)
        basis = np.zeros((Z.shape[1], 1 + rotation.shape[1]))
        basis[0, 0], basis[0, 1:], basis[1:, 1:] = 1, -Z[:, 1:].mean(axis=0) @ rotation, rotation
        design, penalties = Z @ basis, np.full(rotation.shape[1], penalty)
        weak = strengths(R)[-1] < WEAK
        if rotation.shape[1] < len(units):
            notes += (_COLLINEAR,)

    def separates(weights: Floats) -> bool:
        return not penalty and is_separated(Z * signs[:, None], basis @ weights)

    found = minimize(design, signs, np.append(0, penalties), separates)
    if found.separated:
        notes = (_SEPARATED, *notes)
    elif weak or not found.accurate:
        notes += (_INACCURATE,)
    return basis @ found.weights, found.separated, notes
