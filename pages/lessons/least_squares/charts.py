"""Charts of the least-squares page."""

from dataclasses import replace

from pages.ui.charts.marks import (
    BEST,
    DIAGONAL,
    FITTED_CURVE,
    HELD_OUT,
    OTHER,
    TRAINING,
    TRAINING_POINTS,
    TRUTH,
    YOURS,
    boxes,
    chart,
    horizontal,
    line,
    lines,
    points,
    squares,
    vertical,
)

_ROWS = replace(TRAINING_POINTS, label="Data")
_YOURS = points("yours", "Your slope", OTHER, size=160, shade=1)
_BEST = vertical("best", "Best slope", YOURS, dashed=True)

BY_HAND = chart(
    "Your line through the points, with a square on each miss, beside the best straight line",
    squares("squares", "Squared misses", OTHER),
    line("best", "Best line", YOURS, dashed=True, width=2),
    line("yours", "Your line", OTHER, width=3),
    _ROWS,
)
CURVE = chart(
    "The least-squares fit on the chosen basis, with a square on each miss",
    squares("squares", "Squared misses", YOURS),
    replace(FITTED_CURVE, label="Linear model"),
    _ROWS,
)
EDITING = chart(
    "The fit before and after your edits. Click to add a point",
    line("before", "Fit before edits", TRUTH, dashed=True, width=2),
    FITTED_CURVE,
    line("yours", "Your line", OTHER, width=1.5),
    _ROWS,
    points("edited", "Added or moved", BEST, "square", 110, 1),
    boxes("cells", "", TRUTH, 0),
)
ERROR = chart("Mean squared error against the slope", line("curve", "", TRAINING), _BEST, _YOURS)
LIKELIHOOD = chart(
    "Log-likelihood against the slope, peaking at the same place", line("curve", "", TRAINING), _BEST, _YOURS
)
RESIDUALS = chart(
    "Residuals of the fit along the input",
    horizontal("zero", "", TRUTH),
    points("rows", "", TRAINING, size=25, shade=0.6),
)
QUANTILES = chart(
    "Sorted residuals against Gaussian quantiles, which lie on a straight line for Gaussian noise",
    replace(DIAGONAL, label="Gaussian noise"),
    points("rows", "Residuals", TRAINING, size=25, shade=0.6),
)
UNIQUENESS = chart(
    "Fits to a few points: one, or many that are equally good, and the one that a penalty picks",
    lines("others", "Equally good fits", TRUTH, 0.6),
    replace(FITTED_CURVE, label="Least squares"),
    line("ridge", "With a small penalty", HELD_OUT, dashed=True),
    replace(_ROWS, mark=_ROWS.mark | {"size": 120}),
)
