"""What a study assumed, and what should make its user wary, in sentences."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .._arrays import Floats, Ints
from .._words import counted, listed, quoted
from ..cautions import _surprising_repeats
from ._dataset import Dataset
from ._results import Candidate, Importance, Input
from ._variables import gaps

_FEW_CASES = 10
_GLANCE = 5000
_LEFT_BY_A_LEAK = 0.02  # of the target's variation


def method(comparison: Sequence[Candidate]) -> str:
    used = sorted((candidate for candidate in comparison if candidate.share), key=lambda candidate: -candidate.share)
    if len(used) == 1:
        return f"{used[0].name}."
    return "A weighted average of: " + "; ".join(f"{entry.name}, {entry.share:.0%}" for entry in used) + "."


def assumptions(data: Dataset, inputs: Sequence[Input], folds: int) -> list[str]:
    found = []
    if data.times is not None:
        found.append(
            f"The later rows by {quoted(data.time)} were scored in {folds} stretches, each by a study of all the "
            "rows before it. The estimate is for about as far ahead as one stretch."
        )
        if data.group is not None:
            found.append(f"It is for later rows of the same groups in {quoted(data.group)}, not for new groups.")
        if undated := int(np.isnan(data.times).sum()):
            found.append(f"{counted(undated, 'row')} without a time went into the final model, but not the estimate.")
    elif data.group is not None:
        found.append(
            f"Whole groups of {quoted(data.group)} were held out, in {folds} folds: the estimate is for new groups."
        )
    else:
        found.append(f"Rows were held out at random, in {folds} folds: the estimate is for more rows like these.")
    main = [pair for pair in zip(data.variables, data.values, strict=True) if pair[0].is_main]
    if gappy := {variable.input: absent for variable, values in main if (absent := gaps(values)).any()}:
        rows = int(np.logical_or.reduce(list(gappy.values())).sum())
        found.append(
            f"Gaps in {listed(list(gappy))} touch {counted(rows, 'row')}. None was dropped: a gap in a number is "
            "filled with its mean and marked as missing, and a gap in a category is a level of its own."
        )
    if pooled := [known.name for known in inputs if known.pooled]:
        found.append(f"The rarest levels of {listed(pooled)} count as one, and so does any new level.")
    if dates := [known.name for known in inputs if known.kind == "date"]:
        found.append(f"From {listed(dates)} the model takes a trend and any time of year, weekday and hour.")
    return [*data.notes, *found]


def warnings(data: Dataset, comparison: Sequence[Candidate], importance: Sequence[Importance]) -> list[str]:
    found = list(data.warnings)
    some = slice(None, None, 1 + len(data.y) // _GLANCE)
    leaks = [
        variable.input
        for variable, values in zip(data.variables, data.values, strict=True)
        if variable.is_main
        and variable.input != data.time
        and (bool(data.classes) or not _keeps_time(data, values, some))
        and _gives_away(values[some], variable.has_levels, data.y[some], len(data.classes))
    ]
    advice = "If that is not known before the outcome, the estimate is too good to be true: remove it from the inputs."
    if leaks:
        found.append(f"A possible leak: {listed(leaks)} alone all but gives {quoted(data.target)} away. {advice}")
    elif comparison[-1].value < (0.005 if data.classes else 0.02) * comparison[0].value:
        main = [entry.input for entry in importance if entry.share >= 0.05] or [importance[0].input]
        found.append(f"A possible leak: {quoted(data.target)} follows almost exactly from {listed(main)}. {advice}")
    if data.groups is None and data.times is None:
        table = pd.DataFrame({f"{place}": column for place, column in enumerate([*data.values, data.y])}, copy=False)
        if repeats := _surprising_repeats(table):
            found.append(
                f"The table has {counted(repeats, 'duplicate row')}. A row can then be both learned and held out, "
                "which makes the error look too small. Unless they are separate cases, remove them."
            )
    counts: list[int] = np.bincount(data.y.astype(np.int64)).tolist() if data.classes else []
    if rare := [name for name, count in zip(data.classes, counts, strict=True) if count < _FEW_CASES]:
        found.append(f"Fewer than {_FEW_CASES} rows have the class {listed(rare)}, so little is known about it.")
    return found


def _keeps_time(data: Dataset, values: Floats | Ints, some: slice) -> bool:
    """Whether an input only ever rises, or falls, with the date. Any smooth series follows that, and it is no leak."""
    dates = [own for variable, own in zip(data.variables, data.values, strict=True) if variable.part == "date"]
    for clock in dates if data.times is None else [data.times]:
        steps = np.diff(values[some][np.argsort(clock[some], kind="stable")])
        if not (steps < 0).any() or not (steps > 0).any():
            return True
    return False


def _gives_away(values: Floats | Ints, has_levels: bool, y: Floats, classes: int) -> bool:
    """Whether a row's target is all but the same as that of the next row in the order of this input."""
    # Ties are put in an order that owes nothing to the file's, which may be sorted by the target.
    scrambled = np.arange(len(y)) * 2654435761 % 2**32
    order = np.argsort(scrambled)
    order = order[np.argsort(values[order], kind="stable")]
    if not classes and not has_levels and gaps(values).mean() < 0.5:
        order = order[~gaps(values[order])]
    y = y[order]
    if classes:
        shares = np.bincount(y.astype(np.int64)) / len(y)
        # Even a perfect input changes class once between each two classes, or levels.
        seams = min(len(np.unique(values)), len(y) // 20) if has_levels else classes
        by_chance = (1 - shares @ shares) * len(y)
        changes = np.count_nonzero(np.diff(y))
        return bool(changes - max(seams, classes) + 1 <= 4 * _LEFT_BY_A_LEAK * by_chance and changes < by_chance / 3)
    ranks = pd.Series(y).rank().to_numpy()
    return any(np.mean(np.diff(own) ** 2) / 2 < _LEFT_BY_A_LEAK * own.var() for own in (y, ranks))
