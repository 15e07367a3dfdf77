"""The textbook formulas, normal equations and all, in 200-digit arithmetic. Shares no code with `core`."""

import mpmath
import numpy as np

mp = mpmath.mp.clone()
mp.dps = 200
# Stands for the limit λ → 0, which is the least-squares solution of least norm.
VANISHING = mp.mpf(10) ** -90

DEFAULT = {"standardize": True, "penalize_intercept": False}
RAW = {"standardize": False, "penalize_intercept": False}
TEXTBOOK = {"standardize": False, "penalize_intercept": True}
ALL_PENALISED = {"standardize": True, "penalize_intercept": True}
FORMS = {"default": DEFAULT, "raw": RAW, "textbook": TEXTBOOK, "all penalised": ALL_PENALISED}


def exact(values):
    return np.vectorize(mp.mpf, otypes=[object])(np.asarray(values, dtype=float))


def floats(values):
    return np.array(values, dtype=object).astype(float)


def digits(got, want, scale=None):
    """Correct digits of the worst entry, relative to itself or to `scale`; at most 15."""
    got, want = np.asarray(got, dtype=float), np.asarray(want, dtype=float)
    assert got.shape == want.shape
    scale = np.abs(want) if scale is None else scale
    error = np.max(np.abs(got - want) / np.where(scale == 0, 1, scale))
    return float(np.clip(-np.log10(max(error, 1e-15)), 0, 15)) + 0.0 if np.isfinite(error) else 0.0


def invert(matrix):
    """The inverse and log determinant of a positive definite matrix, by Gauss-Jordan elimination."""
    size = len(matrix)
    work, log_determinant = np.hstack([matrix, exact(np.eye(size))]), 0
    for k in range(size):
        log_determinant += mp.log(work[k, k])
        live = slice(k, size + k + 1)
        row = work[k, live] / work[k, k]
        work[:, live] -= np.outer(work[:, k], row)
        work[k, live] = row
    return work[:, size:], log_determinant


class Ridge:
    """w = (ΦᵀΦ + λP)⁻¹Φᵀy, where P is the identity but for a zero at a free intercept."""

    def __init__(self, X, y, penalty, *, standardize, penalize_intercept, scaled_like=None):
        reference = exact(X if scaled_like is None else scaled_like)
        self.mean, self.factor = 0 * reference[0], 0 * reference[0] + 1
        if standardize:
            self.mean = reference.sum(axis=0) / len(reference)
            variances = ((reference - self.mean) ** 2).sum(axis=0) / len(reference)
            self.factor = np.array([1 / mp.sqrt(v) if v > 1e-150 else mp.mpf(0) for v in variances])
        self.design, self.y, self.free = self.features(X), exact(y), not penalize_intercept
        self.penalty = mp.mpf(float(penalty)) or VANISHING
        self.prior = np.array([self.penalty * penalize_intercept] + [self.penalty] * len(self.mean))
        self.inverse, self.log_determinant = invert(self.design.T @ self.design + np.diag(self.prior))
        self.solution = self.inverse @ (self.design.T @ self.y)
        weights = self.solution[1:] * self.factor
        self.weights, self.intercept = floats(weights), float(self.solution[0] - self.mean @ weights)

    def features(self, X):
        return np.hstack([exact(np.ones((len(X), 1))), (exact(X) - self.mean) * self.factor])

    def predict(self, X):
        return floats(self.features(X) @ self.solution)

    def errors(self, X, y):
        return floats(exact(y) - self.features(X) @ self.solution)

    def variance_factor(self, X):
        features = self.features(X)
        return floats((features @ self.inverse * features).sum(axis=1))

    def degrees_of_freedom(self):
        return float(len(self.prior) - self.prior @ self.inverse.diagonal() - self.free)

    def left_out_errors(self):
        leverage = (self.design @ self.inverse * self.design).sum(axis=1)
        return floats((self.y - self.design @ self.solution) / (1 - leverage))

    def log_evidence(self, noise_variance):
        misfit = ((self.y - self.design @ self.solution) ** 2).sum() + self.prior @ self.solution**2
        spread = (len(self.y) - self.free) * mp.log(2 * mp.pi * noise_variance)
        complexity = self.log_determinant - (len(self.prior) - self.free) * mp.log(self.penalty)
        return float(-(spread + complexity + misfit / noise_variance) / 2)


class Polynomial(Ridge):
    """Least squares on exact powers of x."""

    def __init__(self, x, y, degree):
        self.degree, self.y = degree, exact(y)
        self.design = self.features(x)
        self.inverse = invert(self.design.T @ self.design)[0]
        self.solution = self.inverse @ (self.design.T @ self.y)

    def features(self, x):
        return exact(x)[:, None] ** np.arange(self.degree + 1).astype(object)
