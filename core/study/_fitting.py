"""From training rows to all the candidates in the target's own units, and from a blend of them to one predictor."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from .._arrays import Floats, Ints, Result
from .._classify import softmax
from . import _basis, _scales
from ._candidates import STAGES, Setting, fit_all
from ._formula import Formula, Values, side_by_side
from ._sources import Source

PART_ROWS = 16_000  # more rows are dealt into parts, whose fits are averaged
_LEAST_PROBABILITY = 1e-9


@dataclass(frozen=True, eq=False)
class Problem:
    """The rows of a study as arrays. `y` holds numbers or, if `classes` is above 0, class numbers."""

    sources: tuple[Source, ...]
    values: Values
    y: Floats
    classes: int = 0
    time: str | None = None

    def at(self, rows: Ints) -> Values:
        return [column[rows] for column in self.values]


@dataclass(frozen=True)
class Units:
    """How scores become numbers: a score of log(y + `shift`) is turned back, and all are held to `low`…`high`."""

    shift: float
    low: float
    high: float

    def from_log(self, scores: Floats) -> Floats:
        ceiling = np.log(max(self.high + self.shift, 1e-300))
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


def learn_scales(problem: Problem, rows: Ints) -> tuple[_scales.Scale, ...]:
    return tuple(
        _scales.learn(source, column[rows], source.input == problem.time and source.part in ("number", "date"))
        for source, column in zip(problem.sources, problem.values, strict=True)
    )


def fit(problem: Problem, rows: Ints, progress: Callable[[float], None]) -> Fitted:
    """Learns everything from these rows alone: scales, features, penalties, products and weights.

    `progress` is called often, with the share of this fit that is done.
    """
    scales, y = learn_scales(problem, rows), problem.y[rows]
    units = None if problem.classes else _units(y, problem.time is not None)
    count = -(-len(rows) // PART_ROWS)
    # Dealing the rows in order of the target gives every part its share of each class.
    dealt = rows[np.argsort(y, kind="stable")]
    total, logs = None, units is not None and _is_skewed(y)
    done = iter(np.linspace(0, 1, count * (1 + logs) * STAGES).tolist())

    def tick() -> None:
        progress(next(done))

    for part in range(count):
        own = np.sort(dealt[part::count])
        axes = _basis.axes_of(scales, problem.at(own))
        if units is None:
            truth = softmax.indicators(problem.y[own].astype(np.int64), problem.classes if problem.classes > 2 else 1)
            settings, formula = fit_all(axes, truth, True, tick)
        else:
            settings, formula = fit_number(axes, problem.y[own], tick)
            if logs:
                logged, other = _fit_log(axes, problem.at(own), problem.y[own] + units.shift, tick)
                settings, formula = settings + logged, side_by_side(formula, other)
        same = np.eye(len(formula.intercepts))
        if total is None:
            total = formula.mixed(same)
        else:
            total = side_by_side(total, formula).mixed(np.hstack([part * same, same]) / (part + 1))
    assert total is not None
    return Fitted(tuple(settings), total, units)


def fit_number(
    axes: Sequence[_basis.Axis], y: Floats, tick: Callable[[], object], products: bool = True
) -> tuple[list[Setting], Formula]:
    mean, sd = y.mean(), y.std() or 1.0
    settings, formula = fit_all(axes, ((y - mean) / sd)[None], False, tick, products)
    formula = formula.mixed(sd * np.eye(len(settings)))
    return settings, replace(formula, intercepts=formula.intercepts + mean)


def _fit_log(
    axes: Sequence[_basis.Axis], values: Values, y: Floats, tick: Callable[[], object]
) -> tuple[list[Setting], Formula]:
    """exp of a fit to log y is a median. The mean of exp(residual), taken into the intercept, makes it a mean."""
    settings, formula = fit_number(axes, np.log(y), tick)
    formula = formula.mixed(np.eye(len(settings))[1:])  # without inputs, the log changes nothing
    smearing = np.exp(np.log(y) - formula.scores(values)).mean(axis=1)
    logged = [setting._replace(logged=True) for setting in settings[1:]]
    return logged, replace(formula, intercepts=formula.intercepts + np.log(smearing))


def _is_skewed(y: Floats) -> bool:
    """Whether a log is worth trying: no value is negative, and the long tail is on the right."""
    if y.min() < 0 or y.std() <= 0.1 * y.mean():
        return False
    return bool((((y - y.mean()) / y.std()) ** 3).mean() > 0.3)


def _units(y: Floats, runs_on: bool) -> Units:
    low, high = float(y.min()), float(y.max())
    reach = (high - low) * (3 if runs_on else 0.5)
    shift = float(np.quantile(y[y > 0], 0.25)) if low == 0 < high else 0.0
    return Units(shift=shift, low=max(low - reach, 0) if low >= 0 else low - reach, high=high + reach)
