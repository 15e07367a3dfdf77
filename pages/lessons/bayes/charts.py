"""Charts of the Bayes page. The predictive band takes the colour of held-out rows, since it is about them."""

from dataclasses import replace

from pages.ui.charts.marks import (
    BEST,
    DIAGONAL,
    FITTED_CURVE,
    HELD_OUT,
    OTHER,
    TEST_POINTS,
    TRAINING,
    TRAINING_POINTS,
    TRUE_CURVE,
    TRUTH,
    YOURS,
    band,
    chart,
    horizontal,
    hover,
    line,
    lines,
    outline,
    points,
    segments,
    vertical,
)

_SEEN = replace(TRAINING_POINTS, label="Seen", mark=TRAINING_POINTS.mark | {"size": 30})
_TEST = replace(TEST_POINTS, mark=TEST_POINTS.mark | {"size": 40})
_NEW, _CURVE = "Band for a new point", "Band for the curve"

BANDS = chart(
    "The posterior mean with a narrow band for the curve and a wider one for new points",
    band("predictive", _NEW, HELD_OUT, 0.17),
    band("mean_band", _CURVE, YOURS, 0.3),
    replace(FITTED_CURVE, label="Posterior mean"),
    lines("samples", "Sample curves", YOURS, 0.4),
    line("ridge", "Ridge", OTHER, strokeDash=[2, 7], strokeCap="round", width=4),
    TRUE_CURVE,
    _SEEN,
    _TEST,
)
ROW_INTERVALS = chart(
    "For each test row, its actual value and the two intervals",
    segments("predictive", _NEW, HELD_OUT, 5, 0.3, upright=True),
    segments("mean_band", _CURVE, YOURS, 5, 0.8, upright=True),
    replace(_TEST, label="Actual", shade=1),
)
HELD = chart(
    "The share of test rows that each band holds, as observations arrive",
    line("predictive", _NEW, HELD_OUT),
    line("mean_band", _CURVE, YOURS, dashed=True),
    horizontal("level", "Level", TRUTH),
    points("now", "", TRAINING, size=110, shade=1),
)
WEIGHT_SPACE = chart(
    "Prior, likelihood and posterior over the intercept and slope of a line",
    outline("prior", "Prior", TRUTH, dashed=True),
    replace(outline("likelihood", "Likelihood", TRAINING, width=8), shade=0.45),
    outline("posterior", "Posterior", YOURS),
    points("mode", "", YOURS, size=40, shade=1),
)
LINES = chart(
    "Straight lines drawn from the posterior, over the points seen",
    lines("samples", "Lines from the posterior", YOURS),
    _SEEN,
)
EVIDENCE = chart(
    "Log evidence by polynomial degree",
    line("evidence", "Log evidence", TRAINING),
    vertical("best", "Highest", BEST, dashed=True),
    vertical("chosen", "Your degree", YOURS),
    hover("evidence"),
)
UNKNOWN_NOISE = chart(
    "Student-t intervals, which allow for not knowing the noise, around Gaussian ones that don't",
    band("student", "Student-t", HELD_OUT, 0.2),
    band("gaussian", "Gaussian, as if σ were known", OTHER, 0.25),
    segments("student_rows", "Student-t", HELD_OUT, 5, 0.3, upright=True),
    segments("gaussian_rows", "Gaussian, as if σ were known", OTHER, 2, 0.8, upright=True),
    _SEEN,
    _TEST,
)
CALIBRATION = chart(
    "Measured against nominal coverage for the two Bayesian bands and a split-conformal interval",
    replace(DIAGONAL, label="As promised"),
    line("predictive", _NEW, HELD_OUT),
    line("mean_band", _CURVE, YOURS, dashed=True),
    line("conformal", "Split-conformal", BEST),
    *map(hover, ("predictive", "mean_band", "conformal")),
)
