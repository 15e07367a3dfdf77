"""k-fold ridge on a small, well-conditioned table, with every fold in one stack of arrays.

This is the method of `held_out` for a free intercept. On a small table, most of that method's time goes on the
overhead of NumPy calls, which stacking avoids. Any table that needs care is turned down here and handled there.
"""

import numpy as np

from .._arrays import Floats, Ints
from .._rounding import rounding_limit


def squared_errors(
    X: Floats, y: Floats, penalties: Floats, folds: list[Ints], standardize: bool, unit: float
) -> Floats | None:
    """Each fold's sum of (error / unit)² at each penalty, or None. Every row must be in one of the `folds`."""
    count, width = len(folds), X.shape[1] + 2
    if count > 20 or not 2 < width <= 32 or not 2 * width <= len(X) <= 5000:
        return None
    data = np.column_stack([np.ones(len(X)), X - X[0], (y - y[0]) / unit])
    sizes = np.array([len(members) for members in folds])
    if len(X) - sizes.max() < width:
        return None
    padded = np.zeros((count, sizes.max(), width))  # rows of zeros don't change R
    for fold, members in enumerate(folds):
        padded[fold, : sizes[fold]] = data[members]
    held_out = np.asarray(np.linalg.qr(padded, mode="r"))
    others = (np.arange(count)[:, None] + np.arange(1, count)) % count
    training = np.asarray(np.linalg.qr(held_out[others].reshape(count, -1, width), mode="r"))

    means, centred = training[:, :1, 1:] / training[:, :1, :1], training[:, 1:, 1:]
    deviations = np.sqrt(np.einsum("frc,frc->fc", centred, centred) / (len(X) - sizes[:, None]))[:, None]
    # A column that barely varies in some training set has lost digits to the shared origin, or may be constant.
    if not ((deviations > 1e-3 * np.abs(means) + 1e-100) & (deviations < 1e100)).all():
        return None
    if (deviations[..., :-1] <= 2 * rounding_limit(X[0])).any():
        return None
    scales = deviations[..., :-1] if standardize else 1.0
    U, s, Vt = np.linalg.svd(centred[:, :-1, :-1] / scales)
    if (s[:, -1] <= 1e-3 * s[:, 0]).any():
        return None

    spectral = (U.mT @ centred[:, :-1, -1:]) / (s[..., None] + penalties / s[..., None])
    rows = held_out[..., 1:] - held_out[..., :1] * means
    residuals = rows[..., -1:] - (rows[..., :-1] / scales) @ Vt.mT @ spectral
    return np.einsum("frk,frk->fk", residuals, residuals)
