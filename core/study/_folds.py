"""Which rows are held out together, and which other fits may advise the choice made for them."""

from dataclasses import dataclass

import numpy as np

from .. import splits
from .._arrays import Floats, Ints

FOLDS = 5
FEWEST_TIMES = 6
_ADVISING_ROWS = 800  # the choice for a fold hears from one, two or all of the other folds: enough for this many rows
_TIME_CUTS = (0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_TIME_BLOCKS = 10

Trial = tuple[int, int]  # a fit's number, and the number of a fold that it did not see


@dataclass(frozen=True, eq=False)
class Plan:
    """`fold` numbers each row, and each of `fits` lists the folds that it learns from.

    `scored` maps each trial of the estimate to the trials that choose its model, none of which saw or scores its fold.
    Rows of one `cluster` may err together, so they count once in a standard error.
    """

    fold: Ints
    fits: list[tuple[int, ...]]
    scored: dict[Trial, list[Trial]]
    cluster: Ints

    def rows(self, *folds: int) -> Ints:
        return np.flatnonzero(np.isin(self.fold, folds))


def shuffled(y: Floats, is_class: bool, rng: np.random.Generator) -> Plan:
    return _crossed(splits.folds(len(y), FOLDS, rng, y if is_class else None), np.arange(len(y)))


def by_group(groups: Ints, rng: np.random.Generator) -> Plan:
    """Whole groups, numbered from 0, go to the emptiest fold, the largest first."""
    sizes = np.bincount(groups)
    order = rng.permutation(len(sizes))
    totals, fold_of = [0] * min(FOLDS, len(sizes)), np.zeros(len(sizes), dtype=np.int64)
    for group in order[np.argsort(-sizes[order], kind="stable")].tolist():
        fold_of[group] = emptiest = totals.index(min(totals))
        totals[emptiest] += int(sizes[group])
    return _crossed(fold_of[groups], groups)


def by_time(times: Floats) -> Plan:
    """Each tenth of the later half is scored by a fit to all before it. Rows without a time are in no fold."""
    known = np.sort(times[~np.isnan(times)])
    cuts = np.unique(known[(np.array(_TIME_CUTS) * len(known)).astype(np.int64)])
    if len(cuts := cuts[cuts > known[0]]) < 3:  # a few moments hold most of the rows
        moments = np.unique(known)
        cuts = np.unique(moments[(np.array(_TIME_CUTS) * len(moments)).astype(np.int64)])
    fold = np.where(np.isnan(times), -1, np.searchsorted(cuts, times, side="right"))
    fits = [tuple(range(last + 1)) for last in range(len(cuts))]
    trials = [(number, number + 1) for number in range(len(cuts))]
    later = known[known >= cuts[1]]
    edges = np.unique(later[np.arange(_TIME_BLOCKS) * len(later) // _TIME_BLOCKS])
    cluster = np.searchsorted(np.union1d(edges, cuts), times, side="right")
    return Plan(fold, fits, {trial: trials[: trial[0]] for trial in trials[1:]}, cluster)


def _crossed(fold: Ints, cluster: Ints) -> Plan:
    """A fit without folds i and j advises twice: scored on j it chooses for i, and scored on i it chooses for j."""
    count = int(fold.max()) + 1
    pairs = [(i, j) for i in range(count) for j in range(i + 1, count)]
    smallest = np.bincount(fold).min()
    if smallest >= _ADVISING_ROWS and cluster.max() >= 100:
        pairs = [(i, (i + 1) % count) for i in range(0, count, 2)]
    elif 2 * smallest >= _ADVISING_ROWS and cluster.max() >= 50:
        pairs = [(i, j) for i, j in pairs if j - i in (1, count - 1)]
    left_out = [*pairs, *((i,) for i in range(count))]
    fits = [tuple(k for k in range(count) if k not in out) for out in left_out]
    scored = {
        (len(pairs) + i, i): [(number, sum(pair) - i) for number, pair in enumerate(pairs) if i in pair]
        for i in range(count)
    }
    return Plan(fold, fits, scored, cluster)
