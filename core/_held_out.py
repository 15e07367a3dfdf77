"""Squared errors of ridge fits on rows that they didn't see: by folds, on one validation set, or leaving one out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ._arrays import Flags, Floats
from ._precision import rounding_errors
from ._range import power_of_two
from ._spectrum import Spectrum, decompose
from ._summary import Summary, blocks, complements, shifted, summarize

Score = tuple[Floats, Floats]  # per penalty: the mean squared error, and its standard error


@dataclass
class Scorer:
    """Fits and scores one data set, keeping track of the worst that rounding may have done to any of the fits."""

    X: Floats
    y: Floats
    penalties: Floats
    standardize: bool
    penalize_intercept: bool

    def __post_init__(self) -> None:
        # Errors are measured in this unit, so that their squares, and the squares of those, stay in range.
        self.unit = float(power_of_two(np.abs(self.y if self.penalize_intercept else self.y - self.y[0]).max()))
        self.rounding = np.zeros((2, len(self.penalties)))
        self.unique = True

    def by_folds(self, folds: list[Flags], always_fitted: Flags) -> Score:
        """Each fold is factorised once. Its R both joins the other folds' training sets and scores their fits."""
        parts = [self._summary(rows) for rows in folds]
        sums = np.empty((len(parts), len(self.penalties)))
        for fold, training in enumerate(complements(parts, self._summary(always_fitted))):
            lines = self._decompose(training).solve(self.penalties)
            residuals = lines.residuals(parts[fold].around(lines.origin)) / self.unit
            sums[fold] = np.einsum("nk,nk->k", residuals, residuals)
        counts = np.array([[part.count] for part in parts])
        return sums.sum(axis=0) / counts.sum(), (sums / counts).std(axis=0, ddof=1) / len(parts) ** 0.5

    def on_validation_set(self, held_out: Flags) -> Score:
        lines = self._decompose(self._summary(~held_out)).solve(self.penalties)
        X, y = self.X[held_out], self.y[held_out]
        return _across_rows(
            lines.residuals(shifted(X[rows], y[rows], lines.origin)) / self.unit for rows in blocks(len(X), 256)
        )

    def leaving_one_out(self) -> Score:
        return _across_rows(self._left_out_errors())

    def _left_out_errors(self) -> Iterator[Floats]:
        """rᵢ / (1 − hᵢ), in blocks of rows."""
        everything = summarize(self.X, self.y)
        spectrum = self._decompose(everything)
        to_residual, to_slack = _shortcut(spectrum, self.penalties)
        to_residual /= self.unit
        # One product turns a block of [1, X, y] into [U, y].
        transform = np.zeros((len(spectrum.factors) + 1, len(to_slack)))
        transform[:-1, :-1] = spectrum.whitening()[:, int(spectrum.free_intercept) :]
        transform[[0, -1], -1] = -spectrum.centre[-1], 1

        delicate, weakest = np.zeros(len(self.X), dtype=bool), self.penalties.argmin()
        for rows in blocks(len(self.X), 256):
            U = shifted(self.X[rows], self.y[rows], spectrum.origin) @ transform
            errors = U @ to_residual
            U *= U
            U[:, -1] = 1
            slack = U @ to_slack
            errors /= slack
            delicate[rows] = slack[:, weakest] < 1e-4
            yield errors[~delicate[rows]] if delicate[rows].any() else errors
        if delicate.any():
            yield from self._refitted(delicate, everything)

    def _refitted(self, delicate: Flags, everything: Summary) -> Iterator[Floats]:
        """Where leverage is nearly 1, the shortcut divides rounding by rounding. At most p + 1 rows can be so."""
        parts = [summarize(self.X[[row]], self.y[[row]]) for row in np.flatnonzero(delicate)]
        for part, training in zip(parts, complements(parts, self._summary(~delicate)), strict=True):
            lines = self._decompose(training, everything).solve(self.penalties)
            yield lines.residuals(part.around(lines.origin)) / self.unit

    def _summary(self, rows: Flags) -> Summary:
        return summarize(self.X[rows], self.y[rows])

    def _decompose(self, summary: Summary, scaled_like: Summary | None = None) -> Spectrum:
        spectrum = decompose(summary, self.standardize, self.penalize_intercept, scaled_like)
        # Held-out rows can lie beyond those fitted, where rounding does more harm.
        self.rounding = np.maximum(self.rounding, 30 * rounding_errors(spectrum, self.penalties))
        self.unique &= spectrum.unique
        return spectrum


def _shortcut(spectrum: Spectrum, penalties: Floats) -> tuple[Floats, Floats]:
    """Two tables, (rank + 1, k), that turn a row's [U, y] into r and its [U², 1] into 1 − h. With f = s² / (s² + λ),

    r = y − Σ U f Uᵀy        1 − h = 1 − Σ U² f        (less 1/n, and with y centred, for a free intercept)
    """
    s, ones = spectrum.singular[:, None], np.ones(len(penalties))
    if len(s) == spectrum.dimensions and spectrum.sensitivities().max() < 1e5:
        # U spans everything, so r = Σ U (1 − f) Uᵀy and 1 − h = Σ U² (1 − f) with nothing to subtract. Dividing both by
        # the largest 1 − f cancels λ, which leaves a ratio that holds even at λ = 0.
        damped = np.hypot(s, np.sqrt(penalties))
        shares, ones = (damped[-1] / damped) ** 2, 0 * ones
    else:
        shares = -s * spectrum.gains(penalties)
    unexplained = 1 - spectrum.free_intercept / spectrum.count
    return np.vstack([shares * spectrum.projections[:, None], ones]), np.vstack([shares, unexplained * ones])


def _across_rows(errors: Iterable[Floats]) -> Score:
    """From blocks of errors, (rows, k), which it overwrites. Spread is that within blocks plus that between."""
    sizes, means, within = [], [], 0.0
    for block in errors:
        if len(block):
            block *= block
            sizes.append(len(block))
            means.append(np.ones(len(block)) @ block / len(block))
            block -= means[-1]
            within = within + np.einsum("nk,nk->k", block, block)
    counts, count = np.array(sizes), sum(sizes)
    mean = counts @ np.array(means) / count
    spread = within + counts @ (np.array(means) - mean) ** 2
    return mean, np.sqrt(spread / max(count - 1, 1) / count)
