"""Charts of the risk page. The mean and the median keep their colours throughout."""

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
    points,
    vertical,
)

_MEAN, _MEDIAN = vertical("mean", "Mean", OTHER, dashed=True), vertical("median", "Median", BEST, dashed=True)
_YOURS = points("yours", "You", YOURS, size=160, shade=1)

DISTRIBUTION = chart(
    "The distribution of the outcome, with its mean, its median and your prediction",
    band("density", "", TRUTH, 0.35, interpolate="step"),
    _MEAN,
    _MEDIAN,
    vertical("yours", "You", YOURS),
)
SQUARED = chart("Squared risk of every prediction, lowest at the mean", line("risk", "", OTHER), _MEAN, _YOURS)
ABSOLUTE = chart("Absolute risk of every prediction, lowest at the median", line("risk", "", BEST), _MEDIAN, _YOURS)
PINBALL = chart(
    "Pinball risk of every prediction, lowest at the chosen quantile",
    line("risk", "", TRAINING),
    vertical("quantile", "Quantile", TRAINING, dashed=True),
    _YOURS,
)
ALONG_X = chart(
    "The conditional mean and median of the outcome along the input, and your constant prediction",
    points("rows", "Observations", TRUTH, size=25, shade=0.4),
    line("mean", "Mean at each x", OTHER),
    line("median", "Median at each x", BEST, dashed=True),
    line("yours", "You", YOURS),
)
SPLIT = chart(
    "Squared risk of three predictors, each split into noise and distance from the conditional mean",
    boxes("noise", "Noise", TRUTH, 0.5),
    boxes("distance", "Squared distance from the mean", OTHER),
)
CLASSES = chart(
    "The chance of being wrong for each guess, lowest for the more probable class",
    line("no", "Guess “no”", NEGATIVE, dashed=True),
    line("yes", "Guess “yes”", POSITIVE),
    points("yours", "Best guess here", YOURS, size=160, shade=1),
)
CONVERGENCE = chart(
    "Empirical risk of your prediction in many samples, closing in on its risk as the sample grows",
    lines("samples", "Empirical risk of one sample", TRAINING, 0.45),
    horizontal("risk", "Risk", TRUTH),
)
