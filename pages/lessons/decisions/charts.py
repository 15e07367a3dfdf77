"""Charts of the decisions page. Layers called `no…` and `yes…` are given the class names."""

from pages.ui.charts.marks import (
    BEST,
    DIAGONAL,
    HELD_OUT,
    NEGATIVE,
    OTHER,
    POSITIVE,
    TRAINING,
    TRUTH,
    YOURS,
    band,
    boxes,
    chart,
    horizontal,
    hover,
    line,
    points,
    segments,
    vertical,
)

_NO, _YES = line("no", "", NEGATIVE, dashed=True, width=3), line("yes", "", POSITIVE, width=3)
_THRESHOLD = vertical("threshold", "Threshold", YOURS)
_HALF = vertical("half", "0.5", TRUTH, dashed=True)
_MODEL_COLOURS = {"logistic": YOURS, "lda": TRAINING, "qda": BEST, "naive_bayes": HELD_OUT}

EXPECTED_LOSS = chart(
    "The expected loss of each decision against the probability; the lines cross at the threshold",
    boxes("referred", "Refer", OTHER, 0.15),
    _NO,
    _YES,
    horizontal("refer", "Cost of referring", OTHER),
    _HALF,
    _THRESHOLD,
)
DENSITIES = chart(
    "Loss-weighted class densities, with the two decision regions and the remaining loss shaded",
    boxes("no_region", "", NEGATIVE, 0.08),
    boxes("yes_region", "", POSITIVE, 0.08),
    band("risk", "Bayes risk", TRUTH, 0.55),
    boxes("incurred", "Loss of this rule", TRUTH, 0.55),
    _NO,
    _YES,
    vertical("threshold", "Boundary", YOURS),
)
RISK = chart(
    "Mean loss at every threshold",
    line("risk", "Mean loss", HELD_OUT),
    _HALF,
    _THRESHOLD,
    hover("risk"),
)
ROC = chart(
    "The ROC curve, with the line of equal cost through this rule",
    line("roc", "ROC curve", HELD_OUT),
    line("equal_cost", "Equal cost", YOURS, dashed=True, width=2),
    points("half", "0.5", TRUTH, "square", 100, 1),
    points("rule", "This rule", YOURS, size=160, shade=1),
)
REGIONS = chart(
    "The two decision regions and their boundary over the points",
    boxes("no_region", "", NEGATIVE, 0.14),
    boxes("yes_region", "", POSITIVE, 0.14),
    points("no_rows", "", NEGATIVE, size=35),
    points("yes_rows", "", POSITIVE, "triangle-up", 45),
    segments("boundary", "Boundary", YOURS, 3),
)
RELIABILITY = chart(
    "How often the positive class turns up at each predicted probability",
    DIAGONAL,
    segments("spread", "", HELD_OUT, 1.5, 0.6),
    points("given", "As predicted, with 95% intervals", HELD_OUT, "diamond", 110, 1),
    points("recalibrated", "Recalibrated", BEST, size=70, shade=1),
)
LEARNING = chart(
    "The mean loss of four classifiers as the training sample grows",
    *(line(model, "", colour, dashed=model in ("lda", "naive_bayes")) for model, colour in _MODEL_COLOURS.items()),
    horizontal("bayes", "Bayes risk", TRUTH),
    *map(hover, _MODEL_COLOURS),
)
