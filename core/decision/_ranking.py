"""Every threshold at once: sort the probabilities, and each rule's table is two running counts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Floats, Ints, Result, vector
from .._classify.labels import both_classes, probabilities
from ._loss import loss_matrix, positive_range, slack


@dataclass(frozen=True, eq=False)
class Ranking(Result):
    """The rules "1 when p ≥ t". `thresholds` rise, so the two rates fall from 1 to 0."""

    thresholds: Floats
    false_positive_rate: Floats
    true_positive_rate: Floats
    auc: float
    best_accuracy: float
    best_accuracy_threshold: float
    prevalence: float
    _sorted: Floats
    _ones_before: Ints

    def risks(self, loss: ArrayLike) -> Floats:
        """The mean loss at each of `thresholds`."""
        (l00, l01), (l10, l11) = loss_matrix(loss) * [[1 - self.prevalence], [self.prevalence]]
        fpr, tpr = self.false_positive_rate, self.true_positive_rate
        return l00 * (1 - fpr) + l01 * fpr + l10 * (1 - tpr) + l11 * tpr

    def table(self, loss: ArrayLike) -> Ints:
        """Counts [truth][decision] of the rule with the least expected loss."""
        low, high = positive_range(loss)
        return self._tables(self._sorted.searchsorted([low]), self._sorted.searchsorted([high], "right"))[0]

    def tables_at(self, thresholds: ArrayLike) -> Ints:
        """Counts (k, 2, 2) of the rules "1 when p ≥ t"."""
        t = vector(thresholds, "thresholds")
        return self._tables(self._sorted.searchsorted(t - slack(t)), np.array([len(self._sorted)]))

    def _tables(self, start: Ints, stop: Ints) -> Ints:
        """For the rules that decide 1 on sorted rows start to stop."""
        ones = self._ones_before[-1]
        hits = self._ones_before[stop] - self._ones_before[start]
        alarms = stop - start - hits
        return np.column_stack([len(self._sorted) - ones - alarms, alarms, ones - hits, hits]).reshape(-1, 2, 2)


def rank(y: ArrayLike, p: ArrayLike) -> Ranking:
    p = probabilities(p)
    rows = len(p)
    # Floats in [0, 1] sort like their bits and leave the top bit free. Carrying the class in the
    # lowest bit allows a plain sort, several times quicker than sorting row numbers.
    keys = p.view(np.uint64) << 1
    keys |= both_classes(y, rows)
    keys.sort()
    ones_before = np.zeros(rows + 1, dtype=np.int64)
    np.cumsum((keys & 1).view(np.int64), out=ones_before[1:])
    ordered = (keys >> 1).view(np.float64)

    # No threshold falls between tied rows. The last is above every row.
    candidates = np.append(ordered, max(1.0, np.nextafter(ordered[-1], 2)))
    starts = np.flatnonzero(np.append(True, ordered < candidates[1:] - slack(candidates[1:])))
    ones = int(ones_before[-1])
    zeros = rows - ones
    hits = ones - ones_before[starts]
    alarms = rows - starts - hits
    best = int(np.argmax(hits - alarms))
    return Ranking(
        thresholds=candidates[starts],
        false_positive_rate=alarms / zeros,
        true_positive_rate=hits / ones,
        auc=int((alarms[:-1] - alarms[1:]) @ (hits[:-1] + hits[1:])) / (2 * ones * zeros),  # trapezoids
        best_accuracy=int(hits[best] + zeros - alarms[best]) / rows,
        best_accuracy_threshold=float(candidates[starts[best]]),
        prevalence=ones / rows,
        _sorted=ordered,
        _ones_before=ones_before,
    )
