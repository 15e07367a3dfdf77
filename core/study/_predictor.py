"""From scores to numbers or probabilities, for one blended predictor and for all the candidates at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .._arrays import Floats, Result
from .._classify import softmax
from ._candidates import Setting
from ._formula import Formula, Values

_LEAST_PROBABILITY = 1e-9


@dataclass(frozen=True)
class Units:
    """How scores become numbers: a score of log(y + `shift`) is turned back, and all are held to `low`…`high`."""

    shift: float
    low: float
    high: float
    high_from_log: float  # lower, since exp turns a small excess into a wild one

    def from_log(self, scores: Floats) -> Floats:
        ceiling = np.log(max(self.high_from_log + self.shift, 1e-300))
        return self.held(np.exp(np.minimum(scores, ceiling)) - self.shift)

    def held(self, scores: Floats) -> Floats:
        return np.clip(scores, self.low, self.high)


@dataclass(frozen=True, eq=False)
class Predictor(Result):
    """For classes, `units` is None. For a number the scores are of y and of its log, which counts for `log_share`."""

    formula: Formula
    units: Units | None = None
    log_share: float = 0.0

    def predict(self, values: Values) -> Floats:
        return self.from_scores(self.formula.scores(values))

    def from_scores(self, scores: Floats) -> Floats:
        """Numbers (n,) or probabilities (n, K), from scores (C, n)."""
        if self.units is None:
            return class_probabilities(scores).T
        return (1 - self.log_share) * self.units.held(scores[0]) + self.log_share * self.units.from_log(scores[1])


def class_probabilities(scores: Floats) -> Floats:
    """Shape (K, ...), and never quite 0, so that every log loss is finite."""
    fitted = softmax.probabilities(scores if len(scores) > 1 else np.concatenate([0 * scores, scores]))
    return fitted * (1 - len(fitted) * _LEAST_PROBABILITY) + _LEAST_PROBABILITY


def row_losses(predicted: Floats, y: Floats) -> Floats:
    """The squared error of numbers (n,), or the log loss of probabilities (n, K)."""
    if predicted.ndim == 1:
        return (predicted - y) ** 2
    return -np.log(predicted[np.arange(len(y)), y.astype(np.int64)])


@dataclass(frozen=True, eq=False)
class Fitted:
    """Every setting of every candidate. The formula has C scores for each in turn."""

    settings: tuple[Setting, ...]
    formula: Formula
    units: Units | None

    def outputs(self, values: Values) -> dict[Setting, Floats]:
        """What a blend averages, (C, n) for each setting: predicted numbers, or the classes' scores."""
        scores = np.split(self.formula.scores(values), len(self.settings))
        outputs = dict(zip(self.settings, scores, strict=True))
        if (units := self.units) is None:
            return outputs
        return {key: (units.from_log if key.logged else units.held)(score) for key, score in outputs.items()}

    def predictions(self, settings: Sequence[Setting], values: Values) -> list[Floats]:
        """The numbers (n,) or probabilities (n, K) of each of these settings alone."""
        picked = np.eye(len(self.settings))[[self.settings.index(setting) for setting in settings]]
        outputs = Fitted(tuple(settings), self.formula.mixed(self._for_each_class(picked)), self.units).outputs(values)
        return [class_probabilities(own).T if self.units is None else own[0] for own in outputs.values()]

    def blend(self, shares: Mapping[Setting, float]) -> Predictor:
        """One predictor. A weighted mean of scores that are linear in their weights is again such a score."""
        mix = np.array([shares.get(setting, 0.0) for setting in self.settings])
        if self.units is None:
            return Predictor(self.formula.mixed(self._for_each_class(mix[None])))
        logged = np.array([setting.logged for setting in self.settings])
        halves = np.array([mix * ~logged, mix * logged])
        totals = halves.sum(axis=1, keepdims=True)
        formula = self.formula.mixed(halves / np.where(totals > 0, totals, 1))
        return Predictor(formula, self.units, float(totals[1, 0] / totals.sum()))

    def _for_each_class(self, shares: Floats) -> Floats:
        return np.kron(shares, np.eye(len(self.formula.intercepts) // len(self.settings))).astype(np.float64)
