"""Whether an input's distribution in new rows has moved from that in training, by more than chance and a trifle."""

import numpy as np
from scipy.special import chdtrc, kolmogorov

from .._arrays import Floats, Ints
from .._words import quoted
from ._results import Input
from ._scales import MISSING_SLOT, Scale
from ._summary import figure
from ._variables import Variable, iso_date

_LEAST_SHIFT = 0.1  # the share of the rows that must have moved
_FEWEST_EXPECTED = 5


def shift(
    known: Input,
    variable: Variable,
    scale: Scale,
    before: Floats,
    values: Floats | Ints,
    sizes: tuple[int, int],
    level: float,
) -> str | None:
    """A sentence on how the input has shifted, or None. `before` has training's share of the rows in each slot.

    `sizes` count the independent rows then and now. Levels and gaps get a chi-squared test, and numbers the
    Kolmogorov–Smirnov test, each at this `level`.
    """
    now, name = scale.shares(values), quoted(known.name)
    if scale.has_levels:
        if not _shares_differ(before, now, sizes, level):
            return None
        slot = int(np.abs(now - before).argmax())
        levels = [f"is {quoted(own)}" for own in variable.levels]
        what = [*levels, "is missing", "has a rare or unseen level"][slot]
        return f"{name} {what} in {now[slot]:.0%} of these rows, against {before[slot]:.0%} in training."
    then_gaps, now_gaps = before[MISSING_SLOT], now[MISSING_SLOT]
    if _shares_differ(np.array([then_gaps, 1 - then_gaps]), np.array([now_gaps, 1 - now_gaps]), sizes, level):
        return f"{name} is missing or unreadable in {now_gaps:.0%} of these rows, against {then_gaps:.0%} in training."
    if max(then_gaps, now_gaps) > 1 - 1e-9:
        return None
    present = values[~np.isnan(values)]
    low, high = scale.inner[[0, -1]]
    outside = float(np.mean((present < low) | (present > high)))
    apart = now[:MISSING_SLOT].cumsum() / (1 - now_gaps) - before[:MISSING_SLOT].cumsum() / (1 - then_gaps)
    distance = max(np.abs(apart).max(), np.mean(present < low), np.mean(present > high))
    rows = 1 / (1 / (sizes[0] * (1 - then_gaps)) + 1 / (sizes[1] * (1 - now_gaps)))
    if distance < _LEAST_SHIFT or kolmogorov(rows**0.5 * distance) > level:
        return None
    median = float(np.quantile(present, 0.5, method="lower"))
    shown = (iso_date(median), known.typical) if known.kind == "date" else _told_apart(median, float(known.typical))
    how = "its median is {}, against {} in training".format(*shown)
    if shown[0] == shown[1]:
        how = f"its median is still {shown[0]}, but its values are spread differently"
    return f"{name} has shifted: {how}" + (f", and {outside:.0%} are outside its range." if outside >= 0.05 else ".")


def _told_apart(first: float, second: float) -> tuple[str, str]:
    """Both numbers as text: rounded as usual, or to seven digits if they would then look the same."""
    return (figure(first), figure(second)) if figure(first) != figure(second) else (f"{first:.7g}", f"{second:.7g}")


def _shares_differ(before: Floats, now: Floats, sizes: tuple[int, int], level: float) -> bool:
    """Pearson's test of two samples' shares. Slots in which few rows are expected are pooled."""
    common = np.average([before, now], axis=0, weights=sizes) * min(sizes) >= _FEWEST_EXPECTED
    before, now = (np.append(own[common], own[~common].sum()) for own in (before, now))
    pooled = np.average([before, now], axis=0, weights=sizes)
    # The last slot may still be nearly empty, so it is given the variance of one that is not.
    variances = np.maximum(pooled, _FEWEST_EXPECTED / 2 / min(sizes)) * (1 / sizes[0] + 1 / sizes[1])
    chance = chdtrc(max(np.count_nonzero(pooled > 1e-12) - 1, 1), ((now - before) ** 2 / variances).sum())
    return bool(chance < level and np.abs(now - before).sum() / 2 >= _LEAST_SHIFT)
