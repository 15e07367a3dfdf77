"""Charts of the ridge page."""

from pages.ui.charts.marks import (
    BEST,
    DIAGONAL,
    FITTED_CURVE,
    HELD_OUT,
    OTHER,
    TEST_POINTS,
    TRAINING_POINTS,
    TRUE_CURVE,
    TRUTH,
    YOURS,
    band,
    boxes,
    chart,
    hover,
    line,
    lines,
    points,
    vertical,
)

# Named weights take hues that mean nothing else on this page, and alternate their dashes.
_WEIGHT_COLOURS = (OTHER, "#2aa7b8", "#b38f00", "#d9532c", "#6f9c3a")
NAMED_WEIGHTS = len(_WEIGHT_COLOURS)
_CHOSEN = vertical("chosen", "Your λ", YOURS)

CURVE = chart("The ridge fit over the training and test points", TRUE_CURVE, FITTED_CURVE, TRAINING_POINTS, TEST_POINTS)
AGREEMENT = chart("Predicted against actual values, for training and test rows", DIAGONAL, TRAINING_POINTS, TEST_POINTS)
PATH = chart(
    "The weights against the penalty, which shrinks them towards zero",
    lines("others", "Others", TRUTH, 0.45),
    *(line(f"weight{rank}", "", colour, dashed=rank % 2 == 1, width=2) for rank, colour in enumerate(_WEIGHT_COLOURS)),
    vertical("chosen", "", YOURS),
)
VALIDATION_CURVE = chart(
    "Validation error against the penalty, with one standard error either side",
    band("spread", "", BEST),
    line("curve", "Validation ± 1 SE", BEST),
    points("best", "Best λ", BEST, "triangle-up", 150, 1),
    points("one_se", "1-SE λ", OTHER, "square", 100, 1),
    _CHOSEN,
    points("test", "Test", HELD_OUT, "diamond", 130, 1),
    hover("curve"),
)
SHUFFLES = chart(
    "The validation curves of many shuffles, beside the true risk where it is known",
    lines("curves", "CV error of one shuffle", BEST),
    line("risk", "True risk", TRUTH, dashed=True),
    points("best", "Its best λ", BEST, "triangle-up", 80),
    _CHOSEN,
)
PICKS = chart(
    "How often each penalty wins over the shuffles",
    boxes("counts", "Best λ of a shuffle", BEST),
    vertical("truth", "λ of least true risk", TRUTH, dashed=True),
    _CHOSEN,
)
