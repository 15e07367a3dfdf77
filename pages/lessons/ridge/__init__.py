"""Ridge: charge for large weights, and the curve calms."""

from pathlib import Path

from pages.ui.data import regression, sources
from pages.ui.lesson import lesson, penalised
from pages.ui.lesson.lesson import Lesson, Onward, Tab, View
from pages.ui.links.keys import REGRESSION, Key
from pages.ui.links.link import Link
from pages.ui.links.settings import Slider
from pages.ui.text import brief

from . import exports, first_screen, shuffles, weights
from .scene import Scene, build


def _penalty(scene: Scene) -> tuple[Slider, ...]:
    return (scene.slider,)


def _onward(link: Link, scene: Scene) -> Onward:
    words = f"read λ = {brief(scene.penalty)} as a belief, and ask how sure the curve is"
    return Onward("bayes", words, link.spelled_out("deg", "book", "lam"))


_FIT = View(token="fit", board=first_screen.board, sliders=_penalty, below=first_screen.shortcuts, has_detail=True)
_WEIGHTS = View(token="weights", board=weights.board, sliders=_penalty, below=weights.in_original_units)
LESSON = Lesson(
    name="ridge",
    title="Ridge",
    question="How much should the weights shrink?",
    myth="There is one true λ, and its CV score is the test error",
    task=REGRESSION,
    keys=(*lesson.KEYS, *regression.KEYS, *sources.SPLIT_KEYS, *penalised.KEYS, *map(Key, ("cv", "k", "shuffle"))),
    opening={"lam": "0"},
    build=build,
    tabs=(
        Tab("How much to charge?", (_FIT,)),
        Tab("Which weights survive?", (_WEIGHTS,)),
        Tab("Is there one best λ?", (View(token="shuffles", board=shuffles.board, sliders=_penalty),)),
    ),
    exports=exports.declare,
    thumbnail=first_screen.thumbnail,
    onward=_onward,
    maths=Path(__file__).with_name("maths.md"),
)
