"""Newton's method for the penalised log loss.

With margins m = ±Zw (+ for class 1) and q = 1 / (1 + eᵐ), the chance given to the wrong class:

    loss = Σ log(1 + e⁻ᵐ) + Σ penalty·w²/2,   gradient = penalty·w − Zᵀ(±q),   Hessian = ZᵀDZ + penalty,

where D = q·(1 − q). Rounding in the Hessian only slows the steps; the gradient decides where they end.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack
from scipy.special import expit, log_expit

from ._arrays import Floats

_STEPS = 200
_FLAT = 1e-9


@dataclass(frozen=True, eq=False)
class Minimum:
    weights: Floats
    separated: bool
    accurate: bool


def _solve(hessian: Floats, gradient: Floats) -> tuple[Floats, float]:
    """The step, and roughly the least eigenvalue of the Hessian scaled to a unit diagonal."""
    scale = np.sqrt(np.maximum(hessian.diagonal(), 1e-300))
    unit = hessian / scale / scale[:, None]
    for damping in (0, 1e-14, 1e-11, 1e-8, 1):
        np.fill_diagonal(unit, 1 + damping)
        factor, failed = lapack.dpotrf(unit)
        if not failed and (weakest := lapack.dpocon(factor, 1)[0]) > 1e-15:
            break
    return -lapack.dpotrs(factor, gradient / scale)[0] / scale, weakest


def minimize(Z: Floats, signs: Floats, penalty: Floats, separates: Callable[[Floats], bool]) -> Minimum:
    """Column 0 of Z is ones. `separates` is asked when the loss is flat but the weights aren't pinned down."""
    weights = np.zeros(Z.shape[1])
    weights[0] = np.log(np.sum(signs > 0) / np.sum(signs < 0))
    margins = signs * weights[0]
    loss = -log_expit(margins).sum()
    for _ in range(_STEPS):
        wrong = expit(-margins)
        gradient = penalty * weights - (signs * wrong) @ Z
        rooted = Z * np.sqrt(wrong * expit(margins))[:, None]
        step, weakest = _solve(rooted.T @ rooted + np.diag(penalty), gradient)
        change = signs * (Z @ step)
        settled = (np.abs(change) <= 1e-8 * (1 + np.abs(margins))).all()
        if settled and weakest > 1e-7:
            return Minimum(weights + step, separated=False, accurate=True)
        if -gradient @ step < _FLAT and separates(weights):
            return Minimum(weights, separated=True, accurate=True)
        if settled:
            break
        for length in 0.5 ** np.arange(60):
            trial = weights + length * step
            trial_loss = penalty * trial @ trial / 2 - log_expit(margins + length * change).sum()
            if trial_loss <= loss * (1 + 1e-13):
                break
        weights, loss = trial, trial_loss
        margins = signs * (Z @ weights)
    return Minimum(weights, separated=separates(weights), accurate=False)
