"""Decisions: the costs set the threshold, not 0.5 and not the best accuracy."""

from pathlib import Path

from pages.ui.data import classification
from pages.ui.lesson import lesson
from pages.ui.lesson.lesson import Lesson, Onward, Tab, View
from pages.ui.links.keys import CLASSIFICATION, Key
from pages.ui.links.settings import Slider

from . import boundary, exports, first_screen, in_use, matrix, models, reliability, score
from .scene import CELLS, CONFIDENCE, MISS, PREVALENCE, REFERRAL, SPREAD, Scene, build


def _miss(scene: Scene) -> tuple[Slider, ...]:
    return (scene.miss,)


_THRESHOLD = View(token="threshold", board=first_screen.board, sliders=_miss, beside=matrix.editor, has_detail=True)
_SCORE = View(
    token="score",
    label="Against simpler rules",
    board=score.board,
    sliders=_miss,
    beside=matrix.editor,
    has_detail=True,
)
_REGIONS = View(token="regions", label="Its boundary", board=boundary.board, sliders=_miss, beside=matrix.editor)
_CALIBRATION = View(
    token="calibration", label="Calibration", board=reliability.board, sliders=reliability.sliders, beside=matrix.editor
)
_MODELS = View(token="models", label="Four models compared", board=models.board, sliders=_miss, beside=models.beside)
_USE = View(token="use", board=in_use.board, sliders=_miss, beside=in_use.beside)
_OWN_KEYS = (*CELLS, CONFIDENCE.key, SPREAD.key, PREVALENCE.key, REFERRAL.key)

LESSON = Lesson(
    name="decisions",
    title="Decisions",
    question="Where should the threshold be?",
    myth="0.5, or the best accuracy, is the right threshold",
    task=CLASSIFICATION,
    keys=(*lesson.KEYS, *classification.KEYS, *map(Key, _OWN_KEYS)),
    opening={MISS: "1"},
    build=build,
    tabs=(
        Tab("When to act?", (_THRESHOLD,)),
        Tab("Is it a good rule?", (_SCORE, _REGIONS)),
        Tab("Is the model right?", (_CALIBRATION, _MODELS)),
        Tab("What changes in use?", (_USE,)),
    ),
    exports=exports.declare,
    thumbnail=first_screen.thumbnail,
    onward=lambda link, scene: Onward("data", "try every lesson on your own file"),
    maths=Path(__file__).with_name("maths.md"),
)
