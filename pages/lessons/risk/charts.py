"""Charts of the risk lesson."""

from pages.ui.charts.marks import (
    BEST,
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
    line,
    lines,
    note,
    points,
    segments,
    spot,
    vertical,
)

_GUESS = vertical("guess", "Your guess", YOURS)
_CURVE = line("risk", "Average fine of each guess", OTHER, width=3, label_at=0)

FINES = chart(
    "Twenty typical outcomes with your miss on each, above the average fine of every possible guess",
    segments("misses", "Your miss", YOURS, 2, 0.45),
    points("outcomes", "Twenty typical waits", TRAINING, size=55, shade=1),
    boxes("panel", "", TRUTH, 0.08),
    _CURVE,
    _GUESS,
    points("yours", "", YOURS, size=170, shade=1),
    note("found", BEST),
)
DISTRIBUTION = chart(
    "The distribution of the outcome, with its mean, its median and your guess",
    band("density", "", TRAINING, 0.3, interpolate="step"),
    vertical("mean", "Mean", TRUTH, dashed=True),
    vertical("median", "Median", TRUTH, dashed=True),
    _GUESS,
)
UNEQUAL = chart(
    "The average fine of every guess, lowest at a quantile",
    _CURVE,
    vertical("best", "Best guess", BEST, dashed=True),
    spot("yours", "Your guess", YOURS),
)
ALONG_X = chart(
    "The mean and the median of the outcome along the input, and your constant guess",
    points("rows", "", TRAINING, size=25, shade=0.4),
    line("mean", "Mean at each x", BEST, width=3, label_at=0.62),
    line("median", "Median at each x", OTHER, dashed=True),
    line("yours", "Your guess", YOURS, label_at=0),
)
SPLIT = chart(
    "Squared risk of three predictors, each split into noise and distance from the mean at each x",
    boxes("noise", "Noise", TRUTH, 0.5),
    boxes("distance", "Avoidable", OTHER),
)
CLASSES = chart(
    "The chance of being wrong for each answer, lowest for the more probable one",
    line("no", "Answer “no”", NEGATIVE, dashed=True, label_at=0.85),
    line("yes", "Answer “yes”", POSITIVE, label_at=0.15),
    spot("yours", "Your question", YOURS),
)
CONVERGENCE = chart(
    "The average fine of your guess in many samples, closing in on its risk as each sample grows",
    lines("samples", "One sample's average", TRAINING, 0.45),
    horizontal("risk", "Risk of your guess", YOURS, label_at=1),
)
