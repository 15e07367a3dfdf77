"""Each input's contrast: the model's change between two of its values, with a 95% confidence interval.

A penalised fit is biased, so its own spread is too narrow. The interval is that of the one-step debiased estimate:
the model's change, plus the same change in a second, additive fit to the model's residuals. That fit leaves lines and
levels all but unpenalised, so inputs that nearly copy each other get the wide intervals that least squares would give.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtrit

from .._arrays import Floats, Ints
from ._basis import Block, Family, columns_of
from ._blend import Blend
from ._candidates import ADDITIVE, start
from ._dataset import Dataset
from ._estimate import OutOfFold
from ._fitting import PART_ROWS
from ._formula import Scored
from ._results import Contrast
from ._scales import MISSING_SLOT, Positions, telling_levels
from ._variables import iso_date

_AVERAGED_ROWS = 4000
_MOST_PREDICTIONS = 1_000_000  # kept at once, which lowers the rows averaged over for very wide tables
_ROWS_AT_A_TIME = 2000
_MOST_LEVELS = 12  # whose change is computed, of which half are those with the most unusual weights
_WEAK_PENALTY = 0.2  # times the noise: a prior under which one input may well move the target by twice its spread
_MOST_CLUSTERS = 500
_TIME_BLOCKS = 20


@dataclass(frozen=True, eq=False)
class _Point:
    """One value of a variable, and the `predicted` (n, outputs) of the averaged rows when all are given that value."""

    label: float | str
    position: Positions
    predicted: Floats


def contrasts(data: Dataset, blend: Blend, scored: OutOfFold, tick: Callable[[], object]) -> tuple[Contrast, ...]:
    """Computes a contrast for each input and, for classes, each class. Those most surely large come first."""
    second = _SecondFit(data, blend, scored, tick)
    averaged = Scored(blend.formula, data.at(second.averaged))
    mains = [main for main, *_ in data.by_input.values()]
    found: list[list[Contrast]] = []
    # Two classes change by the same amount, so only the second is worked out.
    outputs = [1] if len(data.classes) == 2 else list(range(len(data.classes) or 1))
    points = [_points(data, blend, averaged, main) for main in mains]
    for output in outputs:
        tick()
        found.append(second.contrasts(mains, [_farthest(own, output) for own in points], output))
    if len(data.classes) == 2:
        other = data.classes[0]
        found.append([replace(c, value=-c.value, low=-c.high, high=-c.low, of_class=other) for c in found[0]])
    every = [contrast for own in found for contrast in own]
    return tuple(sorted(every, key=lambda contrast: (-max(contrast.low, -contrast.high, 0), -abs(contrast.value))))


def _points(data: Dataset, blend: Blend, averaged: Scored, number: int) -> list[_Point]:
    """The value to start from, then those to compare with it: the other quartile, or other levels."""
    variable, scale, values = data.variables[number], blend.formula.scales[number], data.values[number]
    labels: list[float | str]
    if not scale.has_levels and len(scale.knots) > 1:
        known = values[~np.isnan(values)]
        rounded = not (known % 1).any()
        tails = (np.quantile(known, [t, 1 - t], method="nearest" if rounded else "linear") for t in (0.25, 0.05, 0))
        ends = next(pair for pair in tails if pair[0] < pair[1])
        labels, positions = ends.tolist(), [scale.locate(ends[[end]]) for end in (0, 1)]
    else:
        shares = scale.shares(values)
        usable = MISSING_SLOT if len(scale.knots) > 1 else scale.size
        telling = telling_levels(shares[:usable], blend.formula.tables[number][:, :usable], _MOST_LEVELS)
        slots = sorted(telling[shares[telling] > 0].tolist(), key=lambda slot: -shares[slot])
        names = [variable.levels[int(knot)] if scale.has_levels else knot for knot in scale.knots.tolist()]
        labels = [[*names, "(missing)", "(any other)"][slot] for slot in slots]
        positions = [Positions(np.array([slot]), None) for slot in slots]
    if variable.part == "date":
        labels = [label if isinstance(label, str) else iso_date(label) for label in labels]
    rows = averaged.scores.shape[1]
    changed = averaged.changed([number], [[position.of(np.zeros(rows, dtype=np.int64))] for position in positions])
    predicted = [blend.from_scores(scores).reshape(rows, -1) for scores in changed]
    return list(map(_Point, labels, positions, predicted))


def _farthest(points: list[_Point], output: int) -> tuple[_Point, _Point]:
    """The first point, and the other whose mean prediction of `output` differs most from it (or the first again)."""
    means = np.array([point.predicted[:, output].mean() for point in points])
    return points[0], points[1 + int(np.abs(means[1:] - means[0]).argmax())] if len(points) > 1 else points[0]


class _SecondFit:
    """The additive fit to the model's residuals: its features and penalties, and the intervals that follow."""

    def __init__(self, data: Dataset, blend: Blend, scored: OutOfFold, tick: Callable[[], object]) -> None:
        self.data, self.scales, rows = data, blend.formula.scales, len(data.y)
        order = np.random.default_rng(0).permutation(rows)
        predictions = sum(_MOST_LEVELS if scale.has_levels else 2 for scale in self.scales) * (len(data.classes) or 1)
        self.averaged = order[: int(np.clip(_MOST_PREDICTIONS // predictions, 50, _AVERAGED_ROWS))]
        self.blocks, self.penalties = _features_and_penalties(data, blend, np.sort(order[:PART_ROWS]), tick)
        self.fitted = blend.predict(data.values).reshape(rows, -1)
        self.held_out = self.fitted.copy()  # the earlier rows of a study in time are never held out
        self.held_out[scored.rows] = scored.predicted.reshape(len(scored.rows), -1)
        self.clusterings = [] if data.groups is None else [data.groups % _MOST_CLUSTERS]
        if data.times is not None:
            self.clusterings.append(np.searchsorted(np.sort(data.times), data.times) * _TIME_BLOCKS // rows)

    def contrasts(self, mains: list[int], pairs: list[tuple[_Point, _Point]], output: int) -> list[Contrast]:
        """The contrasts of the variables `mains` between these pairs of points, for a number or one class."""
        data, fitted = self.data, self.fitted[:, output]
        y = (data.y == output).astype(np.float64) if data.classes else data.y
        unit = 1.0 if data.classes else float(y.std())  # keeps squares of huge targets finite
        residuals, unseen = (y - fitted) / unit, (y - self.held_out[:, output]) / unit
        weights, noise = self._slope(fitted), 1.0 if data.classes else float(np.mean(unseen**2))

        gram = sum((features * weights[rows]) @ features.T for rows, features in self._pieces())
        averaged = self._features(self.averaged)
        gradients = np.array(
            [self._gradient(main, *pair, output, averaged) for main, pair in zip(mains, pairs, strict=True)]
        )
        penalties = self.penalties + 1e-10 * np.diag(gram)
        solved = np.linalg.solve(gram + np.diag(penalties), gradients.T).T
        corrections, robust = np.zeros((2, len(mains)))
        by_cluster = [np.zeros((clusters.max() + 1, len(mains))) for clusters in self.clusterings]
        for rows, features in self._pieces():
            influence = solved @ features  # what each row's residual adds to each contrast
            corrections += influence @ residuals[rows]
            robust += influence**2 @ unseen[rows] ** 2
            for sums, clusters in zip(by_cluster, self.clusterings, strict=True):
                np.add.at(sums, clusters[rows], (influence * unseen[rows]).T)

        changes = np.array([to.predicted[:, output] - first.predicted[:, output] for first, to in pairs]) / unit
        # Beside the noise: the bias that the penalties may leave, and the averaging over some rows only.
        others = noise * solved**2 @ penalties + changes.var(axis=1) / changes.shape[1]
        others += ~gradients.any(axis=1) * 1.0  # an input without features, as it renames another, could do anything
        variances = np.maximum(robust, noise * np.vecdot(solved @ gram, solved))
        # The level that differs most was picked from several, which a Bonferroni correction allows for.
        rivals = np.array([len(self.scales[main].knots) - 1 if self.scales[main].has_levels else 1 for main in mains])
        levels = 1 - np.minimum(0.025, 0.04 / np.maximum(rivals, 1))
        margins = stdtrit(len(y) - 2, levels) * np.sqrt(variances + others)
        for sums in by_cluster:
            count = max(int(sums.any(axis=1).sum()), 2)
            clustered = (sums**2).sum(axis=0) * count / (count - 1)
            margins = np.maximum(margins, stdtrit(count - 1, levels) * np.sqrt(clustered + others))

        values, margins = changes.mean(axis=1), margins + 1e-9
        low = np.minimum(values, values + corrections - margins) * unit
        high = np.maximum(values, values + corrections + margins) * unit
        of_class, limit = (data.classes[output], 1) if data.classes else (None, np.inf)
        figures = np.clip([values * unit, low, high], -limit, limit).T.tolist()
        return [
            Contrast(data.variables[main].input, first.label, to.label, value, least, most, of_class)
            for main, (first, to), (value, least, most) in zip(mains, pairs, figures, strict=True)
        ]

    def _slope(self, predicted: Floats) -> Floats:
        """How fast a prediction moves with the second fit's score: p(1 − p) for a probability, and 1 for a number."""
        return predicted * (1 - predicted) if self.data.classes else np.ones(len(predicted))

    def _gradient(self, number: int, first: _Point, to: _Point, output: int, averaged: Floats) -> Floats:
        """How the contrast changes with each weight of the second fit. `averaged` are the averaged rows' features."""
        before, after = (self._slope(point.predicted[:, output]) for point in (first, to))
        gradient, place = averaged @ (after - before) / len(before), 1
        for block in self.blocks:
            if block.variable == number:
                own = after.mean() * to.position.look_up(block.tables) - before.mean() * first.position.look_up(
                    block.tables
                )
                gradient[place : place + len(own)] = own[:, 0]
            place += len(block.tables)
        return gradient

    def _features(self, rows: Ints) -> Floats:
        """The design matrix (features, n) of these rows, starting with the intercept."""
        positions = [scale.locate(values) for scale, values in zip(self.scales, self.data.at(rows), strict=True)]
        return np.vstack([np.ones(len(rows)), *(positions[own.variable].look_up(own.tables) for own in self.blocks)])

    def _pieces(self) -> Iterator[tuple[Ints, Floats]]:
        """Yields all the rows in batches, each as (rows, their features), to save memory."""
        for rows in np.array_split(np.arange(len(self.data.y)), 1 + len(self.data.y) // _ROWS_AT_A_TIME):
            yield rows, self._features(rows)


def _features_and_penalties(
    data: Dataset, blend: Blend, rows: Ints, tick: Callable[[], object]
) -> tuple[Sequence[Block], Floats]:
    """The additive candidate's features. Curves keep their penalties by the evidence; the rest lose theirs."""
    y = data.y[rows]
    target = data.indicators(rows) if data.classes else ((y - y.mean()) / (y.std() or 1))[None]
    growing = start(columns_of(blend.formula.scales, data.at(rows)), target, bool(data.classes), tick)
    for learner in ADDITIVE:
        learner.fit(growing)
    is_curve = [
        False,
        *(block.family in (Family.SMOOTH, Family.ROUGH) for block in growing.blocks for _ in block.tables),
    ]
    tuned = growing.ridge.penalties
    return growing.blocks, np.where(is_curve, tuned, np.minimum(tuned, _WEAK_PENALTY * growing.ridge.noise))
