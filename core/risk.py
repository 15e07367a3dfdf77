"""Risk, R(h) = E[L(Y, h(X))]: the loss decides which prediction is best."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ._arrays import Floats, Result, finite, positive, share, vector, whole
from .errors import DataError

__all__ = [
    "Conditional",
    "Outcomes",
    "Split",
    "daily_waits",
    "empirical",
    "grouped",
    "running_squared_risk",
    "skewed",
    "zero_one_risks",
]


@dataclass(frozen=True, eq=False)
class Outcomes(Result, ABC):
    """A distribution of Y. Each risk takes constant predictions c of any shape, and comes back in that shape.

    Attributes:
        mean: E[Y].
        variance: Var(Y).
    """

    mean: float
    variance: float

    @abstractmethod
    def quantile(self, level: float) -> float:
        """The value that a share `level` of Y lies below. `level` is strictly between 0 and 1."""

    @abstractmethod
    def share_below(self, c: ArrayLike) -> Floats:
        """P(Y ≤ c), in the shape of c."""

    @abstractmethod
    def draw(self, n: int, rng: np.random.Generator) -> Floats:
        """n independent values of Y, (n,)."""

    @abstractmethod
    def _overshoot(self, c: Floats) -> Floats:
        """E[max(c − Y, 0)]."""

    def _shortfall(self, c: Floats) -> Floats:
        """E[Y − c]."""
        return self.mean - c

    def squared_risk(self, c: ArrayLike) -> Floats:
        """E[(Y − c)²] = variance + (mean − c)², least at the mean."""
        return self.variance + self._shortfall(finite(c, "The prediction")) ** 2

    def pinball_risk(self, c: ArrayLike, level: float) -> Floats:
        """The mean loss if each unit too low costs `level`, and each too high 1 − `level`. Least at that quantile."""
        c = finite(c, "The prediction")
        return self._overshoot(c) + share(level, "The quantile level") * self._shortfall(c)

    def absolute_risk(self, c: ArrayLike) -> Floats:
        """E|Y − c|, least at the median."""
        return 2 * self.pinball_risk(c, 0.5)

    def density(self, edges: ArrayLike) -> Floats:
        """The mean density, (b,), between each pair of neighbours among the ascending `edges` (b + 1,)."""
        return np.diff(self.share_below(edges)) / np.diff(vector(edges, "edges"))


@dataclass(frozen=True, eq=False)
class _Gamma(Outcomes):
    shape: float
    scale: float

    def quantile(self, level: float) -> float:
        return float(self.scale * special.gammaincinv(self.shape, share(level, "The quantile level")))

    def share_below(self, c: ArrayLike) -> Floats:
        return special.gammainc(self.shape, np.maximum(finite(c, "The prediction"), 0) / self.scale)

    def draw(self, n: int, rng: np.random.Generator) -> Floats:
        return rng.gamma(self.shape, self.scale, n)

    def _overshoot(self, c: Floats) -> Floats:
        return c * self.share_below(c) - self.mean * special.gammainc(self.shape + 1, np.maximum(c, 0) / self.scale)


@dataclass(frozen=True, eq=False)
class _Sample(Outcomes):
    ordered: Floats
    partial_sums: Floats  # of y − mean, from 0, so that a large offset costs no digits

    def quantile(self, level: float) -> float:
        """Where the pinball risk is flat between two values, their midpoint."""
        place, last = round(share(level, "The quantile level") * len(self.ordered), 9), len(self.ordered) - 1
        return float(self.ordered[max(int(np.ceil(place)) - 1, 0)] + self.ordered[min(int(place), last)]) / 2

    def share_below(self, c: ArrayLike) -> Floats:
        return np.searchsorted(self.ordered, finite(c, "The prediction"), side="right") / len(self.ordered)

    def draw(self, n: int, rng: np.random.Generator) -> Floats:
        return rng.choice(self.ordered, n)

    def _shortfall(self, c: Floats) -> Floats:
        return self.mean - c + self.partial_sums[-1] / len(self.ordered)  # with what rounding took from the mean

    def _overshoot(self, c: Floats) -> Floats:
        below = np.searchsorted(self.ordered, c, side="right")
        return (below * (c - self.mean) - self.partial_sums[below]) / len(self.ordered)


@dataclass(frozen=True, eq=False)
class Split(Result):
    """A predictor's squared risk, in its two parts.

    Attributes:
        risk: the sum of the other two.
        noise: E[Var(Y | X)], which no predictor can remove.
        distance: the mean squared distance of the predictor from E[Y | X].
    """

    risk: float
    noise: float
    distance: float


@dataclass(frozen=True, eq=False)
class Conditional(Result):
    """The distribution of Y at each of m values of an input.

    Attributes:
        x: (m,), those values.
        weights: (m,), how often each occurs. They sum to 1.
        outcomes: the distribution of Y at each.
    """

    x: Floats
    weights: Floats
    outcomes: tuple[Outcomes, ...]

    @property
    def means(self) -> Floats:
        """E[Y | x], (m,): the best predictions under squared loss."""
        return np.array([outcome.mean for outcome in self.outcomes])

    def quantiles(self, level: float) -> Floats:
        """The quantile of Y at each x, (m,). At `level` 0.5 they are the best predictions under absolute loss."""
        return np.array([outcome.quantile(level) for outcome in self.outcomes])

    def split(self, predictions: ArrayLike) -> Split:
        """The squared risk of `predictions` (m,), one for each x, as noise plus distance from the means."""
        distance = float(self.weights @ (vector(predictions, "predictions", len(self.x)) - self.means) ** 2)
        noise = float(self.weights @ [outcome.variance for outcome in self.outcomes])
        return Split(noise + distance, noise, distance)

    def absolute_risk(self, predictions: ArrayLike) -> float:
        """E|Y − h(X)| for `predictions` (m,), one for each x."""
        pairs = zip(self.outcomes, vector(predictions, "predictions", len(self.x)), strict=True)
        return float(self.weights @ np.array([outcome.absolute_risk(c) for outcome, c in pairs]))


def skewed(mean: float, skewness: float) -> Outcomes:
    """The gamma distribution with this mean and skewness."""
    shape = 4 / positive(skewness, "The skewness") ** 2
    return _Gamma(positive(mean, "The mean"), mean**2 / shape, shape, mean / shape)


def empirical(y: ArrayLike) -> Outcomes:
    """The distribution that gives each value of y (n,) the same chance, so that its risks are empirical risks."""
    ordered = np.sort(vector(y, "y"))
    if not len(ordered) or np.abs(ordered).max() > 1e150:
        raise DataError("y needs at least one value, and none beyond 1e150. Add rows, or use larger units.")
    mean = float(ordered.mean())
    return _Sample(mean, float(ordered.var()), ordered, np.concatenate([[0], np.cumsum(ordered - mean)]))


def daily_waits(mean: float, skewness: float) -> Conditional:
    """A simulated waiting time for each half hour of a day, whose mean swings by 60% around `mean`."""
    hours = np.arange(0.25, 24, 0.5)
    means = mean * (1 - 0.6 * np.cos(2 * np.pi * (hours - 3) / 24))
    return Conditional(hours, np.full(len(hours), 1 / len(hours)), tuple(skewed(m, skewness) for m in means))


def grouped(x: ArrayLike, y: ArrayLike, groups: int) -> Conditional:
    """The distribution of y (n,) in up to `groups` groups of similar x (n,) and size. Equal x stay together."""
    x = vector(x, "x")
    order = np.argsort(x, kind="stable")
    x, y = x[order], vector(y, "y", len(x))[order]
    if not len(x):
        raise DataError("There are no rows. Give at least one.")
    starts = np.searchsorted(x, x[np.arange(whole(groups, "The number of groups", 1)) * len(x) // groups])
    bounds = [*np.unique(starts), len(x)]
    parts = [slice(start, stop) for start, stop in pairwise(bounds)]
    centres = np.array([x[part].mean() for part in parts])
    return Conditional(centres, np.diff(bounds) / len(x), tuple(empirical(y[part]) for part in parts))


def zero_one_risks(p: ArrayLike) -> Floats:
    """The chance of being wrong, (n, 2), when predicting class 0 and class 1, for p (n,) = P(class 1)."""
    p = vector(p, "p")
    if ((p < 0) | (p > 1)).any():
        raise DataError("Probabilities must lie between 0 and 1.")
    return np.column_stack([p, 1 - p])


def running_squared_risk(y: ArrayLike, c: float) -> Floats:
    """The mean squared error, (n,), of the constant c on the first 1, 2, … n values of y (n,)."""
    losses = (vector(y, "y") - finite(c, "The prediction")) ** 2
    return np.cumsum(losses) / np.arange(1, len(losses) + 1)
