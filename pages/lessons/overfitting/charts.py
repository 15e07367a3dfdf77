"""Charts of the overfitting page."""

from dataclasses import replace

from pages.ui.charts.marks import (
    FIT,
    FITTED_CURVE,
    HELD_OUT,
    OTHER,
    TEST_POINTS,
    TRAINING,
    TRAINING_POINTS,
    TRUE_CURVE,
    TRUTH,
    VALIDATION,
    band,
    boxes,
    chart,
    horizontal,
    hover,
    line,
    lines,
    points,
    segments,
    vertical,
)

_FLOOR = horizontal("floor", "Noise floor", TRUTH)
_CHOSEN = vertical("chosen", "Your degree", FIT)

POLYNOMIAL = chart(
    "The fitted polynomial over the training and test points", TRUE_CURVE, FITTED_CURVE, TRAINING_POINTS, TEST_POINTS
)
ERRORS = chart(
    "Training error never rises with the degree, unlike the errors on rows that the fit didn't see",
    line("training", "Training", TRAINING),
    line("test", "Test", HELD_OUT),
    line("left_out", "Leave-one-out", VALIDATION, dashed=True),
    line("risk", "True risk", TRUTH, width=1.5),
    _FLOOR,
    vertical("best", "Best degree", VALIDATION, dashed=True),
    _CHOSEN,
    segments("gap", "Gap", FIT, 12, 0.3, upright=True),
    *map(hover, ("training", "test", "left_out")),
)
REDRAWS = chart(
    "Fits of your degree to many redrawn samples",
    lines("fits", "Fit to another sample", FIT, 0.25),
    line("mean", "Average fit", OTHER, width=3),
    TRUE_CURVE,
)
DECOMPOSITION = chart(
    "Noise, squared bias and variance by degree, stacked up to the risk",
    boxes("noise", "Noise", TRUTH, 0.45),
    boxes("bias", "Bias²", OTHER),
    boxes("variance", "Variance", FIT, 0.6),
    points("measured", "Risk over redraws", HELD_OUT, "diamond", 70, 1),
    _CHOSEN,
)
LEARNING = chart(
    "Training error and error on new data at your degree, as the training sample grows",
    band("training_range", "", TRAINING),
    band("new_range", "", HELD_OUT),
    line("training", "Training", TRAINING),
    line("new", "On new data", HELD_OUT),
    _FLOOR,
    *map(hover, ("training", "new")),
)
FOLDS = chart(
    "Each round of cross-validation holds out different training rows",
    replace(TRAINING_POINTS, label="Fitted", shade=0.5),
    points("held", "Held out", VALIDATION, "square", 70, 1),
)
FOLD_ERRORS = chart(
    "The error on each round's held-out rows, and over all of them",
    points("errors", "One round", VALIDATION, "square", 120, 1),
    vertical("mean", "Cross-validation error", VALIDATION, dashed=True),
)
