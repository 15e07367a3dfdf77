"""From training rows to every candidate, in the target's own units."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import logsumexp

from .._arrays import Floats, Ints
from .._classify import softmax
from . import _basis, _scales
from ._candidates import SOLVES, Setting, fit_all
from ._formula import Formula, Values, side_by_side
from ._predictor import Fitted, Units
from ._sources import Source

PART_ROWS = 12_000  # more rows are dealt into parts, whose fits are averaged
_REACH = 10  # how many of its training ranges a prediction may lie beyond that range
_CURVES = Setting("curves", "ridge", False, 1)
_HELD_CURVES = Setting("curves", "ridge", False, 0)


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


def learn_scales(problem: Problem, rows: Ints) -> tuple[_scales.Scale, ...]:
    return tuple(map(_scales.learn, problem.sources, (column[rows] for column in problem.values)))


def fit(problem: Problem, rows: Ints, progress: Callable[[float], object]) -> Fitted:
    """Learns everything from these rows alone: scales, features, penalties, products and weights.

    `progress` is called often, with the share of this fit that is done.
    """
    scales, y = learn_scales(problem, rows), problem.y[rows]
    units = None if problem.classes else _units(y, problem.time is not None)
    if units is None:
        targets = [softmax.indicators(y.astype(np.int64), problem.classes if problem.classes > 2 else 1)]
    else:
        targets = [y[None], np.log(y + units.shift)[None]] if _is_skewed(y) else [y[None]]
    parts, solves = -(-len(rows) // PART_ROWS), itertools.count()

    def tick() -> None:
        progress(min(next(solves) / (parts * len(targets) * SOLVES), 1))

    dealt = np.argsort(y, kind="stable")  # so that every part gets its share of each class
    averages: list[Formula] = []
    for part in range(parts):
        own = np.sort(dealt[part::parts])
        axes = _basis.axes_of(scales, problem.at(rows[own]))
        fits = [fit_all(axes, target[:, own], units is None, tick) for target in targets]
        settings, formulas = fits[0][0], [formula for _, formula in fits]
        averages = [_average(*pair, part) for pair in zip(averages, formulas, strict=True)] if part else formulas
    formula, *of_log = (
        _with_rare_levels(average, settings, problem, rows, target)
        for average, target in zip(averages, targets, strict=True)
    )
    if units is not None:
        formula = _running_on(formula, settings, [True] * len(scales))
    if of_log:
        # exp would make a line wild, so only time runs on: every new row lies beyond its training range.
        is_time = [source.input == problem.time and source.part == source.kind for source in problem.sources]
        of_log = [_running_on(of_log[0], settings, is_time)]
        some = dealt[parts // 2 :: parts]
        smeared = _smeared(of_log[0], problem.at(rows[some]), targets[1][0, some])
        formula = side_by_side(formula, smeared.mixed(np.eye(len(settings))[1:]))  # without inputs a log does nothing
        settings += [setting._replace(logged=True) for setting in settings[1:]]
    return Fitted(tuple(settings), formula, units)


def _average(so_far: Formula, another: Formula, earlier: int) -> Formula:
    same = np.eye(len(so_far.intercepts))
    return side_by_side(so_far, another).mixed(np.hstack([earlier * same, same]) / (earlier + 1))


def _running_on(formula: Formula, settings: Sequence[Setting], chosen: Sequence[bool]) -> Formula:
    """Continues the chosen numbers' effects beyond their training range, where they would be flat.

    The slope is the gentler of those over the outer half and the outer quarter of the knots, or none if they
    disagree. One setting stays flat, so that held-out rows can prefer that.
    """
    tables, runs = list(formula.tables), np.array([setting != _HELD_CURVES for setting in settings])
    for number, scale in enumerate(formula.scales):
        if scale.has_levels or len(scale.knots) == 1 or not chosen[number]:
            continue
        table, knots, count = tables[number].copy(), scale.knots, len(scale.inner)
        for end, outward in ((1, -1), (count, 1)):
            starts = end - outward * np.array([max(count // 2, 1), max(count // 4, 1)])
            slopes = (table[:, [end]] - table[:, starts]) / (knots[end] - knots[starts])
            gentler = np.maximum(slopes.min(axis=1), 0) + np.minimum(slopes.max(axis=1), 0)
            table[:, end + outward] += runs * gentler * (knots[end + outward] - knots[end])
        tables[number] = table
    return replace(formula, tables=tuple(tables))


def _smeared(formula: Formula, values: Values, logs: Floats) -> Formula:
    """exp of a fit to log y is a median. The mean of exp(residual), taken into the intercept, makes it a mean."""
    log_of_mean = logsumexp(logs - formula.scores(values), axis=1) - np.log(len(logs))
    return replace(formula, intercepts=formula.intercepts + log_of_mean)


def _with_rare_levels(
    formula: Formula, settings: Sequence[Setting], problem: Problem, rows: Ints, target: Floats
) -> Formula:
    """Gives each level that had no feature its mean residual, shrunk as a ridge fit to those levels alone would."""
    scales, width = formula.scales, len(target)
    axes = [_basis.Axis(n, scale, problem.values[n][rows]) for n, scale in enumerate(scales) if scale.has_levels]
    most = _basis.levels_each(axes, width)
    if not (axes := [axis for axis in _basis.without_synonyms(axes) if np.count_nonzero(axis.counts) > most]):
        return formula
    first = settings.index(_CURVES) * width
    scores = formula.mixed(np.eye(len(formula.intercepts))[first : first + width]).scores(problem.at(rows))
    tables = list(formula.tables)
    for axis in axes:
        fitted = softmax.probabilities(scores) if problem.classes else scores
        residuals = target - fitted
        variances = fitted * (1 - fitted) if problem.classes else np.full_like(scores, residuals.var())
        rare = axis.commonest_levels(axis.scale.size)[most:]
        sums, chance = (
            np.array([axis.places.totals(row, axis.scale.size)[rare] for row in each])
            for each in (residuals, variances)
        )
        information = chance if problem.classes else axis.counts[rare][None]
        # A sum's square is about chance + information² × the variance between levels.
        between = max((sums**2 - chance).sum(), 0) / max((information**2).sum(), 1e-12)
        effects = np.zeros((width, axis.scale.size))
        effects[:, rare] = between * information * sums / (between * information**2 + chance + 1e-300)
        scores += axis.places.look_up(effects)
        tables[axis.number] = tables[axis.number] + np.vstack([0 * effects, *[effects] * (len(settings) - 1)])
    return replace(formula, tables=tuple(tables))


def _is_skewed(y: Floats) -> bool:
    """Whether a log is worth trying: no value is negative, and the long tail is on the right."""
    if y.min() < 0 or y.std() <= 0.1 * y.mean():
        return False
    return bool((((y - y.mean()) / y.std()) ** 3).mean() > 0.3)


def _units(y: Floats, runs_on: bool) -> Units:
    low, high = float(y.min()), float(y.max())
    reach = _REACH * (high - low)
    shift = float(np.quantile(y[y > 0], 0.25)) if low == 0 < high else 0.0
    return Units(
        shift=shift,
        low=max(low - reach, 0.0) if low >= 0 else low - reach,
        high=high + reach,
        high_from_log=high + (high - low) * (3 if runs_on else 0.5),
    )
